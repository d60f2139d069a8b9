"""Lifts a key or an item out of a YAML text as it is written, to stand at any depth in another."""

import re
from collections.abc import Iterator

from ruleplay.core.loading.yaml_reader import LINE_BREAK
from ruleplay.workbench.yaml_text import Member, YamlText, comments_above


def shifted(text: str, columns: int) -> str:
    """Each line further in, or further out as far as it has spaces."""
    return "".join(
        " " * columns + re.sub(f"^ {{0,{max(0, -columns)}}}", "", line) + end if line else end
        for line, end in _lines(text)
    )


def _lines(text: str) -> Iterator[tuple[str, str]]:
    """With their ends, as a quoted text may hold one of YAML's rarer line breaks."""
    return zip(LINE_BREAK.split(text), [*LINE_BREAK.findall(text), ""], strict=True)


def line_above(source: YamlText, member: Member) -> int:
    """The first line of the comments that lead up to it, or else its own."""
    return member.line - len(comments_above(source.lines, member.line, member.column))


def line_below(source: YamlText, member: Member) -> int:
    """The first line past it, and past the comments that stand further in than it does."""
    below = member.last_line + 1
    for number in range(below, len(source.lines)):
        line = source.lines[number]
        if words := line.lstrip():
            if not words.startswith("#") or len(line) - len(words) <= member.column:
                break
            below = number + 1
    return below


def excerpt(source: YamlText, member: Member) -> str:
    """Whole lines with no indent, in block style at the top, and with its comments."""
    if not member.in_brackets:
        start, end = map(source.line_start, (line_above(source, member), line_below(source, member)))
        return shifted(source.text[start:end], -member.column).removesuffix("\n") + "\n"
    written = source.text[member.start : member.end]
    if member.key is None:
        written = f"- {written}"
    else:
        # In brackets, a colon needs no space after it.
        width = source.end_of(member.key.span) - member.start
        written = f"{written[:width]}: {written[width:].lstrip().removeprefix(':').lstrip()}".rstrip()
    return shifted(written, 2).lstrip() + "\n"


def without(source: YamlText, parent: Member, name: str) -> str:
    """The whole text, less one of a mapping's several keys."""
    members = list(source.members(parent))
    at = [each.name for each in members].index(name)
    member = members[at]
    if not member.in_brackets and not source.lines[member.line][: member.column].strip():
        start, end = source.line_start(member.line), source.line_start(member.last_line + 1)
    elif member is members[-1]:
        start, end = members[at - 1].end, member.end
    else:
        start, end = member.start, members[at + 1].start
    return source.text[:start] + source.text[end:]
