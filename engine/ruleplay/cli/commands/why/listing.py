"""`why --list`: a line for each decision."""

import json
from dataclasses import asdict

from ruleplay.cli.terminal import complain, say
from ruleplay.core.audit.log.reader import LogEntry, LogFile
from ruleplay.core.seat.played_moves import PlayedMove, count_differing, move_in_words
from ruleplay.core.shortening import abridged, cut
from ruleplay.explain.log_search import Filter, GameResult, endings_in
from ruleplay.explain.words import who_played

_LINES_A_WRITE = 500


def list_decisions(log: LogFile, among: Filter, as_json: bool) -> None:
    (results, played), line_for = endings_in(log), _json_line if as_json else _line
    is_told = False
    lines: list[str] = []
    try:
        for entry in among.entries(log, results):
            if len(lines) == _LINES_A_WRITE:
                say("\n".join(lines))
                lines.clear()
            if not is_told and b'"played_by"' in entry.line and (by := entry.headline.played_by) != "pack":
                is_told = True
                shown = [played[each.n] for each in among.entries(log, results) if each.n in played]
                complain(who_played(by, count_differing(shown), len(shown)))
            lines.append(line_for(entry, results.get(entry.start, GameResult.UNKNOWN), played.get(entry.n)))
    finally:
        # What came before a damaged line is still shown.
        if lines:
            say("\n".join(lines))
    if not lines:
        complain(f"{log.path} holds no {'such ' if among != Filter() else ''}decision.")


def _line(entry: LogEntry, result: GameResult, played: PlayedMove | None) -> str:
    headline = entry.headline
    by = headline.rule if headline.source != "advisor" else "the advisor"
    turn = "-" if headline.turn is None else headline.turn
    where = f"{entry.n:>5}  episode {entry.episode:<3} {result:<7} turn {turn:<2}  seat {entry.seat}"
    line = f"{where}  {cut(headline.decision, 9):<9} {cut(by, 28):<28} {abridged(headline.choice, 58)}"
    if played or headline.played_by != "pack":
        line += f"  [{_real_move(played)}]"
    return line.replace("\n", " ")


def _real_move(played: PlayedMove | None) -> str:
    if not played:
        return "real move unknown"
    if names := played.differing:
        return f"not played; really {move_in_words(played.was, names, 40)}"
    return "as really played"


def _json_line(entry: LogEntry, result: GameResult, played: PlayedMove | None) -> str:
    line = entry.record.model_dump(exclude={"type"}, exclude_defaults=True)
    restored = entry.pack.fixed_words.restored
    if "because" in line:
        line["because"] = restored(line["because"])
    for row in (each for each in line.get("candidates", ()) if "because" in each):
        row["because"] = {name: restored(text) for name, text in row["because"].items()}
    line |= {"played": asdict(played)} if played else {}
    return json.dumps({"pack": entry.pack.source.name, **line, "episode": entry.episode, "outcome": result})
