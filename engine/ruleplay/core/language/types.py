"""The types of expressions, and how a game's annotations become them."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from ruleplay.core.contract.facts import Fact

Kind = Literal["number", "text", "boolean", "list", "map", "record", "memory", "nothing"]


@dataclass(frozen=True, slots=True, eq=False)
class Type:
    kind: Kind
    optional: bool = False
    whole: bool = False
    """It is an int, or a game wants one here."""
    words: tuple[str, ...] = ()
    """The only values that a text takes, if they are known."""
    parts: tuple["Type", ...] = ()
    """A list's item; a map's key and value; a memory's row, what a key gives, and its keys."""
    record: type | Mapping[str, "Field"] | None = None
    """A game's class, or the fields of a record that a pack made."""
    size: int = dataclasses.field(init=False)
    """How many types it is made of, a game's record counting as one."""

    def __post_init__(self) -> None:
        inner = [each.type for each in self.record.values()] if isinstance(self.record, dict) else self.parts
        object.__setattr__(self, "size", 1 + sum(each.size for each in inner))

    @property
    def item(self) -> "Type":
        """What a loop over it gives."""
        return self.parts[0]

    @property
    def fields(self) -> Mapping[str, "Field"]:
        return fields_of(self.record) if isinstance(self.record, type) else self.record or {}

    @property
    def is_scalar(self) -> bool:
        return self.kind in ("number", "text", "boolean", "nothing")

    @property
    def is_collection(self) -> bool:
        return self.kind in ("list", "map", "memory")

    @property
    def has_seat(self) -> bool:
        """A game's record of a player, or of what one did, which may stand for that seat as a key."""
        seat = self.fields.get("seat") if isinstance(self.record, type) else None
        return seat is not None and seat.type.kind == "number"

    def or_nothing(self, optional: bool = True) -> "Type":
        if optional == self.optional:
            return self
        return Type(self.kind, optional, self.whole, self.words, self.parts, self.record)

    def __str__(self) -> str:
        if self.words:
            name = " | ".join(f'"{word}"' for word in self.words)
        elif self.kind == "map":
            name = f"map of {self.item} to {self.parts[1]}"
        elif self.parts:
            name = f"{self.kind} of {self.item}"
        else:
            name = self.record.__name__ if isinstance(self.record, type) else self.kind
        return f"{name} or nothing" if self.optional and self.kind != "nothing" else name


@dataclass(frozen=True, slots=True)
class Field:
    type: Type
    fact: Fact | None = None
    stored: bool = True
    """False for a property, which may be slow and is read only when a rule gets to it."""
    compile: Callable[..., Any] | None = None
    """Writes the code for a field that is no attribute, given the record's code and the compiler."""


NUMBER, TEXT, BOOLEAN = Type("number"), Type("text"), Type("boolean")
WHOLE = Type("number", whole=True)
NOTHING = Type("nothing", optional=True)
NEVER = Type("nothing")
"""The item of an empty list."""


def list_of(item: Type) -> Type:
    return Type("list", parts=(item,))


def map_of(key: Type, value: Type) -> Type:
    return Type("map", parts=(key, value))


def record_of(fields: Mapping[str, Type]) -> Type:
    return Type("record", record={name: Field(type_) for name, type_ in fields.items()})


def type_of(annotation: Any) -> Type:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return type_of(arguments[0])
    if origin is Literal:
        kind = type_of(type(arguments[0]))
        return replace(kind, words=arguments) if kind is TEXT else kind
    if origin in (Union, UnionType):
        if (either := common(*map(type_of, arguments))) is None:
            raise TypeError(f"a fact can't be one of several types: {annotation}")
        return either
    if origin in (tuple, Sequence):
        return list_of(type_of(arguments[0]))
    if origin in (dict, Mapping):
        return map_of(*map(type_of, arguments))
    simple = {bool: BOOLEAN, int: WHOLE, float: NUMBER, str: TEXT, NoneType: NOTHING}
    if annotation in simple:
        return simple[annotation]
    if origin is None and isinstance(annotation, type):
        return Type("record", record=annotation)
    raise TypeError(f"a fact can't be a {annotation}")


