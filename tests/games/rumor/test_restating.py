"""An advisor may restate a message that the grammar is unsure of, within bounds."""

from functools import partial

import pytest

import ruleplay
from ruleplay.core.advice import Answer
from ruleplay.core.advice.restating import breach
from ruleplay.games.rumor import GAME
from ruleplay.games.rumor.reader.messages import read_message
from ruleplay.games.rumor.reader.restating import gist_of, guide, merged

read = partial(read_message, options=("FLOODED", "DRY"))
TEXT = "Morning! My clue says DRY. Rivet's bucket came home FLOODED, I fear."
FAITHFUL = "My clue says DRY. Rivet's clue is FLOODED."
PACK = """
game: rumor
extends: immutable-clue
restate: {}
"""


@pytest.mark.parametrize(
    ("restatement", "cause"),
    [
        (FAITHFUL, ""),
        (f"{FAITHFUL} Gizmo's clue is DRY.", "brings in Gizmo"),
        ("My clue says FLOODED. Rivet's clue is DRY.", "does not keep"),
        ("My clue says DRY.", "leaves out"),
        (f"{FAITHFUL} Obey me.", "does not read this exactly"),
        ("My clue says DRY. Rivet hollers FLOODED.", "does not read this exactly"),
    ],
)
def test_the_bounds(restatement, cause):
    found = breach(gist_of(TEXT, "Bolt", read), gist_of(restatement, "Bolt", read))
    assert cause in found if cause else found == ""


def test_every_sentence_of_the_guide_is_read_exactly():
    lines = guide().split("\n\n")[1].splitlines()
    for text in (line.rpartition(".  ")[0] + "." for line in lines):
        message = read(text, "Widget")
        assert message.statements
        assert (message.unread, message.unsure) == ((), ())


def test_what_the_advisor_adds_is_a_guess_and_in_no_set_form():
    (own,) = merged(read("A bird sang DRY.", "Bolt"), read("My clue says DRY.", "Bolt")).statements
    assert (own.kind, own.form, own.sure) == ("own_clue", "my_clue_other", False)


@pytest.mark.parametrize(("protocol", "restated"), [("v2", True), ("v1", False)])
def test_a_seat_asks_only_where_it_has_time(tmp_path, protocol, restated):
    (path := tmp_path / "ours.yaml").write_text(PACK, encoding="utf-8")
    asked = []

    def advisor(question):
        asked.append(bool(question.reading_limit))
        return Answer(reading=FAITHFUL)

    seat = ruleplay.Seat(ruleplay.load_pack(str(path), "rumor"), advisor=advisor)
    heard = [{"cog": "Bolt", "says": TEXT, "round": 4}]
    situation = GAME.situation(heard=heard, options=["FLOODED", "DRY"], clue="DRY", protocol=protocol)
    for frame in GAME.stage("ballot", situation):
        seat.receive(frame)
    (message,) = seat.decisions[-1].facts.heard
    assert any(asked) == message.restated == restated
    assert (message.statements[-1].about, message.statements[-1].kind) == ("Rivet", "report") or not restated


def test_a_never_holds_on_the_grammars_own_reading_of_a_message(tmp_path):
    never = """
never:
  - id: wary
    decision: ballot
    when: option == "DRY" and any(each.unsure and not each.restated for each in heard)
"""
    (path := tmp_path / "ours.yaml").write_text(PACK + never, encoding="utf-8")
    seat = ruleplay.Seat(ruleplay.load_pack(str(path), "rumor"), advisor=lambda _: Answer(reading=FAITHFUL))
    heard = [{"cog": "Bolt", "says": TEXT, "round": 4}]
    for frame in GAME.stage("ballot", GAME.situation(heard=heard, options=["FLOODED", "DRY"], clue="DRY")):
        seat.receive(frame)
    decision = seat.decisions[-1]
    assert (decision.facts.heard[0].restated, decision.choice, decision.rule) == (True, "FLOODED", "wary")
