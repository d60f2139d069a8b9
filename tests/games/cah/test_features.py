"""Each feature orders a pair of jokes as a reader would. None of these cards is in the bundled deck."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleplay.games.cah.model.card_facts import read_card, read_prompt
from ruleplay.games.cah.model.features import Features
from ruleplay.games.cah.model.jokes import FEATURES, Joke, likeness


def features(black, cards):
    return Joke(read_prompt(black), tuple(map(read_card, cards.split(" + ")))).features


@pytest.mark.parametrize(
    ("name", "black", "more", "less"),
    [
        ("specificity", "I want _.", "Six pickled walruses.", "A problem."),
        ("vagueness", "I want _.", "Something nice.", "A kazoo."),
        ("economy", "I want _.", "Toast.", "A slice of bread that has been heated on both sides."),
        ("crudeness", "I want _.", "A fucking nap.", "A nap."),
        ("crudeness", "I want _.", "Farting loudly.", "A classic assassin from Scunthorpe."),
        ("crudeness", "I want _.", "Boogers.", "A gay wedding."),
        ("darkness", "I want _.", "Torture.", "Furniture."),
        ("animals", "I want _.", "Angry geese.", "Angry letters."),
        ("food", "I want _.", "Cold pancakes.", "Cold feet."),
        ("people", "I want _.", "A nervous butcher.", "A nervous breakdown."),
        ("action", "I want _.", "Quietly stealing forks.", "Ceiling tiles."),
        ("prompt_fit", "The surgeon reached for _.", "A hospital scalpel.", "A garden gnome."),
        ("prompt_fit", "The ship sank because of _.", "A sleepy sailor.", "A sleepy florist."),
        ("callback", "My dogs ate _.", "A smaller dog.", "A smaller cat."),
        ("grammar_fit", "I bought a _.", "Hammock.", "The hammock."),
        ("grammar_fit", "He was arrested for _.", "Stealing a bus.", "A bus."),
        ("grammar_fit", "Who is at the door?", "A tired plumber.", "Falling over."),
        ("surprise", "For breakfast I had bacon and _.", "Asbestos.", "Sausage."),
        ("contrast", "I love my wonderful _.", "Cancer.", "Puppy."),
        ("escalation", "First _, then _.", "A picnic. + Nuclear war.", "Nuclear war. + A picnic."),
        ("repetition", "_ and _.", "A puppy. + Big dogs.", "A puppy. + Big invoices."),
        ("repetition", "I want _.", "Ham, ham and ham.", "Ham, egg and chips."),
    ],
)
def test_more_and_less(name, black, more, less):
    assert features(black, more)[name] > features(black, less)[name] + 0.15


def test_likeness_goes_by_meaning():
    assert likeness("Two kittens.", "A cat.") > 0.5 > likeness("Two kittens.", "Two invoices.")


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(max_size=20), st.text(max_size=20) | st.sampled_from(["", "I", "The.", "猫 + 7"]))
def test_every_feature_of_any_text_is_from_0_to_1(black, cards):
    measured = features(black, cards)
    assert sorted(measured) == sorted(FEATURES)
    assert all(0 <= value <= 1 for value in measured.values())


def test_a_feature_is_measured_once_and_only_if_asked_for():
    asked = []
    measured = Features(FEATURES, lambda name: asked.append(name) or 0.0)
    assert "contrast" in measured and len(list(measured)) == len(FEATURES)
    assert (measured["economy"], measured.get("economy"), measured.get("wit")) == (0, 0, None)
    assert asked == ["economy"]
