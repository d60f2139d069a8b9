"""`ruleplay rate`, against a stand-in model on a real socket."""

import errno
import json
import os
import re
from unittest.mock import Mock

import pytest
from typer.testing import CliRunner

import ruleplay
from live.rig import web_server
from ruleplay.cli import build_app
from ruleplay_advisors import rating

RIGHT = {f"sock {number}": number * 4 % 9 + 1 for number in range(25)}


@pytest.fixture(autouse=True)
def deck(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(rating, "FIRST_BACK_OFF", 0)
    white = [f"Sock {number}." for number in range(25)]
    (tmp_path / "deck.json").write_text(json.dumps({"black": ["I fear _."], "white": [*white, "SOCK 3"]}))
    (tmp_path / "mine.yaml").write_text("extends: cah/champion\nratings: deck-ratings.csv\n")


def asked(call):
    prompt = json.loads(call.body)["messages"][0]["content"]
    return {name: int(sock) for name, sock in re.findall(r'(?mi)^(\d+)\. "Sock (\d+)', prompt)}


def honest(call):
    call.say(json.dumps({name: sock * 4 % 9 + 1 for name, sock in asked(call).items()}))


def rate(behave, *more):
    with web_server(behave) as server:
        arguments = ["rate", "--deck", "deck.json", "--advisor", server.url, "--model", "m", "--batch", "10"]
        arguments.append("--ratings-only")
        result = CliRunner().invoke(build_app(arguments), [*arguments, *more])
        return result, [sock for call in server.calls for sock in asked(call).values()]


def written():
    return ruleplay.load_pack("mine.yaml").ratings.by_key


def test_each_card_is_rated_once_in_batches_with_progress():
    result, socks = rate(honest)
    assert (result.exit_code, socks, written()) == (0, list(range(25)), RIGHT)
    assert re.findall(r"Rated (\d+) of 25", result.stderr) == ["10", "20", "25"]


def test_a_stopped_run_goes_on_where_it_was_and_keeps_the_users_edits(tmp_path):
    def runs_out(call):
        honest(call) if len(call.server.calls) == 1 else call.respond(401, {"error": {"message": "Bad key"}})

    result, socks = rate(runs_out)
    assert (result.exit_code, len(socks)) == (1, 20)
    assert "15 of 25 cards are not rated" in result.stderr
    assert "Bad key" in result.stderr
    edited = "Rating;Note;Card\n9;a favourite;Sock 0.\n;;Sock 1.\n" + "\n".join(
        f"{RIGHT[f'sock {number}']};;Sock {number}." for number in range(2, 10)
    )
    (tmp_path / "deck-ratings.csv").write_text(edited)
    result, socks = rate(honest)
    assert (result.exit_code, socks, written()) == (0, [1, *range(10, 25)], RIGHT | {"sock 0": 9})
    assert (tmp_path / "deck-ratings.csv").read_text().startswith(edited)
    assert rate(honest)[1] == []


def test_a_card_that_the_model_declines_stops_no_other():
    result, _ = rate(
        lambda call: call.say("I can't rate that.") if 4 in asked(call).values() else honest(call)
    )
    assert result.exit_code == 1
    assert written() == {card: value for card, value in RIGHT.items() if card != "sock 4"}


@pytest.mark.parametrize(
    "slip",
    [
        lambda call: call.say('{"1": 10, "2": true, "3": "good", "4": null, "5": "8", "6": NaN}'),
        lambda call: call.say(json.dumps(dict.fromkeys(range(10), 5))),
        lambda call: call.say(json.dumps({number: min(number, 9) for number in range(1, 11)})),
        lambda call: call.respond(429, {"error": {"message": "Slow down"}}, {"Retry-After": "0.05"}),
        lambda call: call.respond(503, {"error": {"message": "Busy"}}),
    ],
)
def test_what_a_call_gets_wrong_is_asked_again(slip):
    result, _ = rate(lambda call: slip(call) if len(call.server.calls) == 1 else honest(call))
    assert (result.exit_code, written()) == (0, RIGHT)


def test_a_model_that_never_answers_is_given_up_and_costs_no_old_table(tmp_path):
    (tmp_path / "deck-ratings.csv").write_text("card,rating\nHam.,4\n")
    result, _ = rate(lambda call: call.respond(500), "--overwrite")
    assert (result.exit_code, written()) == (1, {"ham": 4})
    assert rate(honest, "--overwrite")[0].exit_code == 0
    assert written() == RIGHT


def test_a_model_that_rates_all_alike_gets_a_warning():
    result, _ = rate(lambda call: call.say(json.dumps(dict.fromkeys(asked(call), 7))))
    assert "100% of the cards one rating" in result.stderr


def test_a_file_that_is_no_table_is_left_alone(tmp_path):
    (tmp_path / "deck-ratings.csv").write_text("My shopping\n")
    result, socks = rate(honest)
    assert "not a table of ratings" in str(result.exception)
    assert (socks, (tmp_path / "deck-ratings.csv").read_text()) == ([], "My shopping\n")


def test_cards_that_a_file_cannot_hold_exactly_are_rated_once(tmp_path):
    white = ["Sock 1 \ud800", "Sock 1 \ud801", 'Sock 2\r"x"', "Sock 3\n\0"]
    (tmp_path / "deck.json").write_text(json.dumps({"black": ["I fear _."], "white": white}))
    assert [rate(honest)[1] for _ in range(2)] == [[1, 2, 3], []]
    assert sorted(written().values()) == [4, 5, 9]


def test_a_full_disk_leaves_a_table_to_go_on_from(monkeypatch):
    def fills(call):
        if len(call.server.calls) == 2:
            disk.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space")))
        honest(call)

    with monkeypatch.context() as disk:
        assert "No space" in str(rate(fills)[0].exception)
    assert (rate(honest)[1], written()) == (list(range(10, 25)), RIGHT)


def test_a_table_that_is_saved_during_the_run_keeps_its_edits_and_loses_no_rating(tmp_path):
    edited = "\N{BYTE ORDER MARK}Rating;Card\r\n9;Sock 12.\r\n".encode()

    def edits(call):
        if len(call.server.calls) == 2:
            (tmp_path / "deck-ratings.csv").write_bytes(edited)
        honest(call)

    assert (rate(edits)[0].exit_code, written()) == (0, RIGHT | {"sock 12": 9})
    assert (tmp_path / "deck-ratings.csv").read_bytes().startswith(edited)


def test_ratings_go_beside_a_file_that_appears_and_is_no_table(tmp_path):
    result, _ = rate(lambda call: ((tmp_path / "deck-ratings.csv").write_text("My shopping"), honest(call)))
    assert "the result is in deck-ratings-2.csv" in str(result.exception)
    assert (tmp_path / "deck-ratings.csv").read_text() == "My shopping"
    assert (tmp_path / "deck-ratings-2.csv").read_text().lower().count("sock") == 10
