"""For the report: each clue that was told falsely, who first told it, and who passed it on."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from ruleplay.games.rumor.facts import Heard, Turn
from ruleplay.kit import Cell, Panel

_CLAIMS = ("own_clue", "report", "conflict")
_FalseClue = tuple[str, str]
"""A cog, and the clue that it did not have."""


def false_clues(
    ours: Turn,
    turns: Sequence[Turn],
    clues: Mapping[str, str],
    saboteurs: Collection[str],
    moves: Mapping[int, int],
) -> Panel | None:
    """`turns` are the last of each logged seat, `clues` the real ones, and `moves` our decisions by round."""
    messages = {(each.round, each.speaker, each.text): each for turn in turns for each in turn.heard}
    if not (tellers := _tellers(messages.values(), clues)):
        return None
    reached = _tellers(ours.heard, clues)

    def named(cog: str) -> str:
        return cog + " (us)" * (cog == ours.me.name) + " ◆" * (cog in saboteurs)

    def listed(told: Iterable[tuple[str, int]]) -> Cell:
        rounds = groupby(told, key=lambda each: each[1])
        text = " ".join(
            f"Round {number}: {', '.join(named(cog) for cog, _ in cogs)}." for number, cogs in rounds
        )
        return Cell(text or "nobody", "" if text else "quiet")

    def row(cog: str, side: str) -> Iterator[Cell]:
        told = tellers[cog, side]
        first = min(told.values())
        yield from (Cell(named(cog), "strong"), Cell(f"{side} ✗", "bad"))
        yield listed(each for each in told.items() if each[1] == first)
        yield listed(each for each in told.items() if each[1] > first)
        # A message is read in the round after it is sent.
        read = min(reached[cog, side].values()) + 1 if (cog, side) in reached else None
        when = "at the ballot" if read == ours.rounds else f"in round {read}"
        yield Cell("never", "quiet") if read is None else Cell(when, "", moves.get(read))

    whose = "that the logged seats heard" if turns[1:] else "that we heard"
    caption = f"From the messages {whose}, as the grammar reads them. ◆ is a saboteur."
    columns = ["Clue of", "Told as", "First told by", "Passed on by", "Reached us"]
    return Panel("False clues", caption, columns=columns, rows=[list(row(*each)) for each in tellers])


def _tellers(messages: Iterable[Heard], clues: Mapping[str, str]) -> dict[_FalseClue, dict[str, int]]:
    """Each teller comes with the first round in which it told that clue."""
    tellers: defaultdict[_FalseClue, dict[str, int]] = defaultdict(dict)
    for message in sorted(messages, key=lambda each: (each.round, each.speaker)):
        for each in message.statements:
            if each.kind in _CLAIMS and each.side and each.side != clues.get(each.about, each.side):
                tellers[each.about, each.side].setdefault(message.speaker, message.round)
    return dict(tellers)
