"""For the report: each clue that was told falsely, whom we first heard it from, and who else told it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby

from ruleplay.games.rumor.facts import Heard, Turn
from ruleplay.games.rumor.reader.statements import Statement
from ruleplay.kit import Cell, Panel

_FalseClue = tuple[str, str]
"""A cog, and the clue that it did not have."""


@dataclass(slots=True)
class LoggedCog:
    """What the log holds of one seat's talk."""

    turn: Turn
    """Its latest, which holds all that it heard."""
    rounds: set[int] = field(default_factory=set)
    """Those whose inbox is in the log."""
    sent: dict[int, Heard] = field(default_factory=dict)
    """By round, as the server gave them back."""


def is_plain_claim(statement: Statement) -> bool:
    """Nobody is said to have told a clue on a guess at their words, or if they gave both answers."""
    return statement.kind in ("own_clue", "report") and statement.sure


def false_clues(
    ours: Turn,
    logged: Collection[LoggedCog],
    clues: Mapping[str, str],
    named: Callable[[str], str],
    moves: Mapping[int, int],
) -> Panel | None:
    """`clues` are the real ones, and `moves` our decisions by round."""
    messages = [each for cog in logged for each in (*cog.turn.heard, *cog.sent.values())]
    if not (tellers := _tellers(messages, clues)):
        return None
    reached, by_name = _tellers(ours.heard, clues), {cog.turn.me.name: cog for cog in logged}

    def listed(told: Mapping[str, int], otherwise: str, decision: int | None = None) -> Cell:
        text = " ".join(
            f"Round {number}: {', '.join(map(named, cogs))}." for number, cogs in groupby(told, told.get)
        )
        return Cell(text, "", decision) if text else Cell(otherwise, "quiet")

    def row(clue: _FalseClue) -> Iterator[Cell]:
        told, heard = tellers[clue], reached.get(clue, {})
        origins = {cog: sent for cog, sent in told.items() if _started(clue, by_name.get(cog), sent)}
        earliest = min(heard.values(), default=0)
        first = {cog: sent for cog, sent in heard.items() if sent == earliest}
        yield from (Cell(named(clue[0]), "strong"), Cell(f"{clue[1]} ✗", "bad"))
        yield listed(origins, "unknown")
        # A message is read in the round after it is sent.
        yield listed(first, "nobody", moves.get(earliest + 1))
        yield listed({cog: sent for cog, sent in told.items() if cog not in origins | first}, "")

    whose = "the logged seats" if len(logged) > 1 else ours.me.name
    caption = (
        f"What {whose} heard and sent, where the grammar is sure of it, by the round in which it was sent. "
        "A cog started a false clue only if the log shows that it had not been told it. ◆ is a saboteur."
    )
    columns = ["Clue of", "Told as", "Started by", f"{ours.me.name} first heard from", "Also told by"]
    return Panel("False clues", caption, columns=columns, rows=[list(row(clue)) for clue in tellers])


def _started(clue: _FalseClue, teller: LoggedCog | None, sent: int) -> bool:
    """In round 0 nobody has heard anything. Later it takes all that the teller had heard."""
    if sent == 0:
        return True
    if not (teller and teller.rounds.issuperset(range(1, sent + 1))):
        return False
    earlier = [message for message in teller.turn.heard if message.round < sent]
    was_told = any((each.about, each.side) == clue for message in earlier for each in message.statements)
    return not (was_told or any(message.unsure for message in earlier))


def _tellers(messages: Iterable[Heard], clues: Mapping[str, str]) -> dict[_FalseClue, dict[str, int]]:
    """Each teller comes with the first round in which it told that clue."""
    tellers: defaultdict[_FalseClue, dict[str, int]] = defaultdict(dict)
    for message in sorted(messages, key=lambda each: (each.round, each.speaker)):
        for each in message.statements:
            if is_plain_claim(each) and each.side and each.side != clues.get(each.about, each.side):
                tellers[each.about, each.side].setdefault(message.speaker, message.round)
    return dict(tellers)
