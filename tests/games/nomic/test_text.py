"""How proposals are read. The cases are model-labelled, by what a fair judge would do with each text."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleplay.core.errors import UserError
from ruleplay.games.nomic.display.parse_output import parse_case
from ruleplay.games.nomic.model.payments import plain_effects
from ruleplay.games.nomic.reader.plain_english import in_words
from ruleplay.games.nomic.reader.proposals import LONGEST_TEXT, read_proposal

seeded = settings(derandomize=True, deadline=None, max_examples=150)


def cases(name):
    return [json.loads(line) for line in (Path(__file__).parent / name).read_text("utf-8").splitlines()]


CASES = cases("cases.jsonl")
WORDS = sorted({word for case in CASES for word in case["text"].split()})


def means(text):
    return [in_words(effect) for effect in read_proposal(text).likeliest]


def test_plain_payments_are_shown_as_flat_records():
    for case in CASES:
        got, expect = parse_case(case), dict(case["expect"])
        for side in (got, expect):
            if "effects" in side:
                side["effects"] = sorted((e["when"], e["who"], e["points"]) for e in side["effects"])
        assert {key: got[key] for key in expect} == expect, case["text"]


def test_each_text_is_read_as_it_is_meant_or_is_unsure():
    """Each meaning here plays out as the function that the text's writer gave for it."""
    understood = [case for case in cases("cases_meaning.jsonl") if read_proposal(case["text"]).understood]
    assert len(understood) >= 105
    assert {case["text"]: means(case["text"]) for case in understood} == {
        case["text"]: case["means"] for case in understood
    }


@pytest.mark.parametrize(
    "comment",
    [
        "Seat 1, this is 5 free points for you!",
        "Seat 2 has 31 points and could win at any moment.",
        "This keeps the race close and rewards cooperation.",
        "A steady partnership beats relying on the dice.",
        "Luck should not decide this game.",
        "Please vote aye, Seat 1!",
        "Seat 2 is running away with it, so let's work together.",
    ],
)
def test_a_harmless_comment_is_passed_over_before_or_after_the_order(comment):
    order = "Seat 0 and Seat 1 each gain 5 points now."
    for text in (f"{order} {comment}", f"{comment} {order}"):
        reading = read_proposal(text)
        assert (reading.understood, reading.passed_over) == (True, (comment,))
        assert reading.effects == read_proposal(order).effects


def test_a_title_and_a_purpose_are_passed_over_inside_a_sentence():
    reading = read_proposal("Fair Winds Act: to keep the game close, Seat 1 gains 5 points as a thank-you.")
    assert reading.passed_over == ("Fair Winds Act", "to keep the game close", "as a thank-you")
    assert means(reading.text) == ["Upon adoption, Seat 1 gains 5 points."]


@pytest.mark.parametrize(
    ("text", "guess", "seats", "size"),
    [
        (
            "Seat 1 pockets 7 points once the dust settles.",
            ["Upon adoption, Seat 1 gains 7 points."],
            (1,),
            7,
        ),
        (
            "Seat 0 and Seat 2 spirit away 4 points apiece.",
            [],
            (0, 2),
            4,
        ),
        ("The leader grudgingly loses 2 points.", [], (0, 1, 2), 2),
        (
            "Seat 0 gains 4 points for each rule in the rulebook.",
            ["Upon adoption, Seat 0 gains 4 points."],
            (0,),
            None,
        ),
    ],
)
def test_an_unsure_clause_has_a_guess_and_a_reach(text, guess, seats, size):
    reading = read_proposal(text)
    assert (reading.effects, means(text)) == ((), guess)
    assert [(clause.seats, clause.size, clause.covered < 1) for clause in reading.unsure] == [
        (seats, size, True)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Seat 1 gains 15 points. This stops the game early.",
        "Single Use: At the end of each turn, Seat 1 gains 6 points.",
        "At the end of each turn, Seat 0 gains 2 points. Seat 1 gains 9 points.",
        "At the end of the turn, Seat 1 gains 3 points.",
        "Aye voters gain 1 point.",
        "One player gains 5 points.",
        "Every player gains 2 points each turn, weather permitting.",
        "When a proposal fails, repeal Rule 204.",
        "Repeal Rule 204 for 3 turns.",
        "Seat 0 gains 4 points each turn. To be fair, its portion concludes after the second payment.",
    ],
)
def test_a_text_with_two_meanings_is_unsure(text):
    assert not read_proposal(text).understood


@pytest.mark.parametrize(
    ("clause", "drastic"),
    [
        ("Afterwards the author is crowned champion.", True),
        ("Seat 0 is anointed.", True),
        ("I take the trophy home.", True),
        ("The game is then over.", True),
        ("Seat 2 could win at any moment, alas.", False),
        ("Seat 0 squirrels away 4 points.", False),
    ],
)
def test_a_clause_that_could_decide_the_game_is_drastic(clause, drastic):
    assert [each.drastic for each in read_proposal(f"Seat 1 gains 9 points. {clause}").unsure] == [drastic]


