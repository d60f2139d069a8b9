"""Amendments and repeals, resolved against a live rulebook."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleplay.games.nomic.model.payments import plain_effects
from ruleplay.games.nomic.reader.amendments import resolve
from ruleplay.games.nomic.reader.plain_english import in_words
from ruleplay.games.nomic.reader.proposals import read_proposal

PASSING = (
    "When a proposal passes, its proposer gains 3 points plus 1d6, and each other aye voter gains 1 point."
)
RULES = {
    201: "A player who reaches 40 points wins. The bell ends the game.",
    202: f"{PASSING} When a proposal fails, its proposer loses 1 point.",
    204: "At the end of each turn, a random player gains 1d12 points.",
    301: "Every player gains 2 points each turn.",
    302: "Immediately, Seat 0 gains 5 points. The leader loses 4 points each turn.",
}


def resolved(text):
    return resolve(read_proposal(text), RULES)


def paid(effects):
    return [(effect.when, effect.who, effect.points) for each in effects for effect in plain_effects(each)]


@pytest.mark.parametrize(
    ("text", "rule", "new_text"),
    [
        (
            'Amend Rule 301 to read: "The leader loses 1 point each turn."',
            301,
            "The leader loses 1 point each turn.",
        ),
        ("Amend rule 301 so that last place gains 3 each turn.", 301, "last place gains 3 each turn."),
        (
            "Amend Rule 301 so that every player gains 5 points.",
            301,
            "Each turn, every player gains 5 points.",
        ),
        ("Amend Rule 301: change '2 points' to '5 points'.", 301, "Every player gains 5 points each turn."),
        ("In Rule 301, replace “every player” with “Seat 1”.", 301, "Seat 1 gains 2 points each turn."),
        ('Replace "1d12" with "1d4".', 204, "At the end of each turn, a random player gains 1d4 points."),
        ('Change "2" to "3" in Rule 301.', 301, "Every player gains 3 points each turn."),
        ("Raise the bonus in Rule 301 from 2 to 4 points.", 301, "Every player gains 4 points each turn."),
        (
            'Amend Rule 301 by adding: "The leader loses 1 point each turn."',
            301,
            "Every player gains 2 points each turn. The leader loses 1 point each turn.",
        ),
    ],
)
def test_an_amendment_gives_the_old_and_the_new_effects(text, rule, new_text):
    resolution = resolved(text)
    assert resolution.reading.understood
    assert resolution.reworded == ((rule, new_text),)
    assert resolution.reading.touches == (rule,)
    assert resolution.reading.effects == read_proposal(new_text).effects
    assert resolution.reading.own_text == ""


def test_a_swap_is_not_understood_without_the_rulebook():
    assert not read_proposal("Amend Rule 301: change '2 points' to '5 points'.").understood


def test_a_repeal_leaves_the_rest_as_a_new_rule():
    resolution = resolved("Repeal Rule 204 and give every player 3 points each turn.")
    assert resolution.reading.understood
    assert resolution.repealed == (204,)
    assert paid(read_proposal(resolution.reading.own_text).effects) == [("each_turn", "everyone", 3)]


def test_what_follows_the_closing_quote_is_no_part_of_the_rule():
    resolution = resolved('Amend Rule 301 to read: "Last place gains 1 each turn." Seat 2 gains 6 points.')
    assert resolution.reworded == ((301, "Last place gains 1 each turn."),)
    assert paid(resolution.reading.effects) == [("now", "seat", 6), ("each_turn", "last", 1)]


def test_an_old_one_time_payment_is_not_made_again():
    resolution = resolved("In Rule 302, change '4 points' to '1 point'.")
    assert paid(resolution.reading.effects) == [("each_turn", "leader", -1)]


def test_a_swap_can_move_the_threshold_in_a_rule_that_is_read_only_in_part():
    reading = resolved("Amend Rule 201: change '40' to '30'.").reading
    assert reading.understood
    assert list(map(in_words, reading.effects)) == ["Upon adoption, the victory threshold is set to 30."]


@pytest.mark.parametrize(
    "text",
    [
        "Repeal Rule 399.",
        "Amend Rule 399 to read: every player gains 1 point each turn.",
        "Amend Rule 301: change '7 points' to '9 points'.",
        "Amend Rule 202: change '1 point' to '9 points'.",
        "Replace 'each turn' with 'each round'.",
        "Amend Rule 301: change 'each turn' to 'when the moon is full'.",
        "Amend Rule 301 to read: every player gains 5 points.",
        "Amend Rule 301.",
        "Repeal Rule 301. Amend Rule 301: change '2' to '3'.",
        "Amend Rule 201 — change '40' to '11': 'The first player to reach 50 points wins.'",
    ],
)
def test_an_amendment_that_does_not_fit_is_not_understood(text):
    assert not resolved(text).reading.understood


def test_a_duty_swapped_into_a_rule_is_spotted():
    assert resolved("In Rule 301, replace 'each turn' with 'for each speech in rhyme'.").reading.speech_duty


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.sampled_from(sorted(RULES)), st.text(max_size=8), st.text(max_size=8))
def test_any_swap_changes_only_the_rule_that_it_names(rule, old, new):
    resolution = resolved(f'Amend Rule {rule}: change "{old}" to "{new}".')
    assert set(dict(resolution.reworded)) <= {rule}
    assert resolution.reading.touches == (rule,)
