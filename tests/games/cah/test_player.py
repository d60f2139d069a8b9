import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ruleplay
from ruleplay.games.cah import GAME
from ruleplay.games.cah.player import MOST_JOKES

PACKS = {name: ruleplay.load_pack(name, "cah") for name in ("consensus-editor", "champion")}
HAND = ["Some stuff.", "Forty wet ferrets.", "Paperwork.", "A tiny hat."]
ENTRIES = [{"entry": 5, "cards": ["Some stuff."]}, {"entry": 3, "cards": ["Forty wet ferrets."]}]


@pytest.fixture(params=PACKS)
def seat(request):
    warnings = []
    seat = ruleplay.Seat(PACKS[request.param], warn=warnings.append)
    seat.warnings = warnings
    return seat


def start(number, text="I fear ____."):
    return {"type": "round_start", "round": number, "black_card": {"id": number, "text": text}}


def submit(**fields):
    return {"type": "submit_request", "rid": 1, "pick": 1, "hand": HAND, **fields}


def result(number, **fields):
    return {"type": "round_result", "round": number, "winner_entry": 3, "entries": ENTRIES, **fields}


def hear(seat, *frames):
    return [reply for frame in frames for reply in seat.receive(frame)]


def test_cards_may_be_strings_or_objects(seat):
    objects = [{"id": at, "text": text, "pack": "x"} for at, text in enumerate(HAND)]
    first, second = hear(seat, start(1), submit(), submit(rid="b", hand=objects))
    assert second == first | {"rid": "b"}
    assert seat.decisions[0].source == "rules"


def test_the_black_card_is_kept_from_the_start_of_the_round(seat):
    hear(seat, start(1), submit(black_card={"id": 1}))
    assert seat.decisions[0].choice.startswith("I fear ")
    hear(seat, start(2, "Who?"), start(1), {"type": "snapshot", "seat": 1, "round": 2})
    hear(seat, {"type": "czar_request", "rid": 2, "entries": ENTRIES})
    assert seat.decisions[0].choice == "Who? Forty wet ferrets."


@pytest.mark.parametrize(
    "frames",
    [
        [submit(black_card={"id": 9})],
        [start(1), submit(black_card={"id": 9})],
        [start(1), {"type": "snapshot", "round": 2}, submit()],
    ],
)
def test_with_no_black_card_text_it_warns_once_and_uses_no_stale_one(seat, frames):
    hear(seat, *frames, frames[-1] | {"rid": 2})
    assert seat.decisions[0].choice in HAND
    assert len(seat.warnings) == 1


def test_a_result_that_does_not_fit_warns_once_and_play_goes_on(seat):
    hear(
        seat,
        result(1, winner_entry=8),
        result(2, entries="many"),
        {"type": "round_result"},
        start(3),
        submit(),
    )
    assert (len(seat.warnings), len(seat.memory["judged"]), seat.decisions[0].source) == (1, 0, "rules")


def test_a_resent_or_late_result_counts_once_for_its_own_round(seat):
    hear(seat, start(1), start(2, "Who?"), result(1), {"type": "hello"}, result(1))
    assert [(row.czar, row.prompt) for row in seat.memory["judged"]] == [(0, "I fear ____.")]


def test_a_repeated_request_gets_the_same_reply_and_no_new_decision(seat):
    first, second = hear(seat, start(5), submit(), result(1), submit())
    assert (first, seat.decisions) == (second, [])


@pytest.mark.parametrize("pick", [1, 2, 3, 10])
def test_a_huge_hand_is_bounded(seat, pick):
    [reply] = hear(seat, start(1), submit(pick=pick, hand=[f"Reason {n}." for n in range(5000)]))
    assert len(set(reply["card_indices"])) == pick
    assert len(seat.decisions[0].facts.jokes) <= MOST_JOKES
    assert seat.decisions[0].source == "rules"


@pytest.mark.parametrize(
    ("frame", "expected"),
    [
        (submit(hand=None, pick=2), {"card_indices": [0, 1]}),
        (submit(hand=["Ham."], pick=2), {"card_indices": [0]}),
        (submit(hand=["Ham.", "Jam."], pick="two", black_card="_ and _."), {"card_indices": [0, 1]}),
        ({"type": "czar_request", "rid": 1, "entries": [7, {"entry": "b"}]}, {"winner_entry": "b"}),
    ],
)
def test_a_broken_request_gets_a_legal_reply(seat, frame, expected):
    [reply] = hear(seat, frame)
    assert reply.items() >= (expected | {"rid": 1}).items()


def test_a_situation_stages_the_same_decision(seat):
    frames = [{"type": "hello", "seat": 2}, start(1), result(1), start(5, "_ and _."), submit(pick=2)]
    hear(seat, *frames)
    again = ruleplay.Seat(seat.pack)
    hear(again, *GAME.stage("submit", seat.player.situation()))
    assert again.decisions[0].choice == seat.decisions[0].choice
    assert again.decisions[0].winner.score == seat.decisions[0].winner.score


VALUES = st.recursive(
    st.none() | st.integers(-1, 9) | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["text", "id", "cards"]), inner)
    ),
    max_leaves=4,
)
NOISE = dict.fromkeys(["seat", "round", "czar", "black_card", "timeout_s"], VALUES)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.fixed_dictionaries({}, optional=NOISE), st.fixed_dictionaries({}, optional=NOISE))
def test_odd_optional_fields_never_cost_the_rules_their_move(one, other):
    seat = ruleplay.Seat(PACKS["champion"])
    hear(seat, start(1) | one, result(1) | other, submit(**other))
    assert seat.decisions[0].source == "rules"


@pytest.mark.parametrize("numbered", [True, False])
@pytest.mark.parametrize(
    "winner",
    [{"winner_seat": 0}, {"winner": {"seat": 0}}, {"winner": {"cards": [{"text": "Forty wet ferrets."}]}}],
)
def test_a_result_may_name_its_winner_in_other_ways(seat, winner, numbered):
    entries = [
        (entry if numbered else {"cards": entry["cards"]}) | {"seat": number}
        for entry, number in zip(ENTRIES, (3, 0), strict=True)
    ]
    hear(seat, start(2), {"type": "round_result", "round": 2, "entries": entries, **winner})
    assert (seat.observed[0][0].facts.winner.answer, seat.warnings) == ("Forty wet ferrets.", [])


def test_a_request_that_names_its_round_is_known_by_that_and_not_by_its_rid(seat):
    decided = [
        hear(seat, submit(rid=rid, round=number)) and len(seat.decisions)
        for rid, number in ("11", "21", "12")
    ]
    assert decided == [1, 0, 1]


@pytest.mark.parametrize(
    ("told", "ahead"), [({}, (5, 7, 8)), ({"rounds": 4}, ()), ({"config": {"max_rounds": 4}}, ())]
)
def test_no_play_is_ahead_in_the_last_round_of_a_short_game(told, ahead):
    player = GAME.player("")
    frames = [{"type": "hello", "seat": 1, **told}, start(4), submit()]
    [request] = [step for frame in frames for step in player.hear(frame)]
    assert request.facts.me.plays_ahead == ahead
