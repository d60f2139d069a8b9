"""Names the decision that cost a game most: by playing it again, or else by the pack's own estimates."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, islice
from math import inf
from time import process_time
from typing import Literal

from ruleplay.core.audit.log.reader import LogFile
from ruleplay.core.audit.log.records import DecisionRecord
from ruleplay.core.contract.game import Json
from ruleplay.core.errors import UserError
from ruleplay.explain.game_replayer import CannotReplayError, Fork, GameReplayer
from ruleplay.explain.logged_game import LoggedGame, logged_game
from ruleplay.explain.own_estimates import estimated_turn
from ruleplay.explain.words import named
from ruleplay.stats.intervals import Difference, Estimate, Measure

REPLAYS = 100
MAX_REPLAYS = 100_000
_LUCKS_PER_GAME = 100 * MAX_REPLAYS
_SCREENING_SHARE, _LEAST_SCREENING = 8, 4
_TIMED_GAMES = 4


@dataclass(frozen=True, slots=True, kw_only=True)
class TurningPoint:
    n: int
    episode: int
    seat: int
    turn: int | None
    decision: str
    choice: str
    rule: str
    instead: str
    """The runner-up."""
    method: Literal["replayed", "estimated"]
    headline: str
    caveat: str
    """The method, and what it can't know."""
    clear: bool = False
    """Whether replaying showed that the runner-up does better."""
    wins: Estimate | None = None
    """The runner-up's less the choice's, on luck that had no part in picking this decision."""
    score: Estimate | None = None
    replays: int = 0


def turning_point(
    log: LogFile,
    episode: int | None = None,
    seat: int | None = None,
    *,
    replays: int = REPLAYS,
    seconds: float = inf,
) -> TurningPoint:
    """`replays` are behind the final figure. The search before it takes about three times as many.

    A search that needs more than `seconds` of processor time gives way to the pack's own estimates.
    """
    game = logged_game(log, episode, seat)
    if not replays:
        return _estimated(game, "The game was not replayed")
    try:
        replayer = GameReplayer(game)
    except CannotReplayError as cause:
        return _estimated(game, f"The game can't be replayed, as {cause}")
    if not replayer.forks:
        raise _no_choice(game)
    lucks, deadline = count(replayer.seed * _LUCKS_PER_GAME), process_time() + seconds
    with suppress(TimeoutError):
        if seconds == inf or _search_seconds(replayer, replays) < seconds:
            trial = _costliest([_Trial(replayer, fork, deadline) for fork in replayer.forks], lucks, replays)
            if trial.has_luck:
                # The best of many noisy figures is partly the luckiest, so it is measured again from nothing.
                trial = _Trial(replayer, trial.fork, deadline)
                trial.play(list(islice(lucks, replays)))
            return _replayed(game, trial)
    return _estimated(game, f"The game was not replayed, as that would take more than {seconds:g} s")


def _search_seconds(replayer: GameReplayer, replays: int) -> float:
    """Roughly. Its rounds shrink by a quarter, and a few games give the pace."""
    start = process_time()
    for luck in range(_TIMED_GAMES):
        replayer.play(replayer.forks[luck % len(replayer.forks)], luck, changed=True)
    games = 2 * (3 * _LEAST_SCREENING * (len(replayer.forks) - 1) + replays)
    return (process_time() - start) / _TIMED_GAMES * games


@dataclass(slots=True)
class _Trial:
    """One decision, played both ways on the same luck."""

    replayer: GameReplayer
    fork: Fork
    deadline: float = inf
    replays: int = 0
    has_luck: bool = True
    _wins: Measure = field(default_factory=Measure)
    _score: Measure = field(default_factory=Measure)
    _seen: tuple[float, float] = (inf, -inf)

    def play(self, lucks: Sequence[int]) -> None:
        seat = self.replayer.seat
        for luck in lucks:
            if not self.has_luck:
                return
            if process_time() > self.deadline:
                raise TimeoutError
            kept, self.has_luck = self.replayer.play(self.fork, luck, changed=False)
            changed, _ = self.replayer.play(self.fork, luck, changed=True)
            self._wins.add((changed.wins[seat], 1), (kept.wins[seat], 1))
            self._score.add((changed.scores[seat], 1), (kept.scores[seat], 1))
            self._seen = min(self._seen[0], *kept.scores), max(self._seen[1], *kept.scores)
            self.replays += 1

    @property
    def gains(self) -> tuple[Difference, Difference]:
        wins, score = self._wins.difference((0, 1)), self._score.difference(self._seen)
        assert wins and score
        return wins, score


