"""What `arena`, `blame` and `tune` share: their options, their workers, the progress bar and Ctrl-C."""

import re
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from math import inf
from pathlib import Path
from time import monotonic
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from ruleplay.advising import NO_QUESTION
from ruleplay.arena.advised import ASKED, UNANSWERED, AdvisorLostError
from ruleplay.arena.batches import results_of
from ruleplay.arena.cluster import Cluster
from ruleplay.arena.contest import Contest, Played
from ruleplay.arena.standings import PackStanding, Standings
from ruleplay.arena.summary import Summary
from ruleplay.arena.until_clear import UntilClear
from ruleplay.arena.workers import Workers, WorkersLostError, local_workers
from ruleplay.cli.options import (
    DeckOption,
    RefereeOption,
    SeedOption,
    SetOption,
    assignments,
    referee_settings,
)
from ruleplay.cli.terminal import INTERRUPTED, complain, warn
from ruleplay.core.audit.log.writer import AuditLog
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.errors import UserError, suggest
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import load_pack
from ruleplay.stats.results import MEAN

EVERY_FIELD = "all"
MAX_WORKERS = 512
GRACE_SECONDS = 3
"""After Ctrl-C, a second one within this time does not throw the results away."""

FieldOption = Annotated[
    list[str] | None,
    typer.Option(
        "--field", metavar="PACK[,PACK]", help="The opponents, seated in turn", show_default="the game's own"
    ),
]
SideOption = Annotated[
    str, typer.Option("--as", metavar="SIDE", help="Rumor: take every `honest` or every `saboteur` seat")
]
MetricOption = Annotated[
    str, typer.Option(metavar="NAME", help="What counts as better: mean, win_rate, or a rate such as award")
]
WorkersOption = Annotated[
    int | None, typer.Option(min=1, max=MAX_WORKERS, help="Local processes", show_default="one a core")
]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster instead")
]


@dataclass(frozen=True, slots=True)
class ContestOptions:
    seed: SeedOption = 0
    side: SideOption = ""
    metric: MetricOption = MEAN
    params: SetOption = None
    options: RefereeOption = None
    deck: DeckOption = None
    workers: WorkersOption = None
    scheduler: SchedulerOption = None

    def contest(self, packs: Sequence[Pack], field: Sequence[Pack]) -> Contest:
        settings = referee_settings(self.options, self.deck)
        contest = Contest.of(packs, field, seed=self.seed, side=self.side, options=settings)
        self._check_metric(contest)
        return contest

    def inputs(self, *packs: Pack) -> list[Path]:
        """The files that no output may replace."""
        return [path for pack in packs for path in pack.paths] + ([self.deck] if self.deck else [])

    def _check_metric(self, contest: Contest) -> None:
        """Only a game that has been played tells which rates it has."""
        metric = self.metric
        if metric != MEAN and metric not in (names := contest.play(contest.packs[0], 1).measures):
            raise UserError(f"{contest.game_name} has no metric `{metric}`; {suggest(metric, names)}")


def listed(written: list[str] | None, option: str) -> list[str]:
    """The names in an option that takes NAME,NAME and may be repeated."""
    names = [name.strip() for group in written or () for name in group.split(",") if name.strip()]
    if written and not names:
        raise UserError(f"{option} names nothing")
    return names


def with_own_params(name: str) -> tuple[str, dict[str, str]]:
    """Splits PACK:NAME=VALUE."""
    reference, *own = re.split(r":(?=[\w.-]+=)", name)
    return reference, assignments(own)


def load_field(written: list[str] | None, game: str) -> list[Pack]:
    played = get_game(game)
    # A missing referee is the first thing to tell.
    played.referee_class()
    if EVERY_FIELD in (name.lower() for name in listed(written, "--field")):
        raise UserError(f"`--field {EVERY_FIELD}` is for `arena`, and takes no other opponent beside it")
    return [load_pack(name, game) for name in listed(written, "--field") or played.opponents]


