"""A text cut into pieces by how it was read."""

import json
import random
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

from ruleplay.games import nomic, rumor
from ruleplay.games.nomic.reader.proposals import LONGEST_TEXT
from ruleplay.games.nomic.reader.unread import wording_in
from ruleplay.kit import Wording

EXACT, PASSED, UNSURE = "exact", "passed over", "unsure"
PAY, ODD = "Seat 1 gains 3 points.", "The moon decides."


def facts_of(game, decision, **given):
    player = game.player("")
    frames = game.stage(decision, game.situation(**given))
    return [step for frame in frames for step in player.hear(frame)][-1].facts


def proposed(text, **given):
    """Its wording, and whether the rules are told that it was understood."""
    facts = facts_of(nomic.GAME, "vote", proposal=text, **given)
    return next(iter(nomic.GAME.wording(facts))), facts.proposal.understood


def said(text):
    facts = facts_of(rumor.GAME, "ballot", options=("FLOODED", "DRY"), heard=[{"cog": "Bolt", "says": text}])
    (wording,) = rumor.GAME.wording(facts)
    return wording, not facts.heard[0].unsure


@pytest.mark.parametrize(
    ("read", "pieces"),
    [
        (proposed, [(f"{PAY} ", EXACT), ("Vote aye! ", PASSED), (ODD, UNSURE)]),
        (proposed, [(f" {ODD}\n\n{ODD} ", UNSURE)]),
        # The same words are taken at two levels.
        (proposed, [(f"{PAY} ", EXACT), (PAY, UNSURE)]),
        (proposed, [(f"{PAY} ", EXACT), ("Seat 1, this keeps the race close.", PASSED)]),
        # A false premise.
        (proposed, [("Seat 2 has 31 points. ", UNSURE), (PAY, EXACT)]),
        # These doubts are about no one clause.
        (proposed, [(f"Repeal Rule 399. {PAY}", UNSURE)]),
        (proposed, [(f"{PAY} Repeal Rule 201. the change to rule 201, which the game rests on", UNSURE)]),
        (proposed, [("Vote aye!", UNSURE)]),
        (said, [("Good luck! ", PASSED), ("My clue says DRY. ", EXACT), ("Gizmo hollers DRY.", UNSURE)]),
        (said, [("Zounds and gadzooks!", PASSED)]),
        (said, [("...", PASSED)]),
    ],
)
def test_each_piece_has_the_level_at_which_it_was_read(read, pieces):
    wording, _ = read("".join(text for text, _ in pieces))
    assert wording.pieces() == pieces


def test_an_edit_is_exact_only_if_it_fits_the_rulebook():
    swap, rule = 'In Rule 301, replace "2" with "3".', "At the end of each turn, Seat 1 gains 2 points."
    assert proposed(swap, rules={301: rule})[0].pieces() == [(swap, EXACT)]
    assert proposed(swap)[0].pieces() == [(swap, UNSURE)]


def test_a_restatement_makes_no_word_exact():
    facts = facts_of(nomic.GAME, "vote", proposal=ODD)
    restated = replace(facts, proposal=replace(facts.proposal, restatement=PAY))
    assert restated.proposal.understood
    assert next(wording_in(restated)).pieces() == [(ODD, UNSURE)]


def test_the_end_of_too_long_a_rule_is_unsure():
    start = PAY.ljust(LONGEST_TEXT)
    facts = facts_of(nomic.GAME, "vote", proposal=PAY)
    rule = replace(facts.position.rules[-1], id=301, text=start + PAY)
    position = replace(facts.position, book=replace(facts.position.book, rules=(rule,)))
    *_, wording = wording_in(replace(facts, position=position))
    assert wording.pieces() == [(start, EXACT), (PAY, UNSURE)]


@pytest.mark.parametrize(
    ("text", "unread", "pieces"),
    [
        ("", (), []),
        ("I bid 3", (), [("I bid 3", EXACT)]),
        ("Hm? I bid 3. Hm?", ("Hm?",), [("Hm? ", UNSURE), ("I bid 3. ", EXACT), ("Hm?", UNSURE)]),
        ("Hm, I bid 3", ("hm",), [("Hm, I bid 3", UNSURE)]),
        ("Hm, I bid 3", ("",), [("Hm, I bid 3", UNSURE)]),
    ],
)
def test_a_game_that_gives_only_the_unread_parts_gets_pieces(text, unread, pieces):
    assert Wording(text, unread, "Ann", "Bob", 1).pieces() == pieces


@pytest.mark.parametrize(
    ("read", "cases"), [(proposed, "nomic/cases_meaning.jsonl"), (said, "rumor/cases_varied.jsonl")]
)
def test_pieces_join_to_the_text_and_are_unsure_only_if_it_is_not_understood(read, cases):
    lines = (Path(__file__).parent / cases).read_text(encoding="utf-8").splitlines()
    texts, chance = [json.loads(line)["text"] for line in lines], random.Random(1)
    noise = ["", "", "", " ", "\n", "...", "Vote aye!", "Please.", ODD, "🙂", "İß 你好", '"']
    levels = set()
    for _ in range(150):
        parts = [*chance.choices(texts, k=chance.randint(1, 2)), *chance.choices(noise, k=2)]
        wording, understood = read(" ".join(chance.sample(parts, len(parts))))
        pieces = wording.pieces()
        assert "".join(text for text, _ in pieces) == wording.text
        assert all(level != UNSURE for _, level in pieces) == understood
        assert all(text for text, _ in pieces) and all(a[1] != b[1] for a, b in pairwise(pieces))
        levels |= {level for _, level in pieces}
    assert levels == {EXACT, PASSED, UNSURE}
