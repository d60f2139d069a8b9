import json
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean
from types import SimpleNamespace

import pytest

from ruleplay import load_pack, play_game
from ruleplay.arena.contest import Contest
from ruleplay.core.advice import Answer
from ruleplay.core.audit.log.reader import one_log
from ruleplay.core.audit.log.writer import AuditLog
from ruleplay.core.contract.referee import Outcome
from ruleplay.explain import turning_point as module
from ruleplay.explain.game_replayer import Fork, GameReplayer
from ruleplay.explain.logged_game import logged_game
from ruleplay.explain.turning_point import turning_point

BLUNDER = """
extends: vote-plan
game: nomic
let: {prospects: "0.7 - turn / 20"}
decide:
  debate:
    rules:
      - {id: give-in, when: turn == 2 and option == "aye", require: true}
      - {use: never, when: turn != 2}
      - {use: guard, when: turn != 2}
"""
GREEDY = """
game: nomic
decide:
  proposal: {texts: [{id: grab, say: The proposer gains 40 points.}]}
  debate: {rules: [{id: mine, when: option == "nay", score: 1}]}
  vote: {rules: [{id: own, when: (option == "aye") == (proposer == me.seat), score: 1}]}
"""
NEVER = "never: [{id: no-nay, decision: [debate, vote], when: turn == 2 and option == 'nay'}]"


def logged(packs, seed=0, **more):
    with AuditLog.create("game.jsonl", overwrite=True) as log:
        outcome = play_game([load_pack(each) for each in packs], seed, log=log, **more)
    return one_log(Path("game.jsonl")), outcome


def as_league_log(log):
    records = [json.loads(line) for line in log.path.read_text().splitlines()]
    log.path.write_text(
        "".join(json.dumps({k: v for k, v in r.items() if k != "setup"}) + "\n" for r in records)
    )
    return one_log(log.path)


def test_the_blunder_is_named_from_the_log_alone(run, write):
    logged([write(BLUNDER), write(GREEDY, "greedy.yaml")])
    Path("mine.yaml").unlink()
    Path("greedy.yaml").unlink()
    point = json.loads(run("why", "game.jsonl", "--turning-point", "--replays", "24", "--json").out)
    assert (point["turn"], point["choice"], point["instead"], point["clear"]) == (2, "aye", "nay", True)
    assert point["rule"] in ("give-in", "keep-the-plan")
    assert f"nay wins {point['wins']['value']:.0%} more" in point["headline"]


def test_a_runner_up_never_breaks_a_never(write):
    log, _ = logged([write(BLUNDER + NEVER), write(GREEDY, "greedy.yaml")])
    assert {fork.record.turn for fork in GameReplayer(logged_game(log, None, None)).forks} == {1}
    assert turning_point(log, replays=0).turn == 1


def test_a_league_log_goes_by_the_packs_estimates_and_says_so(write):
    point = turning_point(as_league_log(logged([write(BLUNDER), write(GREEDY, "greedy.yaml")])[0]))
    assert (point.method, point.turn, point.wins, point.clear) == ("estimated", 2, None, False)
    assert "fell from 60% to 0%" in point.headline
    assert "no local referee" in point.caveat and "own estimates" in point.caveat


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("format1").glob("*.jsonl")), ids=str)
def test_a_format_1_log_gets_an_answer_or_a_plain_refusal(run, path):
    result = run("why", str(path), "--turning-point")
    assert "own estimates" in " ".join(result.out.split()) or "runner-up" in result.err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"seed":0', '"seed":1', "no longer comes out as logged"),
        ('"packs":[0,1,', '"packs":[0,7,', "no longer load"),
        ('"packs":[0,1,', '"packs":[0,', "do not fit"),
        ('"unreliable":0.0', '"unreliable":9', "no longer load"),
        ('"type":"final"', '"type":"other"', "lacks the end"),
    ],
)
def test_a_game_that_does_not_come_out_again_is_not_replayed(write, old, new, cause):
    log, _ = logged(["nomic/vote-plan", "nomic/scribe", "nomic/templater"])
    log.path.write_text(log.path.read_text().replace(old, new))
    point = turning_point(one_log(log.path))
    assert point.method == "estimated" and cause in point.caveat


@pytest.mark.parametrize("name", ["nomic/vote-plan", "cah/consensus-editor", "rumor/immutable-clue"])
def test_fresh_luck_changes_only_what_is_yet_to_come(write, name):
    log, outcome = logged([name], seed=3)
    replayer = GameReplayer(logged_game(log, None, None))
    fork, heard = replayer.forks[len(replayer.forks) // 2], []
    for luck in (None, 1, 1, 2):
        table = replayer._table()
        table.fork, table.luck, table.taken = luck and fork, luck, []
        table.play()
        heard.append([frame for frame, _ in table.taken])
    assert all(each[: fork.frame + 1] == heard[0][: fork.frame + 1] for each in heard)
    assert heard[0][-1]["scores"] == list(outcome.scores)
    assert heard[1] == heard[2]
    assert (heard[1] != heard[3]) == table.is_redrawn == (not name.startswith("rumor"))


def test_a_log_of_many_games_holds_its_own_deck_and_czar(write):
    cards = {"black": [f"Why {n}? _" for n in range(9)], "white": [f"A goose {n}" for n in range(60)]}
    options = {
        "deck": write(json.dumps(cards), "deck.json"),
        "czars": write("extends: consensus-editor\ngame: cah", "czar.yaml"),
    }
    contest = Contest.of([load_pack("cah/stock")], options=options)
    with AuditLog.create("games.jsonl") as audit:
        for episode in range(2):
            contest.play(contest.packs[0], episode, audit)
    for name in options.values():
        Path(name).unlink()
    assert Path("games.jsonl").read_text().count('"white"') == 1
    log = one_log(Path("games.jsonl"))
    game = logged_game(log, max(entry.record.episode for entry in log.entries()), None)
    assert game.seat == 1 and GameReplayer(game).forks


def test_an_advisors_moves_are_played_again(write):
    def contrary(question):
        return Answer(pick=len(question.candidates) - 1)

    log, _ = logged(["nomic/vote-plan", "nomic/scribe", "nomic/templater"], seed=1, advisor=contrary)
    replayer = GameReplayer(logged_game(log, None, None))
    swapped = [fork for fork in replayer.forks if fork.record.source == "advisor"]
    assert swapped and all(fork.instead != fork.record.choice for fork in swapped)


def test_picking_the_best_of_many_does_not_inflate_the_figure(write, monkeypatch):
    log, _ = logged(["nomic/vote-plan", "nomic/scribe", "nomic/templater"])
    game = logged_game(log, None, None)
    forks = [Fork(game.decisions[0], frame, 1, "nay") for frame in range(12)]

    def coin(fork, luck, changed):
        won = float(Random(f"{fork.frame} {luck} {changed}").random() < 0.5)
        return Outcome([won], [won], [0]), True

    monkeypatch.setattr(module, "logged_game", lambda *_: replace(game, win=0))
    points = []
    for seed in range(40):
        referee = SimpleNamespace(hindsight="")
        even = SimpleNamespace(seat=0, seed=seed, forks=forks, play=coin, referee=referee, is_advised=False)
        monkeypatch.setattr(module, "GameReplayer", lambda _, even=even: even)
        points.append(turning_point(log, replays=32))
    assert abs(fmean(point.wins.value for point in points)) < 0.05
    assert sum(point.clear for point in points) <= 3
