"""Names the decision that could have turned a game, if playing it again shows one."""

from dataclasses import dataclass
from typing import Literal

from ruleplay.core.audit.log.reader import LogFile
from ruleplay.core.shortening import named
from ruleplay.explain.game_replayer import CannotReplayError, GameReplayer
from ruleplay.explain.logged_game import LoggedGame, logged_game
from ruleplay.explain.turning_search import Trial, best_on_fresh_luck, better_on_the_day
from ruleplay.stats.intervals import Estimate

REPLAYS = 32
# Two texts may differ only in the middle, which is the part that is cut.
_MOVE_WIDTH = 200
_NONE_SHOWN = "No turning point is shown."


@dataclass(frozen=True, slots=True, kw_only=True)
class TurningPoint:
    """What is about a decision is None where none is named."""

    n: int | None = None
    episode: int
    seat: int
    turn: int | None = None
    decision: str | None = None
    choice: str | None = None
    rule: str | None = None
    instead: str | None = None
    """The move that does better."""
    method: Literal["replayed"] | None = None
    """None if no other move was played."""
    headline: str = _NONE_SHOWN
    caveat: str
    """The method and what it can't know, or why no decision is named."""
    clear: bool = False
    """Whether a decision is named."""
    turned: bool = False
    """Whether the other move wins more. One that only scores more did not lose us the game."""
    wins: Estimate | None = None
    """The other move's less the choice's, on luck that had no part in picking this decision."""
    score: Estimate | None = None
    replays: int = 0


def turning_point(
    log: LogFile, episode: int | None = None, seat: int | None = None, *, replays: int = REPLAYS
) -> TurningPoint:
    """`replays` are behind the final figure, each way."""
    game = logged_game(log, episode, seat)
    if game.win == 1:
        return _not_replayed(game, "This game was won.")
    if not replays:
        return _not_replayed(game, "The game was not replayed, as --replays is 0.")
    try:
        replayer = GameReplayer(game)
    except CannotReplayError as cause:
        return _not_replayed(game, f"The game can't be replayed, as {cause}.")
    if not replayer.forks:
        return _not_replayed(
            game, "No decision had another move, short of breaking a `never` or an earlier plan."
        )
    decisions = f"{len({fork.record.n for fork in replayer.forks})} of the seat's {len(game.decisions)}"
    tried = f"Other moves tried: {len(replayer.forks)}, at {decisions} decisions."
    if not (trials := better_on_the_day(replayer)):
        return _none_better(game, f"{tried} None would have changed its turn and bettered the seat's result.")
    best = best_on_fresh_luck(replayer, trials, replays)
    return _named(game, replayer, best, tried) or _none_better(
        game,
        f"{tried} With the luck of the day, {len(trials)} would have done better. But the most promising "
        f"was not clearly better in {best.replays:,} replays on fresh luck. "
        "More --replays can show a smaller gain.",
        best.replays,
    )


def _not_replayed(game: LoggedGame, cause: str) -> TurningPoint:
    return TurningPoint(episode=game.episode, seat=game.seat, caveat=cause)


def _none_better(game: LoggedGame, found: str, replays: int = 0) -> TurningPoint:
    return TurningPoint(
        episode=game.episode, seat=game.seat, method="replayed", caveat=found, replays=replays
    )


def _named(game: LoggedGame, replayer: GameReplayer, trial: Trial, tried: str) -> TurningPoint | None:
    record, (wins, score) = trial.fork.record, trial.gains
    if not trial.has_luck:
        turned, method = wins.value > 0, "The figure is from one replay."
        scored = f"{score.value:+z.2f}"
        gain = f"{_would_have(game, trial)}, and changes the score by {scored}"
    elif (turned := wins.verdict == "better") or (score.verdict == "better" and wins.value >= 0):
        method = (
            f"With the luck of the day, this one {_would_have(game, trial)}. "
            f"The figure is from {trial.replays:,} replays each way, on luck that the search had not seen."
        )
        scored = f"{score.value:+z.2f}{_interval(score, '+z.2f')}"
        gain = f"wins {wins.value:.0%} more{_interval(wins, '+.0%')}"
    else:
        return None
    if not turned:
        gain = f"is only shown to score more, by {scored}"
    when = f"Decision {record.n}" if record.turn is None else f"Turn {record.turn}"
    move = f"{when}, {record.decision}: {named(record.choice, _MOVE_WIDTH)}, by {record.rule}"
    finding = f"{move}; {named(trial.fork.instead, _MOVE_WIDTH)} {gain}."
    advice = "No advisor is asked after the decision." * replayer.is_advised
    return TurningPoint(
        **record.model_dump(include={"n", "seat", "turn", "decision", "choice", "rule"}),
        episode=game.episode,
        instead=trial.fork.instead,
        method="replayed",
        headline=finding if turned else f"{_NONE_SHOWN} {finding}",
        caveat=f"{tried} {method} {replayer.referee.hindsight} {advice}".strip(),
        clear=True,
        turned=turned,
        wins=Estimate(wins.value, wins.ci95),
        score=Estimate(score.value, score.ci95),
        replays=trial.replays,
    )


def _would_have(game: LoggedGame, trial: Trial) -> str:
    if not (added := trial.on_the_day[0]):
        return "would only have scored more"
    return "would have won" if (game.win or 0) + added > 0.999 else "would have shared the win"


def _interval(estimate: Estimate, form: str) -> str:
    return f" ({estimate.ci95[0]:{form}} to {estimate.ci95[1]:{form}})" if estimate.ci95 else ""
