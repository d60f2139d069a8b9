"""Estimates a taste from czars' choices: a conditional logit over the joke features."""

from collections.abc import Mapping, Sequence
from math import fsum
from operator import mul

import numpy as np

from ruleplay.stats.intervals import Estimate, Measure

Choice = Sequence[Sequence[float]]
"""Each entry's features, the winner's first."""
_PRECISION = 1e-6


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
    assumed = np.array(list(start.values()), dtype=float)
    features = np.array([entry for entries in choices for entry in entries])
    sizes = np.array([len(entries) for entries in choices])
    winners = sizes.cumsum() - sizes

    def cost(weights: np.ndarray) -> tuple[float, np.ndarray]:
        """The negative log posterior, and each entry's chance of winning."""
        scores, shift = features @ weights, (weights - assumed) / spread
        log_chances = scores - np.logaddexp.reduceat(scores, winners).repeat(sizes)
        return shift @ shift / 2 - log_chances[winners].sum(), np.exp(log_chances)

    # Newton's method. The cost is convex, so a step that overshoots need only be shortened.
    best, step = assumed, np.ones_like(assumed)
    while abs(step).max() > _PRECISION:
        lowest, chances = cost(best)
        gaps = features - np.add.reduceat(features * chances[:, None], winners).repeat(sizes, axis=0)
        slope = (best - assumed) / spread**2 - gaps[winners].sum(axis=0)
        step = np.linalg.solve((gaps.T * chances) @ gaps + np.eye(len(best)) / spread**2, slope)
        while abs(step).max() > _PRECISION and cost(best - step)[0] >= lowest:
            step /= 2
        best = best - step
    return {name: round(float(weight), 2) + 0.0 for name, weight in zip(start, best, strict=True)}
