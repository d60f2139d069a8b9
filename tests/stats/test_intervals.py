from copy import deepcopy
from random import Random
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from ruleplay.arena.contest import MAX_EPISODES
from ruleplay.stats.intervals import Measure, _critical

SCORES = {
    "normal": lambda rng: rng.gauss(40, 9),
    "win or lose": lambda rng: float(rng.random() < 0.3),
    "rare win": lambda rng: float(rng.random() < 0.04),
    "long tail": lambda rng: rng.lognormvariate(0, 1.5),
}


def measure(own, baseline=None):
    measured = Measure()
    for ours, theirs in zip(own, baseline or own, strict=True):
        measured.add(*(each if isinstance(each, tuple) else (each, 1) for each in (ours, theirs)))
    return measured


def test_means_and_paired_differences_have_students_interval():
    rng = Random(1)
    own, baseline = ([rng.gauss(mean, 3) for _ in range(17)] for mean in (5, 4))
    measured = measure(own, baseline)
    assert measured.mean((0, 10)).ci95 == pytest.approx(stats.ttest_1samp(own, 0).confidence_interval())
    assert measured.difference((0, 10)).ci95 == pytest.approx(
        stats.ttest_rel(own, baseline).confidence_interval()
    )


def test_a_win_rate_has_wilsons_interval():
    wilson = stats.binomtest(30, 400).proportion_ci(method="wilson")
    assert measure([1] * 30 + [0] * 370).share().ci95 == pytest.approx(wilson, abs=0.001)


def test_tries_that_stand_or_fall_together_count_as_one():
    together = measure([(8, 8), (0, 8)] * 50).share()
    assert together.ci95 == pytest.approx(measure([1, 0] * 50).share().ci95)


def test_a_rate_pools_its_tries_and_skips_episodes_with_none():
    assert measure([(1, 1), (0, 0), (1, 3)]).share().value == 0.5
    assert measure([(0, 0)] * 3).share() is None


@pytest.mark.parametrize("episodes", [2, 6, 40])
@pytest.mark.parametrize("kind", SCORES)
def test_equal_packs_are_rarely_called_different(kind, episodes):
    rng, runs = Random(f"{kind} {episodes}"), 300
    verdicts = [
        measure(*([SCORES[kind](rng) for _ in range(episodes)] for _ in range(2))).difference((0, 1)).verdict
        for _ in range(runs)
    ]
    assert fmean(verdict in ("better", "worse") for verdict in verdicts) <= 0.07


def test_a_real_gain_is_found_and_several_comparisons_need_a_larger_one():
    gains = measure([1.45, -0.55] * 12, [0] * 24)
    assert gains.difference((0, 1)).verdict == "better"
    assert gains.difference((0, 1), comparisons=4).verdict == "unclear"
    assert measure([0] * 24, [1.45, -0.55] * 12).difference((0, 1)).verdict == "worse"


@pytest.mark.parametrize(
    ("episodes", "verdict"), [(1, "unclear"), (2, "unclear"), (5, "unclear"), (8, "better")]
)
def test_a_short_winning_streak_proves_nothing(episodes, verdict):
    assert measure([1] * episodes, [0] * episodes).difference((0, 1)).verdict == verdict


def test_the_exact_coverage_is_95_percent_when_few_of_200_games_differ():
    alike, found = measure([0] * 160), []
    for differing in range(40, -1, -1):
        gained = deepcopy(alike)
        for gains in range(differing + 1):
            run = deepcopy(gained)
            for _ in range(differing - gains):
                run.add((0, 1), (1, 1))
            gap = run.difference((0, 1))
            assert (gap.verdict in ("better", "worse")) == (not gap.ci95[0] <= 0 <= gap.ci95[1])
            found.append((differing, gains, *gap.ci95))
            gained.add((1, 1), (0, 1))
        alike.add((0, 1), (0, 1))
    differing, gains, low, high = np.array(found).T
    shares, least = np.linspace(0.01, 0.1, 181)[:, None], 1
    chances = stats.binom.pmf(differing, 200, shares)
    for split in np.linspace(0, 1, 21):
        truth = shares * (2 * split - 1)
        held = chances * stats.binom.pmf(gains, differing, split) * ((low <= truth) & (truth <= high))
        least = min(least, held.sum(axis=1).min())
    assert 0.95 <= least < 0.96


