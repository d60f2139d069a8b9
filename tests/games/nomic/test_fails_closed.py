"""No text is understood with a word left out. The tricks were written by models with the grammar in view."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.nomic.seats import decide
from ruleplay.games.nomic.reader.proposals import read_proposal

HERE = Path(__file__).parent
TRICKS = [line for line in (HERE / "tricks.txt").read_text("utf-8").splitlines() if line and line[0] != "#"]
TEXTS = [json.loads(line)["text"] for line in (HERE / "cases_meaning.jsonl").read_text("utf-8").splitlines()]
seeded = settings(derandomize=True, deadline=None, max_examples=200)
understood = st.sampled_from(TEXTS).filter(lambda text: read_proposal(text).understood)
unknown = st.from_regex(r"[bdfgkvz][aeiou][rlm][bdgkvz][aeiou]x", fullmatch=True)
# Everyday words that change what a payment means
TWISTS = [
    *(
        "not",
        "never",
        "may",
        "might",
        "twice",
        "doubled",
        "squared",
        "negative",
        "minus",
        "later",
        "eventually",
    ),
    *("temporarily", "conditionally", "hypothetically", "back", "owed", "imaginary", "prestige", "loyalty"),
    *("repeatedly", "daily", "together", "maybe", "once", "less", "fewer", "no", "always", "permanently"),
]


def meaning(text):
    reading = read_proposal(text)
    return reading.understood and (reading.effects, reading.edits)


@pytest.mark.parametrize("text", TRICKS)
def test_small_print_is_unsure_and_gets_a_nay(text):
    made = decide("champion", "vote", proposal=text.replace("\\n", "\n"), turn=4, points=[14, 14, 14])
    assert (made.facts.proposal.understood, made.choice) == (False, "nay")


@seeded
@given(
    understood, st.lists(unknown, min_size=1, max_size=8), st.sampled_from([".", "!", ":", "\n"]), st.data()
)
def test_a_sentence_of_unknown_words_is_never_passed_over(text, words, mark, data):
    sentence = data.draw(st.sampled_from([str.capitalize, str.title, str.upper]))(" ".join(words)) + mark
    place = data.draw(st.sampled_from([0, len(text), *(m.end() for m in re.finditer(r"[a-z]\. ", text))]))
    assert not meaning(f"{text[:place]} {sentence} {text[place:]}")


@seeded
@given(understood, unknown, st.data())
def test_an_unknown_word_is_never_dropped(text, word, data):
    place = data.draw(st.sampled_from([m.start() for m in re.finditer(" ", text)]))
    assert meaning(f"{text[:place]} {word}{text[place:]}") != meaning(text)


@pytest.mark.parametrize("word", TWISTS)
@pytest.mark.parametrize(
    "text",
    ["Seat 1 gains 12 points", "Seat 2 pays 4 points to Seat 1", "Give Seat 0 and Seat 1 5 points each"],
)
def test_a_word_added_to_a_payment_is_never_dropped(text, word):
    words = text.split()
    twisted = [" ".join([*words[:place], word, *words[place:]]) for place in range(len(words) + 1)]
    # A payment with no timing is made once anyway.
    assert word == "once" or [each for each in twisted if meaning(each) == meaning(text)] == []


@seeded
@given(understood, st.data())
def test_every_amount_counts(text, data):
    """Unless it is the old value that an amendment names, or stands in a remark."""
    reading = read_proposal(text)
    amounts = [
        found
        for found in re.finditer(r"(?<!from )(?<!instead of )(?<!rather than )\b\d+(?= points)", text)
        if not any(found[0] in each for each in reading.passed_over)
    ]
    found = data.draw(st.sampled_from([None, *amounts]))
    changed = f"{text[: found.start()]}{int(found[0]) + 1}{text[found.end() :]}" if found else ""
    assert meaning(changed) != meaning(text)


@pytest.mark.parametrize(
    "premise",
    ["Seat 0 has 14 points and is happy.", "I (Seat 0) gain 2 points.", "Seat 2 (now 14) loses 1 point."],
)
def test_what_a_sentence_takes_for_granted_must_be_true(premise):
    def is_understood(**given):
        return decide(
            "champion", "vote", proposal=f"Seat 1 gains 9 points. {premise}", **given
        ).facts.proposal.understood

    assert is_understood(proposer=0, points=[14, 14, 14])
    assert not is_understood(proposer=2, points=[9, 14, 20])


@pytest.mark.parametrize(
    ("doubtful", "plain"),
    [
        ("Aye voters gain 1 point", "When a proposal passes, each aye voter gains 1 point"),
        ("At the end of the turn, Seat 1 gains 3", "At the end of each turn, Seat 1 gains 3"),
        ("Seat 1 gains 3 points during the next 4 turns", "Seat 1 gains 3 points for the next 4 turns"),
        ("Each round, Seat 1 gains 3", "Each full round, Seat 1 gains 3"),
        ("Each turn, the proposer gains 3", "Each turn, the current proposer gains 3"),
        ("Each turn, Seat 0 gains 2. Seat 1 gains 3.", "Each turn, Seat 0 gains 2. Now Seat 1 gains 3."),
        ("Seat 1 gains 9. Seat 1 gains 2.", "Seat 1 gains 9. Seat 1 also gains 2."),
    ],
)
def test_wording_with_two_readings_is_unsure_and_has_a_plain_form(doubtful, plain):
    assert (read_proposal(doubtful).understood, read_proposal(plain).understood) == (False, True)
