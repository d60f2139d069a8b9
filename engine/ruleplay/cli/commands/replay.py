import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import typer

from ruleplay.cli.options import JsonOption, LogsArgument, SetOption, assignments, pack_option
from ruleplay.cli.terminal import complain, say, say_line, warn
from ruleplay.core.audit.log import replay as replaying
from ruleplay.core.audit.log.reader import log_files
from ruleplay.core.audit.log.records import PackRecord
from ruleplay.core.contract.game import Json
from ruleplay.core.errors import UserError
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import load_pack, rebuild_pack
from ruleplay.core.shortening import cut, named
from ruleplay.explain.changes import MISSING, OUTCOME, UNCHECKED, changes_in, differing_fields
from ruleplay.explain.logged import what_changed


def replay(
    paths: LogsArgument,
    pack: Annotated[str | None, pack_option("Decide with this pack instead")] = None,
    params: SetOption = None,
    seat: Annotated[
        int | None, typer.Option(help="Only this seat", show_default="all, or with a change, the first")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Prove that a log reproduces, or list the decisions that another pack would change.

    It needs no model, as the log holds the advisor's answers. With no `--pack` or
    `--set`, it exits 1 if a decision differs or is missing, and 2 if there was
    nothing to check.
    """
    overrides, logs = assignments(params), log_files(paths, warn)
    is_trial = bool(pack or overrides)

    def pack_for(logged: PackRecord) -> Pack:
        if pack:
            return load_pack(pack, logged.game, overrides)
        return rebuild_pack(replace(logged.source, overrides=(*logged.source.overrides, *overrides.items())))

    total = changed = unchecked = 0
    for log in logs:
        only_seat = log.first_seat() if is_trial and seat is None else seat
        before = total
        for change in changes_in(
            replaying.replay(log, pack_for, only_seat=only_seat), is_trial, only_seat is None and not is_trial
        ):
            total += change is None or change["decision"] != OUTCOME
            if change is UNCHECKED:
                unchecked += 1
            elif change:
                changed += 1
                change |= {"log": str(log.path)} if logs[1:] else {}
                for line in [json.dumps(change)] if as_json else _in_words(change):
                    say_line(line)
        if total == before:
            warn(f"{log.path} holds no decision" + ("" if seat is None else f" of seat {seat}"))
        elif changed and not is_trial:
            for cause in {what_changed(log, logged) for logged in log.packs.values()} - {""}:
                complain(f"{log.path}: a difference may be right, as {cause}.")
    if not total:
        raise UserError("there was no decision to check")
    say(
        json.dumps({"decisions": total, "changed": changed} | ({"unchecked": unchecked} if unchecked else {}))
        if as_json
        else _summary(total, changed, unchecked, is_trial)
    )
    if changed and not is_trial:
        raise typer.Exit(1)


def _summary(total: int, changed: int, unchecked: int, is_trial: bool) -> str:
    if is_trial:
        return (
            f"{changed} of {total} decisions would change. The other seats' moves stay as they were logged."
        )
    if unchecked and not changed:
        cause = "a secret is hidden in the frames that led there"
        return (
            f"{total - unchecked} of {total} decisions reproduce. {unchecked} can't be checked, as {cause}."
        )
    return (
        f"{changed} of {total} decisions differ from the log."
        if changed
        else f"All {total} decisions reproduce."
    )


def _in_words(change: Json) -> Iterator[str]:
    was, now, log = change.get("was"), change.get("now"), f"{change['log']}: " if "log" in change else ""
    if change["decision"] == OUTCOME:
        yield f"{log}An outcome of seat {change['seat']} is not what its frames give."
        return
    if change["decision"] == MISSING:
        yield f"{log}Decisions {change['n']} to {change['until']} are missing from the log."
        return
    unplayed = " (the pack's move, which was not played)" * ("played_by" in change)
    yield f"{log}Decision {change['n'] or 'that was not logged'}, {change['decision']}{unplayed}:"
    if was and now and was.items() <= now.items():
        yield f"  the same move, but the record differs in: {', '.join(change['differs'])}"
        return
    if was and now and was["choice"] == now["choice"] and was["sent"] != now["sent"]:
        for name, old, new in differing_fields(was["sent"], now["sent"]):
            yield f"  the same choice, but its {name} goes from {named(old, 60)} to {named(new, 60)}"
        return
    yield f"  was {named(was['choice'], 90)}, by {was['rule']}" if was else "  was not made"
    if now:
        yield f"  now {named(now['choice'], 90)}, by {now['rule']}" + (
            f" ({now['place']})" if now["place"] else ""
        )
    if not now or now["because"]:
        yield f"      {cut(now['because'], 100)}" if now else "  now is not made"
