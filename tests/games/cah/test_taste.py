import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import log_softmax

from ruleplay.games.cah.model.taste import estimate


@pytest.mark.parametrize("spread", [0.01, 1.5, 100])
@pytest.mark.parametrize(("rounds", "noise", "start"), [(3, 1, 0), (40, 1, 2), (40, 0, 0), (20, 1, -500)])
def test_the_estimate_is_the_best_that_scipy_finds(rounds, noise, start, spread):
    rng, choices = np.random.default_rng(rounds), []
    for _ in range(rounds):
        # One feature repeats another, and one never varies.
        entries = [[a, b, a, 1] for a, b in rng.random((rng.integers(2, 5), 2))]
        choices.append(sorted(entries, key=lambda each: each[1] - 3 * each[0] - noise * rng.gumbel()))

    def cost(weights):
        fit = sum(log_softmax(np.array(entries) @ weights)[0] for entries in choices)
        return (((weights - start) / spread) ** 2).sum() / 2 - fit

    found = np.array(list(estimate(dict.fromkeys("abcd", start), choices, spread).values()))
    assert found == pytest.approx(minimize(cost, found, tol=1e-9).x, abs=0.02)
