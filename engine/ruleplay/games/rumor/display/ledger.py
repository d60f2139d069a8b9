"""For the report: each cog's real clue, what our seat was told of it, and what the pack counted."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from ruleplay.games.rumor.display.counted_clues import Counted, counted_clues
from ruleplay.games.rumor.display.false_clues import is_plain_claim
from ruleplay.games.rumor.facts import Turn
from ruleplay.kit import Cell, DecisionRecord, Panel

_EMPTY = Cell("")


def ledger(
    turn: Turn,
    cogs: Sequence[str],
    clues: Mapping[str, str],
    named: Callable[[str], str],
    ballot: DecisionRecord | None,
) -> Panel:
    """`clues` are the real ones, as far as the log has them."""
    grids = (ballot and ballot.lists) or {}
    lists = {name: counted for name, grid in grids.items() if (counted := counted_clues(grid, turn))}

    def row(cog: str) -> Iterator[Cell]:
        is_ours, real = cog == turn.me.name, clues.get(cog)
        told = _told(turn, cog, real, by_itself=True), _told(turn, cog, real, by_itself=False)
        yield Cell(named(cog), "strong" if is_ours else "")
        yield Cell(real or "unknown", "" if real else "quiet")
        yield from told
        for counted in lists.values():
            if cog in counted:
                yield Cell("; ".join(_in_words(cog, each, real) for each in counted[cog]))
            else:
                yield Cell("left out", "quiet") if any(each.text for each in told) and not is_ours else _EMPTY

    caption = (
        f"The clues in the messages to {turn.me.name}, without public claims. ×2 is from two neighbours, "
        "✗ not the real clue, ? an unsure reading, and ◆ a saboteur. "
    )
    if lists:
        caption += "Counted is the pack's own list, as the ballot's rules read it before weighing it."
    elif empty := [name for name, grid in grids.items() if not grid[1:]]:
        caption += f"Nothing is marked as counted: at the ballot the pack had no row in {' or '.join(empty)}."
    else:
        caption += "The log does not show which clues the pack counted."
    columns = ["Cog", "Real clue", "It said", "Others said", *(f"Counted in {name}" for name in lists)]
    return Panel("The ledger", caption, columns=columns, rows=[list(row(cog)) for cog in cogs])


def cog_tables(
    cogs: Sequence[str], named: Callable[[str], str], ballot: DecisionRecord | None
) -> Panel | None:
    every = ballot.tables if ballot else {}
    if not (tables := {name: table for name, table in every.items() if table.keys() & cogs}):
        return None
    rows = [
        [Cell(named(cog)), *(_score(table.get(cog)) for table in tables.values())]
        for cog in cogs
        if any(cog in table for table in tables.values())
    ]
    caption = "Its own scores for cogs at the ballot. The log keeps each table's leading rows."
    return Panel("The pack's tables", caption, columns=["Cog", *map(str.capitalize, tables)], rows=rows)


def _score(score: float | None) -> Cell:
    return _EMPTY if score is None else Cell(f"{score:.2f}")


def _in_words(cog: str, counted: Counted, real: str | None) -> str:
    notes = ", ".join(f"{name} {text}" for name, text in counted.notes.items() if text != cog)
    return counted.side + " ✗" * (real not in (None, counted.side)) + f" ({notes})" * bool(notes)


def _told(turn: Turn, cog: str, real: str | None, *, by_itself: bool) -> Cell:
    said = [
        (each.side, message.speaker, is_plain_claim(each))
        for message in turn.heard
        for each in message.statements
        if each.about == cog and each.side and each.kind in ("own_clue", "report", "conflict")
        if (message.speaker == cog) == by_itself
    ]
    sure = Counter(side for side, _, is_sure in set(said) if is_sure)
    sides = sorted({side for side, _, _ in said})
    false = [side for side in sides if real not in (None, side)]
    texts = [
        side + "?" * (not sure[side]) + f" ×{sure[side]}" * (sure[side] > 1) + " ✗" * (side in false)
        for side in sides
    ]
    return Cell(", ".join(texts), "bad" if false else "")
