"""What a pack keeps during an episode. A write makes a new value, so past decisions keep what they saw."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ruleplay.core.language.runtime import OverBudgetError, Row
from ruleplay.core.language.types import Type, list_of

MAX_KEYS = 5_000
MAX_ITEMS = 1_000
Fields = dict[str, Any]


class Keyed:
    """A memory with a key. `get` gives what a key holds, and a loop gives every row."""

    __slots__ = ("_by_key", "_unwritten", "rows")

    def __init__(self, by_key: dict[Any, Any], unwritten: Any) -> None:
        self._by_key, self._unwritten = by_key, unwritten
        self.rows: Collection[Row] = by_key.values()
        if isinstance(unwritten, tuple):
            self.rows = [row for rows in by_key.values() for row in rows]

    def get(self, key: object) -> Any:
        return self._by_key.get(key, self._unwritten)

    def with_value(self, key: object, value: Any) -> "Keyed":
        if len(self._by_key) >= MAX_KEYS and key not in self._by_key:
            raise OverBudgetError(f"a memory may hold at most {MAX_KEYS:,} keys")
        return Keyed({**self._by_key, key: value}, self._unwritten)

    def __contains__(self, key: object) -> bool:
        return key in self._by_key

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)


@dataclass(frozen=True, slots=True)
class Memory:
    name: str
    row: Type
    blank: Fields
    key: tuple[str, ...]
    keep: str
    most: int
    """The N of `last N`, or 0."""
    unwritten: Any
    """What a key holds before its first write."""
    collections: tuple[str, ...]
    """The fields that hold a list or a map."""

    @property
    def type(self) -> Type:
        held = list_of(self.row) if self.most else self.row.or_nothing(self.keep != "sum")
        keys = [self.row.fields[name].type for name in self.key]
        return Type("memory", parts=(self.row, held, *keys)) if keys else held

    @property
    def empty(self) -> Any:
        return Keyed({}, self.unwritten) if self.key else self.unwritten

    def written(self, contents: Any, given: Fields) -> Any:
        fields = self.blank | {name: value for name, value in given.items() if value is not None}
        if not self.key:
            return self._kept(contents, fields)
        key = fields[self.key[0]] if len(self.key) == 1 else tuple([fields[name] for name in self.key])
        held = contents.get(key)
        kept = self._kept(held, fields)
        return contents if kept is held else contents.with_value(key, kept)

    def _kept(self, held: Any, fields: Fields) -> Any:
        if self.keep == "first" and held is not None:
            return held
        if self.keep == "sum":
            for name, field in self.row.fields.items():
                if name not in self.key:
                    fields[name] = _added(field.type, getattr(held, name), fields[name])
        for name in self.collections:
            if len(fields[name]) > MAX_ITEMS:
                raise OverBudgetError(f"a field of a memory may hold at most {MAX_ITEMS:,} items")
        return (*held, Row(**fields))[-self.most :] if self.most else Row(**fields)

    def rows(self, contents: Any) -> list[Fields]:
        rows = contents if self.key or self.most else [contents]
        return [vars(row) for row in rows if row is not None and row is not self.unwritten]

    def holding(self, rows: Iterable[Mapping[str, Any]]) -> Any:
        """The contents whose `rows` are these, for an example."""
        contents = self.empty
        start = Row(**self.blank) if self.keep == "sum" else self.unwritten
        for given in rows:
            fields = self.blank | dict(given)
            key = tuple(fields[name] for name in self.key)
            key = key[0] if len(key) == 1 else key
            held = start if self.keep == "sum" else contents.get(key) if self.key else contents
            kept = self._kept(held, fields)
            contents = contents.with_value(key, kept) if self.key else kept
        return contents


def _added(type_: Type, old: Any, new: Any) -> Any:
    if type_.kind == "map":
        return old | {key: old.get(key, 0) + value for key, value in new.items()}
    return old + new if type_.kind == "number" else new
