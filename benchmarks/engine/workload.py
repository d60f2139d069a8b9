"""Generated rules of three conditions, and facts that vary."""

import operator
import random
from dataclasses import dataclass

Facts = dict[str, float | str | bool]
OPERATORS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
WORDS = {"phase": 4, "topic": 8, "speaker": 10}
NUMBERS: dict[str, type] = {"points": int, "lead": int, "turn": int, "trust": float, "gain": float}
FLAGS = ("trailing", "understood")
FIELDS: dict[str, type] = dict.fromkeys(WORDS, str) | NUMBERS | dict.fromkeys(FLAGS, bool)


@dataclass(frozen=True)
class Rule:
    name: str
    conditions: list[tuple[str, str, float | str | bool]]
    score: int

    def holds(self, facts: Facts) -> bool:
        return all(OPERATORS[symbol](facts[field], value) for field, symbol, value in self.conditions)


def draw(field: str, rng: random.Random) -> float | str | bool:
    if field in WORDS:
        return f"{field}{rng.randrange(WORDS[field])}"
    if field in FLAGS:
        return rng.random() < 0.5
    return rng.randrange(100) if NUMBERS[field] is int else round(rng.uniform(1, 100), 4)


def make_rules(count: int, rng: random.Random) -> list[Rule]:
    """Each rule tests three of the ten fields, drawn at random, so that no field is shared by all."""
    rules = []
    for index in range(count):
        conditions = []
        for field in rng.sample(list(FIELDS), 3):
            symbol = rng.choice(["<", "<=", ">", ">="]) if field in NUMBERS else "=="
            conditions.append((field, symbol, draw(field, rng)))
        rules.append(Rule(f"r{index}", conditions, rng.randint(1, 9)))
    return rules


def make_facts(count: int, rng: random.Random) -> list[Facts]:
    return [{field: draw(field, rng) for field in FIELDS} for _ in range(count)]
