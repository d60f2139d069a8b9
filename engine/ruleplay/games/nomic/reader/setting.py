"""When an order applies, as the phrases round it have said so far."""

from dataclasses import dataclass, fields
from typing import Any

from ruleplay.games.nomic.model.effects import Condition, Moment, Window
from ruleplay.games.nomic.reader.parts import Unresolved


@dataclass(frozen=True, slots=True)
class Setting:
    moment: Moment | None = None
    firmness: int = 0
    """Of two moments the firmer holds: "upon adoption" 0, "each turn" 1, a vote 2, a turn's end 3."""
    triggers: tuple[Condition, ...] = ()
    provisos: tuple[Condition, ...] = ()
    first_age: int | None = None
    last_age: int | None = None
    turns: int | None = None
    first_turn: int | None = None
    last_turn: int | None = None
    every: int | None = None
    remainder: int | None = None
    times: int | None = None
    once: bool = False
    lasting: bool = False
    lapses: bool = False
    otherwise: bool = False
    then: bool = False
    needs_moment: bool = False
    """Its words, such as "a salary" or "after the windfall", have one meaning only beside a timing."""
    could_be_lent: bool = False
    """In "for 3 turns, its score is increased by 5", the points may be paid once and then taken back."""
    not_at: tuple[Moment, ...] = ()
    """The moments at which its words for players have two meanings."""
    again: "Setting | None" = None
    """A second timing of the same order."""
    phrasing: str = ""

    def __or__(self, other: "Setting") -> "Setting":
        """What the two say together."""
        if other is UNSET or other == UNSET:
            return self
        if self is UNSET or self == UNSET:
            return other
        weaker, firmer = sorted((other, self), key=lambda each: (bool(each.moment), each.firmness))
        if weaker.moment not in (None, firmer.moment) and (
            weaker.firmness == firmer.firmness or firmer.moment == "game_end"
        ):
            raise Unresolved
        merged: dict[str, Any] = {name: getattr(firmer, name) for name in _FIRMER}
        for name in _MERGED:
            mine, theirs = getattr(self, name), getattr(other, name)
            if isinstance(mine, tuple):
                merged[name] = mine + tuple(each for each in theirs if each not in mine)
            elif isinstance(mine, bool) or mine is None or theirs is None:
                merged[name] = theirs if mine is None or theirs is True else mine
            elif mine == theirs:
                merged[name] = mine
            else:
                raise Unresolved
        return Setting(**merged)

    @property
    def is_bounded(self) -> bool:
        return (self.last_age, self.turns, self.last_turn, self.times) != (None, None, None, None)

    @property
    def is_spread(self) -> bool:
        """It speaks of some turns and not of others."""
        return self.is_bounded or self.first_turn is not None or bool(self.first_age or self.every)

    @property
    def is_later(self) -> bool:
        return self.moment not in (None, "adoption")

    @property
    def is_put_off(self) -> bool:
        """A change to the rulebook is read only as made at once, and for good."""
        return self.is_later or self.is_spread or bool(self.provisos)

    @property
    def recurs(self) -> bool:
        single = self.last_age == (self.first_age or 0) or self.last_turn == (self.first_turn or -1)
        return self.is_later and self.moment != "game_end" and not single

    def window(self, moment: Moment) -> Window:
        # A new rule has missed the start and the vote of its own turn.
        missed = int(moment in ("turn_start", "vote"))
        first_age = max(self.first_age or 0, missed)
        last_age, last_turn, times = self.last_age, self.last_turn, self.times
        if self.turns is not None:
            if last_age is not None or last_turn is not None:
                raise Unresolved
            if self.first_turn is not None:
                last_turn = self.first_turn + self.turns - 1
            else:
                last_age = (missed if self.first_age is None else self.first_age) + self.turns - 1
        if self.once and not self.is_bounded and moment != "game_end":
            times = 1
        first_age = 0 if first_age == missed else first_age
        return Window(
            first_age, last_age, self.first_turn, last_turn, self.every or 1, self.remainder or 0, times
        )


UNSET = Setting()
_FIRMER = ("moment", "firmness", "phrasing")
_MERGED = [each.name for each in fields(Setting) if each.name not in _FIRMER]
