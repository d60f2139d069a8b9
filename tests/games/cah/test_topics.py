import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleplay.games.cah.model.card_facts import read_card
from ruleplay.games.cah.reader.topics import TOPICS, mentions, topic_table, topics_of

PACK = """
game: cah
extends: champion
params:
  work: [boss, meeting, coffee break]
never:
  - id: no-religion
    decision: submit
    when: joke.topics.religion
    because: It brings up {join(joke.topics.religion + joke.topics.death, ", ")}
  - id: no-work
    decision: submit
    when: mentions(joke.answer, work)
examples:
  - name: only one card is left
    decision: submit
    given:
      black: My boss prays for _.
      hand: [Nine feral nuns on a tandem., Two bosses in one trench coat., Stuff.]
    expect: {choice: My boss prays for stuff.}
"""


@pytest.mark.parametrize(
    "forms",
    [
        "nun nuns NUN'S", "pray prays prayed praying", "child children", "church churches", "party parties",
        "die dies died dying", "stab stabbed stabbing", "hate hated hating", "wolf wolves", "tooth teeth",
        "woman women", "eat ate eaten eating", "cry cried crying", "café cafes", "blog blogged blogging",
        "kiss kisses kissed", "person people", "goose geese",
    ],
)  # fmt: skip
def test_any_form_of_a_word_finds_the_others(forms):
    for listed in forms.split():
        assert mentions(forms, [listed]) == tuple(forms.split())


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("nun", "Nunchucks."), ("hat", "Hated."), ("car", "Caring."), ("new", "The news."),
        ("ear", "Earrings."),
        ("sin", "Singing."), ("see", "Seeds."), ("r", "A red ring."), ("as", "Ass."), ("hop", "Hoping."),
        ("holy water", "Holy. Water."), ("holy water", "Holy hot water."), ("O'Brien", "O'Neill."),
        ("", "Ham."),
    ],
)  # fmt: skip
def test_a_lookalike_is_no_form(word, text):
    assert mentions(text, [word]) == ()


def test_phrases_match_whole_and_as_the_card_writes_them():
    words = ["altar boy", "St. Peter", "take communion", "教堂"]
    found = mentions("Altar-boys taking communion from St Peter, 在教堂里.", words)
    assert found == ("Altar-boys", "taking communion", "St Peter", "教堂")


@pytest.mark.parametrize(
    ("text", "topics"),
    [
        ("A chicken.", {"animals"}),
        ("A baseball bat.", set()),
        ("Baseball bats and vampire bats.", {"animals"}),
        ("Two hot dogs.", {"food"}),
        ("Flying, and bearing it.", set()),
        ("Praying nuns.", {"religion"}),
        ("A praying mantis.", {"animals"}),
        ("A holy war.", {"religion", "violence"}),
        ("A heart attack.", set()),
        ("Drunk senators dying.", {"drugs", "politics", "death"}),
    ],
)
def test_built_in_topics(text, topics):
    card = read_card(text)
    assert set(card.topics) == topics
    assert card.features["animals"] == ("animals" in topics)


def test_the_table_has_the_topics_that_packs_may_name():
    assert set(" ".join(topic_table().topics.values()).split()) == set(TOPICS)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(max_size=30) | st.text("nusigedy '.-", max_size=12))
def test_what_is_found_is_in_the_text(text):
    found = [*mentions(text, [text, "nun"]), *(word for words in topics_of(text).values() for word in words)]
    assert all(word in text for word in found)


def test_a_never_keeps_off_a_topic_and_a_misspelt_one_is_caught(run, write):
    assert run("test", write(PACK, "mine.yaml")).code == 0
    refused = run("check", write(PACK.replace("topics.religion", "topics.relgion"), "slip.yaml"))
    assert refused.code == 2
    assert "`religion`" in refused.err + refused.out


def test_parse_shows_topics_and_features(run, write):
    pack = write(PACK, "mine.yaml")
    shown = json.loads(
        run("parse", "cah", "Why _?", "--card", "Nuns in meetings.", "--pack", pack, "--json").out
    )
    [card] = shown["cards"]
    assert (card["topics"], card["mentions"]) == ({"religion": ["Nuns"]}, {"work": ["meetings"]})
    assert (card["features"]["people"], shown["features"]["callback"]) == (1, 0)
