"""The tree of a phrase without its words, so that phrases with the same classes of words can share it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lark import Token, Tree

from ruleplay.core.reading.chart import Match, Step
from ruleplay.core.reading.parse_table import END, Reduction
from ruleplay.core.reading.prefixes import Prefixes
from ruleplay.core.reading.words import Word


class Slot(NamedTuple):
    """Where a word goes. Its place is counted from the start of the outermost phrase."""

    terminal: str
    place: int


class Outline(NamedTuple):
    label: str
    children: tuple["Outline | Slot", ...]

    def subtrees(self) -> list["Outline"]:
        """Itself and all within it: the deepest first, and from left to right."""
        found = [self]
        for each in found:
            found += [child for child in reversed(each.children) if isinstance(child, Outline)]
        return found[::-1]

    def has(self, label: str) -> bool:
        return any(each.label == label for each in self.subtrees())

    def slots(self) -> Iterator[Slot]:
        for child in self.children:
            yield from child.slots() if isinstance(child, Outline) else (child,)


_Nodes = tuple[Outline | Slot, ...]


def outline_of(match: Match, prefixes: Prefixes) -> Outline:
    return _outline(match.kind, match.last, match.start, prefixes)


def filled(outline: Outline, words: Sequence[Word], offset: int) -> Tree[Token]:
    """As a tree of Lark's, with a token for each of the phrase's words. The first has the place `offset`."""
    children: list[Tree[Token] | Token] = [
        Token(child.terminal, words[child.place].value, offset + child.place)
        if isinstance(child, Slot)
        else filled(child, words, offset)
        for child in outline.children
    ]
    return Tree(outline.label, children)


def _outline(kind: str, last: Step, start: int, prefixes: Prefixes) -> Outline:
    """Feeds the parser the reading's steps again. `parsed` has the nodes for each symbol on its stack."""
    stack, parsed = prefixes.first[kind].stack, list[_Nodes]()
    for step in last.in_order():
        prefix = prefixes.after(stack, step.terminal)
        assert prefix
        stack = prefix.stack
        _reduce(parsed, prefix.reductions)
        if step.inner:
            parsed.append((_outline(prefixes.phrases[step.terminal], step.inner, start, prefixes),))
        else:
            parsed.append((Slot(step.terminal, step.start - start),))
    newest = parsed[-1][0]
    whole = prefixes.after(stack, END)
    assert whole
    # The last reduction is that of the start rule.
    _reduce(parsed, whole.reductions[:-1])
    ((root,),) = parsed
    return root if isinstance(root, Outline) and root is not newest else Outline(kind, (root,))


def _reduce(parsed: list[_Nodes], reductions: Sequence[Reduction]) -> None:
    """As in Lark, a `_rule` and a `?rule` with one child leave their children in their own place."""
    for rule, size, label, is_optional in reductions:
        first = len(parsed) - size
        children = sum(parsed[first:], ())
        is_inlined = rule.startswith("_") or (is_optional and len(children) == 1)
        parsed[first:] = [children if is_inlined else (Outline(label, children),)]
