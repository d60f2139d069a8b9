"""Ranks a pack's rules and true-or-false params by what changing each does, as JSON and as text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from textwrap import fill

from ruleplay.arena.contest import Played
from ruleplay.arena.flips import Flip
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
    """The pack without it, or with it flipped, less the pack as it is."""
    is_costly: bool
    """Whether the pack did better without it, if only by luck."""
    win_change: float
    fired: int | None
    fallbacks: int
    """How many more there were without it."""
    lost_episode: int | None
    flip: Flip | None
    """If it is a param. The verdict is then about the value that the pack has."""

    @property
    def verdict(self) -> str:
        return _VERDICTS[self.change.verdict]

    @property
    def subject(self) -> str:
        """What the verdict is about."""
        return self.flip.present if self.flip else self.listing.id

    @property
    def edit(self) -> str:
        """What was tried, as it ends a sentence."""
        return f"{'with' if self.flip else 'without'} {self.listing.id}"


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
                flip = self.contest.flips.get(rule)
                found[place] = RuleVerdict(
                    Listing(rule, "param", flip.place) if flip else listings[rule],
                    change,
                    standings.merit(place, metric) > standings.merit(0, metric),
                    standings.merit(place, WIN_RATE) - standings.merit(0, WIN_RATE),
                    None if flip else self.tally.fired[rule],
                    standings.packs[place].fallbacks - standings.packs[0].fallbacks,
                    self.tally.losses[rule][1] if rule in self.tally.losses else None,
                    flip,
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
    def summary(self) -> Summary:
        return Summary(self.contest, [self.name], self.standings, self.tally.metric, self.complete)

    def as_json(self) -> Json:
        summary = self.summary.as_json()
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
                "more_episodes_needed": each.change.more_needed,
            }
            for each in self.ranked
        ]
        return summary | {
            "field_failures": self.tally.field_failures,
            "whole": whole,
            "rules": rules,
            "never_fired": self.never_fired,
            "kept": list(self.contest.kept),
        }

    def as_text(self) -> str:
        measures = dict.fromkeys([self.tally.metric, MEAN, WIN_RATE])
        whole = ", ".join(f"{label(name)} {written(self.standings.estimate(0, name))}" for name in measures)
        idle = [each for each in self.ranked if not each.change.differing]
        unchanged = f"but never changed the {label(self.tally.metric)}"
        lists: dict[str, Sequence[str]] = {
            f"Fired, {unchanged}": [each.listing.id for each in idle if each.fired],
            f"Tried, {unchanged}": [each.listing.id for each in idle if each.flip],
            "Never fired": self.never_fired,
            "Left on, for a `never`": self.contest.kept,
        }
        notes = [
            fill(f"{title}: {', '.join(ids)}", _WIDTH, subsequent_indent="  ", break_on_hyphens=False)
            for title, ids in lists.items()
            if ids
        ]
        heading, rows = f"{self.summary.heading()}\n{self.name}: {whole}", list(self._rows())
        parts = [
            heading,
            aligned(rows) if rows else "",
            "\n".join(notes),
            self.conclusion() + self._by_wins(),
        ]
        return "\n\n".join(filter(None, parts))

    @property
    def never_fired(self) -> list[str]:
        return [
            rule for rule in self.contest.rules if not (self.tally.fired[rule] or rule in self.contest.flips)
        ]

    def _rows(self) -> Iterator[list[str]]:
        metric = self.tally.metric
        wins = [label(WIN_RATE)] * (metric != WIN_RATE)
        changed = [each for each in self.ranked if each.change.differing]
        for first, last, group in (
            ("Without", "the rule", [each for each in changed if not each.flip]),
            ("With", "the param", [each for each in changed if each.flip]),
        ):
            if group:
                yield [first, f"{label(metric)} (joint 95%)", *wins, "games changed", last]
            for each in group:
                figures = [written(each.change, "+"), *(f"{each.win_change:+.3f}" for _ in wins)]
                yield [each.listing.id, *figures, f"{each.change.differing:,}", finding_of(each)]

    def _by_wins(self) -> str:
        """A rule can earn points and still lose games, as it may earn a rival more."""
        if self.tally.metric != MEAN or self.is_proven:
            return ""
        other = replace(self, tally=RuleTally(self.contest.rules, WIN_RATE))
        if not (other.worst and other.is_proven):
            return ""
        return f"\nBut {other.worst.subject} costs wins. To rank by those, add --metric {WIN_RATE}."

    def conclusion(self) -> str:
        metric, worst = label(self.tally.metric), self.worst
        if worst and self.is_proven:
            edit, change = worst.edit if worst.flip else "without it", written(worst.change, "+")
            return f"{worst.subject} ({worst.listing.place}) hurts: {edit}, {metric} {change}."
        none = f"No rule{' or true-or-false param' * bool(self.contest.flips)} is shown to hurt the {metric}."
        if worst and (more := worst.change.more_needed):
            return (
                f"{none}\nIf {worst.subject} costs as much as it seems to, "
                f"about {more:,} more episodes should show it."
            )
        return none + " More episodes may show one." * any(each.verdict == "unclear" for each in self.ranked)


def finding_of(row: RuleVerdict) -> str:
    verdict = f"{row.subject} {row.verdict}" if row.flip and row.verdict != "unclear" else row.verdict
    edit = row.edit if row.flip else "without it"
    return verdict + f"; {row.fallbacks:,} fallbacks {edit}" * (row.fallbacks > 0)
