"""`ruleplay fit`: from audit logs to a pack whose prior and ratings are the taste of the czars in them."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import fsum
from random import Random
from typing import Any

from ruleplay.core.audit.log.reader import LogFile
from ruleplay.core.audit.log.records import EpisodeRecord, FrameRecord
from ruleplay.core.loading.merging import settable
from ruleplay.core.pack import Pack
from ruleplay.games.cah.facts import Result
from ruleplay.games.cah.model.card_keys import card_key
from ruleplay.games.cah.model.jokes import FEATURES, Joke
from ruleplay.games.cah.model.learned_ratings import Contenders, learn_ratings
from ruleplay.games.cah.model.ratings import quality
from ruleplay.games.cah.model.taste import Choice, accuracy, estimate
from ruleplay.games.cah.reader.card_words import mean
from ruleplay.kit import Event, Fitted, Player, UserError, suggest
from ruleplay.stats.intervals import Estimate

FEWEST_ROUNDS = 10
HELD_OUT_ONE_IN = 5
FOLDS = 5


@dataclass(frozen=True, slots=True)
class TasteFit:
    before: Mapping[str, float]
    after: Mapping[str, float]
    """Fitted on every round."""
    ratings: Mapping[str, float]
    """Of each card that was played, best first."""
    rounds: int
    held_out: int
    accuracy: Estimate
    """On the held-out rounds, of weights and ratings that were fitted without them."""
    accuracy_before: Estimate
    chance: float


def judged_rounds(log: LogFile, pack: Pack) -> Iterator[Result]:
    """The results that each seat saw, less those that it judged itself, as this pack reads them."""
    players: dict[int, Player | None] = {}
    judging: dict[int, bool] = {}
    for _, record in log.records():
        if isinstance(record, EpisodeRecord):
            players[record.seat] = pack.new_player() if log.packs[record.pack].game == "cah" else None
            judging[record.seat] = False
        elif isinstance(record, FrameRecord) and (player := players.get(record.seat)):
            if record.frame.get("type") in ("submit_request", "czar_request"):
                judging[record.seat] = record.frame["type"] == "czar_request"
            # The seat warned of a frame that it couldn't read when it played.
            with suppress(ValueError):
                for step in player.hear(record.frame):
                    result = step.facts if isinstance(step, Event) else None
                    if isinstance(result, Result) and not (
                        judging[record.seat] and result.czar == result.me.seat
                    ):
                        yield result


def _prior(pack: Pack) -> dict[str, float]:
    prior = pack.params.get("prior")
    if not isinstance(prior, Mapping) or not prior:
        raise UserError(f"{pack.name} has no `prior` weights to fit; use champion, or a pack that extends it")
    for name in prior:
        if name not in FEATURES:
            raise UserError(f"{pack.name}: prior.{name} is not a joke feature; {suggest(name, FEATURES)}")
    return dict(prior)


def _choices(
    rounds: Sequence[Contenders], names: Iterable[str], ratings: Mapping[str, float]
) -> list[Choice]:
    def features(joke: Joke) -> list[float]:
        rating = mean([ratings.get(card_key(card.text), card.rating) for card in joke.cards])
        return [quality(rating) if name == "quality" else joke.features[name] for name in names]

    return [list(map(features, entries)) for entries in rounds]


def _learn(
    rounds: Sequence[Contenders], before: Mapping[str, float], spread: float
) -> tuple[dict[str, float], dict[str, float]]:
    """The weights, and the ratings by key."""
    first = estimate(before, _choices(rounds, before, {}), spread)
    if "quality" not in before:
        return first, {}
    # Ratings flatter the rounds that they were learned from, so each round is weighed with the others'.
    choices: list[Choice] = []
    for fold in range(FOLDS):
        others = [entries for number, entries in enumerate(rounds) if number % FOLDS != fold]
        choices += _choices(rounds[fold::FOLDS], before, learn_ratings(others, first))
    return estimate(before, choices, spread), learn_ratings(rounds, first)


def fit_prior(logs: Iterable[LogFile], pack: Pack, spread: float) -> TasteFit:
    before = _prior(pack)
    # Several seats, or several logs, may have seen one round.
    seen: dict[Hashable, Contenders] = {}
    for log in logs:
        for result in judged_rounds(log, pack):
            key = (result.round, result.winner.text, frozenset(joke.answer for joke in result.beaten))
            if result.beaten:
                seen.setdefault(key, (result.winner, *result.beaten))
    rounds = list(seen.values())
    if len(rounds) < FEWEST_ROUNDS:
        raise UserError(
            f"the logs hold {len(rounds)} Cogs rounds judged by others; a fit needs {FEWEST_ROUNDS}"
        )
    Random(0).shuffle(rounds)
    cut = len(rounds) // HELD_OUT_ONE_IN
    held_out = rounds[:cut]
    trial_weights, trial_ratings = _learn(rounds[cut:], before, spread)
    weights, ratings = _learn(rounds, before, spread)
    texts = {card_key(card.text): card.text for entries in rounds for joke in entries for card in joke.cards}
    return TasteFit(
        before=before,
        after=weights,
        ratings={texts[key]: ratings[key] for key in sorted(ratings, key=lambda key: -ratings[key]) if key},
        rounds=len(rounds),
        held_out=cut,
        accuracy=accuracy(trial_weights, _choices(held_out, before, trial_ratings)),
        accuracy_before=accuracy(before, _choices(held_out, before, {})),
        chance=fsum(1 / len(entries) for entries in held_out) / cut,
    )


def fit_taste(logs: Iterable[LogFile], original: Pack, spread: float) -> Fitted:
    fit = fit_prior(logs, original, spread)
    about = (
        f"{original.name}, with its prior fitted to {fit.rounds} judged rounds. The best-scoring joke won "
        f"{fit.accuracy.value:.0%} of {fit.held_out} held-out rounds, and a guess {fit.chance:.0%}."
    )
    params = settable(original.spec.params)
    values: dict[str, Any] = {}
    for name, weight in fit.after.items():
        low, high = params[f"prior.{name}"].range or (weight, weight)
        # A weight may fall outside the range that `tune` searches, which then widens to hold it.
        widened = {"value": weight, "range": [min(low, weight), max(high, weight)]}
        values[f"prior.{name}"] = weight if low <= weight <= high else widened
    return Fitted(values, about, _summary(fit), _table(fit), fit.ratings)


def _summary(fitted: TasteFit) -> dict[str, object]:
    return {
        "rounds": fitted.rounds,
        "held_out": fitted.held_out,
        "accuracy": fitted.accuracy.value,
        "ci95": fitted.accuracy.ci95,
        "accuracy_before": fitted.accuracy_before.value,
        "chance": fitted.chance,
        "prior": fitted.after,
        "cards_rated": len(fitted.ratings),
    }


def _table(fitted: TasteFit) -> str:
    low, high = fitted.accuracy.ci95 or (0, 1)
    weights = sorted(fitted.after.items(), key=lambda pair: -abs(pair[1]))
    lines = [
        f"{'feature':<12} {'before':>7} {'fitted':>7}",
        *(f"{name:<12} {fitted.before[name]:>+7.2f} {weight:>+7.2f}" for name, weight in weights),
        f"\nFitted to {fitted.rounds} rounds, with ratings for {len(fitted.ratings):,} cards.",
        f"Accuracy on {fitted.held_out} held-out rounds: "
        f"{fitted.accuracy.value:.0%} (95% interval {low:.0%} to {high:.0%}).",
        f"The old prior gets {fitted.accuracy_before.value:.0%} of them, and guessing {fitted.chance:.0%}.",
    ]
    if low <= fitted.chance:
        lines.append("That is no clear gain on guessing: log more games before you trust this pack.")
    return "\n".join(lines)
