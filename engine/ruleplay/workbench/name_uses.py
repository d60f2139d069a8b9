"""Which names each item of a pack reads. It goes by the words, as a let is compiled anew for each user."""

import ast
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ruleplay.core.contract.game import Game
from ruleplay.core.pack.compiling.plans import takes_template
from ruleplay.workbench.checking.pack_texts import PackText, texts_in
from ruleplay.workbench.pack_items import Item

_NO_EXPRESSION = ("decision", "event", "forget")
# The keys of a group that are not items themselves.
_OWN_KEYS = {"table": ("each",), "belief": ("each", "called", "alike", "pooling")}


def names_read(items: Sequence[Item], game: Game) -> Iterator[tuple[Item, set[str]]]:
    """Each name has the fields that follow it, as in `me.role`. A group must come before its members."""
    beliefs = {item.name for item in items if item.kind == "belief"}
    rows: dict[tuple[str, ...], set[str]] = {}
    for item in items:
        read, bound = set[str](), {*item.arguments, *rows.get(item.path[:2], ())}
        for text in _texts(item, game):
            own_read, own_bound = _names(PackText(text.key, text.text))
            read |= own_read
            bound |= own_bound
        if item.kind in _OWN_KEYS:
            rows[item.path] = bound
        if item.kind == "memory":
            read.update((item.spec.keep or "").split()[1:])
        if item.kind == "belief":
            read.update(item.spec.param_names.values())
        free = {name for name in read if name.partition(".")[0] not in bound}
        # In a loop over a belief, `rival.backs` is that belief's trait.
        fields = {name.partition(".")[2] for name in read - free if "." in name}
        yield item, free | {f"{belief}.{field}" for belief in beliefs & free for field in fields}


def _texts(item: Item, game: Game) -> Iterator[PackText]:
    if item.kind == "reply" and not takes_template(game.decisions[item.scope], item.name):
        yield PackText("value", item.spec[0].say)
    elif item.kind in _OWN_KEYS:
        for key in _OWN_KEYS[item.kind]:
            yield from texts_in(getattr(item.spec, key), key)
    elif item.kind not in ("param", "map", "memory", "ruleset", "decision"):
        yield from (each for each in texts_in(item.spec) if each.key not in _NO_EXPRESSION)


@lru_cache(4096)
def _names(text: PackText) -> tuple[frozenset[str], frozenset[str]]:
    """Those that it reads, and those that its loops bind."""
    read, bound = set[str](), set[str]()
    pending: list[ast.AST] = [tree for tree, _ in text.expressions()]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            bound.add(node.id)
        elif name := _dotted(node, pending):
            read.add(name)
    return frozenset(read), frozenset(bound)


def _dotted(node: ast.AST, rest: list[ast.AST]) -> str:
    """`voter[seat].backs` gives `voter.backs`. What is no part of such a name is added to `rest`."""
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        rest += [*node.args, *node.keywords]
        return f"{node.func.id}()"
    if isinstance(node, ast.Attribute):
        return (owner := _dotted(node.value, rest)) and f"{owner}.{node.attr}"
    if isinstance(node, ast.Subscript):
        rest.append(node.slice)
        return _dotted(node.value, rest)
    rest += ast.iter_child_nodes(node)
    return ""
