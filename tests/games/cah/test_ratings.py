"""A card's rating, the tables that hold them, and packs that name one."""

import csv
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import command
import ruleplay
from ruleplay.core.loading.files import MAX_RATINGS_BYTES, SourceFile
from ruleplay.core.loading.rating_tables import RATING_HEADINGS, rating_row, ratings_table, read_ratings
from ruleplay.core.loading.tables import Columns
from ruleplay.core.pack.installed import rebuild_pack
from ruleplay.games.cah import GAME
from ruleplay.games.cah.data_files import TAGS, data_file
from ruleplay.games.cah.decks import bundled_deck
from ruleplay.games.cah.model.card_facts import read_card
from ruleplay.games.cah.model.card_keys import card_key, digest

HEADER = "card,rating\n"
CLEAN = 'card,rating\n"Ham, again.",7.5\nJam.,2\n'


def table(text):
    return read_ratings(SourceFile("mine.csv", text), card_key)


def pack_with(folder, ratings, name="mine", extends="cah/champion"):
    (folder / f"{name}.csv").write_text(ratings, encoding="utf-8")
    (folder / f"{name}.yaml").write_text(f"extends: {extends}\nratings: {name}.csv\n")
    return folder / f"{name}.yaml"


def played(pack, hand):
    seat = ruleplay.Seat(pack)
    [[reply]] = filter(None, map(seat.receive, GAME.stage("submit", GAME.situation(hand=hand))))
    return hand[reply["card_indices"][0]]


@pytest.mark.parametrize(
    "written",
    [
        "a cat's nap",
        "A CAT’S NAP.",
        '"A cat\'s nap."',
        "“A cat’s nap”.",
        " A  cat's\nnap™ ",
        "A <i>cat&#39;s</i> *nap*!",
    ],
)
def test_case_quotes_markup_and_a_final_stop_leave_the_key_alone(written):
    assert card_key(written) == card_key("A cat's nap.") != card_key("A cat's map.")


def test_a_digest_never_changes():
    assert digest(card_key('"ABC."')) == "ba7816bf8f01"


def test_every_bundled_card_is_rated():
    assert {read_card(card).rated_by for card in bundled_deck().white} == {"shipped"}


def test_the_base_set_is_shipped_without_its_words():
    _, *rows = csv.reader(data_file("base_set.csv").splitlines())
    assert len(rows) > 1200
    assert all(re.fullmatch("[0-9a-f]{12}", name) and 1 <= float(rating) <= 9 for name, rating in rows)
    labels = data_file("labels.csv").partition("\n")[2]
    assert set(re.findall(r"\w+", re.sub(r"\b([0-9a-f]{6}){1,2}\b|\b\d\b", "", labels))) <= set(TAGS)


def test_an_estimate_prefers_a_picture_to_a_bare_noun():
    bare, vivid = map(read_card, ["Taxes.", "A walrus that keeps asking to borrow my trousers."])
    assert (bare.rated_by, vivid.rated_by) == ("estimate", "estimate")
    assert vivid.rating > bare.rating + 1.5


@settings(max_examples=60, derandomize=True)
@given(st.text(max_size=300))
def test_any_text_gets_a_rating_on_the_scale(text):
    card = read_card(text)
    assert 1 <= card.rating <= 9
    assert card.features["quality"] == (card.rating - 1) / 8


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        "My league, 2027\n\n" + CLEAN.upper() + ",\n\nUnrated.,\nAlso unrated.\ncard,rating\njam,2.0E+00",
        "Card;Rating\nHam, again.;7,5\nJam.;2\n",
        "Notes\tRating (1-9)\tWhite card\nodd\t7.5\tHam, again.\n\t 2 \tJam.\t\t\n",
        "Ham, again.;7,5\nJam.;2\n",
        CLEAN.removeprefix(HEADER),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    assert table(text) == {"ham, again": 7.5, "jam": 2}


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", "mine.csv:1: error: this is not a table of ratings"),
        ("type,text\nwhite,Ham.\n", "not a table of ratings"),
        ("card,rating,score\n", "two columns"),
        (CLEAN + "Eggs.,10\n", "mine.csv:4: error: `10` is not a rating"),
        (CLEAN + "Eggs.,0\n", "`0` is not a rating"),
        (CLEAN + "Eggs.,nan\n", "`nan` is not a rating"),
        (CLEAN + "Eggs, fried.,3\n", "mine.csv:4: error: this row has too many cells"),
        (CLEAN + "Eggs.;3\n", "mine.csv:4: error: this row has another separator"),
        (CLEAN + '"Eggs.,3\nToast.,4\n', "mine.csv:4: error: unexpected end of data"),
        (CLEAN + "\nJAM,3\n", "mine.csv:5: error: an earlier row rates this card 2"),
        (CLEAN + ",3\n", "this rating has no card"),
    ],
)
def test_a_bad_table_is_refused_with_its_line(text, error):
    with pytest.raises(ruleplay.UserError, match=re.escape(error)):
        table(text)


