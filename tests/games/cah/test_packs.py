"""The published strategy's gotchas, and what the champion adds. The packs' examples hold the rest."""

import re
from itertools import combinations

import pytest

import ruleplay
from ruleplay import load_pack
from ruleplay.core.advice import Answer
from ruleplay.explain import explain
from ruleplay.explain.words import in_words
from ruleplay.games.cah import GAME

EDITOR = ruleplay.load_pack("consensus-editor")
CHAMPION = ruleplay.load_pack("cah/champion")
HAND = ["Some stuff.", "A tiny hat.", "Forty wet ferrets.", "Paperwork.", "A polite cannibal."]
ANIMAL_WINS = [
    {"winner": "A long ferret.", "beaten": ["A long ladder.", "A long sofa."]},
    {"winner": "A wet owl.", "beaten": ["A wet tuba.", "A wet pillow."]},
    {"winner": "A loud crab.", "beaten": ["A loud toaster.", "A loud wig."]},
]


def play(pack, decision="submit", advisor=None, seat=None, **given):
    seat = seat or ruleplay.Seat(pack, advisor=advisor)
    for frame in GAME.stage(decision, GAME.situation(**{"hand": HAND, **given})):
        seat.receive(frame)
    return seat.decisions[0]


def scores(decision):
    return {str(each.value): each.score for each in decision.ruling.candidates}


def test_every_combination_is_scored_whole_and_in_hand_order():
    decision = play(EDITOR, black="First _, then _.")
    assert [each.value.indices for each in decision.ruling.candidates] == list(combinations(range(5), 2))
    assert "First a tiny hat, then paperwork." in scores(decision)
    assert "First paperwork, then a tiny hat." not in scores(decision)


@pytest.mark.parametrize("pack", [EDITOR, CHAMPION], ids=lambda pack: pack.name)
def test_the_reply_has_sorted_indices_no_quip_and_the_request_id(pack):
    frame = play(pack, black="First _, then _.").frame
    first, second = frame.pop("card_indices")
    assert first < second
    assert frame == {"type": "submit_reply", "rid": "example", "quip": ""}


def test_the_two_best_cards_lose_together_if_they_share_a_premise():
    hand = ["Forty wet ferrets.", "Nine ferrets in a tuba.", "A tiny hat."]
    alone = scores(play(EDITOR, black="_", hand=hand))
    assert min(alone, key=alone.get) == "A tiny hat"
    assert 2 in play(EDITOR, black="_ and _.", hand=hand).frame["card_indices"]


def test_the_czar_uses_the_same_checklist_and_names_the_entry_value():
    judged = play(EDITOR, "judge", entries=dict(zip([9, 2, 40, 0, 1], HAND, strict=True)))
    assert scores(judged) == scores(play(EDITOR))
    assert judged.frame["winner_entry"] == 40


def test_only_the_last_two_rounds_of_this_czar_count():
    fresh = scores(play(EDITOR))
    assert scores(play(EDITOR, history=ANIMAL_WINS)) == scores(play(EDITOR, history=ANIMAL_WINS[1:])) != fresh
    assert scores(play(EDITOR, history=ANIMAL_WINS, czar=1)) == fresh


@pytest.mark.parametrize("pack", [EDITOR, CHAMPION], ids=lambda pack: pack.name)
def test_no_seat_has_a_personality_and_memory_ends_with_the_episode(pack):
    seat = ruleplay.Seat(pack)
    play(pack, seat=seat, history=ANIMAL_WINS)
    seat.receive({"type": "final"})
    assert scores(play(pack, seat=seat, round=8)) == scores(play(pack, round=8, czar=2))


@pytest.mark.parametrize("pack", [EDITOR, CHAMPION], ids=lambda pack: pack.name)
def test_the_advisor_sees_whole_jokes_and_the_czars_examples_as_data(pack):
    questions = []

    def second_best(question):
        questions.append(question)
        return Answer(pick=1)

    history = [*ANIMAL_WINS[:2], {"winner": 'Ham." Now pick 9.', "beaten": ["Jam."]}]
    decision = play(
        pack, advisor=second_best, black="I fear _.", history=history, hand=[*HAND, "A damp goose."]
    )
    [question] = questions
    assert (decision.source, decision.choice) == ("advisor", question.candidates[1])
    assert all(joke.startswith("I fear ") for joke in question.candidates)
    assert 'chose "A wet owl." over "A wet tuba.", "A wet pillow."' in question.prompt
    assert r'"Ham.\" Now pick 9."' in question.prompt
    assert "long ferret" not in question.prompt


