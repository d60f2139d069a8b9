"""The author's own fixed words in a pack, which a log holds once."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from typing import Any

from ruleplay.core.loading.merging import settable
from ruleplay.core.loading.schema import PackSpec, TextSpec
from ruleplay.core.loading.schema.forms import Form
from ruleplay.core.loading.yaml_reader import Text
from ruleplay.core.shortening import clipped

Squeezed = str | list[int | str]
"""A text, or its pieces, of which a number stands for that phrase of the pack's."""
EVERYWHERE = ""
_MOST_PHRASES, _SHORTEST_PHRASE, _LONGEST_ABOUT = 300, 10, 300


@dataclass(frozen=True)
class FixedWords:
    about: dict[str, dict[str, str]] = field(default_factory=dict)
    """What each name means, everywhere or in one decision or table."""
    phrases: list[str] = field(default_factory=list)
    """The stretches of its reasons that never vary."""

    def meanings(self, labels: Iterable[str], *scopes: str) -> dict[str, str]:
        """For each value that was read, the `about` of the name that it starts with."""
        about = {
            name: text for scope in (EVERYWHERE, *scopes) for name, text in self.about.get(scope, {}).items()
        }
        found = {label: about.get(label) or about.get(re.split(r"\W", label)[0]) for label in labels}
        return {label: text for label, text in found.items() if text}

    @cached_property
    def _phrase(self) -> re.Pattern[str]:
        longest_first = sorted(self.phrases, key=len, reverse=True)
        return re.compile(f"({'|'.join(map(re.escape, longest_first)) or '(?!)'})")

    def squeezed(self, text: str) -> Squeezed:
        pieces = self._phrase.split(text)
        numbered = (self.phrases.index(each) if index % 2 else each for index, each in enumerate(pieces))
        return [each for each in numbered if each != ""] if len(pieces) > 1 else text

    def restored(self, text: Squeezed) -> str:
        if isinstance(text, str):
            return text
        return "".join(
            each if isinstance(each, str) else "".join(self.phrases[each : each + 1]) for each in text
        )


def fixed_words_of(spec: PackSpec) -> FixedWords:
    blocks = {EVERYWHERE: spec.let} | {str(name): each.let for name, each in spec.tables.items()}
    blocks |= {str(name): each.let for name, each in spec.decide.items()}
    named: dict[Any, Any] = {**settable(spec.params), **spec.memory, **spec.tables, **spec.beliefs}
    everywhere = {str(name): each.about for name, each in named.items()} | _abouts(spec.let)
    about = {EVERYWHERE: {name: clipped(text, _LONGEST_ABOUT) for name, text in everywhere.items() if text}}
    for scope, lets in blocks.items():
        # A let with no `about` still hides the outer name's.
        own = {name: text for name, text in _abouts(lets).items() if text or name in about[EVERYWHERE]}
        if scope and own:
            about[scope] = own
    return FixedWords(about, list(islice(dict.fromkeys(_phrases(spec, blocks.values())), _MOST_PHRASES)))


def _abouts(lets: Mapping[Text, Form]) -> dict[str, str]:
    return {name.partition("(")[0]: clipped(form.about, _LONGEST_ABOUT) for name, form in lets.items()}


def _phrases(spec: PackSpec, blocks: Iterable[Mapping[Text, Form]]) -> Iterator[str]:
    rules = chain(*(each.rules for each in spec.decide.values()), *spec.rulesets.values())
    texts = (form.text for lets in blocks for form in lets.values())
    for template in chain((rule.because for rule in rules), texts):
        if len(template) > 1 or any("{" in part.say for part in template):
            pieces = (piece for part in template for piece in re.split(r"\{[^{}]*\}", part.say.strip()))
            yield from (piece for piece in pieces if len(piece) >= _SHORTEST_PHRASE and " " in piece)


def unexplained(text: TextSpec) -> str:
    """The reason for a text whose author gave none."""
    return (
        f"Its condition holds: {_conditions(text.when)}" if text.when else "The pack always offers this text"
    )


def _conditions(when: Sequence[Text]) -> str:
    return clipped(" and ".join(f"`{each.strip()}`" for each in when), _LONGEST_ABOUT)
