"""The results of a contest, as JSON and as text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import ceil, log10

from ruleplay.arena.advised import TALLIED
from ruleplay.arena.contest import Contest
from ruleplay.arena.standings import Standings
from ruleplay.arena.until_clear import UntilClear
from ruleplay.core.contract.game import Json
from ruleplay.stats.intervals import Difference, Estimate
from ruleplay.stats.results import MEAN, WIN_RATE, Results


@dataclass(frozen=True, slots=True)
class Summary:
    contest: Contest
    names: Sequence[str]
    """The packs, as the user wrote them."""
    standings: Standings
    metric: str = MEAN
    """The measure that the verdict is about."""
    complete: bool = True
    until: UntilClear | None = None

    def as_json(self) -> Json:
        contest = self.contest
        return {
            "game": contest.game_name,
            "field": [pack.name for pack in contest.field],
            "as": contest.side or None,
            "options": contest.options.model_dump(mode="json"),
            "seed": contest.seed,
            "advisor": contest.advising
            and {"model": contest.advising.model, "for": contest.advising.audience},
            "episodes": self.standings.episodes,
            "complete": self.complete,
            "metric": self.metric,
            "until_clear": self.until
            and {
                "settled": self.until.is_settled(self.standings),
                "margin": self.until.margin_in(self.standings),
            },
            "field_failures": self.standings.field_failures,
            "results": [self._result(pack) for pack in range(len(self.names)) if self.standings.episodes],
        }

    def as_text(self) -> str:
        verdicts = [self.verdict(pack) for pack in range(1, len(self.names))]
        return "\n\n".join(filter(None, [self.heading(), aligned(list(self.rows())), "\n".join(verdicts)]))

    def heading(self, opponents: str = "") -> str:
        """`opponents` is for a heading over several contests, which may differ in length."""
        contest, episodes = self.contest, self.standings.episodes
        seats = f"in every {contest.side} seat" if contest.side else "in one seat"
        field = ", ".join(pack.name for pack in contest.field)
        options = contest.options.model_dump(mode="json")
        settings = ", ".join(f"{name}={value}" for name, value in options.items() if value is not None)
        overrides = dict.fromkeys(
            f"{name}={value}"
            for name, value in contest.packs[0].overrides
            if all((name, value) in pack.overrides for pack in contest.packs)
        )
        ending = "" if self.complete else " (stopped early)"
        if self.until and self.complete:
            ending = " (until clear)" if self.until.is_settled(self.standings) else " (the most allowed)"
        length = "" if opponents else f"{episodes:,} episode{'s' * (episodes != 1)}{ending}, "
        return (
            f"{contest.game.title}: {length}seed {contest.seed}, {seats} against {opponents or field}\n"
            f"Options: {settings or 'none'}"
            + (f"\nSet: {', '.join(overrides)}" if overrides else "")
            + (f"\nAdvisor: {contest.advising}" if contest.advising else "")
        )

    def finding(self, pack: int) -> str | None:
        """The verdict in a word. None for the baseline, or if no episode measured the metric."""
        if not (gap := pack and self.standings.difference(pack, self.metric)):
            return None
        return (self.until and self.until.finding(self.standings, pack)) or gap.verdict

    def verdict(self, pack: int) -> str:
        name, baseline, metric = self.names[pack], self.names[0], label(self.metric)
        if not (gap := self.standings.difference(pack, self.metric)):
            return f"{name} and {baseline} can't be compared, as no episode measured {metric}."
        if gap.verdict == "same":
            return f"{name} and {baseline} are level: the same {metric} in every episode."
        figures = f"{metric} {written(gap, sign='+')}"
        if self.until and self.until.finding(self.standings, pack) == "alike":
            margin = self.until.margin_in(self.standings)
            return f"{name} and {baseline} are alike: {figures}. Any gap is under {margin:.3g}."
        if gap.verdict != "unclear":
            return f"{name} is {gap.verdict} than {baseline}: {figures}."
        unclear = f"No clear difference between {name} and {baseline}: {figures}."
        if gap.ci95 and not gap.ci95[0] <= 0 <= gap.ci95[1]:
            unclear += f" Among {len(self.names) - 1} comparisons, that could be luck."
        if not gap.more_needed:
            return f"{unclear} More episodes may show one."
        return f"{unclear}\nIf that gap is real, about {gap.more_needed:,} more episodes should show it."

    def _result(self, pack: int) -> Json:
        standings, standing = self.standings, self.standings.packs[pack]
        rates = {name: _json(standing.estimate(name)) for name in standings.measures[2:]}
        gaps = {name: standings.difference(pack, name) for name in standings.measures if pack}
        return {
            "pack": self.names[pack],
            "set": dict(self.contest.packs[pack].overrides),
            **_figures(standing),
            "roles": {
                role: {"episodes": each.games, **_figures(each)} for role, each in standing.by_role.items()
            },
            "defaults": standing.defaults,
            "fallbacks": standing.fallbacks,
            "advice": self.contest.advising and {name: standing.advice[name] for name in TALLIED},
            "rates": rates,
            "differences": {name: _json(gap) for name, gap in gaps.items()},
            "verdict": self.finding(pack),
            "worst_episode": standing.worst_episode,
        }

    def rows(self) -> Iterator[list[str]]:
        """Measures run down and packs across, as there are often more measures than packs."""
        standings = self.standings
        yield ["(95% intervals)", *self.names]
        for name in standings.measures:
            yield [label(name), *(written(standings.estimate(pack, name)) for pack in range(len(self.names)))]
        roles = standings.packs[0].by_role
        for (role, first), name in product(roles.items(), (MEAN, WIN_RATE)) if len(roles) > 1 else ():
            figures = (written(pack.by_role[role].estimate(name)) for pack in standings.packs)
            yield [f"{label(name)}, {first.games:,} as {role}", *figures]
        yield ["defaults", *(f"{pack.defaults:,}" for pack in standings.packs)]
        yield ["fallbacks", *(f"{pack.fallbacks:,}" for pack in standings.packs)]
        for name in TALLIED if self.contest.advising else ():
            yield [f"model {name}", *(f"{pack.advice[name]:,}" for pack in standings.packs)]
        yield ["worst episode", *(str(pack.worst_episode) for pack in standings.packs)]


def label(measure: str) -> str:
    return {MEAN: "mean score", WIN_RATE: "win rate"}.get(measure, measure)


def written(estimate: Estimate | None, sign: str = "") -> str:
    if not estimate:
        return "-"
    if not estimate.ci95:
        return f"{estimate.value:{sign}.3f}"
    low, high = estimate.ci95
    places = 3 if high - low < 1 else max(0, 3 - ceil(log10(high - low + 1)))
    return f"{estimate.value:{sign}.{places}f} ({low:{sign}.{places}f} to {high:{sign}.{places}f})"


def _figures(results: Results) -> Json:
    mean, wins = (_json(results.estimate(name)) for name in (MEAN, WIN_RATE))
    return {
        "mean": mean["value"],
        "ci95": mean["ci95"],
        "win_rate": wins["value"],
        "win_rate_ci95": wins["ci95"],
    }


def _json(estimate: Estimate | None) -> Json:
    figures = {"value": estimate and estimate.value, "ci95": estimate and estimate.ci95}
    if isinstance(estimate, Difference):
        return figures | {
            "episodes_differing": estimate.differing,
            "more_episodes_needed": estimate.more_needed,
        }
    return figures


def aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
