"""Adds to the text of a pack file, or changes one value in it, and leaves the rest as it is written."""

from collections.abc import Sequence

from ruleplay.core.errors import UserError
from ruleplay.core.loading.schema import PackSpec
from ruleplay.core.loading.yaml_reader import Block, Items, Text
from ruleplay.workbench.yaml_text import KeyPath, Member, YamlText
from ruleplay.workbench.yaml_text.excerpts import excerpt, line_below, shifted

_INDENT = 2
_SECTIONS = list(PackSpec.model_fields)

Edit = tuple[str, int]
"""The new text, and the line of the change, from 1."""


def replaced(source: YamlText, member: Member, written: str) -> Edit:
    """With another value for a key that has one text, or nothing."""
    if isinstance(member.value, Text):
        return _spliced(source, source.start_of(member.value.span), member.end, written)
    return _spliced(source, _key_end(source, member), member.end, f": {written}")


def with_key(source: YamlText, path: KeyPath, written: str) -> Edit:
    """With that value at the path, whether or not the text has the key."""
    if member := source.find(path):
        return replaced(source, member, written)
    return added(source, path[:-1], f"{path[-1]}: {written}\n", fits_brackets=True)


def added(source: YamlText, path: KeyPath, lines: str, *, fits_brackets: bool = False) -> Edit:
    """With a key or an item, given as unindented lines, as the last under the path."""
    trail = source.trail(path)
    parent, missing = trail[-1], path[len(trail) - 1 :]
    is_item = next(line for line in lines.split("\n") if not line.lstrip().startswith("#"))[0] == "-"
    wanted = Items if is_item and not missing else Block
    if parent.value is not None and not isinstance(parent.value, wanted):
        shape = "a list" if wanted is Items else "keys with values"
        raise UserError(f"line {parent.line + 1}: `{parent.name or 'a pack'}` must hold {shape}")
    siblings = list(source.members(parent))
    if fits_brackets and siblings and siblings[-1].in_brackets:
        end = siblings[-1].end
        return _spliced(source, end, end, f", {_bracketed(missing, lines.strip())}")
    if (opened := unbracketed(source, path)) is not source:
        return added(opened, path, lines, fits_brackets=fits_brackets)
    if parent.value is None and source.text.endswith(("~", "null"), _key_end(source, parent), parent.end):
        emptied, _ = _spliced(source, _key_end(source, parent), parent.end, ":")
        return added(YamlText(emptied), path, lines)
    for key in reversed(missing):
        lines = f"{key}:\n{shifted(lines, _INDENT)}"
    at, gap = _place(source, parent, siblings, missing)
    column = siblings[0].column if siblings else parent.column + _INDENT * bool(parent.key)
    start = source.line_start(at)
    lead = "\n" * (start > 0 and source.text[start - 1] != "\n") + gap
    text, line = _spliced(source, start, start, lead + shifted(lines, column))
    return text, line + len(lead) + len(missing)


def unbracketed(source: YamlText, path: KeyPath) -> YamlText:
    """With all that is on the path in block style, as only that can hold comments and bare expressions."""
    member = next((each for each in source.trail(path) if getattr(each.value, "inline", False)), None)
    if not member:
        return source
    if not member.key or member.last_line > member.value.span.line:
        name = f"`{member.name}`" if member.name else "the pack"
        raise UserError(f"line {member.line + 1}: {name} is in brackets; write it as indented lines first")
    lines = "".join(excerpt(source, each) for each in source.members(member))
    opening, end = source.start_of(member.value.span), source.line_start(member.last_line + 1)
    head = source.text[:opening].rstrip(" ") + source.text[member.end : end].removesuffix("\n")
    return unbracketed(
        YamlText(f"{head}\n{shifted(lines, member.column + _INDENT)}{source.text[end:]}"), path
    )


def commented_out(source: YamlText, member: Member) -> Edit:
    start, end = source.line_start(member.line), source.line_start(member.last_line + 1)
    lines = shifted(source.text[start:end], -member.column).splitlines(keepends=True)
    comments = "".join(f"# {line}" if line.strip() else line for line in lines)
    return _spliced(source, start, end, shifted(comments, member.column))


def _place(source: YamlText, parent: Member, siblings: Sequence[Member], missing: KeyPath) -> tuple[int, str]:
    """The line that an addition goes ahead of, and any blank line to set it apart."""
    if not siblings:
        return (parent.last_line + 1 if parent.key else len(source.lines)), ""
    if parent is not source.root:
        return line_below(source, siblings[-1]), ""
    # In the manual's order, which keeps `examples` last, where `why --as-example >>` adds to it.
    earlier = _SECTIONS[: _SECTIONS.index(missing[0]) if missing else -1]
    last = next((each for each in reversed(siblings) if each.name in earlier), siblings[-1])
    return line_below(source, last), "\n"


def _bracketed(keys: KeyPath, line: str) -> str:
    if not keys:
        return line.removeprefix("- ")
    inner = _bracketed(keys[1:], line)
    return f"{keys[0]}: [{inner}]" if len(keys) == 1 and line.startswith("- ") else f"{keys[0]}: {{{inner}}}"


def _key_end(source: YamlText, member: Member) -> int:
    return source.end_of(member.key.span) if member.key else member.start


def _spliced(source: YamlText, start: int, end: int, new: str) -> Edit:
    return source.text[:start] + new + source.text[end:], source.text.count("\n", 0, start) + 1
