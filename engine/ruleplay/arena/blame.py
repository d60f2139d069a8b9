"""Ranks a pack's rules by what leaving each out changes, as JSON and as text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from textwrap import fill

from ruleplay.arena.contest import Played
from ruleplay.arena.leave_one_out import LeaveOneOut, PlayedWhole
from ruleplay.arena.standings import Standings
from ruleplay.arena.summary import Summary, aligned, label, written
from ruleplay.core.contract.game import Json
from ruleplay.core.pack import Pack
from ruleplay.core.pack.rule_list import Listing
from ruleplay.core.pack.switches import listings_of
from ruleplay.stats.intervals import Difference
from ruleplay.stats.results import MEAN, WIN_RATE

_VERDICTS = {"better": "hurts", "worse": "helps", "same": "no effect", "unclear": "unclear"}
_WIDTH = 110
_FEW_WINS = 0.1


@dataclass(slots=True)
class RuleTally:
    """What the standings don't keep of the episodes."""

    rules: Sequence[str]
    metric: str
    fired: Counter[str] = field(default_factory=Counter)
    losses: dict[str, tuple[tuple[float, float], int]] = field(default_factory=dict)
    """For each rule, the lost episode that went best without it, after what was gained there."""
    field_failures: int = 0

    def add(self, episode: int, results: Sequence[Played]) -> None:
        whole, *others = results
        assert isinstance(whole, PlayedWhole)
        self.fired.update(whole.fired)
        self.field_failures += whole.field_failures
        if whole.measures[WIN_RATE][0] >= 1:
            return
        sign = -1 if self.metric in whole.opposed else 1
        for rule, played in zip(self.rules, others, strict=True):
            wins, measured = (played.measures[m][0] - whole.measures[m][0] for m in (WIN_RATE, self.metric))
            if (gain := (wins, sign * measured)) > self.losses.get(rule, ((0, 0),))[0]:
                self.losses[rule] = gain, episode


@dataclass(frozen=True, slots=True)
class RuleVerdict:
    listing: Listing
    change: Difference
    """The pack without it, less the pack with it."""
    is_costly: bool
    """Whether the pack did better without it, if only by luck."""
    win_change: float
    fired: int
    fallbacks: int
    """How many more there were without it."""
    lost_episode: int | None

    @property
    def verdict(self) -> str:
        return _VERDICTS[self.change.verdict]


