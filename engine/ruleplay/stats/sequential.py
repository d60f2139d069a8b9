"""How wide an interval must be to hold at every episode at once, so that play may stop on seeing it."""

from math import inf, sqrt

# The test is keenest on a gap of about 1 / sqrt(this) of the spread, which takes some 100 episodes to show.
_PRECISION = 10
# The bound is exact for normal results. The rest of the risk is kept back for lopsided ones.
_SHARE_OF_RISK = 0.7
_UNSEEN_EPISODES = 2


def critical(risk: float, episodes: int) -> float:
    """The t that is ever passed with this risk: where a normal mixture of likelihood ratios is 1 / risk."""
    weight = episodes + _PRECISION
    unexplained = ((_SHARE_OF_RISK * risk) ** 2 * _PRECISION / weight) ** (1 / episodes)
    explained = (1 - unexplained) * weight / episodes
    return sqrt((episodes - 1) * explained / (1 - explained)) if explained < 1 else inf


def reach(risk: float, episodes: int, error: float, span: float) -> float:
    """A steady small gain may hide a rare large loss, so a few episodes are taken to swing the whole way."""
    return critical(risk, episodes) * max(error, _UNSEEN_EPISODES * span / episodes)
