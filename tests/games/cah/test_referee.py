import pytest

import ruleplay
from ruleplay.games.cah.referee import CahOptions, CahReferee

NAMES = ("champion", "consensus-editor", "short-and-crude", "stock")


class ScriptedTable:
    """Seats that play their first cards, and a czar that picks the first entry."""

    def __init__(self, change=lambda reply: reply):
        self.change, self.told, self.asked = change, [], []

    def tell(self, seat, frame):
        if seat == 0:
            self.told.append(frame)

    def ask(self, requests, seconds):
        self.asked += requests.values()
        return {seat: self.change(self.reply(request)) for seat, request in requests.items()}

    def reply(self, request):
        if request["type"] == "czar_request":
            return {"type": "czar_reply", "rid": request["rid"], "winner_entry": 0}
        indices = list(reversed(range(request["pick"])))
        return {"type": "submit_reply", "rid": request["rid"], "card_indices": indices, "quip": "x" * 999}

    def narrate(self, line):
        pass


def play(seed, table=None, **options):
    table = table or ScriptedTable()
    return CahReferee(seed, CahOptions(**options)).run(table), table


@pytest.mark.parametrize("seed", range(12))
def test_the_rules_of_the_game(seed):
    outcome, table = play(seed)
    results = [frame for frame in table.told if frame["type"] == "round_result"]
    assert [frame["czar"] for frame in results] == [0, 1, 2, 3, 0, 1, 2, 3][: len(results)]
    assert all(max(frame["awards"]) < 4 for frame in results[:-1])
    awards = results[-1]["awards"]
    assert len(results) == 8 or max(awards) == 4
    assert outcome.scores == [(count == max(awards)) / awards.count(max(awards)) for count in awards]
    assert [hits for hits, _ in outcome.rates["award"]] == awards
    assert table.told[-1]["type"] == "final"
    for request in table.asked:
        if request["type"] == "czar_request":
            assert all(entry.keys() == {"entry", "cards"} for entry in request["entries"])
        else:
            [entry] = [e for e in results[request["round"] - 1]["entries"] if e["seat"] == request["seat"]]
            assert (len(request["hand"]), len(entry["quip"])) == (7, 240)
            assert entry["cards"] == request["hand"][: request["pick"]]


@pytest.mark.parametrize(
    "fault",
    [
        {"rid": "other", "winner_entry": 0},
        {"type": "reply"},
        {"card_indices": [7], "winner_entry": 3},
        {"card_indices": [0, 0], "winner_entry": "0"},
        {"card_indices": [True], "winner_entry": True},
        {"card_indices": [[0]], "winner_entry": None},
    ],
)
def test_an_illegal_reply_is_a_default(fault):
    outcome, table = play(1, ScriptedTable(lambda reply: reply | fault))
    assert sum(outcome.defaults) == len(table.asked)


def test_a_small_deck_is_reshuffled_and_takes_three_cards(tmp_path):
    path = tmp_path / "deck.txt"
    path.write_text("_, _ and _.\n_ _ _ _ _\n" + "\n".join(f"Reason {n}." for n in range(28)))
    outcome, table = play(2, deck=path)
    submissions = [request for request in table.asked if "hand" in request]
    assert {(r["pick"], len({card["id"] for card in r["hand"]})) for r in submissions} == {(3, 7)}
    assert not any(outcome.defaults)


def test_simulated_czars_judge_in_place_of_the_seats_and_tell_them_nothing():
    outcome, table = play(3, czars="mixed")
    assert {request["type"] for request in table.asked} == {"submit_request"}
    by_kind = [rows for name, rows in outcome.rates.items() if name != "award"]
    assert sum(rows[0][1] for rows in by_kind) == outcome.rates["award"][0][1]
    assert [frame.keys() for frame in table.told[:2]] == [frame.keys() for frame in play(3)[1].told[:2]]


def test_an_unknown_czar_is_refused():
    with pytest.raises(ruleplay.UserError, match="did you mean `crude`"):
        ruleplay.play_game([ruleplay.load_pack("stock")], options={"czars": "crud"})


@pytest.mark.parametrize("czars", ["seats", "mixed"])
def test_seeded_games_have_no_default_or_fallback_and_repeat_exactly(czars):
    packs = [ruleplay.load_pack(name, "cah") for name in NAMES]
    warnings = []
    outcomes = [
        ruleplay.play_game(packs, seed, options={"czars": czars}, warn=warnings.append) for seed in range(16)
    ]
    assert not warnings
    assert not any(any(outcome.defaults) for outcome in outcomes)
    assert ruleplay.play_game(packs, 7, options={"czars": czars}) == outcomes[7]
