"""Says which phrases a word can start, given what follows it. Most are ruled out by their second word."""

from functools import lru_cache
from graphlib import CycleError, TopologicalSorter

from ruleplay.core.reading.parse_table import END
from ruleplay.core.reading.prefixes import Prefixes


class Lookahead:
    def __init__(self, prefixes: Prefixes) -> None:
        self._prefixes = prefixes
        self._class_bits = {terminal: bit for terminal, kind, bit in prefixes.symbols if not kind}
        self._end = self._class_bits[END]
        self._stand_ins = {kind: terminal for terminal, kind in prefixes.phrases.items()}
        self._opens: dict[str, list[str]] = {}
        """The kinds of phrase that each terminal may stand first in."""
        for kind, first in prefixes.first.items():
            for terminal in prefixes.table.states[first.stack[-1]]:
                self._opens.setdefault(terminal, []).append(kind)
        outer = {kind: self._opens.get(terminal, ()) for kind, terminal in self._stand_ins.items()}
        try:
            TopologicalSorter(outer).prepare()
        except CycleError as error:
            *way, kind = error.args[1]
            raise ValueError(f"the phrase `{kind}` starts with itself, by way of {tuple(way)}") from None
        self._needs = lru_cache(maxsize=1024)(self._new_needs)
        self.possible = lru_cache(maxsize=4096)(self._possible)

    def _possible(self, classes: frozenset[str], following: int) -> int:
        """The symbols that a word of these classes can be or can start, if one of `following` is next."""
        symbols, following = 0, following | self._end
        for name in classes:
            symbols |= self._class_bits.get(name, 0)
            for seconds, kinds in self._needs(name):
                if seconds & following:
                    symbols |= kinds
        return symbols

    def _new_needs(self, first: str) -> list[tuple[int, int]]:
        """What may come second, `END` included, each with the kinds of phrase that then start so."""
        prefixes, end = self._prefixes, self._end
        seconds_in: dict[str, int] = {}
        opened = [(first, end)]
        for terminal, seconds in opened:
            for kind in self._opens.get(terminal, ()):
                longer = prefixes.after(prefixes.first[kind].stack, terminal)
                # Where the inner phrase can end after one word, the outer one may go on.
                own = (seconds ^ end) | longer.expected if longer and seconds & end else seconds
                if own & ~(known := seconds_in.get(kind, 0)):
                    seconds_in[kind] = known | own
                    opened.append((self._stand_ins.get(kind, ""), own))
        needs: dict[int, int] = {}
        for kind, seconds in seconds_in.items():
            needs[seconds] = needs.get(seconds, 0) | prefixes.bit_of[kind]
        return list(needs.items())
