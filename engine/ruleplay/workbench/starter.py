"""`ruleplay new`: a blank pack, or one that extends another and shows in comments what to change."""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ruleplay.core.contract.game import DecisionKind, Game
from ruleplay.core.language.types import type_of
from ruleplay.core.loading.schema import RuleSpec
from ruleplay.core.loading.schema.beliefs import TraitSpec
from ruleplay.core.loading.schema.entries import ListedSpec, ParamSpec
from ruleplay.core.loading.schema.values import scalar
from ruleplay.core.loading.yaml_reader import Text, read_yaml
from ruleplay.core.pack import Pack
from ruleplay.core.pack.compiling.belief_kinds import traits_of
from ruleplay.workbench.yaml_text import remarks

WIDTH = 110


def starter_pack(base: Pack, reference: str, schema_file: str) -> str:
    game = base.game.name
    lines = [
        f"# yaml-language-server: $schema={schema_file}",
        f"## This pack plays like {base.name} until you change it. To use a `# ` line, delete the `# `.",
        f"## `ruleplay facts {game}` lists what rules can see. `ruleplay check` finds mistakes.",
        f"game: {game}",
        f"extends: {_written(reference)}",
        f"about: {_written(f'My changes to {base.name}')}",
        "",
        "## Phrases of your own go in a .lark file beside this one, which the key `grammar` names.",
        *_params({name: param for name, param in base.spec.params.items() if name in base.used}),
        *_beliefs(base),
        *_rules(base),
        *_examples(base),
    ]
    return "\n".join(lines) + "\n"


def short_pack(game: str, base: str) -> str:
    """For the studio, which lists what is inherited beside it."""
    return (
        f"# Until you change it, this pack plays like {base}.\n"
        f"game: {game}\n"
        f"extends: {_written(base)}\n"
        f"about: {_written(f'My changes to {base}')}\n"
    )


def blank_pack(game: Game, schema_file: str) -> str:
    lines = [
        f"# yaml-language-server: $schema={schema_file}",
        "## This pack has no strategy yet. To use a `# ` line, delete the `# `.",
        f"## `ruleplay facts {game.name}` lists what rules can see. `ruleplay check` finds mistakes.",
        f"game: {game.name}",
        "about: My own strategy",
        "",
        "decide:",
        *(line for name, kind in game.decisions.items() for line in _blank_decision(name, kind)),
        "## `ruleplay test` runs these. `ruleplay why LOG N --as-example` writes one from a game.",
        "examples:",
    ]
    return "\n".join(lines) + "\n"


def _blank_decision(name: str, kind: DecisionKind) -> Iterator[str]:
    yield from (*_comment(kind.about, 2), f"  {name}:")
    if kind.text_limit:
        yield from ("    texts:", "      - id: my-first-text", f"        say: {_written(kind.first_text)}")
    else:
        yield "    rules:"
        if kind.warns_of_ties and (words := type_of(kind.candidate_type).words):
            yield from (
                f"      - id: otherwise-{words[-1]}",
                f'        when: {kind.candidate} == "{words[-1]}"',
                "        score: 0.001",
                "        because: No other rule decides",
            )
        yield from (f"      # {line}" for line in _sample_rule(kind.candidate))
    yield ""


def _written(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_written, value))}]"
    is_plain = (
        isinstance(value, str) and re.fullmatch(r"[A-Za-z][\w ./-]*\w", value) and scalar(value) == value
    )
    return str(value) if is_plain else json.dumps(value, ensure_ascii=False)