@settings(max_examples=60, derandomize=True)
@given(st.text(st.sampled_from("ab ,;\t\"'=+@.é"), min_size=1).filter(card_key), st.sampled_from(",;\t"))
def test_what_is_written_reads_back_and_is_no_formula(card, separator):
    card = "=" + " ".join(card.split())
    rows = Columns.of(RATING_HEADINGS, separator).written([rating_row(card, 4.25)])
    assert table(HEADER.replace(",", separator) + rows) == {card_key(card): 4.25}
    assert rows.lstrip('"').startswith("'=")


def test_a_packs_table_beats_those_of_the_packs_that_it_extends_and_the_shipped_ones(tmp_path):
    goose, hand = "A goose with diplomatic immunity.", ["Taxes.", "Lint."]
    pack_with(tmp_path, f"{HEADER}taxes,9\nlint,5\n{goose},1\n", "base")
    base = ruleplay.load_pack(tmp_path / "base.yaml")
    top = ruleplay.load_pack(pack_with(tmp_path, f"{HEADER}TAXES.,2\n", extends="base.yaml"))
    packs = (ruleplay.load_pack("cah/champion"), base, top)
    assert [played(pack, [goose, *hand]) for pack in packs] == [goose, "Taxes.", "Lint."]
    assert tmp_path / "base.csv" in top.paths


def test_parse_shows_each_rating_and_where_it_is_from(run, tmp_path):
    pack = pack_with(tmp_path, CLEAN)
    cards = ["--card=Jam.", "--card=A goose with diplomatic immunity.", "--card=Lint."]
    [shown] = command.records(run("parse", "cah", "_", *cards, "--pack", str(pack), "--json").out)
    assert [card["rated_by"] for card in shown["cards"]] == ["pack", "shipped", "estimate"]
    assert shown["cards"][0]["rating"] == 2


def test_a_log_replays_without_the_table(run, tmp_path):
    upside_down = {card: 10 - read_card(card).rating for card in bundled_deck().white}
    pack = pack_with(tmp_path, ratings_table(upside_down))
    games = [run("play", "cah").out]
    games.append(run("play", "cah", str(pack), "--log", "log.jsonl").out)
    assert len({game[game.index("Round 1") :] for game in games}) == 2
    (tmp_path / "mine.csv").unlink()
    replayed = command.ruleplay("replay", "log.jsonl", cwd=tmp_path)
    assert (replayed.returncode, replayed.stderr) == (0, "")


@pytest.mark.parametrize("name", ["../outside.csv", "link.csv", "secret.env"])
def test_a_table_is_one_of_the_packs_own_files(tmp_path, name):
    (folder := tmp_path / "pack").mkdir()
    for path in (tmp_path / "outside.csv", folder / "secret.env"):
        path.write_text(CLEAN)
    (folder / "link.csv").symlink_to(tmp_path / "outside.csv")
    (folder / "mine.yaml").write_text(f"extends: cah/champion\nratings: {name}\n")
    with pytest.raises(ruleplay.UserError, match="file in the pack's own folder"):
        ruleplay.load_pack(folder / "mine.yaml")


def test_a_table_over_the_limit_is_refused_from_a_file_or_a_log(tmp_path):
    huge = CLEAN + "\n" * MAX_RATINGS_BYTES
    with pytest.raises(ruleplay.UserError, match="at most 4 MiB"):
        ruleplay.load_pack(pack_with(tmp_path, huge))
    with pytest.raises(ruleplay.UserError, match="at most 4 MiB"):
        rebuild_pack(replace(ruleplay.load_pack("stock").source, ratings=(SourceFile("mine.csv", huge),)))


def test_a_game_with_no_cards_takes_no_ratings(tmp_path):
    with pytest.raises(ruleplay.UserError, match="has no cards to rate"):
        ruleplay.load_pack(pack_with(tmp_path, CLEAN, extends="vote-plan"))