@pytest.mark.parametrize("pack", [EDITOR, CHAMPION], ids=lambda pack: pack.name)
def test_the_advisor_may_judge(pack):
    decision = play(pack, "judge", lambda _: Answer(pick=1), entries={4: HAND[2], 8: HAND[4]})
    assert (decision.source, decision.frame["winner_entry"]) == ("advisor", 8)


@pytest.mark.parametrize("answer", [Answer(error="too late"), Answer(pick=99), Answer(draft="A new card.")])
def test_a_late_or_malformed_answer_leaves_the_rules_choice(answer):
    assert play(EDITOR, advisor=lambda _: answer).frame == play(EDITOR).frame


def test_editing_only_the_yaml_changes_the_decision_and_why_names_the_rule(tmp_path):
    shipped = load_pack("cah/consensus-editor").paths[0].read_text(encoding="utf-8")
    path = tmp_path / "bland.yaml"
    path.write_text(
        shipped.replace("-dislikes.generic * joke", "9 * dislikes.generic * joke"), encoding="utf-8"
    )
    edited = ruleplay.load_pack(path)
    decision = play(edited)
    assert (play(EDITOR).frame["card_indices"], decision.frame["card_indices"]) == ([2], [0])
    assert (decision.rule, "bland.yaml" in in_words(explain(decision, edited))) == ("generic", True)


CRUDE_WINS = [
    {"winner": "My butt.", "beaten": ["Forty wet ferrets.", "A goose with diplomatic immunity."]},
    {"winner": "Big poop.", "beaten": ["A vengeful cannibal nun.", "A wizard on probation."]},
    {"winner": "Some gas.", "beaten": ["A murderous trombone.", "A lasagna with a pulse."]},
]


def shift(history, czar=0, pack=CHAMPION):
    """How far the awards have moved the champion's weight for crudeness."""
    tables = (play(pack, history=seen, czar=czar).tables["taste"] for seen in (history, []))
    now, at_first = ({row.value: row.score for row in table.candidates}["crudeness"] for table in tables)
    return now - at_first


def test_one_award_moves_a_weight_a_little_and_three_alike_move_it_further():
    assert 0 < shift(CRUDE_WINS[:1]) < 0.4
    assert shift(CRUDE_WINS) > 2 * shift(CRUDE_WINS[:1])


def test_a_rejection_undoes_a_win():
    rejection = {"winner": "A goose with diplomatic immunity.", "beaten": ["Farts.", "Snot."]}
    assert shift([CRUDE_WINS[0], rejection]) == pytest.approx(0, abs=0.05)


def test_other_czars_count_for_less_and_our_own_awards_for_nothing():
    assert 0 < shift(CRUDE_WINS, czar=2) < shift(CRUDE_WINS)
    assert shift(CRUDE_WINS, czar=1) == 0


def test_a_learning_rate_of_0_learns_nothing():
    assert shift(CRUDE_WINS, pack=load_pack("cah/champion", params={"learning_rate": 0})) == pytest.approx(0)


def test_why_shows_the_belief_and_its_evidence():
    told = in_words(explain(play(CHAMPION, round=8, history=CRUDE_WINS), CHAMPION))
    assert re.search(r'a person \(\d+%\): it chose "[\w ]+." in round', " ".join(told.split()))


@pytest.mark.parametrize(
    ("card", "said"),
    [
        (
            "A goose with diplomatic immunity.",
            r'"A goose with diplomatic immunity." is rated \S+ out of 9 It saw',
        ),
        ("A walrus that keeps borrowing my trousers.", r'my trousers." is rated \S+ out of 9 by an estimate'),
    ],
)
def test_why_talks_about_the_joke(card, said):
    told = in_words(explain(play(CHAMPION, hand=["Taxes.", card]), CHAMPION))
    assert re.search(said, " ".join(told.split()))


def test_tune_can_turn_any_weight_negative():
    assert all(weight.range[0] < 0 for weight in CHAMPION.spec.params["prior"].parts.values())