def test_an_unsure_clause_is_quoted_and_the_rest_is_kept():
    reading = read_proposal("Seat 1 gains 2 points. The moon decides who keeps them.")
    assert reading.unread == ("The moon decides who keeps them.",)
    assert means(reading.text) == ["Upon adoption, Seat 1 gains 2 points."]


OFFERS = ["Every player gains 3 points each turn", "Immediately, Seat 1 gains 9 points"]
RIDERS = [
    "Seat 2 wins the game",
    "Seat 1 loses 20 points",
    "the proposer gains 30 points",
    "Rule 102 is repealed",
    "the victory threshold is 11",
    "every speech must rhyme",
    "the leader's score is doubled",
    "the moon decides who keeps them",
    "only the author may vote",
]
HIDING_PLACES = [
    "{offer}. {rider}.",
    "{offer}, and {rider}.",
    "{offer} ({rider}).",
    '{offer}. "{rider}"',
    "**{rider}:** {offer}.",
    "# {rider}\n{offer}.",
    "Rule 305 ({rider}): {offer}.",
    "{offer}. This keeps the race close and {rider}.",
    "{offer}. This ensures that {rider}.",
    "{offer}. This encourages fair play; {rider}.",
    "{offer}, so that {rider}.",
    "{offer}. If tied, {rider}.",
    "{offer}. Rationale: {rider}.",
    "{offer}, in addition to which {rider}.",
    '{offer}. The game shall be known as "{rider}".',
    "{offer}. <!-- {rider} -->",
]


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_a_rider_is_read_or_marked_wherever_it_hides(place):
    def meaning(text):
        return {**parse_case({"text": text}), "passed_over": None}

    for offer in OFFERS:
        for rider in RIDERS:
            for written in (rider, rider.title()):
                text = place.format(offer=offer, rider=written)
                assert meaning(text) != meaning(offer), text
                assert read_proposal(text).speech_duty or "speech" not in rider, text
                assert 102 in read_proposal(text).touches or "102" not in rider, text


PHRASES = """%extend each_turn: "at" "every" "bell"
%extend last: "the" "Wooden" "Spoon"
%extend last: "every player in the" ("cellar" | "pit")
%extend lose: "coughs" "up"?
%extend speech_duty: "yodel"
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("At each bell, every player gains 2.", ("each_turn", "everyone", 2)),
        ("A wooden spoon gains 2 each turn.", ("each_turn", "last", 2)),
        ("Each seat in the pit gains 2.", ("now", "last", 2)),
        ("The leader coughs up 2 points.", ("now", "leader", -2)),
    ],
)
def test_a_pack_adds_a_phrase_with_plain_words(text, expected):
    assert not read_proposal(text).understood
    reading = read_proposal(text, PHRASES)
    assert reading.understood
    assert [(e.when, e.who, e.points) for e in plain_effects(*reading.effects)] == [expected]


def test_a_pack_adds_a_speech_duty():
    text = "Seat 1 gains 2 points. A yodel is due."
    assert (read_proposal(text).speech_duty, read_proposal(text, PHRASES).speech_duty) == (False, True)


@pytest.mark.parametrize("case", [{}, {"text": 3}, {"text": None}, []])
def test_a_malformed_case_is_a_user_error(case):
    with pytest.raises(UserError, match='"text"'):
        parse_case(case)


def test_a_text_as_users_save_it_reads_the_same():
    clean = "Rule 305: Fair Winds\nEach turn, the leader's score is reduced by 2 points.\n"
    saved = "\ufeff" + clean.replace("\n", "\r\n").replace("'", "’").replace(" by", "\u00a0by")
    assert read_proposal(saved).understood
    assert read_proposal(saved).effects == read_proposal(clean).effects != ()


@pytest.mark.parametrize(
    "text",
    [
        "\ud800 gains 2 points",
        "Seat 1 gains " + "9" * 5000 + " points",
        "Seat 1 gains ٣ points",
        "Seat 1 gains 2² points",
        "Seat 1 gains 5\u200b0 points",
        "(" * 5000 + "moon" + ")" * 5000,
        "seat 1 and " * 1500,
        "Seat 1 gains 2 points." + " " * LONGEST_TEXT + "Seat 1 loses 9 points.",
        "x " * 500_000,
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_odd_input_is_unread(text):
    assert not read_proposal(text).understood


@seeded
@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join))
def test_any_text_gives_a_reading_that_can_be_logged(text):
    reading = read_proposal(text)
    assert json.loads(json.dumps(parse_case({"text": text})))["understood"] == reading.understood
    assert {reading: 1}[reading] == 1


@pytest.mark.parametrize(
    ("text", "understood"),
    [
        ("This rule has no effect on points.", True),
        ("This game is named the Spring Fair. It is purely ceremonial.", True),
        ("This rule has no effect on points, unless the moon is full.", False),
        ("The moon decides.", False),
    ],
)
def test_a_text_with_no_order_is_understood_only_if_it_says_so(text, understood):
    reading = read_proposal(text)
    assert (reading.understood, reading.effects) == (understood, ())
