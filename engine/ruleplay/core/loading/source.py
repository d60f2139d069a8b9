"""Reads YAML into texts, lists and mappings that know where they stand in their file.

Every scalar stays text. The schema says what it is, so YAML never guesses that `no` is false.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from ruleplay.core.errors import MAX_PROBLEMS, PackError, Place, Problem
from ruleplay.core.loading.slips import QUOTE_HINT, diagnose, unseen_character

MAX_NESTING = 20
MAX_VALUES = 100_000
# How many characters may be read again, in all, to find the mistakes behind a syntax error.
_REREADING = 300_000
_CUT_SHORT = re.compile(r" #[\d{]")


@dataclass(frozen=True, slots=True)
class Span:
    file: str
    lines: list[str]
    start: Any
    end: Any

    @property
    def place(self) -> Place:
        line, column = self.start.line, self.start.column
        text = self.lines[line] if line < len(self.lines) else ""
        end = self.end.column if self.end.line == line else len(text)
        return Place(self.file, line + 1, column, end - column, text)

    @property
    def written(self) -> list[str]:
        """Its lines as they stand in the file."""
        lines = self.lines[self.start.line : self.end.line + 1]
        lines[-1] = lines[-1][: self.end.column]
        lines[0] = lines[0][self.start.column :]
        return lines


class Text(str):
    __slots__ = ("quoted", "span")
    quoted: bool
    span: Span

    @classmethod
    def at(cls, value: str, span: Span, quoted: bool = False) -> "Text":
        text = cls(value)
        text.span, text.quoted = span, quoted
        return text

    def place_of(self, start: int, end: int) -> Place:
        """Where a slice of this text stands in the file, past any quotes and folded lines."""
        piece = self[start:end].strip()[:200]
        earlier = self.count(piece, 0, start)
        for offset, written in enumerate(self.span.written if piece else ()):
            for found in re.finditer(re.escape(piece), written):
                if (earlier := earlier - 1) < 0:
                    line = self.span.start.line + offset
                    column = found.start() + (0 if offset else self.span.start.column)
                    return Place(self.span.file, line + 1, column, len(piece), self.span.lines[line])
        return self.span.place


class Block(dict[Text, Any]):
    span: Span
    inline: bool


class Items(list[Any]):
    span: Span
    inline: bool


def as_written(value: object) -> object:
    """YAML takes `[x for x in xs]` and `{name}` for its own brackets. Give back the text that was meant."""
    if isinstance(value, Block | Items) and value.inline:
        return Text.at(" ".join(line.strip() for line in value.span.written), value.span)
    return value


def unlocated(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): unlocated(item) for key, item in value.items()}
    if isinstance(value, list):
        return [unlocated(item) for item in value]
    return str(value) if isinstance(value, str) else value


def read_yaml(file: str, text: str, problems: list[Problem]) -> Any:
    """Parse one document. Mistakes that can be mended or passed over are added to `problems`."""
    lines = re.split("\r\n|[\r\n\x85\u2028\u2029]", text)
    if problem := unseen_character(file, lines):
        raise PackError(*problems, problem)
    slips: dict[int, Problem] = {}
    while True:
        reader = _Reader(file, lines, [*problems, *slips.values()])
        try:
            root = reader.document(yaml.parse(text, Loader=yaml.CBaseLoader))
        except yaml.MarkedYAMLError as error:
            problem, meant = diagnose(file, lines, error)
        else:
            problems[:] = reader.problems
            return root
        if problem.place.line in slips:
            raise PackError(*reader.problems)
        if meant is None or len(slips) >= min(MAX_PROBLEMS, _REREADING // len(text)):
            raise PackError(*reader.problems, problem)
        slips[problem.place.line] = problem
        lines[problem.place.line - 1] = meant
        text = "\n".join(lines)


@dataclass(slots=True)
class _Reader:
    file: str
    lines: list[str]
    problems: list[Problem]
    values: int = 0

    def document(self, events: Iterator[Any]) -> Any:
        next(events)
        if isinstance(next(events), yaml.StreamEndEvent):
            return None
        root = self.value(next(events), events, 0)
        next(events)
        if not isinstance(extra := next(events), yaml.StreamEndEvent):
            raise self.refusal(extra, "a pack is one YAML document", "remove this `---`")
        return root

    def value(self, event: Any, events: Iterator[Any], depth: int) -> Any:
        self.check_limits(event, depth)
        if isinstance(event, yaml.ScalarEvent):
            return self.scalar(event)
        children = []
        while not isinstance(inner := next(events), yaml.CollectionEndEvent):
            children.append(self.value(inner, events, depth + 1))
        node = Items(children) if isinstance(event, yaml.SequenceStartEvent) else self.block(children, event)
        node.span = Span(self.file, self.lines, event.start_mark, inner.end_mark)
        node.inline = bool(event.flow_style)
        return node

    def check_limits(self, event: Any, depth: int) -> None:
        self.values += 1
        if event.anchor is not None:
            raise self.refusal(
                event, "YAML anchors and aliases are not allowed", "use `let`, `rulesets` or `extends`"
            )
        if event.tag is not None:
            raise self.refusal(event, "YAML tags are not allowed", "remove it; to negate, write `not`")
        if depth > MAX_NESTING:
            raise self.refusal(event, f"this is nested more than {MAX_NESTING} deep", "remove some brackets")
        if self.values > MAX_VALUES:
            raise self.refusal(event, f"a pack may hold at most {MAX_VALUES:,} values", "shorten it")
        if len(self.problems) > MAX_PROBLEMS:
            raise PackError(*self.problems)

    def scalar(self, event: Any) -> Text | None:
        if not event.style and event.value in ("", "~", "null"):
            return None
        span = Span(self.file, self.lines, event.start_mark, event.end_mark)
        if not event.style and _CUT_SHORT.match(self.lines[span.end.line], span.end.column):
            self.problems.append(Problem(span.place, "YAML drops everything from the ` #` on", QUOTE_HINT))
        return Text.at(event.value, span, quoted=bool(event.style))

    def block(self, children: list[Any], start: Any) -> Block:
        block = Block()
        first_lines: dict[str, int] = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Text):
                raise self.refusal(start, "a key here is missing, or is not a word", QUOTE_HINT)
            if key in first_lines:
                message = f"`{key}` is given twice, on lines {first_lines[key]} and {key.span.start.line + 1}"
                help = "keep one, and join the conditions with `and`" if key == "when" else "merge the two"
                self.problems.append(Problem(key.span.place, message, help))
                if len(self.problems) > MAX_PROBLEMS:
                    break
            first_lines[key] = key.span.start.line + 1
            block[key] = value
        return block

    def refusal(self, event: Any, message: str, help: str = "") -> PackError:
        place = Span(self.file, self.lines, event.start_mark, event.end_mark).place
        return PackError(*self.problems, Problem(place, message, help))
