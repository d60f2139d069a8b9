"""Estimates a taste from czars' choices: a conditional logit over the joke features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import exp, fsum, sqrt
from operator import mul

Vector = Sequence[float]
Choice = Sequence[Vector]
"""Each entry's features, the winner's first."""

MOST_STEPS = 50
LONGEST_STEP = 2.0
SETTLED = 1e-3


@dataclass(frozen=True, slots=True)
class Accuracy:
    hits: float
    rounds: int

    @property
    def rate(self) -> float:
        return self.hits / self.rounds

    @property
    def ci95(self) -> tuple[float, float]:
        """Wilson's interval, which holds for a handful of rounds too."""
        pad = 1.96**2
        half = sqrt(pad * (self.hits * (1 - self.rate) + pad / 4))
        return (self.hits + pad / 2 - half) / (self.rounds + pad), (self.hits + pad / 2 + half) / (
            self.rounds + pad
        )


def _dot(one: Vector, other: Vector) -> float:
    return fsum(map(mul, one, other))


def accuracy(weights: Vector, choices: Sequence[Choice]) -> Accuracy:
    """How often the best-scoring entry won. A tie counts as a guess among the tied."""
    hits = []
    for entries in choices:
        scores = [_dot(weights, entry) for entry in entries]
        hits.append((scores[0] == max(scores)) / scores.count(max(scores)))
    return Accuracy(fsum(hits), len(choices))


def _slope_and_curvature(weights: Vector, choices: Sequence[Choice]) -> tuple[list[float], list[list[float]]]:
    """The log-likelihood's gradient, and its Hessian negated."""
    surprises, spreads = [], []
    for entries in choices:
        scores = [_dot(weights, entry) for entry in entries]
        odds = [exp(score - max(scores)) for score in scores]
        chances = [each / fsum(odds) for each in odds]
        expected = [_dot(chances, column) for column in zip(*entries, strict=True)]
        gaps = [[value - mean for value, mean in zip(entry, expected, strict=True)] for entry in entries]
        surprises.append(gaps[0])
        spreads += [
            [sqrt(chance) * value for value in gap] for chance, gap in zip(chances, gaps, strict=True)
        ]
    columns = list(zip(*spreads, strict=True))
    slope = [fsum(column) for column in zip(*surprises, strict=True)]
    return slope, [[_dot(one, other) for other in columns] for one in columns]


def _solve(matrix: Sequence[Vector], target: Vector) -> list[float]:
    """Gauss-Seidel, which settles for any positive definite matrix. NumPy would triple a seat's install."""
    answer = [0.0] * len(target)
    for _ in range(200):
        for at, row in enumerate(matrix):
            answer[at] += (target[at] - _dot(row, answer)) / row[at]
    return answer


def estimate(start: Mapping[str, float], choices: Sequence[Choice], spread: float) -> dict[str, float]:
    """The likeliest weights by Newton's method, if each is known beforehand to be `start` give or take `spread`."""
    weights, pull = list(start.values()), spread**-2
    for _ in range(MOST_STEPS):
        slope, curvature = _slope_and_curvature(weights, choices)
        for at, assumed in enumerate(start.values()):
            slope[at] -= pull * (weights[at] - assumed)
            curvature[at][at] += pull
        step = _solve(curvature, slope)
        longest = max(map(abs, step))
        scale = LONGEST_STEP / max(longest, LONGEST_STEP)
        weights = [weight + scale * change for weight, change in zip(weights, step, strict=True)]
        if longest < SETTLED:
            break
    return dict(zip(start, weights, strict=True))
