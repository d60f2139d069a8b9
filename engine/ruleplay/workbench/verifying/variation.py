"""Varies a situation, knowing of the game only the JSON Schema of its `given`."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from math import isfinite
from random import Random
from typing import Any, NamedTuple

from ruleplay.core.contract.game import Json
from ruleplay.workbench.verifying.probes import Nearness

MAX_ITEMS, MAX_CHARACTERS, MAX_NUMBER, MAX_SAMPLES, MAX_DEPTH = 24, 600, 10_000, 300, 6
Trail = tuple[str | int, ...]
_KINDS = {bool: "boolean", int: "integer", float: "number", str: "string", list: "array", dict: "object"}


class Slot(NamedTuple):
    """A place for a value in a situation."""

    owner: Any
    trail: Trail
    schema: Json
    label: str
    """Shared by the slots that hold the same sort of thing, such as the items of a list."""

    @property
    def value(self) -> Any:
        return self.owner[self.trail[-1]]


@dataclass(slots=True)
class Variator:
    schema: Json
    random: Random
    numbers: Sequence[float]
    words: Sequence[str]
    """With `numbers`, the constants that the pack mentions."""
    samples: defaultdict[str, list[Any]] = field(default_factory=lambda: defaultdict(list))
    """The values that real situations hold, by label."""
    _near: Nearness | None = None
    _present: list[Any] = field(default_factory=list)

    def learn(self, given: Json) -> None:
        for slot in self._slots(given, self.schema):
            known = self.samples[slot.label]
            if slot.value is not None and len(known) < MAX_SAMPLES and slot.value not in known:
                known.append(slot.value)

    def varied(
        self,
        given: Json,
        near: Nearness | None = None,
        telling: Sequence[Trail] = (),
        named: Container[str] = (),
    ) -> tuple[Json, Trail]:
        """A copy with one slot changed, and which.

        It favours `telling` slots, which are known to move the comparison `near`, and the `named` fields.
        """
        given = deepcopy(given)
        if not (slots := list(self._slots(given, self.schema))):
            return given, ()
        self._near, self._present = near, [slot.value for slot in slots]
        trail = self.random.choice(telling) if telling and self.random.random() < 0.5 else None
        # By label, so that a long list does not crowd out a lone number.
        labels = list(dict.fromkeys(slot.label for slot in slots))
        weights = [1 + 4 * sum(part in named for part in label.split(".")) for label in labels]
        (label,) = self.random.choices(labels, weights)
        slot = self.random.choice(
            [slot for slot in slots if slot.trail == trail] or [slot for slot in slots if slot.label == label]
        )
        slot.owner[slot.trail[-1]] = self._changed(slot.value, slot.schema, slot.label)
        return given, slot.trail

    def _forms(self, schema: Json) -> list[Json]:
        if "$ref" in schema:
            return self._forms(self.schema["$defs"][schema["$ref"].rpartition("/")[2]])
        if options := schema.get("anyOf") or schema.get("oneOf"):
            return [form for option in options for form in self._forms(option) if form.get("type") != "null"]
        return [schema]

    def _form_of(self, value: Any, schema: Json) -> Json:
        forms = self._forms(schema)
        return next((form for form in forms if form.get("type") == _KINDS.get(type(value))), forms[0])

    def _slots(self, value: Any, schema: Json, trail: Trail = (), label: str = "") -> Iterator[Slot]:
        form = self._form_of(value, schema)
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            inner, name = _member(form, key)
            yield (slot := Slot(value, (*trail, key), inner, f"{label}.{name}"))
            if isinstance(slot.value, list | dict):
                yield from self._slots(slot.value, inner, slot.trail, slot.label)

    def _made(self, schema: Json, label: str) -> Any:
        if (known := self.samples[label]) and self.random.random() < 0.7:
            return deepcopy(self.random.choice(known))
        form = self.random.choice(self._forms(schema))
        if fields := form.get("properties"):
            return {
                name: deepcopy(inner["default"])
                if "default" in inner
                else self._made(inner, f"{label}.{name}")
                for name, inner in fields.items()
            }
        blanks: Json = {"integer": 0, "number": 0, "boolean": False, "array": [], "object": {}}
        blank = blanks.get(str(form.get("type")), "")
        return blank if label.count(".") > MAX_DEPTH else self._changed(blank, form, label)

    def _changed(self, value: Any, schema: Json, label: str) -> Any:
        form, random = self._form_of(value, schema), self.random
        if value is None:
            return self._made(schema, label)
        if choices := form.get("enum") or ([form["const"]] if "const" in form else []):
            return random.choice(choices)
        if self.samples[label] and random.random() < 0.15:
            return deepcopy(random.choice(self.samples[label]))
        if isinstance(value, bool):
            return not value
        if isinstance(value, str):
            return self._text(value, label)[:MAX_CHARACTERS]
        if isinstance(value, list):
            return self._list(value, form, label)
        if isinstance(value, dict):
            return self._map(value, form, label)
        number = self._number(value)
        # A number with no stated least is mostly a count or a seat.
        least = form.get("minimum", min([0, *(n for n in self.samples[label] if isinstance(n, int | float))]))
        number = max(least, -MAX_NUMBER, min(number, form.get("maximum", MAX_NUMBER), MAX_NUMBER))
        return round(number, 6) if form.get("type") == "number" else round(number)

    def _gap(self) -> float:
        """A step that might close the comparison that is aimed at, which may scale it by another number."""
        distance = self._near.distance if self._near and isfinite(self._near.distance) else 1
        present = [abs(each) for each in self._present if type(each) in (int, float) and each]
        factor = self.random.choice([1, 1, 1, 2, 3, self.random.choice([10, *present])])
        scale = factor if self.random.random() < 0.8 else 1 / self.random.randint(2, 12)
        return float(round(distance, 5) / scale + self.random.choice([0, 0, 0, 1]))

    def _number(self, value: float) -> float:
        random, sign = self.random, self.random.choice([-1, 1])
        if self._near and random.random() < 0.5:
            return value + sign * self._gap()
        present = [each for each in self._present if type(each) in (int, float)]
        constant = random.choice([0, *self.numbers])
        steps = [value + sign, value + sign * random.randint(2, 12), value * 2**sign]
        return random.choice([*steps, 0, constant, constant + sign, random.choice([1, *present])])

    def _word(self) -> str:
        hints = _texts([self._near.left, self._near.right]) if self._near else []
        pools = [pool for pool in (hints, hints, self.words, _texts(self._present)) if pool]
        return self.random.choice(self.random.choice(pools)) if pools else "x"

    def _text(self, text: str, label: str) -> str:
        random = self.random
        if (numbers := list(re.finditer(r"\d{1,9}", text))) and random.random() < 0.5:
            found = random.choice(numbers)
            number = min(abs(round(self._number(int(found[0])))), MAX_NUMBER)
            return f"{text[: found.start()]}{number}{text[found.end() :]}"
        words, other = text.split(), random.choice(_texts(self.samples[label]) or [text])
        if len(words) > 2 and random.random() < 0.4:
            return " ".join(_reworded(words, _texts(self.samples[label]), random))
        at, size = random.randrange(len(words) or 1), min(round(self._gap()), MAX_CHARACTERS)
        return random.choice(
            [
                self._word(),
                f"{text} {self._word()}".strip(),
                " ".join([*words[:at], self._word(), *words[at + 1 :]]),
                " ".join([*words[:at], *words[at + 1 :]]),
                f"{text} {other}".strip(),
                other,
                "x" * size + text,
                text[size:],
                "",
            ]
        )

    def _list(self, items: list[Any], form: Json, label: str) -> list[Any]:
        random = self.random
        least, most = form.get("minItems", 0), min(form.get("maxItems", MAX_ITEMS), MAX_ITEMS)
        if len(items) == least == most and items:
            return random.choice([random.sample(items, len(items)), [deepcopy(items[0]) for _ in items]])
        steps = [1, 1, 1, -1, round(self._gap()), -round(self._gap()), random.randint(2, 8), -len(items)]
        size = max(least, min(len(items) + random.choice(steps), most))
        while len(items) > size:
            items.pop(random.randrange(len(items)))
        is_repeating = random.random() < 0.5
        while len(items) < size:
            inner, name = _member(form, len(items))
            if items and is_repeating:
                items.append(self._akin(random.choice(items), inner, f"{label}.{name}"))
            else:
                items.append(self._made(inner, f"{label}.{name}"))
        return items

    def _akin(self, item: Any, schema: Json, label: str) -> Any:
        """A copy. A record may differ in one field, as many a list allows no twins."""
        item = deepcopy(item)
        if isinstance(item, dict) and item and self.random.random() < 0.7:
            key = self.random.choice(list(item))
            inner, name = _member(self._form_of(item, schema), key)
            item[key] = self._changed(item[key], inner, f"{label}.{name}")
        return item

    def _map(self, entries: Json, form: Json, label: str) -> Any:
        if "properties" in form:
            return self._made(form, label)
        if entries and self.random.random() < 0.3:
            del entries[self.random.choice(list(entries))]
            return entries
        keys = [key for sample in self.samples[label] if isinstance(sample, dict) for key in sample]
        key = self.random.choice([*keys[:20], str(abs(round(self._number(1)))), self._word()])
        return entries | {key: self._made(_member(form, key)[0], f"{label}.*")}


def _reworded(words: list[str], samples: Sequence[str], random: Random) -> list[str]:
    """Joins two texts at a word that they share, which tends to keep the result readable."""
    at = random.randrange(len(words))
    joints = [
        (others, index)
        for others in map(str.split, random.sample(samples, min(len(samples), 20)))
        for index, other in enumerate(others)
        if other == words[at] or (other.isdigit() and words[at].isdigit())
    ]
    if not joints:
        return words
    others, index = random.choice(joints)
    return random.choice(
        [
            words[:at] + others[index:],
            others[:index] + words[at:],
            words[: max(at - 1, 0)] + others[max(index - 1, 0) : index] + words[at:],
            words[: at + 1] + others[index + 1 : index + 2] + words[at + 2 :],
        ]
    )


def _member(form: Json, key: str | int) -> tuple[Json, str]:
    """The schema of a field or an item, and its part of a label."""
    if key in form.get("properties", {}):
        return form["properties"][key], str(key)
    if isinstance(key, int) and key < len(form.get("prefixItems", ())):
        return form["prefixItems"][key], "*"
    inner = form.get("items") or form.get("additionalProperties")
    return inner if isinstance(inner, dict) else {}, "*"


def _texts(values: Iterable[object]) -> list[str]:
    """Those among the values, and in their short lists."""
    flat = (each for value in values for each in (value[:20] if isinstance(value, tuple) else [value]))
    return [str(each) for each in flat if isinstance(each, str) and each]