def _costliest(trials: list[_Trial], lucks: Iterator[int], replays: int) -> _Trial:
    """Successive halving: each round drops the half that gain least, and gives the rest more games."""
    each_round = max(_LEAST_SCREENING, replays // _SCREENING_SHARE)
    while len(trials) > 1:
        shared = list(islice(lucks, each_round))
        for trial in trials:
            trial.play(shared)
        trials.sort(key=lambda trial: [-gain.value for gain in trial.gains])
        del trials[(len(trials) + 1) // 2 :]
        each_round = min(replays, each_round * 3 // 2)
    return trials[0]


def _replayed(game: LoggedGame, trial: _Trial) -> TurningPoint:
    replayer, record, (wins, score) = trial.replayer, trial.fork.record, trial.gains
    move, instead = _move(record), named(trial.fork.instead)
    if trial.has_luck:
        is_clear = wins.verdict == "better" or (score.verdict == "better" and wins.value >= 0)
        gain = f"changes the wins by {_figure(wins, '+z.0%')} and the score by {_figure(score, '+z.2f')}"
        if wins.verdict == "better":
            gain = f"wins {wins.value:.0%} more{_interval(wins, '+.0%')}"
        method = (
            f"The figure is from {trial.replays:,} replays each way, on luck that the search had not seen."
        )
    else:
        is_clear = (wins.value, score.value) > (0, 0)
        gain = "would have won, and " * (wins.value > 0) + f"changes the score by {score.value:+z.2f}"
        method = "The figure is from one replay."
    doubt = "No single decision is shown to have cost the game. Nearest: " * (not is_clear)
    compared = f"Decisions tried with their runner-up: {len(replayer.forks)}."
    advice = "No advisor is asked after the decision." * replayer.is_advised
    return TurningPoint(
        **_of(game, record),
        instead=trial.fork.instead,
        method="replayed",
        headline=f"{doubt}{move}; {instead} {gain}.",
        caveat=" ".join(filter(None, [_result(game), compared, method, replayer.referee.hindsight, advice])),
        clear=is_clear,
        wins=Estimate(wins.value, wins.ci95),
        score=Estimate(score.value, score.ci95),
        replays=trial.replays,
    )


def _estimated(game: LoggedGame, cause: str) -> TurningPoint:
    if not (guess := estimated_turn(game)):
        raise _no_choice(game)
    finding = guess.finding.format(instead=named(guess.instead))
    method = f"{cause}. So this rests on the pack's own estimates, which can't show where they were wrong."
    return TurningPoint(
        **_of(game, guess.record),
        instead=guess.instead,
        method="estimated",
        headline=f"{_move(guess.record)}; {finding}.",
        caveat=f"{_result(game)} {method}".strip(),
    )


def _of(game: LoggedGame, record: DecisionRecord) -> Json:
    own = record.model_dump(include={"n", "seat", "turn", "decision", "choice", "rule"})
    return own | {"episode": game.episode}


def _no_choice(game: LoggedGame) -> UserError:
    return UserError(f"episode {game.episode} holds no decision of seat {game.seat} with a runner-up")


def _result(game: LoggedGame) -> str:
    return "This game was not lost." if game.win else ""


def _move(record: DecisionRecord) -> str:
    when = f"Decision {record.n}" if record.turn is None else f"Turn {record.turn}"
    return f"{when}, {record.decision}: {named(record.choice)}, by {record.rule}"


def _figure(estimate: Estimate, form: str) -> str:
    return f"{estimate.value:{form}}{_interval(estimate, form)}"


def _interval(estimate: Estimate, form: str) -> str:
    return f" ({estimate.ci95[0]:{form}} to {estimate.ci95[1]:{form}})" if estimate.ci95 else ""
