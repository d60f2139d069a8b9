"""Finds the slip of the keyboard behind a YAML syntax error, and the line as it was meant."""

import ast
import re
import warnings
from collections.abc import Sequence

import yaml

from ruleplay.core.errors import Place, Problem

QUOTE_HINT = "put the whole value in 'single quotes', or on the next line after `>-`"
BACKSLASH = "inside double quotes, YAML takes a backslash for the start of a special character"
LIST_HINT = "start each item with `- `, a dash and a space, with all the dashes in one column"
_LONGEST_MENDED = 2000
_UNSEEN = re.compile(rf"^[ -]*(\w+:)?\xa0|{yaml.reader.Reader.NON_PRINTABLE.pattern}")
_USE_SPACES = "use spaces, here and on any other line"
_KEY = r"[\w-]+(?:\([\w, ]*\))?"
# What is wrong, its pattern (the indentation, then the span to point at), and the start of the line as meant.
_PUNCTUATION = [
    ("`{}` lacks a space after its dash", r"( *)(-(\w+)):", r"\1- \3:"),
    ("`{}` lacks a space after its colon", r"([ -]*)(\w+:)(?=[^\s/])", r"\1\2 "),
    ("`{}` needs a colon in place of `=`", r"([ -]*)(\w+) *= *(?!=)", r"\1\2: "),
]


def unseen_character(file: str, lines: Sequence[str]) -> Problem | None:
    """Text that is pasted from a web page or a terminal brings these along."""
    for number, line in enumerate(lines, 1):
        if found := _UNSEEN.search(line):
            place = Place(file, number, found.end() - 1, 1, line)
            if found[0][-1] == "\xa0":
                return Problem(place, "this is a no-break space, which YAML takes for a letter", _USE_SPACES)
            return Problem(place, "this line holds a control character", "delete it")
    return None


def diagnose(file: str, lines: Sequence[str], error: yaml.MarkedYAMLError) -> tuple[Problem, str | None]:
    """The problem, and its line put right if the fix is certain enough to read on with."""
    context = error.context or ""
    mark = error.context_mark if re.search("flow|quoted|simple key", context) else error.problem_mark
    assert mark
    index = min(mark.line, len(lines) - 1)
    line = lines[index]

    def place(start: int, end: int, at: int = index) -> Place:
        return Place(file, at + 1, start, end - start, lines[at])

    if found := re.match(r"[ -]*(\t+)", line):
        return Problem(place(*found.span(1)), "this line is indented with a tab", _USE_SPACES), None
    # YAML takes a line with such a slip for text, and often stumbles only on the next one.
    above = next((at for at in range(index - 1, -1, -1) if lines[at].strip()[:1] not in ("", "#")), index)
    for at in (index, above):
        for message, pattern, meant in _PUNCTUATION:
            if found := re.match(pattern, lines[at]):
                fixed = found.expand(meant) + lines[at][found.end() :]
                return Problem(
                    place(*found.span(2), at), message.format(found[2]), f"write `{fixed.strip()}`"
                ), None if "dash" in message else fixed
    indent = len(line) - len(line.lstrip())
    whole = place(indent, len(line.rstrip()))
    if "nesting" in (error.problem or ""):
        return Problem(whole, "this is nested too deep", "remove some brackets"), None
    if line.startswith("```"):
        return Problem(whole, "this is a Markdown fence, and no part of the pack", "delete it"), ""
    if re.match(r" *([*+•–—] |-[^\s-])", line):
        return Problem(place(indent, indent + 1), "this does not start an item of a list", LIST_HINT), None
    if found := re.match(rf"[ -]*{_KEY}: +(-) ", line):
        help = "put each item on a line of its own, under the key"
        return Problem(place(*found.span(1)), "a list can't start on the line of its key", help), None
    if "escape" in f"{error.problem}" or "hexdecimal" in f"{error.problem}":
        help = "put the value in 'single quotes', or write a path with `/`"
        return Problem(place(mark.column, len(line.rstrip())), BACKSLASH, help), None
    if "flow" in context and len(re.findall(r"[\[{]", line)) > len(re.findall(r"[\]}]", line)):
        help = "close it, or write one `key: value` a line with no brackets"
        return Problem(
            place(mark.column, mark.column + 1), "this bracket's contents can't be read", help
        ), None
    if not _stands_alone(line) and (found := re.fullmatch(rf"( *(?:- +)?(?:{_KEY}: +)?)(.*\S)\s*", line)):
        fixed = found[1] + _quoted(found[2])
        message = "YAML takes a quote, bracket, colon or sign in this value for its own"
        is_inline_rule = re.match(rf"\{{{_KEY}: ", found[2])
        if is_inline_rule or len(line) > _LONGEST_MENDED:
            return Problem(place(*found.span(2)), message, QUOTE_HINT), None
        return Problem(place(*found.span(2)), message, f"quote the whole value: {fixed.strip()}"), fixed
    for at in (index, above):
        starts_a_key = re.match(f"( {{{indent * (at != index)}}})?[^\\W\\d]", lines[at])
        if ":" not in lines[at] and ("simple key" in context or starts_a_key):
            help = "write `key: value`, or start a comment with `#`"
            return Problem(place(0, len(lines[at]), at), "this line has no key and colon", help), None
    if (keyed := re.match(rf"( *(?:- +)?){_KEY}: +\S", lines[above])) and (
        own := re.match(rf" *(- +)?({_KEY}):", line)
    ):
        if own[1] and indent >= len(keyed[1]):
            help = "only the first line of a rule or a text has one: remove it"
            return Problem(place(indent, indent + 1), "this dash does not belong here", help), None
        if not own[1] and indent > len(keyed[1]):
            help = f"start it in the same column as the key on line {above + 1}"
            return Problem(whole, f"`{own[2]}` is indented too far", help), None
    help = "keys of one block start in the same column, and so do the dashes of one list"
    return Problem(whole, "this line's indentation does not fit the lines above", help), None


def _quoted(value: str) -> str:
    """In single quotes, inside which YAML writes an apostrophe twice."""
    is_wrapped = value[0] == value[-1] == "'" or (value[0] == value[-1] == '"' and not _is_expression(value))
    inner = value[1:-1] if is_wrapped else value
    return "'" + inner.replace("'", "''") + "'"


def _is_expression(value: str) -> bool:
    """As `"Bolt" in names and side == "DRY"` is, whose outer quotes are no pair."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(value[:_LONGEST_MENDED], mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def _stands_alone(line: str) -> bool:
    try:
        list(yaml.parse(line[:_LONGEST_MENDED], Loader=yaml.CBaseLoader))
    except yaml.YAMLError:
        return False
    return True
