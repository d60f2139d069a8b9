"""Moves cards' ratings toward what czars' choices say of them."""

from collections.abc import Mapping, Sequence

import numpy as np

from ruleplay.games.cah.data_files import MEASURES
from ruleplay.games.cah.model.card_facts import Card
from ruleplay.games.cah.model.card_keys import card_key
from ruleplay.games.cah.model.jokes import Joke, weigh
from ruleplay.kit import HIGHEST_RATING, LOWEST_RATING

Contenders = Sequence[Joke]
"""A round's entries, the winner first."""

_PRECISION, _MOST_STEPS = 1e-3, 500


def learn_ratings(rounds: Sequence[Contenders], weights: Mapping[str, float]) -> dict[str, float]:
    """The likeliest rating of each card that was seen, by key, given what the other features explain."""
    jokes = [joke for entries in rounds for joke in entries]
    cards: dict[str, Card] = {card_key(card.text): card for joke in jokes for card in joke.cards}
    numbers = {key: number for number, key in enumerate(cards)}
    # One item for each time that a card was played.
    played = np.array([numbers[card_key(card.text)] for joke in jokes for card in joke.cards])
    lengths = np.array([len(joke.cards) for joke in jokes])
    in_joke = np.arange(len(jokes)).repeat(lengths)
    point = MEASURES["rating"]["log_odds_per_point"]
    pull = point / lengths[in_joke]

    others = {name: weight for name, weight in weights.items() if name != "quality"}
    explained = np.array([weigh(joke.features, others) for joke in jokes])
    sizes = np.array([len(entries) for entries in rounds])
    winners = sizes.cumsum() - sizes
    won = np.bincount(winners, minlength=len(jokes))
    assumed = np.array([card.rating for card in cards.values()], dtype=float)
    firmness = np.array([MEASURES["rating_error"][card.rated_by] ** -2 for card in cards.values()])
    # The likelihood never curves more than this, so a step of slope / curve never overshoots.
    curve = firmness + np.bincount(played, pull * point / 2)

    ratings = assumed
    for _ in range(_MOST_STEPS):
        scores = explained + np.bincount(in_joke, pull * ratings[played])
        chances = np.exp(scores - np.logaddexp.reduceat(scores, winners).repeat(sizes))
        slope = np.bincount(played, pull * (won - chances)[in_joke]) - firmness * (ratings - assumed)
        before, ratings = ratings, (ratings + slope / curve).clip(LOWEST_RATING, HIGHEST_RATING)
        if abs(ratings - before).max() < _PRECISION:
            break
    return dict(zip(cards, ratings.round(2).tolist(), strict=True))
