"""`ruleplay new`: a blank pack, or one that extends another and shows in comments how to change it."""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator

from ruleplay.core.contract.game import DecisionKind, Game
from ruleplay.core.language.types import type_of
from ruleplay.core.loading.schema.values import scalar
from ruleplay.core.loading.yaml_reader import read_yaml
from ruleplay.core.pack import Pack
from ruleplay.workbench.entries import Entry, entries_of

WIDTH = 110
# A starter fits on one screen however large its base is, as `facts --pack` has the rest.
_MOST_PARAMS, _MOST_NOTE_LINES, _MOST_EXAMPLE_LINES = 3, 2, 10
_UNCOMMENT = "To use a `# ` line, delete the `# `."
_EXAMPLES = (
    "## `ruleplay test` runs these. `ruleplay why LOG N --as-example` writes one from a game.",
    "examples:",
)


def starter_pack(base: Pack, reference: str, schema_file: str) -> str:
    game, extends = base.game.name, _written(reference)
    tested, example = next(_short_examples(base), ("", []))
    decided = base.spec.decide or base.game.decisions
    decision = tested if tested in decided else _last_choice(base.game, decided)
    kind = base.game.decisions[decision]
    lines = [
        f"# yaml-language-server: $schema={schema_file}",
        f"## This pack plays like {base.name} until you change it. {_UNCOMMENT}",
        _next_steps(game),
        f"## `ruleplay facts {game} --pack {extends}` lists the params and rules that it inherits.",
        f"game: {game}",
        f"extends: {extends}",
        f"about: {_written(f'My changes to {base.name}')}",
        "",
        *_some_params(base),
        "## A rule with a new id is added, one with an inherited id replaces that rule,",
        "## and `- {id: ITS-ID, off: true}` removes it.",
        "decide:",
        _heading(decision, kind),
        "    rules:",
        *_sample_rule(kind.candidate),
        "",
        *_EXAMPLES,
        *example,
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
    sampled = _last_choice(game, game.decisions)
    lines = [
        f"# yaml-language-server: $schema={schema_file}",
        f"## This pack has no strategy yet. {_UNCOMMENT}",
        _next_steps(game.name),
        f"game: {game.name}",
        "decide:",
    ]
    for name, kind in game.decisions.items():
        lines += _blank_decision(name, kind, has_sample=name == sampled)
    return "\n".join([*lines, *_EXAMPLES]) + "\n"


def _next_steps(game: str) -> str:
    return f"## `ruleplay facts {game}` lists what rules can see. `ruleplay check` finds mistakes."


def _last_choice(game: Game, decisions: Iterable[str]) -> str:
    """A rule shows its effect best on a move that is picked, and not written."""
    return sorted(decisions, key=lambda name: not game.decisions[name].text_limit)[-1]


def _heading(decision: str, kind: DecisionKind) -> str:
    return f"  {decision}:  ## {' '.join(kind.about.split())}"


def _blank_decision(name: str, kind: DecisionKind, *, has_sample: bool) -> Iterator[str]:
    yield _heading(name, kind)
    if kind.text_limit:
        yield from ("    texts:", "      - id: my-first-text", f"        say: {_written(kind.first_text)}")
    if has_sample or not kind.text_limit:
        yield "    rules:"
    if not kind.text_limit and kind.warns_of_ties and (words := type_of(kind.candidate_type).words):
        rule = f"id: otherwise-{words[-1]}, when: '{kind.candidate} == \"{words[-1]}\"', score: 0.001"
        yield f"      - {{{rule}, because: No other rule decides}}"
    if has_sample:
        yield from _sample_rule(kind.candidate)


def _sample_rule(candidate: str) -> list[str]:
    return [
        "      # - id: my-first-rule",
        f'      #   when: chance("whim", {candidate}) < 0.1',
        "      #   score: 0.25",
        f"      #   because: Now and then I take a fancy to {{{candidate}}}",
    ]


def _written(value: object) -> str:
    is_plain = (
        isinstance(value, str) and re.fullmatch(r"[A-Za-z][\w ./-]*\w", value) and scalar(value) == value
    )
    return str(value) if is_plain else json.dumps(value, ensure_ascii=False)


def _some_params(base: Pack) -> Iterator[str]:
    """The first of the base's own, where an author puts those that matter most."""
    params = [
        each
        for each in entries_of(base)
        if each.kind == "param"
        and not each.within
        and each.name in base.used
        and isinstance(each.value, int | float)
    ]
    params.sort(key=lambda each: not each.is_own)
    if params:
        yield from ("## Some of the inherited params, with their values.", "params:")
        for param in params[:_MOST_PARAMS]:
            yield from _param(param)
        yield ""


def _param(param: Entry) -> list[str]:
    line = f"  # {param.name}: {_written(param.value)}"
    note = "; ".join(filter(None, [param.about, param.range and "{:g} to {:g}".format(*param.range)]))
    if len(noted := f"{line:28}  # {note}" if note else line) <= WIDTH:
        return [noted]
    wrapper = textwrap.TextWrapper(
        WIDTH, "  ## ", "  ## ", break_on_hyphens=False, max_lines=_MOST_NOTE_LINES
    )
    return [*wrapper.wrap(note), line]


def _short_examples(base: Pack) -> Iterator[tuple[str, list[str]]]:
    """Each with the decision that it tests."""
    if not base.spec.examples:
        return
    file = next(each for each in base.source.files if each.name == base.spec.examples[0].name.span.file)
    for example in read_yaml(file.name, file.text, [])["examples"]:
        span = example.span
        first, *rest = (line for line in span.written if line.strip() and not line.lstrip().startswith("#"))
        # Unindented, as `why --as-example` prints them, so that those can be appended.
        lines = [f"- {first}", *(f"  {line[span.column :]}" for line in rest if len(line) > span.column)]
        if len(lines) <= _MOST_EXAMPLE_LINES:
            yield example.get("decision", ""), lines
