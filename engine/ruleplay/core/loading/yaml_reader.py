"""Reads YAML into texts, lists and mappings that know where they stand in their file.

Every scalar stays text. The schema says what it is, so YAML never guesses that `no` is false.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from ruleplay.core.errors import MAX_PROBLEMS, PackError, Place, Problem
from ruleplay.core.loading.syntax_hints import BACKSLASH, QUOTE_HINT, diagnose, unseen_character

MAX_NESTING = 20
MAX_VALUES, MAX_VALUES_IN_ALL = 100_000, 150_000
LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
# How many characters may be read again, in all, to find the mistakes behind a syntax error.
_REREADING = 300_000
_DASHED = re.compile(r" *([-–—•])")
_WINDOWS_PATH = re.compile(r'"[^"]*(?<!\\)\\[abfnrtv0][^"]*\.(ya?ml|lark)"')
_CUT_SHORT = re.compile(r" #[\d{]")


@dataclass(slots=True)
class Page:
    """The lines of a file, with any slips put right so that the rest can be read."""

    file: str
    lines: list[str]
    unmended: dict[int, str] = field(default_factory=dict)

    def place(self, line: int, start: int, end: int | None = None) -> Place:
        """It quotes the line as the user wrote it."""
        text = self.lines[line] if line < len(self.lines) else ""
        end = len(text) if end is None else end
        if (written := self.unmended.get(line)) is None:
            return Place(self.file, line + 1, start, end - start, text)
        piece = text[start:end].strip("'")
        found = written.find(piece, max(0, start - 2))
        return Place(self.file, line + 1, start if found < 0 else found, len(piece), written)


@dataclass(frozen=True, slots=True)
class Span:
    page: Page
    line: int
    column: int
    last_line: int
    end_column: int

    @property
    def file(self) -> str:
        return self.page.file

    @property
    def place(self) -> Place:
        return self.page.place(
            self.line, self.column, self.end_column if self.last_line == self.line else None
        )

    @property
    def written(self) -> list[str]:
        """Its lines as they stand in the file."""
        lines = self.page.lines[self.line : self.last_line + 1]
        lines[-1] = lines[-1][: self.end_column]
        lines[0] = lines[0][self.column :]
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

    def problem(self, message: str, help: str = "", severity: str = "error") -> Problem:
        return Problem(self.span.place, message, help, severity)

    def error(self, message: str, help: str = "") -> PackError:
        return PackError(self.problem(message, help))

    def place_of(self, start: int, end: int) -> Place:
        """Where a slice of this text stands in the file, past any quotes and folded lines."""
        piece = self[start:end].strip()[:200]
        earlier = self.count(piece, 0, start)
        for offset, written in enumerate(self.span.written if piece else ()):
            for found in re.finditer(re.escape(piece), written):
                if (earlier := earlier - 1) < 0:
                    column = found.start() + (0 if offset else self.span.column)
                    return self.span.page.place(self.span.line + offset, column, column + len(piece))
        return self.span.place

    def dashed_lines(self) -> list[Place]:
        """Those of its lines that start as an item of a list does. YAML has run them into one value."""
        lines = self.span.page.lines[self.span.line : self.span.last_line + bool(self.span.end_column)]
        return [
            self.span.page.place(number, found.start(1))
            for number, line in enumerate(lines, self.span.line)
            if (found := _DASHED.match(line, 0 if number > self.span.line else _item_start(line, self.span)))
        ]


def _item_start(line: str, span: Span) -> int:
    """A value that is a proper item has its own dash before it."""
    return span.column if line[: span.column].strip(" -") == "" else len(line)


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


@dataclass(slots=True)
class ValueCount:
    """How many values the files of one pack have held so far."""

    values: int = 0

    def has_room_for(self, more: int) -> bool:
        return self.values + more <= MAX_VALUES_IN_ALL


def read_yaml(file: str, text: str, problems: list[Problem], count: ValueCount | None = None) -> Any:
    """Parse one document. Mistakes that can be mended or passed over are added to `problems`."""
    lines = LINE_BREAK.split(text)
    if problem := unseen_character(file, lines):
        raise PackError(*problems, problem)
    page, count = Page(file, lines), count or ValueCount()
    slips: dict[int, Problem] = {}
    while True:
        reader = _Reader(page, [*problems, *slips.values()], count)
        try:
            root = reader.document(yaml.parse(text, Loader=yaml.CBaseLoader))
        except yaml.MarkedYAMLError as error:
            problem, meant = diagnose(file, lines, error)
        else:
            problems[:] = reader.problems
            count.values += reader.values
            return root
        if problem.place.line in slips:
            raise PackError(*reader.problems)
        if meant is None or len(slips) >= min(MAX_PROBLEMS, _REREADING // len(text)):
            raise PackError(*reader.problems, problem)
        slips[problem.place.line] = problem
        page.unmended[problem.place.line - 1] = problem.place.text
        lines[problem.place.line - 1] = meant
        text = "\n".join(lines)


@dataclass(slots=True)
class _Reader:
    page: Page
    problems: list[Problem]
    earlier: ValueCount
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
        node.span = self.span(event, inner)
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
        if not self.earlier.has_room_for(self.values):
            message = f"a pack and those it extends may hold at most {MAX_VALUES_IN_ALL:,} values"
            raise self.refusal(event, message, "shorten them")
        if len(self.problems) > MAX_PROBLEMS:
            raise PackError(*self.problems)

    def scalar(self, event: Any) -> Text | None:
        if not event.style and event.value in ("", "~", "null"):
            return None
        span = self.span(event, event)
        if not event.style and _CUT_SHORT.match(self.page.lines[span.last_line], span.end_column):
            self.problems.append(Problem(span.place, "YAML drops everything from the ` #` on", QUOTE_HINT))
        if (
            event.style == '"'
            and event.value.endswith(("ml", ".lark"))
            and _WINDOWS_PATH.fullmatch(span.written[0])
        ):
            raise self.refusal(event, BACKSLASH, "write the path with `/`, or in 'single quotes'")
        return Text.at(event.value, span, quoted=bool(event.style))

    def block(self, children: list[Any], start: Any) -> Block:
        block = Block()
        first_lines: dict[str, int] = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Text):
                raise self.refusal(start, "a key here is missing, or is not a word", QUOTE_HINT)
            if key in first_lines:
                message = f"`{key}` is given twice, on lines {first_lines[key]} and {key.span.line + 1}"
                help = "keep one, and join the conditions with `and`" if key == "when" else "merge the two"
                self.problems.append(key.problem(message, help))
                if len(self.problems) > MAX_PROBLEMS:
                    break
            first_lines[key] = key.span.line + 1
            block[key] = value
            if key == "together" and isinstance(value, Items):
                # Each of these becomes a whole form, and takes the memory of three values.
                self.values += 2 * len(value)
        return block

    def refusal(self, event: Any, message: str, help: str = "") -> PackError:
        return PackError(*self.problems, Problem(self.span(event, event).place, message, help))

    def span(self, first: Any, last: Any) -> Span:
        start, end = first.start_mark, last.end_mark
        return Span(self.page, start.line, start.column, end.line, end.column)
