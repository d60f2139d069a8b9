import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleplay.games.cah.decks import bundled_deck
from ruleplay.games.cah.display.parse_output import parse_case

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]
SEEDED = settings(derandomize=True, deadline=None, max_examples=150)


def joke(black, *cards):
    return parse_case({"black": black, "cards": cards})["joke"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["black"])
def test_labelled_cases(case):
    assert parse_case(case).items() >= case["expect"].items()


@pytest.mark.parametrize(
    ("black", "cards", "expected"),
    [
        (r"I fear \_\_\_\_.", ["Soup."], "I fear soup."),
        (r"I fear \_ and \_.", ["Soup.", "Geese."], "I fear soup and geese."),
        ("I fear [blank].", ["Soup."], "I fear soup."),
        ("I **really** fear *_*.", ["**Hot** soup."], "I really fear hot soup."),
        ("I _really_ fear _.", ["_Hot_ soup."], "I really fear hot soup."),
        ("Oh f***, 2 * 3 is _.", ["M*A*S*H."], "Oh f***, 2 * 3 is M*A*S*H."),
        ("_-flavored _s.", ["Ham.", "Sock."], "Ham-flavored socks."),
        (
            "&quot;_&quot; isn&#39;t <b>_</b>&trade;",
            ["Soup.", "Caf&eacute; au lait."],
            '"Soup" isn\'t café au lait™',
        ),
        ("Is 1 < 2 > _?", ["&lt;i&gt;"], "Is 1 < 2 > <i>?"),
        (r"One: _.\nTwo: _.<br/>Done.", ["Soup.", "Ham."], "One: soup. Two: ham. Done."),
        ("Line one.\r\n\r\n_ waits.", ["a goose"], "Line one. A goose waits."),
        ("_ + _ = _. (DRAW 2, PICK 3)", ["Soup.", "Time.", "Stew."], "Soup + time = stew."),
        ("Name a duo. PICK 2", ["Salt.", "Doubt."], "Name a duo. Salt. Doubt."),
        ("[Pick two] _ and _.", ["Salt.", "Doubt."], "Salt and doubt."),
        ("If I could pick one", ["Salt."], "If I could pick one Salt."),
        ("_ is _(SAME CARD AGAIN)_, not _.", ["Ham.", "Jam."], "Ham is ham, not jam."),
        ("I blame _.", ["I forgot my trousers."], "I blame I forgot my trousers."),
        ("I blame _.", ["Mr. Bean."], "I blame Mr. Bean."),
        ("I blame ＿＿.", ["Ham. Cold ham."], "I blame ham. Cold ham."),
        ("I blame _.", ["NASA."], "I blame NASA."),
        ("I blame _.", ["Belgium."], "I blame Belgium."),
        ("I blame _.", ["Bill Murray."], "I blame Bill Murray."),
        ("I blame _.", ["Zendaya's cat."], "I blame Zendaya's cat."),
        ("I blame _.", ["The Pope."], "I blame the Pope."),
        ("I blame _.", ["Doomscrolling."], "I blame doomscrolling."),
        ("I blame _.", ["X-rays."], "I blame X-rays."),
        ("_ did it.", ["iPhones."], "iPhones did it."),
        ("I blame _.", ["The U.S.A."], "I blame the U.S.A."),
        ("I blame _, sir.", ["Acme Inc."], "I blame Acme Inc., sir."),
        ("I blame _.", ["Waiting..."], "I blame waiting..."),
        ("Was it _?", ["Geese?"], "Was it Geese?"),
        ("Ham vs. _.", ["Jam."], "Ham vs. jam."),
        ("I blame _, sir.", ['Saying "moist."'], 'I blame saying "moist", sir.'),
        ('He said, "_."', ["a goose"], 'He said, "A goose."'),
        ("Just... _.", ["A goose."], "Just... a goose."),
        ("I fear _.", ["Soup.", "Geese."], "I fear soup. Geese."),
        ("_, _ and _.", ["Ham.", "Jam."], "Ham, jam and ham."),
        ("Knock\\\nfor _.", ["Hot\\\r\nsoup.\\"], "Knock for hot soup."),
        ("午饭是_。", ["面条。"], "午饭是面条。"),
        ("_和_。（PICK 2）", ["「面条。」", "米饭！"], "「面条」和米饭！"),
        ("是_？", ["谁?"], "是谁?"),
        ("मुझे _ चाहिए।", ["चाय।"], "मुझे चाय चाहिए।"),
        ("یہ _۔", ["چائے۔"], "یہ چائے۔"),
        ("I fear _.", [], "I fear ____."),
        ("I fear _.", [r"\1 and $& %s"], r"I fear \1 and $& %s."),
        ("", [{"id": 4, "text": "Soup."}], "Soup."),
    ],
)
def test_real_deck_forms(black, cards, expected):
    assert joke(black, *cards) == expected


@pytest.mark.parametrize(
    ("black", "pick"),
    [
        ("Why?", 1),
        ("_ and _.", 2),
        ("Write a poem. (Draw 2, Pick 3)", 3),
        ("Write a poem. (Pick 3, Draw 2)", 3),
        ("_ and _. (DRAW 1)", 2),
        ("_? No, _! (same card again)", 1),
        ("_ is _[SAME CARD AGAIN]_.", 1),
    ],
)
def test_pick(black, pick):
    assert parse_case({"text": black})["pick"] == pick


def test_a_pack_adds_a_form_of_blank():
    assert (
        parse_case({"black": "I fear %s.", "cards": ["Soup."]}, '%extend BLANK: "%s"')["joke"]
        == "I fear soup."
    )


@SEEDED
@given(
    st.lists(
        st.sampled_from(["So", "it's", "**big**", "&amp;", "<br>", "Why?", '"', ",", "\n", "é"]), max_size=6
    ),
    st.lists(st.sampled_from(["_", "____", r"\_\_", "_.", "(_)", "_'s", "#tag_", "**_**"]), max_size=3),
    st.lists(st.sampled_from(bundled_deck().white), min_size=1, max_size=3),
    st.randoms(),
)
def test_no_blank_is_left_and_no_card_is_lost(words, blanks, cards, rng):
    pieces = words + blanks
    rng.shuffle(pieces)
    read = parse_case({"black": " ".join(pieces), "cards": cards})
    assert read["blanks"] == len(blanks)
    assert "_" not in read["joke"]
    for card in cards:
        assert card.rstrip('."').lower() in read["joke"].lower()


@SEEDED
@given(st.text(max_size=30) | st.text("_*\\<>&;()[]. PICK2a", max_size=30), st.text(max_size=10))
def test_any_text_is_read(black, card):
    assert "\n" not in joke(black, card)
