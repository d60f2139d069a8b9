import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import typer

from ruleplay.cli.options import JsonOption, LogArgument, SetOption, assignments
from ruleplay.cli.terminal import say, say_line, warn
from ruleplay.core import replay as replaying
from ruleplay.core.decision import Decision
from ruleplay.core.game import Json
from ruleplay.core.language.runtime import show
from ruleplay.core.logs import DecisionRecord, LogFile, PackRecord
from ruleplay.core.pack import Pack
from ruleplay.explain import explain
from ruleplay.explain.words import cut, named
from ruleplay.packs import load_pack, rebuild_pack


def replay(
    log: LogArgument,
    pack: Annotated[
        str | None, typer.Option("--pack", metavar="PACK", help="Decide with this pack instead")
    ] = None,
    params: SetOption = None,
    seat: Annotated[
        int | None, typer.Option(help="Only this seat", show_default="all, or with a change, the first")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Prove that a log reproduces, or list the decisions that another pack would change."""
    overrides, opened = assignments(params), LogFile(log, warn)
    is_trial = bool(pack or overrides)
    if is_trial and seat is None:
        seat = opened.first_seat()

    def pack_for(logged: PackRecord) -> Pack:
        if pack:
            return load_pack(pack, logged.game, overrides)
        return rebuild_pack(replace(logged.source, overrides=(*logged.source.overrides, *overrides.items())))

    total = changed = 0
    for step in replaying.replay(opened, pack_for, only_seat=seat):
        for logged, decision in step.pairs:
            # A log can end between a frame and its decision.
            if logged or not step.is_last:
                total += 1
                if not replaying.same_move(logged, decision) or not (
                    is_trial or _same_rule(logged, decision)
                ):
                    changed += 1
                    change = _change(logged, decision, step.seat.pack)
                    for line in [json.dumps(change)] if as_json else _in_words(change):
                        say_line(line)
    if as_json:
        say(json.dumps({"decisions": total, "changed": changed}))
    elif is_trial:
        say(f"{changed} of {total} decisions would change. The other seats' moves stay as they were logged.")
    else:
        say(
            f"{changed} of {total} decisions differ from the log."
            if changed
            else f"All {total} decisions reproduce."
        )
    if changed and not is_trial:
        raise typer.Exit(1)


def _same_rule(logged: DecisionRecord | None, decision: Decision | None) -> bool:
    return bool(logged and decision and (logged.rule, logged.source) == (decision.rule, decision.source))


def _change(logged: DecisionRecord | None, decision: Decision | None, pack: Pack) -> Json:
    change: Json = {
        "n": logged and logged.n,
        "decision": logged.decision if logged else decision and decision.kind,
    }
    if logged:
        change["was"] = {"choice": logged.choice, "rule": logged.rule, "sent": logged.sent}
    if decision:
        now = explain(decision, pack, most=0, depth=0)
        change["now"] = {"choice": now.choice, "rule": now.rule, "sent": now.sent}
        change["now"] |= {"place": now.place, "because": now.because or now.error}
    return change


def _in_words(change: Json) -> Iterator[str]:
    was, now = change.get("was"), change.get("now")
    yield f"Decision {change['n'] or 'that was not logged'}, {change['decision']}:"
    if was and now and was["choice"] == now["choice"] and was["sent"] != now["sent"]:
        for name, old, new in _differences(was["sent"], now["sent"]):
            yield f"  the same choice, but its {name} goes from {named(old, 60)} to {named(new, 60)}"
        return
    yield f"  was {named(was['choice'], 90)}, by {was['rule']}" if was else "  was not made"
    if now:
        yield f"  now {named(now['choice'], 90)}, by {now['rule']}" + (
            f" ({now['place']})" if now["place"] else ""
        )
    if not now or now["because"]:
        yield f"      {cut(now['because'], 100)}" if now else "  now is not made"


def _differences(old: Json, new: Json) -> Iterator[tuple[str, str, str]]:
    for name in old | new:
        before, after = old.get(name), new.get(name)
        if isinstance(before, dict) and isinstance(after, dict):
            yield from _differences(before, after)
        elif before != after:
            yield name, show(before), show(after)
