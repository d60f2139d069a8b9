"""Edits to the text of the user's own pack file. Each changes only what it must, or raises `UserError`."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count

from ruleplay.core.errors import PackError, Problem, UserError, suggest
from ruleplay.core.loading.dumping import one_line
from ruleplay.core.loading.files import SourceFile
from ruleplay.core.loading.schema.values import NUMBER, Scalar, scalar
from ruleplay.core.loading.validation import read_spec
from ruleplay.core.loading.yaml_reader import Block, Items, Text
from ruleplay.core.pack import Pack, build_pack
from ruleplay.workbench.pack_items import GROUPS, SWITCHABLE, Item, Mention, Mentions, is_locked, items_of
from ruleplay.workbench.yaml_text import KeyPath, Member, YamlText
from ruleplay.workbench.yaml_text.excerpts import excerpt, shifted, without
from ruleplay.workbench.yaml_text.splicing import Edit, added, commented_out, replaced, unbracketed, with_key

_PARAM_NAME = re.compile(r"[A-Za-z]\w*(\.[A-Za-z]\w*)?", re.ASCII)
_LONG_FORM = {"value", "range", "step", "about"}
_EXAMPLE = "the example"


def set_param(text: str, name: str, value: Scalar) -> str:
    """`name` is as `--set` takes it. Only the value is written, so the rest of a param is still inherited."""
    if not _PARAM_NAME.fullmatch(name):
        raise UserError(f"`{name[:60]}` can't be a param's name; write it as in `patience` or `weights.own`")
    source, written = YamlText(text), _written(name, value)
    path = _param_path(source, name)
    member = source.find(path)
    if member and isinstance(member.value, Block) and member.value.keys() <= _LONG_FORM:
        path = (*path, "value")
        member = source.find(path)
    if member and isinstance(member.value, Block | Items):
        shape = "a list" if isinstance(member.value, Items) else f"a map, whose numbers are `{name}.KEY`"
        raise UserError(f"line {member.line + 1}: `{name}` is {shape}, so it can't be set to one value")
    if member and member.value is not None and _is_same(scalar(member.value), value):
        return text
    return with_key(source, path, written)[0]


def _written(name: str, value: Scalar) -> str:
    is_number = not isinstance(value, bool | str)
    if "." in name and not is_number:
        raise UserError(f"`{name}` is in a map, which holds only numbers")
    if isinstance(value, str) and re.search("[\ud800-\udfff]", value):
        raise UserError(f"the text for `{name}` has half a character, which can't be saved")
    written = repr(value).removesuffix(".0") if is_number else one_line(value)
    if is_number and not NUMBER.fullmatch(written):
        raise UserError(f"`{name}` can't be {written[:60]}; give an ordinary number, true, false or a text")
    return written


def _is_same(old: Scalar, new: Scalar) -> bool:
    return old == new and isinstance(old, bool) == isinstance(new, bool)


def _param_path(source: YamlText, name: str) -> KeyPath:
    owner, _, key = name.partition(".")
    beliefs = source.find(("beliefs",))
    # A number that a belief's kind gives holds over one under `params` in the same file.
    for belief in source.members(beliefs) if beliefs and key else ():
        for trait in (owner, owner.removeprefix(f"{belief.name}_")):
            if source.find(path := ("beliefs", belief.name, "kinds", key, trait)):
                return path
    whole = source.find(("params", owner)) if key else None
    if whole and whole.value is not None and not _is_map(whole.value):
        raise UserError(f"line {whole.line + 1}: `{owner}` is not written as a map, so it has no `{key}`")
    return ("params", *name.split("."))


def _is_map(value: object) -> bool:
    return isinstance(value, Block) and not value.keys() & (_LONG_FORM - {"step"})


def copy_entry(text: str, pack: Pack, path: Sequence[str]) -> Edit:
    """Makes an inherited entry the pack's own, to be changed. `pack` is what `text` loads as."""
    source, item = YamlText(text), _item_at(pack, path)
    if item.kind in GROUPS:
        raise UserError(f"`{item.name}` is a {item.kind}, which any pack may add to; copy one of its members")
    if own := source.find(item.path) or (item.also_at and source.find(item.also_at)):
        raise UserError(f"the pack already has `{item.name}`, on line {own.line + 1}")
    _check_unlocked(item, pack, "copied")
    if item.kind == "param" and item.within:
        _param_path(source, item.name)
    mention = Mentions(pack.source.files).of(item)[0]
    text, line = added(source, item.path[:-1], _copy_of(item, mention))
    for name, value in _numbers_of_kind(item, pack, mention):
        text = set_param(text, name, value)
    return text, line


def _copy_of(item: Item, mention: Mention) -> str:
    copy = YamlText(excerpt(mention.text, mention.member))
    (member,) = copy.members(copy.root)
    if member.key is None and "before" in member.value:
        # A copy takes the place of the original. With `before` it would move again, past later arrivals.
        return without(copy, member, "before")
    if member.key is not None and member.name != item.path[-1]:
        # A kind's number stands under its trait's name there, and under the kind's in `params`.
        return copy.text[: member.start] + item.path[-1] + copy.text[copy.end_of(member.key.span) :]
    return copy.text


