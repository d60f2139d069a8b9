"""The reader keeps much of its work. A rival must not change a reading by what it has us read first."""

import json
import re
from dataclasses import astuple
from pathlib import Path
from random import Random

import pytest

from ruleplay.core.caching import SizedCache
from ruleplay.games.nomic.reader import finishing, statements
from ruleplay.games.nomic.reader.proposals import read_proposal, sentences

CASES = Path(__file__).with_name("cases_meaning.jsonl").read_text("utf-8").splitlines()
# Each means something else after another sentence, or changes what the next one means.
LINKED = (
    *("Seat 1 gains 4 points.", "Seat 2 loses 7 points.", "Seat 0 and Seat 1 each gain 3 points."),
    *("They gain 2 points.", "Both gain 5 points.", "Seat 0 gains the same amount.", "Give them to Seat 0."),
    *("Roll a die.", "Seat 1 gains the result.", "The windfall is doubled.", "It goes to Seat 2."),
    *("Nothing else changes.", "Seat 1, this helps you.", "You gain 6 points.", "Repeal Rule 204."),
    *("At the end of each turn.", "Fair Play Act.", "Each other player loses 1 point."),
    *('Seat 1 "5 points.', 'Thanks."'),
)


def relatives(chance: Random) -> list[str]:
    """Texts that differ only in a number, a seat, their spacing or a neighbouring sentence."""
    own = sentences(json.loads(chance.choice(CASES))["text"])
    texts = []
    for _ in range(6):
        said = [*chance.sample(LINKED, chance.randrange(4)), *own[: chance.randrange(4)]]
        chance.shuffle(said)
        text = chance.choice((" ", "\n", "  ")).join(said)
        changed = re.sub(r"\d+", lambda n: chance.choice((n[0], n[0], "0", "1", "2", "9")), text)
        texts += [text, changed, text.replace(" ", "  ", 2)]
    return texts


def in_full(text):
    """With the fields that `==` leaves out, such as places."""
    return repr(astuple(read_proposal(text)))


@pytest.mark.parametrize("seed", range(4))
def test_a_reading_does_not_depend_on_what_was_read_before(seed, monkeypatch):
    chance = Random(seed)
    texts = [text for _ in range(12) for text in relatives(chance)]
    texts += [f"{first} {second}" for first in chance.sample(LINKED, 6) for second in LINKED]
    with monkeypatch.context() as nothing_kept:
        nothing_kept.setattr(SizedCache, "get", lambda *_: None)
        nothing_kept.setattr(SizedCache, "put", lambda *_: None)
        nothing_kept.setattr(finishing, "_timed", finishing._timed.__wrapped__)
        afresh = {text: in_full(text) for text in texts}
    # Whole texts are never kept, so that each round puts its readings together from the sentences.
    monkeypatch.setattr("ruleplay.games.nomic.reader.proposals._READINGS", SizedCache(0))
    for _ in range(2):
        chance.shuffle(texts)
        assert {text: in_full(text) for text in texts} == afresh


def test_a_sentence_is_not_worked_out_again_after_one_that_it_does_not_refer_to(monkeypatch):
    for text in ("Seat 0 gains 61 points. Seat 1 gains 62 points.", "Seat 0 gains 63 points."):
        read_proposal(text)
    monkeypatch.setattr(statements, "_new_statement", None)
    reading = read_proposal("Seat 0 gains 63 points. Seat 1 gains 62 points.")
    assert [effect.action.amount for effect in reading.effects] == [63, 62]
