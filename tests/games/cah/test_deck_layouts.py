"""Decks as people keep them, and files that are not decks."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleplay.core.errors import UserError
from ruleplay.games.cah.decks import read_deck

ROOT = Path(__file__).parents[3]
BLACK, WHITE = ["I fear ____.", "Who is it?"], ["Ham.", "Questions", "Jam."]
TYPED = [("black", text) for text in BLACK] + [("white", text) for text in WHITE]
FLAT = [{"id": 1, "cardType": "QA"[colour == "white"], "text": text} for colour, text in TYPED]
COLUMNS = "Ham.,I fear ____.\nQuestions,Who is it?\nJam.,\n"


def lines(black, white, bullet=""):
    return "\n".join([black, *(bullet + card for card in BLACK), white, *(bullet + card for card in WHITE)])


LAYOUTS = {
    "flat.json": FLAT,
    "wrapped.json": {"name": "Ours", "tags": ["a"], "cards": [{"Color": c, "Content": t} for c, t in TYPED]},
    "packs.json": {"packs": {"One": {"prompts": BLACK}, "Two": {"white_cards": WHITE, "black": 0}}},
    "split.json": {
        "calls": [{"text": ["I fear ", "."]}, {"text": ["Who is it?"]}],
        "responses": [{"text": [text]} for text in WHITE],
    },
    "slots.json": {
        "calls": [[["I ", {"text": "fear ", "style": "Em"}, {}, "."]], [["Who"], ["is it?"]]],
        "responses": WHITE,
    },
    "flat.jsonl": "\n".join(map(json.dumps, FLAT)) + "\n",
    "notes.csv": "White cards (things),Black cards (use _____ for a gap)\n" + COLUMNS,
    "fenced.csv": "```csv\nWhite（things）,Black（gaps）\n" + COLUMNS + "```\n",
    "dashes.csv": '"Answers - nouns, mostly.","Prompts:\nwith a gap"\n' + COLUMNS,
    "two-packs.csv": "black,white,black,white\nI fear ____.,Ham.,Who is it?,Questions\n,Jam.,,\n",
    "header-again.csv": "white,black\n" + COLUMNS.replace("Jam", "White,Black\nJam"),
    "numbered.csv": "Card,Type (B or W),Text\n" + "\n".join(f"7,{c[0]},{t}" for c, t in TYPED),
    "type-last.csv": "\n".join(f"{text},{colour}" for colour, text in TYPED),
    "table.md": "# Ours\n| Type | Text |\n|---|:--|\n" + "\n".join(f"| {c} | {t} |" for c, t in TYPED),
    "brackets.txt": lines("[black]", "[white]"),
    "bare.txt": lines("Our deck\nBlack cards", "White cards"),
    "notes.txt": lines("Prompts (use _ for a gap):", "Answers (3):"),
    "bullets.md": lines("# Ours\n## Black\n### Set one", "---\n## White", "- "),
    "numbers.txt": lines("BLACK\n=====", "WHITE\n=====", "1. "),
    "broken-line.md": lines("# Black", "# White").replace("Who is", "Who\\\nis"),
    "hard-breaks.md": lines("# Black", "# White").replace(".\n", ".\\\n").replace("s\n", "s\\\n"),
    "prefixes.txt": "Ours\n" + "\n".join(f"{card['cardType']}: {card['text']}" for card in FLAT),
    "no-headings.txt": lines("", ""),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_gives_the_same_cards(name):
    content = LAYOUTS[name]
    deck = read_deck(content if isinstance(content, str) else json.dumps(content), name)
    assert ([text for text, _ in deck.black], list(deck.white)) == (BLACK, WHITE)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.sampled_from([("[black]", "[white]"), ("# Black", "# White"), ("Black", "White"), ("", "")]),
    st.lists(
        st.sampled_from(["Questions", "Answers", "Black", "White", "Calls:", "Black, white", "Type, text"]),
        unique=True,
    ),
)
def test_a_card_is_never_taken_for_a_heading(headings, lookalikes):
    white = ("Ham.", *lookalikes, "Jam.", "Soup.", "Figs.")
    deck = read_deck("\n".join([headings[0], *BLACK, headings[1], *white]), "deck.txt")
    assert (len(deck.black), deck.white) == (2, white)


def test_with_no_headings_any_blank_or_question_mark_is_black():
    deck = read_deck("I fear [blank].\n午饭是＿。\n谁？\n_Hot_ soup.", "deck.txt")
    assert (len(deck.black), deck.white) == (3, ("_Hot_ soup.",))


@pytest.mark.parametrize(
    ("text", "written", "pick"),
    [
        ("They promised _, and I got _(SAME CARD AGAIN)_.", 3, 1),
        ("I fear ____.", 4, 1),
        ("_ and _.", 3, 2),
        ("Name a duo. (PICK 2)", 1, 2),
        ("Write a haiku.", 3, 3),
        ("_? Yes, _.", 1, 1),
        ("I lost _. What did I find?", 2, 2),
        ([["Not ", {}, " but ", {"index": 0}]], 2, 1),
    ],
)
def test_a_card_overrules_a_wrong_pick(text, written, pick):
    deck = read_deck(json.dumps([{"type": "Q", "text": text, "numAnswers": written}]), "deck.json")
    assert deck.black[0][1] == pick


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("deck.json5", "{calls: []}", r"a \.json5 file is not read"),
        ("deck.txt", '// Ours\n{\ncalls: [\n"Why?",\n],\n}', "source code or data, as at line 1"),
        ("deck.txt", 'black:\n- text: "Why?"\n- text: "How?"\nwhite:\n- text: Ham', "source code"),
        ("deck.txt", "<deck>\n<card>Why?</card>\n<card>Ham.</card>\n</deck>", "markup"),
        ("deck.txt", "2026-01-01 load_deck ok\n" * 5, "a log"),
        ("deck.txt", "name\tage\nAnn_\t3\nBo\t4\n", "a table with no header"),
        ("deck.txt", "and so the long sentence goes on to the very end of the line and\n" * 9, "prose"),
        ("deck.txt", "Ham.\n" * 30 + "[black]\nWhy?\n[white]\nJam.", "above line 31 are under no heading"),
        ("deck.txt", "H\0a\0m\0", "not UTF-8"),
        ("deck.csv", "name,age\nAnn,3", "it starts 'name,age'"),
        ("deck.json", '{"name": "x", "version": 1}', "an object with the keys 'name, version'"),
        ("deck.json", '["Ham.", "Jam."]', "a list that starts with the value 'Ham.'"),
        ("deck.json", json.dumps([*FLAT, {"type": "red", "text": "x"}]), "card 6: the card's type is 'red'"),
        ("deck.json", '{"calls": [[["Why", 3]]]}', "calls card 1 has a part"),
        ("deck.jsonl", "{}\n{]", "not valid JSON.*line 2"),
    ],
)
def test_what_is_not_a_deck_is_refused_with_what_was_found(name, text, found):
    with pytest.raises(UserError, match=found):
        read_deck(text, name)


@pytest.mark.parametrize(
    "path",
    ["README.md", "pyproject.toml", "rules/cah/champion.yaml", "engine/ruleplay/games/cah/player.py"],
)
def test_our_own_files_are_not_decks_under_any_name(path):
    with pytest.raises(UserError):
        read_deck((ROOT / path).read_text(encoding="utf-8"), "deck.txt")
