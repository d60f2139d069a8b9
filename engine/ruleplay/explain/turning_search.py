"""Finds the other move that does best. All its work is counted in games, so every machine finds the same."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count, islice
from math import inf

from ruleplay.core.contract.referee import Outcome
from ruleplay.explain.game_replayer import Fork, GameReplayer, Replayed
from ruleplay.stats.intervals import Difference, Measure

MAX_REPLAYS = 100_000
_LUCKS_PER_GAME = 100 * MAX_REPLAYS
_SCREENING_SHARE, _LEAST_SCREENING = 8, 4


@dataclass(slots=True)
class Trial:
    """Another move that would have done better on the day, and how it does on fresh luck."""

    fork: Fork
    on_the_day: tuple[float, float]
    """What it would have added to our share of the win, and to our score."""
    replays: int = 0
    has_luck: bool = True
    _wins: Measure = field(default_factory=Measure)
    _score: Measure = field(default_factory=Measure)
    _seen: tuple[float, float] = (inf, -inf)

    def add(self, seat: int, changed: Outcome, kept: Outcome) -> None:
        self._wins.add((changed.wins[seat], 1), (kept.wins[seat], 1))
        self._score.add((changed.scores[seat], 1), (kept.scores[seat], 1))
        self._seen = min(self._seen[0], *kept.scores), max(self._seen[1], *kept.scores)
        self.replays += 1

    @property
    def gains(self) -> tuple[Difference, Difference]:
        """In wins, and in score."""
        wins, score = self._wins.difference((0, 1)), self._score.difference(self._seen)
        assert wins and score
        return wins, score


def better_on_the_day(replayer: GameReplayer) -> list[Trial]:
    """The other moves that would have changed their turn, and bettered our result. The best is first."""
    seat, trials = replayer.seat, []

    def result(game: Replayed) -> tuple[float, float]:
        return game.outcome.wins[seat], game.outcome.scores[seat]

    wins, score = result(replayer.as_logged)
    for fork in replayer.forks:
        changed, turn = replayer.changed(fork), fork.record.turn
        if result(changed) <= (wins, score):
            continue
        # No advisor is asked after the fork, and what that alone changes is not the move's doing.
        kept = replayer.unchanged(fork) if replayer.is_advised else replayer.as_logged
        could_help = turn is None or changed.referee.turn_could_help(kept.referee, seat, turn)
        if could_help and result(changed) > result(kept):
            trials.append(Trial(fork, (result(changed)[0] - wins, result(changed)[1] - score)))
    return sorted(trials, key=lambda trial: trial.on_the_day, reverse=True)


def best_on_fresh_luck(replayer: GameReplayer, trials: Sequence[Trial], replays: int) -> Trial:
    """Successive halving among the first few: each round drops the half that gain least."""
    lucks = count(replayer.seed * _LUCKS_PER_GAME)
    each_round = max(_LEAST_SCREENING, replays // _SCREENING_SHARE)
    left = list(trials[:each_round])
    while len(left) > 1:
        _play(replayer, left, list(islice(lucks, each_round)))
        left.sort(key=lambda trial: [-gain.value for gain in trial.gains])
        del left[(len(left) + 1) // 2 :]
    # The best of many noisy figures is partly the luckiest, so it is measured again from nothing.
    best = Trial(left[0].fork, left[0].on_the_day)
    _play(replayer, [best], list(islice(lucks, replays)))
    return best


def _play(replayer: GameReplayer, trials: Sequence[Trial], lucks: Sequence[int]) -> None:
    """Each move and the logged one get the same luck. Moves of one decision share the logged one's game."""
    seat = replayer.seat
    for luck in lucks:
        playing = [trial for trial in trials if trial.has_luck]
        forks = {trial.fork.frame: trial.fork for trial in playing}
        unchanged = {frame: replayer.unchanged(fork, luck) for frame, fork in forks.items()}
        for trial in playing:
            kept, _, trial.has_luck = unchanged[trial.fork.frame]
            trial.add(seat, replayer.changed(trial.fork, luck).outcome, kept)
