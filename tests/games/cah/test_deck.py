import json
import pickle

import pytest

from ruleplay.core.errors import UserError
from ruleplay.games.cah.decks import bundled_deck, load_deck
from ruleplay.games.cah.referee import CahOptions, CahReferee

BLACK = (("Well, I fear ____.", 1), ("First _; then _.", 2))
WHITE = ('A "café", of sorts.', "Black.", "42")
TABLE = """type,text,pick
black,"Well, I fear ____.",1
black,"First _; then _.",2
white,"A ""café"", of sorts.",
white,Black.,
white,42,
"""
OBJECTS = [{"text": text, "pick": pick} for text, pick in BLACK]


def load(tmp_path, name, text):
    path = tmp_path / name
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return load_deck(path)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "compact.json",
            json.dumps({"white": WHITE, "black": OBJECTS, "packs": [{"white": [0], "black": [1]}]}),
        ),
        (
            "full.json",
            json.dumps(
                [{"name": "One", "black": OBJECTS}, {"white": [{"text": t, "pack": 1} for t in WHITE]}]
            ),
        ),
        ("old.JSON", "\ufeff" + json.dumps({"blackCards": OBJECTS, "whiteCards": WHITE})),
        ("plain.csv", TABLE),
        ("windows.csv", "\ufeff" + TABLE.replace("\n", "\r\n")),
        ("titled.csv", "Our black and white cards,,\n,,\n" + TABLE.replace("white,42", ",,\n\nwhite,42")),
        (
            "shouting.csv",
            TABLE.replace("type,text,pick", " Card Type ,TEXT,Pick").replace("black,", "BLACK ,"),
        ),
        ("notes.csv", TABLE.replace(",1\n", ",1.0\n").replace(",2\n", ',"DRAW 1, PICK 2"\n')),
        (
            "semicolons.csv",
            'Pick;Text;Colour\n1;Well, I fear ____.;Prompt\n2;"First _; then _.";Prompt\n'
            ';"A ""café"", of sorts.";Response\n;Black.;Response\n;42;Response\n',
        ),
        (
            "columns.tsv",
            'Black cards\tPick\tWhite cards\nWell, I fear ____.\t1\tA "café", of sorts.\n'
            "First _; then _.\t2\tBlack.\n\t\t42\n",
        ),
    ],
)
def test_every_layout_gives_the_same_deck(tmp_path, name, text):
    deck = load(tmp_path, name, text)
    assert (deck.black, deck.white) == (BLACK, WHITE)


@pytest.mark.parametrize(
    "headings", [("", ""), ("[black]", "[white]"), ("Our deck\n\nBLACK CARDS:", "# White")]
)
def test_plain_text(tmp_path, headings):
    lines = [headings[0], *(text for text, _ in BLACK), "", headings[1], *WHITE]
    deck = load(tmp_path, "deck.txt", "\r\n".join(lines))
    assert deck.black == tuple((text, None) for text, _ in BLACK)
    assert deck.white == WHITE


def test_only_a_file_of_typed_rows_is_a_table_with_no_header(tmp_path):
    assert load(tmp_path, "deck.csv", TABLE.partition("\n")[2]).white == WHITE
    assert load(tmp_path, "deck.txt", "Why?\nWhite, fluffy.\nHam.\nJam.").white[0] == "White, fluffy."


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("deck.json", '{"white": ["A.",]', "not valid JSON.*line 1"),
        ("deck.json", "[" * 100_000, "not valid JSON"),
        ("deck.json", '{"white": [{"txt": "A."}]}', "white card 1 has no `text`"),
        ("deck.json", '{"white": "A."}', "`white` must be a list"),
        ("deck.csv", "type,pick\nblack,1\nblack,2\n", "no header row"),
        ("deck.csv", TABLE + "black,Why?,#DIV/0!\n", "line 7: the pick is '#DIV/0!'"),
        ("deck.csv", "name,age\nA,3\n", "no header row"),
        ("deck.csv", TABLE + "green,Grass.,\n", "line 7: the card's type is 'green'"),
        ("deck.csv", TABLE + "black,Why?,many\n", "line 7: the pick is 'many'"),
        ("deck.csv", TABLE + 'white,"Open\nwhite,Shut.\n', "quotation marks"),
        ("deck.csv", TABLE + "white,Tall, dark and damp.,\n", "line 7.*quotation marks"),
        ("deck.csv", TABLE.encode("utf-16"), "not UTF-8"),
        ("deck.txt", "x" * 2000, "line 1: a card may have at most"),
    ],
)
def test_a_bad_deck_names_its_cause(tmp_path, name, text, cause):
    with pytest.raises(UserError, match=f"{name}.*{cause}"):
        load(tmp_path, name, text)


def test_a_missing_or_tiny_deck_is_refused(tmp_path):
    with pytest.raises(UserError, match="cannot read the deck"):
        CahOptions(deck=tmp_path / "none.csv")
    with pytest.raises(UserError, match="2 black and 3 white cards; a game needs 28"):
        CahOptions(deck=load(tmp_path, "deck.csv", TABLE))


def test_a_deck_is_read_once_and_travels_inside_the_options(tmp_path):
    path = tmp_path / "deck.txt"
    path.write_text("Why?\n" + "\n".join(f"Reason {n}." for n in range(28)))
    options = CahOptions(deck=str(path))
    assert options.deck is CahOptions(deck=str(path)).deck
    path.unlink()
    hand = CahReferee(1, pickle.loads(pickle.dumps(options))).greeting(0)[-1]["hand"]
    assert all(card["text"].startswith("Reason") for card in hand)


def test_the_bundled_deck_is_large_enough():
    assert len(bundled_deck().black) >= 60
    assert len(bundled_deck().white) >= 250
