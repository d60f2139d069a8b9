import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from ruleplay.cli.commands.why.listing import list_decisions
from ruleplay.cli.commands.why.turning_point import show_turning_point
from ruleplay.cli.options import JsonOption
from ruleplay.cli.terminal import complain, say, warn
from ruleplay.core.audit.log.reader import one_log
from ruleplay.core.errors import UserError, suggest
from ruleplay.core.seat.played_moves import count_differing
from ruleplay.explain import in_words
from ruleplay.explain.as_example import as_example
from ruleplay.explain.log_search import Filter, GameResult, find_entry
from ruleplay.explain.logged import Logged
from ruleplay.explain.turning_point import REPLAYS
from ruleplay.explain.turning_search import MAX_REPLAYS
from ruleplay.explain.why_not import why_not_choice, why_not_rule
from ruleplay.explain.words import believed, rows, who_played, wrapped

_WHY_NOT, _FIND, _LOSS = "Why not", "Find decisions", "A lost game"


def why(
    log: Annotated[Path, typer.Argument(metavar="LOG", help="A file that --log wrote, or a seat's zip")],
    number: Annotated[
        int | None, typer.Argument(metavar="[N]", help="Which decision", show_default="your last")
    ] = None,
    rule: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Why this rule did or did not fire", rich_help_panel=_WHY_NOT),
    ] = None,
    choice: Annotated[
        str | None, typer.Option(metavar="X", help="Why this candidate lost", rich_help_panel=_WHY_NOT)
    ] = None,
    listing: Annotated[
        bool, typer.Option("--list", help="A line for each decision", rich_help_panel=_FIND)
    ] = False,
    decision: Annotated[
        str | None, typer.Option(metavar="KIND", help="Only these, such as vote", rich_help_panel=_FIND)
    ] = None,
    decided_by: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Only those that this rule decided", rich_help_panel=_FIND),
    ] = None,
    source: Annotated[
        str | None, typer.Option(help="Only rules, advisor or fallback", rich_help_panel=_FIND)
    ] = None,
    seat: Annotated[int | None, typer.Option(help="Only this seat's", rich_help_panel=_FIND)] = None,
    episode: Annotated[
        int | None, typer.Option(min=1, help="Only this episode's, from 1", rich_help_panel=_FIND)
    ] = None,
    turn: Annotated[
        int | None, typer.Option(help="Only this turn's or round's", rich_help_panel=_FIND)
    ] = None,
    outcome: Annotated[
        GameResult | None,
        typer.Option(case_sensitive=False, help="Only where the seat's game ended so", rich_help_panel=_FIND),
    ] = None,
    turning: Annotated[
        bool,
        typer.Option("--turning-point", help="The decision that could have turned it", rich_help_panel=_LOSS),
    ] = False,
    replays: Annotated[
        int, typer.Option(min=0, max=MAX_REPLAYS, help="Games behind its figure", rich_help_panel=_LOSS)
    ] = REPLAYS,
    table: Annotated[
        str | None, typer.Option(metavar="NAME", help="Explain each row of a table or belief")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every candidate, rule, table and fact")] = False,
    example: Annotated[bool, typer.Option("--as-example", help="Print it as an example for a pack")] = False,
    as_json: JsonOption = False,
) -> None:
    """Explain a logged decision.

    With `--turning-point --json`, `clear` says whether a decision is named, and
    `turned` whether the move given as `instead` wins more. `wins` and `score` are
    what that move gains, each with its `ci95`.
    """
    opened = one_log(log, warn)
    if source not in (None, *(sources := ("rules", "advisor", "fallback"))):
        raise UserError(f"there is no source `{source}`; {suggest(source or '', sources)}")
    among = Filter(decision, decided_by, None, source, seat, episode, turn, outcome)
    if turning:
        if any((number, rule, choice, listing, table, everything, example)) or among != Filter(
            seat=seat, episode=episode
        ):
            raise UserError("--turning-point takes only --episode, --seat, --replays and --json")
        show_turning_point(opened, episode, seat, replays, as_json)
        return
    if listing:
        list_decisions(opened, replace(among, rule=decided_by or rule, choice=choice), as_json)
        return
    logged = Logged(find_entry(opened, number, among))
    if example:
        remade = logged.required()
        name = logged.title.replace(":", ",") + ", worked out again" * bool(remade.caveat)
        say(as_example(name, remade.seat, remade.decision, remade.situation()).rstrip())
    elif rule or choice or table:
        lines, is_again = _answer(logged, rule, choice, table), bool(logged.required().caveat)
        say(
            json.dumps({"n": logged.record.n, "answer": lines, "worked_out_again": is_again})
            if as_json
            else "\n".join([_heading(logged, is_again), *lines])
        )
    else:
        _explain(logged, everything, as_json)


def _heading(logged: Logged, is_again: bool) -> str:
    label = f"\nThe details are worked out again, as {logged.required().caveat}." if is_again else ""
    if (played_by := logged.record.played_by) != "pack":
        differing = count_differing(logged.played.values())
        label = "\n".join(["", *wrapped(who_played(played_by, differing, len(logged.played)))]) + label
    return logged.title + label


def _explain(logged: Logged, everything: bool, as_json: bool) -> None:
    record, explanation = logged.record, logged.explanation(everything=everything)
    if (everything or record.is_bare) and isinstance(logged.remade, str):
        warn(f"{logged.remade}; showing only what the log holds")
    if as_json:
        where = record.model_dump(include={"n", "seat", "episode", "turn"})
        say(json.dumps(where | asdict(explanation)))
        return
    say(f"{_heading(logged, explanation.worked_out_again)}\n{in_words(explanation, everything=everything)}")
    if not everything:
        has_rows = bool(explanation.tables or explanation.beliefs)
        complain(f"\nMore: --rule ID, --choice X{', --table NAME' * has_rows}, --all, --list")


def _answer(logged: Logged, rule: str | None, choice: str | None, table: str | None) -> list[str]:
    remade = logged.required()
    if rule:
        return why_not_rule(rule, remade.decision, remade.pack, remade.observed, choice)
    if choice:
        return why_not_choice(choice, remade.decision, remade.pack)
    explanation = logged.explanation(everything=True)
    if opinions := [each for each in explanation.beliefs if each.belief == table]:
        return list(believed(opinions, everything=True))
    if table not in (tables := explanation.tables):
        used = [*tables, *(each.belief for each in explanation.beliefs)]
        raise UserError(
            f"this decision used no table `{table}`; {suggest(table or '', used) or 'it used none'}"
        )
    return list(rows(tables[table]))