def _numbers_of_kind(item: Item, pack: Pack, mention: Mention) -> Iterator[tuple[str, Scalar]]:
    """A later file's `params` may have changed them, which the copy would undo."""
    if item.kind == "kind":
        for trait, param in pack.spec.beliefs[Text(item.within)].param_names.items():
            part = pack.spec.params[param].parts.get(Text(item.name)) if param in pack.spec.params else None
            if part and trait in mention.member.value:
                yield f"{item.within}_{trait}.{item.name}", part.value


def switch_off(text: str, pack: Pack, path: Sequence[str]) -> Edit:
    """With `off: true` if the rule is inherited. One that only this file has is commented out."""
    source, item = YamlText(text), _item_at(pack, path)
    _check_unlocked(item, pack, "switched off")
    if item.kind not in SWITCHABLE:
        raise UserError(f"`{item.name}` is not a rule or a text, so it can't be switched off")
    *inherited, own = pack.source.files
    earlier = Mentions(inherited).of(item)
    if not earlier or _is_off(earlier[0].member):
        source = unbracketed(source, item.path[:-1])
        if not (member := source.find(item.path)):
            raise UserError(f"the pack no longer has `{item.name}`")
        edit = commented_out(source, member)
    elif source.find(item.path):
        edit = with_key(source, (*item.path, "off"), "true")
    else:
        edit = added(
            source, item.path[:-1], f"- {{id: {one_line(item.name)}, off: true}}\n", fits_brackets=True
        )
    # Another rule may name this one, in its `before` or as a `template`.
    try:
        files = (*inherited, SourceFile(own.name, edit[0]))
        build_pack(replace(pack.source, files=files, overrides=()), lambda _: pack.game)
    except PackError as error:
        first = error.problems[0]
        raise UserError(
            f"without `{item.name}` the pack won't load: {first.place}: {first.message}"
        ) from None
    return edit


def _is_off(rule: Member) -> bool:
    return str(rule.value.get("off")).lower() in ("true", "yes", "on", "1")


def _item_at(pack: Pack, path: Sequence[str]) -> Item:
    items = {item.path: item for item in items_of(pack.spec)}
    if item := items.get(tuple(path)):
        return item
    near = suggest("".join(path[-1:]), [each[-1] for each in items if each[:-1] == tuple(path[:-1])])
    raise UserError("; ".join(filter(None, [f"the pack has nothing at `{'/'.join(path)[:200]}`", near])))


def _check_unlocked(item: Item, pack: Pack, done: str) -> None:
    if is_locked(item, pack):
        cause = "it is a never" if item.kind == "never" else "an inherited never depends on it"
        raise UserError(f"`{item.name}` can't be {done}, as {cause}")


def add_rule(text: str, decision: str, candidate: str, taken: Container[str]) -> Edit:
    """One to fill in. It scores all candidates alike, so until then it changes no move."""
    name = next(each for each in (f"my-rule-{n}" for n in count(1)) if each not in taken)
    lines = (
        f"- id: {name}\n"
        f"  when: true  # Put a condition here. The candidate is `{candidate}`\n"
        "  score: 1  # Or `forbid: true`, or `require: true`\n"
        "  because: My reason\n"
    )
    return added(YamlText(text), ("decide", decision, "rules"), lines)


def add_example(text: str, example_yaml: str) -> Edit:
    """Takes one example as `why --as-example` or `verify` prints it, or with no dash."""
    source, example = YamlText(text), YamlText(_as_item(example_yaml), _EXAMPLE)
    problems: list[Problem] = []
    spec = read_spec(_EXAMPLE, f"examples:\n{example.text}", problems)
    if problems:
        raise PackError(*problems)
    section = source.find(("examples",))
    others = source.members(section) if section else ()
    taken = {str(each.value.get(Text("name"))) for each in others if isinstance(each.value, Block)}
    wanted = str(spec.examples[0].name)
    name = next(each for each in chain([wanted], (f"{wanted} ({n})" for n in count(2))) if each not in taken)
    (item,) = example.members(example.root)
    member = next(each for each in example.members(item) if each.name == "name")
    lines = example.text if name == wanted else replaced(example, member, one_line(name))[0]
    return added(source, ("examples",), lines)


def _as_item(example_yaml: str) -> str:
    source = YamlText(example_yaml, _EXAMPLE)
    holder = source.find(("examples",)) or source.root
    if isinstance(holder.value, Block) and holder is source.root:
        start = source.start_of(holder.value.span)
        lines = shifted(example_yaml[start:].rstrip("\n"), 2 - holder.value.span.column)
        return f"- {lines.lstrip()}\n"
    items = list(source.members(holder))
    if not isinstance(holder.value, Items) or len(items) != 1:
        raise UserError("give one example, which starts as in `- name: a lean is not a clue`")
    return excerpt(source, items[0])
