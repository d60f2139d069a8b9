import json
from dataclasses import asdict
from typing import Annotated

import typer

from ruleplay.cli.options import JsonOption, LogArgument
from ruleplay.cli.terminal import complain, say, warn
from ruleplay.core.errors import UserError, suggest
from ruleplay.core.logs import Entry, LogFile
from ruleplay.explain import in_words
from ruleplay.explain.as_example import as_example
from ruleplay.explain.logged import Filter, Remade, find_entry, remake
from ruleplay.explain.why_not import why_not_choice, why_not_rule
from ruleplay.explain.words import abridged, cut, rows

_WHY_NOT, _FIND = "Why not", "Find decisions"


def why(
    log: LogArgument,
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
    table: Annotated[str | None, typer.Option(metavar="NAME", help="Explain each row of a table")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every candidate, rule, table and fact")] = False,
    example: Annotated[bool, typer.Option("--as-example", help="Print it as an example for a pack")] = False,
    as_json: JsonOption = False,
) -> None:
    """Explain a logged decision."""
    opened = LogFile(log, warn)
    if source not in (None, *(sources := ("rules", "advisor", "fallback"))):
        raise UserError(f"there is no source `{source}`; {suggest(source or '', sources)}")
    if listing:
        for entry in Filter(decision, decided_by or rule, choice, source, seat).entries(opened):
            say(_json_line(entry) if as_json else _line(entry))
        return
    remade = remake(opened, find_entry(opened, number, Filter(decision, decided_by, None, source, seat)))
    if example:
        say(
            as_example(
                remade.title.replace(":", ","), remade.seat, remade.required(), remade.situation()
            ).rstrip()
        )
    elif rule or choice or table:
        lines = _answer(remade, rule, choice, table)
        say(
            json.dumps({"n": remade.entry.record.n, "answer": lines})
            if as_json
            else "\n".join([remade.title, *lines])
        )
    else:
        _explain(remade, everything, as_json)


def _explain(remade: Remade, everything: bool, as_json: bool) -> None:
    if not remade.decision:
        warn(f"{remade.mismatch}; showing only what the log holds")
    explanation = remade.explanation(most=200, depth=6) if everything else remade.explanation()
    if as_json:
        say(json.dumps({"n": remade.entry.record.n, "seat": remade.entry.record.seat, **asdict(explanation)}))
        return
    say(f"{remade.title}\n{in_words(explanation, everything=everything)}")
    if not everything:
        complain(
            "\nMore: --rule ID, --choice X"
            + (", --table NAME" if explanation.tables else "")
            + ", --all, --list"
        )


def _answer(remade: Remade, rule: str | None, choice: str | None, table: str | None) -> list[str]:
    decision, pack = remade.required(), remade.seat.pack
    if rule:
        return why_not_rule(rule, decision, pack, remade.observed, choice)
    if choice:
        return why_not_choice(choice, decision, pack)
    tables = remade.explanation(most=200).tables
    if table not in tables:
        raise UserError(
            f"this decision used no table `{table}`; {suggest(table or '', tables) or 'it used none'}"
        )
    return list(rows(tables[table]))


def _line(entry: Entry) -> str:
    record = entry.record
    by = record.rule if record.source != "advisor" else "the advisor"
    start = f"{record.n:>5}  seat {record.seat}  {cut(record.decision, 9):<9}"
    return f"{start} {cut(by, 28):<28} {abridged(record.choice, 58)}"


def _json_line(entry: Entry) -> str:
    return json.dumps(
        {"pack": entry.pack.source.name, **entry.record.model_dump(exclude={"type"}, exclude_defaults=True)}
    )
