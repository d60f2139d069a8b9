"""Finds the phrases in one clause. A word has several classes, so every reading is followed at once."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from ruleplay.core.reading.lookahead import Lookahead
from ruleplay.core.reading.parse_table import Stack
from ruleplay.core.reading.prefixes import Prefix, Prefixes

FILLER, BREAK = "FILLER", "BREAK"
# The work that one word may cost. Prose needs a tenth of it; past it, the rest of the clause stays unread.
STEPS_PER_WORD = 250
# What a reading pays, so that the cheapest is the one with most words in the fewest and most exact phrases.
_PHRASE, _FILLED, _SPAN, _UNREAD = 1, 4, 20, 1000
_MOST_SKIPPED = 9
_DEEPEST = 60


@dataclass(slots=True)
class Step:
    """The last terminal of a reading. `inner` is the last step of the phrase that it stands for, if any."""

    before: "Step | None"
    terminal: str
    start: int
    end: int
    inner: "Step | None"

    def in_order(self) -> list["Step"]:
        """The reading's steps, from its first to this one."""
        steps = [self]
        while before := steps[-1].before:
            steps.append(before)
        return steps[::-1]


class Match(NamedTuple):
    kind: str
    start: int
    last: Step


class Piece(NamedTuple):
    """A kind of phrase that counts only with a `BREAK`, or the clause's edge, before it or after it."""

    kind: str
    opens: bool = False
    closes: bool = False


Found = dict[int, tuple[int, Step]]
"""By where it ends, the cheapest reading of a phrase and its cost."""
_Partial = tuple[int, Step | None, Prefix]
"""A reading that may go on: its cost, its last step and its parser."""


class Chart:
    def __init__(
        self,
        prefixes: Prefixes,
        lookahead: Lookahead,
        costs: Mapping[str, int],
        words: Sequence[frozenset[str]],
    ) -> None:
        self._prefixes, self._costs, self._words = prefixes, costs, words
        self._possible = [0] * (len(words) + 1)
        """The symbols that may start at each place. A phrase is struck out once it is known not to."""
        self._within_reach = self._possible.copy()
        """The same, with those that only fillers stand before."""
        following = 0
        for place in reversed(range(len(words))):
            own = self._possible[place] = lookahead.possible(words[place], following)
            following = self._within_reach[place] = own | following if FILLER in words[place] else own
        self._found: list[dict[str, Found]] = [{} for _ in words]
        self._steps_left = STEPS_PER_WORD * (len(words) + 4)

    def phrases(self, kind: str, start: int) -> Found:
        if not self._possible[start] & self._prefixes.bit_of[kind]:
            return {}
        return self._found[start].get(kind) or self._follow(kind, start, 1)

    def cover(self, kinds: Sequence[str | Piece]) -> list[Match]:
        """The phrases that leave least unread. Of two that do equally well, the earlier kind wins."""
        pieces = [Piece(each) if isinstance(each, str) else each for each in kinds]
        best: dict[int, tuple[int, tuple[Match, ...]]] = {0: (0, ())}
        before = after = list[bool]()
        if any(piece.opens or piece.closes for piece in pieces):
            before, after = _breaks(self._words), _breaks(self._words[::-1])[::-1]
        bit_of = self._prefixes.bit_of
        wanted = sum({bit_of[piece.kind] for piece in pieces})
        for start, classes in enumerate(self._words):
            cost, matches = best[start]
            possible = self._possible[start] & wanted
            for kind, opens, closes in pieces if possible else ():
                if not possible & bit_of[kind] or (opens and not before[start]):
                    continue
                for end, (more, last) in self.phrases(kind, start).items():
                    if closes and not after[end]:
                        continue
                    if end not in best or cost + more + _SPAN < best[end][0]:
                        best[end] = cost + more + _SPAN, (*matches, Match(kind, start, last))
            cost += _FILLED if FILLER in classes else _UNREAD
            if start + 1 not in best or cost < best[start + 1][0]:
                best[start + 1] = cost, matches
        return list(best[len(self._words)][1])

    def unread(self, matches: Sequence[Match]) -> list[int]:
        """The places of the words that these leave out, fillers apart. A phrase skips nothing else."""
        taken = {place for match in matches for place in range(match.start, match.last.end)}
        return [n for n, classes in enumerate(self._words) if n not in taken and FILLER not in classes]

    def _follow(self, kind: str, start: int, depth: int) -> Found:
        """Every phrase of this kind from here. Nearly all of reading is spent in this loop."""
        if depth >= _DEEPEST:
            self._steps_left = 0
        prefixes, within_reach = self._prefixes, self._within_reach
        found: Found = {}
        ahead: dict[int, dict[Stack, _Partial]] = {}
        place = start
        waiting: Iterable[_Partial] = ((0, None, prefixes.first[kind]),)
        while self._steps_left > 0:
            for cost, last, prefix in waiting:
                untried = prefix.expected
                while untried := untried & self._possible[place]:
                    terminal, inner, bit = prefixes.symbols[untried.bit_length() - 1]
                    untried ^= bit
                    ends: Mapping[int, tuple[int, Step | None]]
                    if inner:
                        ends = self._found[place].get(inner) or self._follow(inner, place, depth + 1)
                    else:
                        ends = {place + 1: (0, None)}
                    self._steps_left -= len(ends)
                    if not ends or not (longer := prefixes.after(prefix.stack, terminal)):
                        continue
                    so_far = cost + (_PHRASE if inner else self._costs.get(terminal, 1))
                    for end, (more, within) in ends.items():
                        goes_on = longer.expected & within_reach[end]
                        if goes_on or longer.is_whole:
                            total, step = so_far + more, Step(last, terminal, place, end, within)
                            if longer.is_whole and (end not in found or total < found[end][0]):
                                found[end] = total, step
                            if goes_on:
                                _keep_cheapest(ahead.setdefault(end, {}), total, step, longer)
                if last and FILLER in self._words[place] and place - last.end < _MOST_SKIPPED:
                    self._steps_left -= 1
                    if prefix.expected & within_reach[place + 1]:
                        _keep_cheapest(ahead.setdefault(place + 1, {}), cost + _FILLED, last, prefix)
            if not ahead:
                break
            waiting = ahead.pop(place := min(ahead)).values()
        if found:
            self._found[start][kind] = found
        else:
            self._possible[start] ^= prefixes.bit_of[kind]
        return found


def _keep_cheapest(waiting: dict[Stack, _Partial], cost: int, last: Step, prefix: Prefix) -> None:
    if (rival := waiting.get(prefix.stack)) is None or cost < rival[0]:
        waiting[prefix.stack] = cost, last, prefix


def _breaks(words: Sequence[frozenset[str]]) -> list[bool]:
    """For each place, whether the last word before it, fillers apart, is a break or there is none."""
    return list(accumulate(words, lambda was, word: BREAK in word or (was and FILLER in word), initial=True))