def _params(params: Mapping[Text, ParamSpec]) -> Iterator[str]:
    def listed(params: Mapping[Text, ParamSpec], indent: str) -> Iterator[str]:
        for name, param in params.items():
            # A map of params has no `about`, so its comments explain it.
            above, beside = remarks(name.span.page.lines, name.span.line, name.span.column)
            yield from _comment(above, 2)
            span = param.range and f"{param.range[0]:g} to {param.range[1]:g}"
            note = "; ".join(filter(None, [" ".join(param.about.split()), beside, span]))
            line = f"  # {indent}{name}:" + ("" if param.parts else f" {_written(param.value)}")
            noted = f"{line:36}  # {note}" if note else line
            yield from [noted] if len(noted) <= WIDTH else [*_comment(note, 2), line]
            yield from listed(param.parts, indent + "  ")

    yield from ("", "## The inherited params, with their values.", "params:", *listed(params, ""))


def _beliefs(base: Pack) -> Iterator[str]:
    if base.spec.beliefs:
        yield from (
            "",
            "## A kind with a new name is added, and one with an inherited name is changed.",
            "beliefs:",
        )
    for name, belief in base.spec.beliefs.items():
        yield from (*_comment(belief.about, 2), f"  {name}:", "    kinds:")
        yield from _comment(f"Inherited: {', '.join(belief.kinds)}", 6)
        yield from ("      # my_kind:", "      #   because: What it is like", "      #   prior: 0.01")
        for trait in traits_of(belief):
            spec = belief.traits.get(trait) or TraitSpec()
            yield from _comment(f"{trait}: {spec.about}" if spec.default else spec.about, 8)
            yield from [] if spec.default else [f"      #   {trait}: 0.5"]


def _rules(base: Pack) -> Iterator[str]:
    spec = base.spec
    yield from (
        "",
        "## Below, a rule with a new id is added, one with an inherited id replaces that rule,",
        "## and `- {id: ITS-ID, off: true}` removes it.",
    )
    for key, lists in (("observe", spec.observe), ("rulesets", spec.rulesets)):
        if lists:
            yield f"{key}:"
            for name, entries in lists.items():
                yield from (f"  {name}:", *_inherited(entries, 4))
            yield ""
    if spec.tables:
        yield "tables:"
        for name, table in spec.tables.items():
            yield from (f"  {name}:", "    rules:", *_inherited(table.rules, 6))
        yield ""
    yield "decide:"
    sampled = [name for name in spec.decide if not base.game.decisions[name].text_limit][-1:]
    for name, decision in spec.decide.items():
        yield from (*_comment(base.game.decisions[name].about, 2), f"  {name}:")
        if decision.texts:
            yield from ("    texts:", *_inherited(decision.texts, 6))
        yield from ("    rules:", *_inherited(decision.rules, 6))
        if name in sampled:
            yield from (f"      # {line}" for line in _sample_rule(base.game.decisions[name].candidate))


def _sample_rule(candidate: str) -> Iterable[str]:
    return (
        "- id: my-first-rule",
        f'  when: chance("whim", {candidate}) < 0.1',
        "  score: 0.25",
        f"  because: Now and then I take a fancy to {{{candidate}}}",
    )


def _inherited(entries: Sequence[ListedSpec], indent: int) -> list[str]:
    names = [
        f"{each.id} (a ruleset)" if isinstance(each, RuleSpec) and each.use else each.id for each in entries
    ]
    return _comment(f"Inherited: {', '.join(names)}", indent) if names else []


def _comment(text: str, indent: int) -> list[str]:
    prefix = " " * indent + "## "
    return textwrap.wrap(text, WIDTH, initial_indent=prefix, subsequent_indent=prefix, break_on_hyphens=False)


def _examples(base: Pack) -> Iterator[str]:
    yield from (
        "",
        "## `ruleplay test` runs these. `ruleplay why LOG N --as-example` writes one from a game.",
        "examples:",
    )
    if base.spec.examples:
        file = next(each for each in base.source.files if each.name == base.spec.examples[0].name.span.file)
        span = read_yaml(file.name, file.text, [])["examples"][0].span
        first, *rest = (line for line in span.written if line.strip() and not line.lstrip().startswith("#"))
        # Unindented, as `why --as-example` prints them, so that those can be appended.
        yield f"- {first}"
        yield from (f"  {line[span.column :]}" for line in rest if len(line) > span.column)
