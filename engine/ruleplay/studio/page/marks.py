"""What the editor draws over a pack's text: mistakes, the lines that fired, and what names mean."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from ruleplay.core.contract.game import Json
from ruleplay.core.errors import Problem
from ruleplay.core.loading.schema import PackSpec, RuleSpec
from ruleplay.core.shortening import clipped
from ruleplay.workbench.entries import Entry, known_as

_NAME = re.compile(r"(?<![\w.-])[A-Za-z_]\w*(?:[.-]\w+)*")
_COMMENT = re.compile(r"(?:^|\s)#")
_PROSE = re.compile(r"\b(?:about|because|called|name|say):(.*)")
_KEYS = {name: each.description for spec in (PackSpec, RuleSpec) for name, each in spec.model_fields.items()}


class Sheet:
    """A text, whose lines count from 1."""

    def __init__(self, file: str, text: str) -> None:
        self.file, self.lines = file, text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]

    def problems(self, problems: Iterable[Problem]) -> Iterator[Json]:
        for problem in problems:
            place, words = problem.place, ". ".join(filter(None, [problem.message, problem.help]))
            if place.file == self.file and 0 < place.line <= len(self.lines):
                length = len(self.lines[place.line - 1])
                start = max(0, min(place.column, length - 1))
                yield {"kind": "line", "line": place.line, "class": f"has-{problem.severity}"}
                if length:
                    end = min(length, start + max(1, place.width))
                    yield self._mark(place.line, start, end, f"marked-{problem.severity}", words)

    def lit(self, entries: Iterable[Entry], kind: str) -> Iterator[Json]:
        for entry in (each for each in entries if each.file == self.file):
            for line in range(entry.line, min(entry.last_line, len(self.lines)) + 1):
                yield {"kind": "line", "line": line, "class": kind}

    def meanings(self, entries: Sequence[Entry], lines: range) -> Iterator[Json]:
        by_name: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            by_name[entry.as_read].append(entry)
        here = [each for each in entries if each.file == self.file and each.scope]
        for number in range(max(1, lines.start), min(lines.stop, len(self.lines) + 1)):
            scope = next((each.scope for each in here if each.line <= number <= each.last_line), "")
            line = self.lines[number - 1]
            for found in _NAME.finditer(_code_of(line)):
                name, is_key = found[0], line[found.end() :].startswith(":")
                while "." in name and name not in by_name:
                    name = name.rpartition(".")[0]
                as_read = known_as(name + "()" * line.startswith("(", found.end()), by_name)
                if words := (is_key and _KEYS.get(name)) or _meaning(by_name.get(as_read, []), scope):
                    yield self._mark(number, found.start(), found.start() + len(name), "name", words)

    def _mark(self, line: int, start: int, end: int, kind: str, meaning: str) -> Json:
        at, attributes = self._starts[line - 1], {"data-meaning": clipped(meaning, 400)}
        return {"kind": "mark", "from": at + start, "to": at + end, "class": kind, "attributes": attributes}


def _code_of(line: str) -> str:
    """With comments and sentences blanked. A sentence names values only in braces."""
    line = _COMMENT.split(line, maxsplit=1)[0]
    if prose := _PROSE.search(line):
        blanked = re.sub(r"(\{[^{}]*\})|.", lambda found: found[1] or " ", prose[1])
        return line[: prose.start(1)] + blanked
    return line


def _meaning(entries: list[Entry], scope: str) -> str:
    if not (entry := min(entries, key=lambda each: (each.scope != scope, bool(each.scope)), default=None)):
        return ""
    value = f" = {entry.value}" if entry.kind == "param" else f", {entry.type}" * bool(entry.type)
    return f"{entry.name} ({entry.kind}{value})" + f": {entry.about}" * bool(entry.about)
