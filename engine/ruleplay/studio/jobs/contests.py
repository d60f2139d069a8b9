"""Plays many games: the edited pack against the saved one, or the pack without each of its rules."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from time import monotonic

from ruleplay.arena.batches import results_of
from ruleplay.arena.blame import Blame, RuleTally, finding_of
from ruleplay.arena.contest import Contest, Played
from ruleplay.arena.leave_one_out import LeaveOneOut
from ruleplay.arena.standings import Standings
from ruleplay.arena.summary import Summary, label, written
from ruleplay.arena.until_clear import MOST_EPISODES, UntilClear
from ruleplay.arena.workers import local_workers
from ruleplay.kit.charts import Series, xy_chart
from ruleplay.stats.intervals import Difference
from ruleplay.stats.results import MEAN, WIN_RATE
from ruleplay.studio.jobs.draft import Draft, Table
from ruleplay.studio.rendering import rendered

NAMES = ("The saved pack", "The edit")
_SECONDS_A_REPORT = 0.4
_MOST_POINTS = 200


@dataclass(frozen=True, slots=True)
class Progress:
    html: str
    episodes: int
    most: int
    finding: str | None = None
    """The verdict in a word, once it is settled."""
    leads_by: str = ""
    """The other measure, if by that one the edit looks better."""


def _playing(
    contest: Contest,
    most: int,
    standings: Standings,
    may_stop: Callable[[int, list[Played]], bool | None],
) -> Generator[None, None, None]:
    """It pauses now and then, and at the end."""
    with closing(local_workers(most * len(contest.packs), None, lambda _: None)) as workers:
        due = monotonic()
        for episode, results in results_of(contest, range(1, most + 1), workers):
            standings.add(episode, results)
            if may_stop(episode, results):
                break
            if monotonic() > due:
                yield
                due = monotonic() + _SECONDS_A_REPORT
    yield


def prove(saved: Draft, edited: Draft, table: Table, seed: int) -> Generator[Progress, None, None]:
    metric = table.metric
    contest = Contest.of([saved.pack, edited.pack], table.opponents(edited), seed=seed, side=table.side)
    standings, until = Standings(2, stoppable=True), UntilClear(metric)
    gaps: list[tuple[int, Difference]] = []
    for _ in _playing(contest, MOST_EPISODES, standings, lambda *_: until.may_stop(standings)):
        if (gap := standings.difference(1, metric)) and gap.ci95:
            gaps = [*gaps[:: 1 + len(gaps) // _MOST_POINTS], (standings.episodes, gap)]
        html = rendered(
            "proof.html",
            summary=Summary(contest, NAMES, standings, metric),
            verdict=Summary(
                contest, [name.lower() for name in NAMES], standings, metric, until=until
            ).verdict(1),
            finding=(finding := until.finding(standings, 1)),
            is_out_of_reach=bool(gap and standings.episodes + (gap.more_needed or 0) > MOST_EPISODES),
            gaps={label(name): written(standings.difference(1, name), "+") for name in standings.measures},
            more_fallbacks=standings.packs[1].fallbacks - standings.packs[0].fallbacks,
            chart=_narrowing(gaps, label(metric)) if gaps[1:] else "",
        )
        other = MEAN if metric == WIN_RATE else WIN_RATE
        leads_by = other if UntilClear(other).finding(standings, 1) == "better" else ""
        yield Progress(html, standings.episodes, MOST_EPISODES, finding, leads_by)


def _narrowing(gaps: list[tuple[int, Difference]], metric: str) -> str:
    # The first intervals are so wide that the rest would be one line.
    gaps = [each for each in gaps if each[0] >= gaps[-1][0] / 10]
    ends = [[(episodes, gap.ci95[end]) for episodes, gap in gaps if gap.ci95] for end in (0, 1)]
    return xy_chart(
        "Games for each pack",
        f"Gain in {metric}",
        [
            Series("No gain", "muted", line=[(gaps[0][0], 0), (gaps[-1][0], 0)], weight="faint"),
            Series("95% interval", "blue", line=ends[0], dashed=True),
            Series("", "blue", line=ends[1], dashed=True),
            Series("Gain", "blue", line=[(episodes, gap.value) for episodes, gap in gaps]),
        ],
    )


def blame(draft: Draft, table: Table, episodes: int, seed: int) -> Generator[Progress, None, None]:
    pack = draft.pack
    whole = Contest.of([pack], table.opponents(draft), seed=seed, side=table.side)
    contest = LeaveOneOut.from_contest(whole, pack)
    standings, tally = Standings(len(contest.packs)), RuleTally(contest.rules, table.metric)
    for _ in _playing(contest, episodes, standings, tally.add):
        found = Blame(contest, pack, pack.name, standings, tally, standings.episodes == episodes)
        html = rendered("blame.html", blame=found, label=label, written=written, finding_of=finding_of)
        finding = "hurts" if found.is_proven else "unclear"
        yield Progress(html, standings.episodes, episodes, finding if found.complete else None)
