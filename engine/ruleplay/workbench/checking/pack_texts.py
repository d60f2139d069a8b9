"""Lists every text of a pack's rules, with the conditions that stand guard over it."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from ruleplay.core.errors import PackError, Problem
from ruleplay.core.language.syntax import Snippet, expressions_in_template, parse
from ruleplay.core.loading.schema import PackSpec
from ruleplay.core.loading.schema.values import Spec
from ruleplay.core.loading.yaml_reader import Text

_NO_CODE = {
    "written",
    "examples",
    "params",
    "memory",
    "game",
    "extends",
    "grammar",
    "about",
    "id",
    "before",
    "use",
}
LOOPS, CONDITIONS = ("each", "from_"), ("when", "where", "all", "any")


@dataclass(frozen=True, slots=True)
class PackText:
    key: str
    """The key that it stands under, such as `when` or `say`."""
    text: Text
    guards: tuple[Text, ...] = ()
    let: str = ""
    """The let that it is a part of, if any."""

    def expressions(self) -> Iterator[tuple[ast.expr, Snippet]]:
        with suppress(PackError):
            if self.key == "say":
                yield from expressions_in_template(self.text)
            else:
                yield parse(self.text, loop=self.key in LOOPS)


def warning(snippet: Snippet, node: ast.AST, message: str, help: str) -> Problem:
    return Problem(snippet.place(node), message, help, "warning")


def pack_texts(spec: PackSpec) -> Iterator[PackText]:
    """The conditions of a `use` guard the rules of its ruleset."""
    lists = [*spec.rulesets.values(), *(each.rules for each in spec.decide.values())]
    lists += [each.rules for each in spec.tables.values()]
    guards: dict[str | None, list[Text]] = {}
    for rule in (rule for rules in lists for rule in rules if rule.use):
        guards.setdefault(rule.use, []).extend(rule.when)
    for name, rules in spec.rulesets.items():
        yield from texts_in(rules, "", tuple(guards.get(name, ())))
    yield from texts_in(spec.model_copy(update={"rulesets": {}}), "", ())


def texts_in(node: object, key: str = "", guards: tuple[Text, ...] = (), let: str = "") -> Iterator[PackText]:
    if isinstance(node, Text):
        yield PackText(key, node, guards, let)
    elif isinstance(node, Spec):
        fields = {name: value for name, value in vars(node).items() if value and name not in _NO_CODE}
        guards += tuple(
            each.text for name in (*LOOPS, *CONDITIONS) for each in texts_in(fields.get(name), name, ())
        )
        for name, value in fields.items():
            yield from texts_in(value, name, guards, let)
    elif isinstance(node, dict):
        for name, item in node.items():
            yield from texts_in(item, key, guards, name.partition("(")[0] if key == "let" else let)
    elif isinstance(node, list):
        for item in node:
            yield from texts_in(item, key, guards, let)
            if key == "cases":
                guards += tuple(item.when)