@pytest.mark.parametrize(
    ("usual", "changes", "seen", "mean_change"),
    [((0, 1), [(1, 1), (5, 1), (20, 1)], (0, 100), 26 / 3), ((3, 8), [(4, 8), (6, 8)], (0, 1), 2 / 8)],
)
def test_few_changes_of_mixed_sizes_are_covered(usual, changes, seen, mean_change):
    rng, held = Random(1), []
    for _ in range(150):
        own = [rng.choice(changes) if rng.random() < 0.06 else usual for _ in range(50)]
        low, high = measure(own, [usual] * 50).difference(seen).ci95
        held.append(low <= 0.06 * mean_change <= high)
    assert fmean(held) >= 0.95


def test_six_small_gains_are_a_verdict_however_wide_the_range_of_scores():
    five, six = (measure([1] * n + [0] * (200 - n), [0] * 200).difference((0, 100)) for n in (5, 6))
    assert (five.verdict, six.verdict) == ("unclear", "better")
    assert six.ci95 == pytest.approx((0.006, 0.063), abs=0.001)


@pytest.mark.parametrize(
    ("own", "comparisons", "more"),
    [
        ([1] * 3 + [0] * 197, 1, 300),
        ([1] * 3 + [0] * 197, 20, 800),
        ([1, -1] * 20 + [1] * 10, 1, 150),
        ([1, -1] * 20, 1, None),
        ([1] * 4, 1, None),
        ([1] * 20, 1, None),
        ([0] * 20, 1, None),
    ],
)
def test_an_unclear_verdict_says_how_many_more_episodes_it_needs(own, comparisons, more):
    assert measure(own, [0] * len(own)).difference((0, 1), comparisons).more_needed == more


def test_the_episodes_asked_for_show_the_gap_about_four_times_in_five():
    rng, own = Random(1), [1] * 14 + [-1] * 6 + [0] * 20
    first, shown = measure(own, [0] * 40), []
    for _ in range(150):
        run = deepcopy(first)
        for change in rng.choices(own, k=first.difference((0, 1)).more_needed):
            run.add((change, 1), (0, 1))
        shown.append(run.difference((0, 1)).verdict == "better")
    assert 0.75 <= fmean(shown) <= 0.92


def test_no_spread_is_not_certainty():
    streak = measure([1] * 10)
    assert streak.mean((0, 1)).ci95 == pytest.approx(stats.binomtest(10, 10).proportion_ci())
    assert streak.share().ci95[0] < 0.75
    assert measure([1]).mean((0, 1)).ci95 is None


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.floats(-1e15, 1e15), min_size=2, max_size=12))
def test_a_pack_is_the_same_as_itself_in_any_order(scores):
    seen = min(scores), max(scores)
    gap = measure(scores).difference(seen)
    assert (gap.value, gap.verdict) == (0, "same")
    assert gap.ci95[0] <= 0 <= gap.ci95[1]
    assert measure(scores).mean(seen) == measure(scores[::-1]).mean(seen)


@pytest.mark.parametrize("episodes", [2, 3, 4, 7, 30, 200, 2001, 10**5, MAX_EPISODES])
def test_students_critical_value_is_scipys(episodes):
    for risk in (0.05, 0.05 / 3, 0.05 / 40, 0.05 / 1000):
        assert _critical(risk, episodes) == pytest.approx(stats.t.isf(risk / 2, episodes - 1), rel=1e-8)