def check_written(audit: AuditLog, path: Path) -> None:
    """A seat plays on without its log, but here the user is waiting for it."""
    if audit.has_failed:
        complain(f"error: {path} could not be written whole")
        raise typer.Exit(1)


def warn_of_failures(summary: Summary, against: str = "") -> None:
    for name, standing in zip(summary.names, summary.standings.packs, strict=True):
        warn_of_pack(name + against, standing)
    warn_of_field(summary.standings.field_failures)


def warn_of_pack(name: str, standing: PackStanding) -> None:
    if standing.warning:
        warn(f"{name}, {standing.warning}")
    if missed := standing.advice[UNANSWERED]:
        asked = f"{missed:,} of {standing.advice[ASKED]:,} questions"
        warn(f"with {name}, the model gave no usable answer to {asked}, so the rules moved; --log shows why")


def warn_of_field(failures: int) -> None:
    if failures:
        warn(f"the field made {failures:,} default or fallback moves, which flatters these results")


@dataclass(slots=True)
class ContestRun:
    workers: Workers
    progress: Progress
    exit_code: int = 0
    """Set once play has been cut short."""
    _give_up_at: float = inf

    def play(
        self,
        contest: Contest,
        episodes: range,
        each: Callable[[int, list[Played]], None] | None = None,
        until: UntilClear | None = None,
    ) -> Standings:
        standings = Standings(len(contest.packs), stoppable=until is not None)
        try:
            for episode, results in results_of(contest, episodes, self.workers, lambda: bool(self.exit_code)):
                standings.add(episode, results)
                if each:
                    each(episode, results)
                self.progress.advance(self.progress.task_ids[0], len(results))
                if self.exit_code or (until and until.may_stop(standings)):
                    break
        except (WorkersLostError, AdvisorLostError) as error:
            complain(f"error: {error}")
            self.exit_code = 1
        if contest.advising and standings.episodes:
            self._exit_if_unadvised(standings)
        return standings

    def _exit_if_unadvised(self, standings: Standings) -> None:
        """The results would be the rules' own, under the model's name."""
        asked = [pack for pack in standings.packs if pack.advice[ASKED]]
        if silent := [pack for pack in asked if pack.advice[UNANSWERED] == pack.advice[ASKED]]:
            questions, cause = silent[0].advice[ASKED], silent[0].unanswered_for
            complain(
                f"error: the model gave no usable answer to any of a pack's {questions:,} questions, "
                f"so there are no results: {cause}"
            )
        elif not asked:
            warn(NO_QUESTION)
        if silent or (self.exit_code and not asked):
            raise typer.Exit(self.exit_code or 1)

    def exit_if_unplayed(self, standings: Standings) -> None:
        if not standings.episodes:
            complain("Stopped before the first episode ended.")
            raise typer.Exit(self.exit_code)

    def interrupt(self, *_: object) -> None:
        """Play stops between two episodes, so that every pack has played the same ones."""
        if monotonic() > self._give_up_at:
            raise KeyboardInterrupt
        self.exit_code = INTERRUPTED
        self._give_up_at = min(self._give_up_at, monotonic() + GRACE_SECONDS)


@contextmanager
def playing(games: int, given: ContestOptions) -> Iterator[ContestRun]:
    console = Console(stderr=True)
    bar = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
        redirect_stdout=False,
        refresh_per_second=4,
    )
    bar.add_task("Games", total=games)
    with closing(_workers(games, given.workers, given.scheduler)) as started, bar:
        session = ContestRun(started, bar)
        handler = signal.signal(signal.SIGINT, session.interrupt)
        try:
            yield session
        finally:
            if session.exit_code != INTERRUPTED:
                signal.signal(signal.SIGINT, handler)


def _workers(games: int, asked: int | None, scheduler: str | None) -> Workers:
    if scheduler is not None:
        if asked:
            warn("--workers has no effect with --scheduler, as the cluster has its own")
        return Cluster(scheduler, warn)
    return local_workers(games, asked, warn)
