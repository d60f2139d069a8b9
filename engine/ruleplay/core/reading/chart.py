"""Finds the phrases in one clause. A word has several classes, so every reading is followed at once."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from ruleplay.core.reading.prefixes import Prefix, Prefixes

FILLER, BREAK = "FILLER", "BREAK"
# The work that one word may cost. Prose needs a tenth of it; past it, the rest of the clause stays unread.
STEPS_PER_WORD = 250
# What a reading pays, so that the cheapest is the one with most words in the fewest and most exact phrases.
_PHRASE, _FILLED, _SPAN, _UNREAD = 1, 4, 20, 1000
_MOST_SKIPPED = 9
_DEEPEST = 60


class Step(NamedTuple):
    """The last terminal of a reading. `inner` is the last step of the phrase that it stands for, if any."""

    before: "Step | None"
    terminal: str
    start: int
    end: int
    inner: "Step | None"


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


class Chart:
    def __init__(
        self,
        prefixes: Prefixes,
        costs: Mapping[str, int],
        words: Sequence[frozenset[str]],
    ) -> None:
        self._prefixes, self._costs, self._words = prefixes, costs, words
        self._opened = [prefixes.opened_by(classes) for classes in words]
        self._found: dict[tuple[str, int], Found] = {}
        self._depth = 0
        self._steps_left = STEPS_PER_WORD * (len(words) + 4)

    def phrases(self, kind: str, start: int) -> Found:
        if kind not in self._opened[start]:
            return {}
        if (found := self._found.get((kind, start))) is None:
            self._depth += 1
            self._steps_left = self._steps_left if self._depth < _DEEPEST else 0
            found = self._found[kind, start] = self._follow(kind, start)
            self._depth -= 1
        return found

    def cover(self, pieces: Sequence[Piece]) -> list[Match]:
        """The phrases that leave least unread. Of two that do equally well, the earlier kind wins."""
        best: dict[int, tuple[int, tuple[Match, ...]]] = {0: (0, ())}
        before, after = _breaks(self._words), _breaks(self._words[::-1])[::-1]
        for start, classes in enumerate(self._words):
            cost, matches = best[start]
            for kind, opens, closes in pieces:
                if kind not in self._opened[start] or (opens and not before[start]):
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

    def _follow(self, kind: str, start: int) -> Found:
        words, costs, found = self._words, self._costs, Found()
        ahead: dict[int, dict[Prefix, tuple[int, Step | None]]] = {
            start: {self._prefixes.first[kind]: (0, None)}
        }

        def go(state: Prefix | None, cost: int, step: Step, end: int) -> None:
            self._steps_left -= 1
            if state is None:
                return
            if end == step.end and state.is_whole and (end not in found or cost < found[end][0]):
                found[end] = cost, step
            waiting = ahead.setdefault(end, {})
            if state not in waiting or cost < waiting[state][0]:
                waiting[state] = cost, step

        while ahead and (place := min(ahead)) < len(words) and self._steps_left > 0:
            classes = words[place]
            for state, (cost, last) in ahead.pop(place).items():
                terminals, phrases = state.moves(classes)
                for name in terminals:
                    step = Step(last, name, place, place + 1, None)
                    go(state.after(name), cost + costs.get(name, 1), step, place + 1)
                for name, inner in phrases:
                    for end, (more, within) in self.phrases(inner, place).items():
                        step = Step(last, name, place, end, within)
                        go(state.after(name), cost + more + _PHRASE, step, end)
                if last and FILLER in classes and place - last.end < _MOST_SKIPPED:
                    go(state, cost + _FILLED, last, place + 1)
        return found


def _breaks(words: Sequence[frozenset[str]]) -> list[bool]:
    """For each place, whether the last word before it, fillers apart, is a break or there is none."""
    return list(accumulate(words, lambda was, word: BREAK in word or (was and FILLER in word), initial=True))