def type_of_value(value: Any) -> Type | None:
    """A param's type, or None for a list that mixes kinds."""
    if isinstance(value, dict):
        return map_of(Type("text", words=tuple(value)), NUMBER)
    if isinstance(value, tuple):
        item = common(*(type_of(kind) for kind in dict.fromkeys(map(type, value))))
        return list_of(item) if item else None
    return type_of(type(value))


def fact_in(annotation: Any) -> Fact | None:
    return next((note for note in getattr(annotation, "__metadata__", ()) if isinstance(note, Fact)), None)


@lru_cache(1024)
def fields_of(record: type) -> dict[str, Field]:
    """The facts of a game's class. A class that marks none, such as a function's argument, shows all."""
    hints = get_type_hints(record, include_extras=True)
    stored = set(hints) if dataclasses.is_dataclass(record) else set()
    for base in reversed(record.__mro__):
        for name, member in vars(base).items():
            if isinstance(member, property | cached_property) and not name.startswith("_"):
                getter = member.fget if isinstance(member, property) else member.func
                hints[name] = get_type_hints(getter, include_extras=True).get("return")
                stored.discard(name)
    shown = {name: hint for name, hint in hints.items() if fact_in(hint)} or hints
    return {name: Field(type_of(hint), fact_in(hint), name in stored) for name, hint in shown.items()}


def common(*types: Type) -> Type | None:
    """The one type that holds all of these, if there is one."""
    optional = any(each.optional for each in types)
    known = list({id(each): each for each in types if each.kind != "nothing"}.values())
    if len(known) < 2:
        return (known[0] if known else NEVER).or_nothing(optional)
    first = known[0]
    if any(each.kind != first.kind or len(each.parts) != len(first.parts) for each in known):
        return None
    if first.kind == "record":
        return _common_record(known, optional)
    parts = [common(*column) for column in zip(*(each.parts for each in known), strict=True)]
    if None in parts:
        return None
    words = [word for each in known for word in each.words] if all(each.words for each in known) else []
    whole = all(each.whole for each in known)
    return Type(first.kind, optional, whole, tuple(dict.fromkeys(words)), tuple(filter(None, parts)))


def _common_record(records: list[Type], optional: bool) -> Type | None:
    first = records[0]
    if all(each.record is first.record for each in records):
        return first.or_nothing(optional)
    if any(field.compile for each in records for field in each.fields.values()):
        return None
    if any(isinstance(each.record, type) or each.fields.keys() != first.fields.keys() for each in records):
        return None
    fields = {name: common(*(each.fields[name].type for each in records)) for name in first.fields}
    if None in fields.values():
        return None
    return record_of({name: type_ for name, type_ in fields.items() if type_}).or_nothing(optional)


def fits(given: Type, wanted: Type) -> bool:
    """Whether a value may go where `wanted` is asked for. A pack's record needs only the right fields."""
    if given.kind == "nothing":
        return True
    if given.kind != wanted.kind:
        return False
    if given.kind == "record" and given.record is not wanted.record:
        fields = given.fields
        return not isinstance(given.record, type) and all(
            name in fields and _fits_inside(fields[name].type, field.type)
            for name, field in wanted.fields.items()
            if field.stored or not dataclasses.is_dataclass(wanted.record)
        )
    return all(map(_fits_inside, given.parts, wanted.parts))


def without_gaps(type_: Type) -> Type:
    """A list or map once its items that are nothing have been left out."""
    if type_.kind not in ("list", "map"):
        return type_
    return replace(type_, parts=(*type_.parts[:-1], type_.parts[-1].or_nothing(False)))


def _fits_inside(given: Type, wanted: Type) -> bool:
    return fits(given, wanted) and (wanted.optional or not given.optional)
