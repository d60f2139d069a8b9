"""Finds each key and item in the text of a pack file: where it starts and ends, and its comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from ruleplay.core.errors import PackError, Problem
from ruleplay.core.loading.yaml_reader import LINE_BREAK, Block, Items, Span, Text, read_yaml

KeyPath = tuple[str, ...]
"""Keys from the top of a pack. A formula goes by its name alone, and an item of a list by its id."""
_EMPTY_VALUE = re.compile(r"([ \t]*:)?([ \t]+(null|~)(?=[\s,}]|$))?")
_BESIDE = re.compile(r"""(?:[^"'#]|"[^"]*"|'[^']*')* #(.*)""")


@dataclass(frozen=True, slots=True)
class Member:
    """A key with its value, or an item with its dash. `start` and `end` count the text's characters."""

    name: str
    key: Text | None
    value: Any
    start: int
    end: int
    line: int
    """From 0, as are `last_line` and `column`."""
    last_line: int
    column: int
    in_brackets: bool


class YamlText:
    def __init__(self, text: str, file: str = "the pack") -> None:
        """Raises `PackError` if it is not sound YAML."""
        problems: list[Problem] = []
        value = read_yaml(file, text, problems)
        if problems:
            raise PackError(*problems)
        self.text, self.lines = text, LINE_BREAK.split(text)
        # YAML gives a byte order mark no column.
        self._starts = [int(text.startswith("\ufeff")), *(each.end() for each in LINE_BREAK.finditer(text))]
        self.root = self._member("", None, value, 0, 0, False)

    def line_start(self, line: int) -> int:
        return self._starts[line] if line < len(self._starts) else len(self.text)

    def start_of(self, span: Span) -> int:
        return self.line_start(span.line) + span.column

    def end_of(self, span: Span) -> int:
        return self.line_start(span.last_line) + span.end_column

    def members(self, parent: Member) -> Iterator[Member]:
        node = parent.value
        if isinstance(node, Block):
            for key, value in node.items():
                name = key.partition("(")[0]
                yield self._member(name, key, value, key.span.line, key.span.column, node.inline)
        elif isinstance(node, Items):
            for item in (each for each in node if each is not None):
                name = str(item.get("id") or item.get("use") or "") if isinstance(item, dict) else ""
                line, column = item.span.line, (item if node.inline else node).span.column
                while not node.inline and line > node.span.line and not self._has_dash(line, column):
                    line -= 1
                yield self._member(name, None, item, line, column, node.inline)

    def trail(self, path: KeyPath) -> list[Member]:
        """The root, and then each member along the path, as far as the text has them."""
        trail = [self.root]
        for name in path:
            if not (found := next((each for each in self.members(trail[-1]) if each.name == name), None)):
                break
            trail.append(found)
        return trail

    def find(self, path: KeyPath) -> Member | None:
        trail = self.trail(path)
        return trail[-1] if len(trail) > len(path) else None

    def _has_dash(self, line: int, column: int) -> bool:
        return self.lines[line][: column + 1].strip() == "-"

    def _member(
        self, name: str, key: Text | None, value: Any, line: int, column: int, in_brackets: bool
    ) -> Member:
        start = self.line_start(line) + column
        end = max(start, self._end(key, value))
        last_line = line + len(LINE_BREAK.findall(self.text, start, end))
        return Member(name, key, value, start, end, line, last_line, column, in_brackets)

    def _end(self, key: Text | None, value: Any) -> int:
        """YAML's own end of a block lies past the comments and blank lines that follow it."""
        if value is None:
            empty = key and _EMPTY_VALUE.match(self.text, self.end_of(key.span))
            return empty.end() if empty else 0
        if isinstance(value, Block) and not value.inline:
            return self._end(*next(reversed(value.items())))
        if isinstance(value, Items) and not value.inline:
            return max(self.start_of(value.span) + 1, *(self._end(None, item) for item in value))
        start = self.start_of(value.span)
        return start + len(self.text[start : self.end_of(value.span)].rstrip())


def comments_above(lines: list[str], line: int, column: int) -> list[str]:
    """Those that lead up to what starts there, if it is the first thing on its line."""
    if lines[line][:column].strip():
        return []
    above = (lines[at] for at in range(line - 1, -1, -1))
    return list(takewhile(lambda each: each.lstrip().startswith("#"), above))[::-1]


def remarks(lines: list[str], line: int, column: int) -> tuple[str, str]:
    """The words of the comments above what starts there, and of the one beside it."""
    if lines[line][:column].strip():
        return "", ""
    above = " ".join(each.strip().lstrip("# ") for each in comments_above(lines, line, column))
    beside = _BESIDE.fullmatch(lines[line])
    return above, beside[1].strip() if beside else ""
