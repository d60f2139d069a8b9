"""A grammar's LALR table as plain data. It takes a tenth of the memory of the Lark parser that made it."""

from typing import NamedTuple

END = "$END"
Stack = tuple[int, ...]
"""A parser part of the way through a phrase: the numbers of its states, with the latest last."""


class Terminal(NamedTuple):
    name: str
    priority: int
    literal: str | None
    """Its text, if it is one quoted string."""
    regexp: str


class Reduction(NamedTuple):
    """The last `size` symbols make a `rule`."""

    rule: str
    size: int
    label: str
    """What its tree is called: the name after `->`, or else the rule's."""
    is_optional: bool
    """It is a `?rule`, which makes no tree for a lone child."""


class ParseTable(NamedTuple):
    terminals: list[Terminal]
    classes: list[str]
    """The names of all terminals that it expects somewhere, declared ones too, in order."""
    states: list[dict[str, int | Reduction]]
    """For each symbol that a state expects, the next state or the reduction that comes first."""
    first_state: int
    last_state: int

    def after(self, stack: Stack, terminal: str) -> tuple[Stack, tuple[Reduction, ...]] | None:
        """The parser once it has taken this terminal, if it can, and the reductions that made way for it."""
        made: tuple[Reduction, ...] = ()
        while isinstance(action := self.states[stack[-1]].get(terminal), Reduction):
            stack, made = stack[: len(stack) - action.size], (*made, action)
            state = self.states[stack[-1]][action.rule]
            assert isinstance(state, int)
            stack += (state,)
            if terminal == END and state == self.last_state:
                return stack, made
        return None if action is None else ((*stack, action), made)
