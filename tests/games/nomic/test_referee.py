from ruleplay.games.nomic.referee import NomicOptions, NomicReferee


class ScriptedTable:
    def __init__(self, answer):
        self.answer = answer
        self.frames = []

    def tell(self, seat, frame):
        if seat == 1:
            self.frames.append(frame)

    def ask(self, requests, seconds):
        for seat, request in requests.items():
            self.tell(seat, request)
        return {seat: {"rid": request["rid"], **self.answer(request)} for seat, request in requests.items()}

    def narrate(self, line):
        pass


def play(answer, seed=0):
    referee, table = NomicReferee(seed, NomicOptions()), ScriptedTable(answer)
    return referee.run(table), table.frames


def test_a_turn_follows_the_wire_protocol():
    outcome, frames = play(lambda _: {"text": "Seat 2 gains 50 points.", "vote": "aye"})
    assert [frame["type"] for frame in frames] == [
        "turn_start",
        "proposal_made",
        "debate_request",
        "debate_made",
        "debate_made",
        "vote_request",
        "vote_reveal",
        "judge_ruling",
        "game_over",
        "final",
    ]
    assert (outcome.wins, outcome.defaults) == ([0, 0, 1], [0, 0, 0])
    assert frames[-1]["scores"] == outcome.scores


def test_the_hidden_last_turn_is_from_10_to_15():
    def no_dice(request):
        return {"text": "Repeal Rule 204.", "vote": "aye" if request["turn"] == 1 else "nay"}

    assert {play(no_dice, seed)[1][-3]["turn"] for seed in range(40)} == set(range(10, 16))


def test_an_illegal_reply_becomes_a_default():
    outcome, frames = play(lambda _: {"text": "Seat 2 gains 50 points.", "vote": "yes"})
    reveals = [frame for frame in frames if frame["type"] == "vote_reveal"]
    assert outcome.defaults == [len(reveals)] * 3
    assert not any(frame["passed"] for frame in reveals)
    for bad in ({"text": "x" * 2001}, {"text": ["x"]}, {"text": "x", "rid": "stale"}):
        assert play(lambda _, bad=bad: bad)[1][1] == {
            "type": "proposal_made",
            "turn": 1,
            "proposer": 0,
            "text": "",
            "default": True,
        }


def test_a_second_greeting_is_the_live_game_and_a_snapshot():
    referee = NomicReferee(0, NomicOptions())
    assert [frame["type"] for frame in referee.greeting(0)] == ["lobby", "game_start"]
    outcome = referee.run(ScriptedTable(lambda _: {"text": "Seat 2 gains 50 points.", "vote": "aye"}))
    start, snapshot = referee.greeting(0)
    assert [player["points"] for player in start["state"]["players"]] == outcome.scores
    assert (snapshot["type"], snapshot["turn"]) == ("snapshot", 1)