@dataclass(frozen=True)
class Blame:
    contest: LeaveOneOut
    pack: Pack
    name: str
    """The pack, as the user wrote it."""
    standings: Standings
    tally: RuleTally
    complete: bool = True
    metrics_tried: int = 1

    def by_wins_or_score(self) -> "Blame":
        """By the score if only that shows harm, or if the pack so seldom wins that wins show nothing."""
        wins, score = (
            replace(self, tally=replace(self.tally, metric=name), metrics_tried=2)
            for name in (WIN_RATE, MEAN)
        )
        seldom_wins = self.standings.merit(0, WIN_RATE) < _FEW_WINS
        return score if not wins.is_proven and (score.is_proven or seldom_wins) else wins

    @property
    def is_proven(self) -> bool:
        return bool(self.worst and self.worst.change.verdict == "better")

    @cached_property
    def ranked(self) -> list[RuleVerdict]:
        """The rule that is best removed comes first."""
        standings, metric, listings = self.standings, self.tally.metric, listings_of(self.pack.spec)
        found = {}
        for place, rule in enumerate(self.contest.rules, 1):
            if change := standings.joint_difference(place, metric, self._comparisons):
                found[place] = RuleVerdict(
                    listings[rule],
                    change,
                    standings.merit(place, metric) > standings.merit(0, metric),
                    standings.merit(place, WIN_RATE) - standings.merit(0, WIN_RATE),
                    self.tally.fired[rule],
                    standings.packs[place].fallbacks - standings.packs[0].fallbacks,
                    self.tally.losses[rule][1] if rule in self.tally.losses else None,
                )
        return [found[place] for place in sorted(found, key=lambda place: -standings.merit(place, metric))]

    @cached_property
    def _comparisons(self) -> int:
        """A rule that changed no result can't be accused, so it takes no share of the risk."""
        accusable = sum(bool(each.measures[self.tally.metric].differing) for each in self.standings.packs)
        return max(1, accusable) * self.metrics_tried

    @property
    def worst(self) -> RuleVerdict | None:
        """The first that is shown to hurt, or else the first that may."""
        costly = [each for each in self.ranked if each.is_costly]
        return min(costly, key=lambda each: each.change.verdict != "better", default=None)

    @property
    def _summary(self) -> Summary:
        return Summary(self.contest, [self.name], self.standings, self.tally.metric, self.complete)

    def as_json(self) -> Json:
        summary = self._summary.as_json()
        (whole,) = summary.pop("results")
        rules = [
            {
                "id": each.listing.id,
                "change": each.change.value,
                "ci95": each.change.ci95,
                "verdict": each.verdict,
                "effect": each.listing.effect,
                "place": each.listing.place,
                "win_rate_change": each.win_change,
                "episodes_fired": each.fired,
                "episodes_differing": each.change.differing,
                "fallbacks": each.fallbacks,
                "lost_episode": each.lost_episode,
            }
            for each in self.ranked
        ]
        return summary | {
            "field_failures": self.tally.field_failures,
            "whole": whole,
            "rules": rules,
            "never_fired": self._never_fired,
            "kept": sorted(self.pack.protected),
        }

    def as_text(self) -> str:
        measures = dict.fromkeys([self.tally.metric, MEAN, WIN_RATE])
        whole = ", ".join(f"{label(name)} {written(self.standings.estimate(0, name))}" for name in measures)
        idle = [each.listing.id for each in self.ranked if each.fired and not each.change.differing]
        lists = {
            f"Fired, but never changed the {label(self.tally.metric)}": idle,
            "Never fired": self._never_fired,
            "Left on, for a `never`": sorted(self.pack.protected),
        }
        notes = [
            fill(f"{title}: {', '.join(ids)}", _WIDTH, subsequent_indent="  ", break_on_hyphens=False)
            for title, ids in lists.items()
            if ids
        ]
        heading, rows = f"{self._summary.heading()}\n{self.name}: {whole}", list(self._rows())
        parts = [
            heading,
            aligned(rows) if rows[1:] else "",
            "\n".join(notes),
            self._conclusion() + self._by_wins(),
        ]
        return "\n\n".join(filter(None, parts))

    @property
    def _never_fired(self) -> list[str]:
        return [rule for rule in self.contest.rules if not self.tally.fired[rule]]

    def _rows(self) -> Iterator[list[str]]:
        metric = self.tally.metric
        wins = [label(WIN_RATE)] * (metric != WIN_RATE)
        yield ["Without", f"{label(metric)} (joint 95%)", *wins, "games changed", "the rule"]
        for each in (each for each in self.ranked if each.change.differing):
            note = f"; {each.fallbacks:,} fallbacks without it" * (each.fallbacks > 0)
            figures = [written(each.change, "+"), *(f"{each.win_change:+.3f}" for _ in wins)]
            yield [each.listing.id, *figures, f"{each.change.differing:,}", each.verdict + note]

    def _by_wins(self) -> str:
        """A rule can earn points and still lose games, as it may earn a rival more."""
        if self.tally.metric != MEAN or self.is_proven:
            return ""
        other = replace(self, tally=RuleTally(self.contest.rules, WIN_RATE))
        if not (other.worst and other.is_proven):
            return ""
        return f"\nBut {other.worst.listing.id} costs wins. To rank by those, add --metric {WIN_RATE}."

    def _conclusion(self) -> str:
        metric = label(self.tally.metric)
        if not (worst := self.worst) or worst.change.verdict != "better":
            doubt = " More episodes may show one." * any(each.verdict == "unclear" for each in self.ranked)
            return f"No rule is shown to hurt the {metric}.{doubt}"
        rule, change = worst.listing, written(worst.change, "+")
        return f"{rule.id} ({rule.place}) hurts: without it, {metric} {change}."
