"""Estimates a taste from czars' choices: a conditional logit over the joke features."""

from collections.abc import Mapping, Sequence
from math import fsum
from operator import mul

from ruleplay.arena.intervals import Estimate, Measure

Choice = Sequence[Sequence[float]]
"""Each entry's features, the winner's first."""


def accuracy(weights: Mapping[str, float], choices: Sequence[Choice]) -> Estimate:
    """How often the best-scoring entry won. A tie counts as a guess among the tied."""
    measure = Measure()
    for entries in choices:
        scores = [fsum(map(mul, weights.values(), entry)) for entry in entries]
        hit = (scores[0] == max(scores)) / scores.count(max(scores))
        measure.add((hit, 1), (hit, 1))
    share = measure.share()
    assert share
    return share


def estimate(start: Mapping[str, float], choices: Sequence[Choice], spread: float) -> dict[str, float]:
    """The likeliest weights, if each is expected to be `start` give or take `spread`."""
    # Imported late, as `--help` has no use for them.
    import numpy as np
    from scipy.optimize import minimize

    assumed = np.array(list(start.values()), dtype=float)
    features = np.array([entry for entries in choices for entry in entries])
    sizes = np.array([len(entries) for entries in choices])
    winners = sizes.cumsum() - sizes

    def cost(weights: np.ndarray) -> tuple[float, np.ndarray]:
        """The negative log posterior, and its gradient."""
        scores, shift = features @ weights, (weights - assumed) / spread
        log_chances = scores - np.logaddexp.reduceat(scores, winners).repeat(sizes)
        slope = np.exp(log_chances) @ features - features[winners].sum(axis=0) + shift / spread
        return shift @ shift / 2 - log_chances[winners].sum(), slope

    best = minimize(cost, assumed, jac=True).x
    return {name: round(float(weight), 2) + 0.0 for name, weight in zip(start, best, strict=True)}
