"""Searches a pack's params with Optuna, and measures the find on games that the search never saw."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from math import floor, log10
from typing import Any
from uuid import uuid4

import yaml

from ruleplay.arena.contest import MAX_EPISODES, Contest
from ruleplay.arena.standings import Standings
from ruleplay.core.errors import UserError, suggest
from ruleplay.core.loading.dumping import PackDumper
from ruleplay.core.loading.files import PackSource
from ruleplay.core.loading.merging import settable
from ruleplay.core.pack import Pack
from ruleplay.process.optional_libraries import import_extra

FINALISTS = 4
FINAL_ROUNDS = 2
"""The finalists play this many times a trial's episodes."""
# The search plays episodes that no arena run reaches, so every arena run is a fair test of its result.
_SEARCH_START, _FINAL_START = MAX_EPISODES + 1, 2 * MAX_EPISODES + 1

ParamValues = dict[str, float]
Play = Callable[[Contest, range], Standings]


@dataclass(frozen=True, slots=True)
class Tunable:
    """A param that has a range."""

    name: str
    start: float
    low: float
    high: float
    step: float | None

    @property
    def values(self) -> tuple[float, float, float | None]:
        """The lowest, the highest that the steps reach, and the step."""
        if not self.step:
            return self.low, self.high, None
        low, high, step = (Decimal(str(number)) for number in (self.low, self.high, self.step))
        return self.low, float(low + (high - low) // step * step), self.step

    def nearest(self, value: float) -> float:
        """The closest value that may be tried. It has few digits, so a pack can say what was measured."""
        low, high, step = self.values
        if step:
            value = round(low + round((value - low) / step) * step, 12)
        elif high > low:
            value = round(value, 3 - floor(log10(high - low)))
        value = min(max(value, low), high)
        return int(value) if value == int(value) else value


def tunables_of(pack: Pack, only: Sequence[str] = ()) -> list[Tunable]:
    """`only` names params, or whole maps of them. A param that `--set` gave a value keeps it."""
    pinned = dict(pack.source.overrides)
    tunables = [
        Tunable(name, param.value, *param.range, param.step)
        for name, param in settable(pack.spec.params).items()
        if param.range and name not in pinned
    ]
    if not tunables:
        raise UserError(
            f"{pack.name} has no param left to tune; "
            "give one a range, as in `weight: {value: 1, range: [0, 2]}`"
        )
    names = {param.name: {param.name, param.name.partition(".")[0]} for param in tunables}
    known = set().union(*names.values())
    for name in only:
        if name not in known:
            raise UserError(f"--only {name}: no such param has a range to tune; {suggest(name, known)}")
    return [param for param in tunables if not only or names[param.name].intersection(only)]


def with_values(pack: PackSource, values: ParamValues) -> PackSource:
    return replace(pack, overrides=(*pack.overrides, *((name, str(value)) for name, value in values.items())))


@dataclass(frozen=True, slots=True)
class Search:
    contest: Contest
    """Its one pack is the original."""
    tunables: Sequence[Tunable]
    metric: str
    episodes: int
    play: Play

    def best(self, trials: int) -> ParamValues | None:
        """The best trial is partly the luckiest, so the top few play again on new games.

        If play is cut short, this is the best so far, or None before any trial has ended.
        """
        ranked = sorted(self._trials(trials), key=lambda trial: -trial[0])
        distinct = list({tuple(values.values()): values for _, values in ranked}.values())
        original = {param.name: param.start for param in self.tunables}
        finalists = ([values for values in distinct if values != original] or distinct)[:FINALISTS]
        if len(finalists) > 1 and (scores := self._scores(finalists, _FINAL_START, FINAL_ROUNDS)):
            return finalists[scores.index(max(scores))]
        return finalists[0] if finalists else None

    def _trials(self, count: int) -> Iterator[tuple[float, ParamValues]]:
        """The first trial is the original, so that the search starts from what its author knew."""
        optuna = import_extra("optuna", "tune", "`tune`")
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        at_random = min(10, max(2, count // 3))
        sampler = optuna.samplers.TPESampler(seed=self.contest.seed % 2**32, n_startup_trials=at_random)
        study = optuna.create_study(direction="maximize", sampler=sampler)
        study.enqueue_trial({param.name: param.nearest(param.start) for param in self.tunables})
        series = uuid4().hex
        for _ in range(count):
            trial = study.ask()
            values = {param.name: _suggested(trial, param) for param in self.tunables}
            if not (scores := self._scores([values], _SEARCH_START, series=series)):
                return
            study.tell(trial, scores[0])
            yield scores[0], values

    def _scores(
        self, tried: Sequence[ParamValues], start: int, rounds: int = 1, series: str = ""
    ) -> list[float]:
        """Empty if play was cut short."""
        packs = tuple(with_values(self.contest.packs[0], values) for values in tried)
        episodes = range(start, start + rounds * self.episodes)
        standings = self.play(replace(self.contest, packs=packs, series=series), episodes)
        if standings.episodes < len(episodes):
            return []
        return [standings.merit(pack, self.metric) for pack in range(len(packs))]


def _suggested(trial: Any, param: Tunable) -> float:
    low, high, step = param.values
    return param.nearest(trial.suggest_float(param.name, low, high, step=step))


def tuned_pack(
    original: Pack, values: Mapping[str, float], extends: str, about: str, ratings: str = ""
) -> str:
    """Params that `--set` gave are written too, as they were part of what was measured."""
    params: dict[str, Any] = {}
    for name in (*dict(original.source.overrides), *values):
        outer, _, inner = name.partition(".")
        if inner:
            value = values[name] if name in values else original.params[outer][inner]
            params.setdefault(outer, {})[inner] = value
        else:
            params[name] = values[name] if name in values else original.params[name]
    pack = {"game": original.game.name, "extends": extends, "about": about}
    pack |= {"ratings": ratings} if ratings else {}
    return yaml.dump(
        {**pack, "params": params}, Dumper=PackDumper, sort_keys=False, allow_unicode=True, width=110
    )
