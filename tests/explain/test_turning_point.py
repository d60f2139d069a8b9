import json
from functools import partial
from io import StringIO
from pathlib import Path
from random import Random
from statistics import fmean
from types import SimpleNamespace

import pytest

from report.logs import commands_on, words
from ruleplay import load_pack, play_game
from ruleplay.arena.contest import Contest
from ruleplay.core.advice import Answer
from ruleplay.core.audit.log.reader import one_log
from ruleplay.core.audit.log.writer import AuditLog
from ruleplay.core.contract.referee import Outcome
from ruleplay.explain.game_replayer import Fork, GameReplayer, Replayed
from ruleplay.explain.logged_game import logged_game
from ruleplay.explain.turning_point import turning_point
from ruleplay.explain.turning_search import Trial, best_on_fresh_luck, better_on_the_day
from ruleplay.report.page import report_page

BLUNDER = """
extends: vote-plan
game: nomic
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


def replayer_of(log):
    return GameReplayer(logged_game(log, None, None))


def test_the_speech_that_made_the_plan_is_named_from_the_log_alone(run, write):
    logged([write(BLUNDER), write(GREEDY, "greedy.yaml")])
    Path("mine.yaml").unlink()
    Path("greedy.yaml").unlink()
    point = json.loads(run("why", "game.jsonl", "--turning-point", "--json").out)
    assert (point["turn"], point["decision"], point["rule"]) == (2, "debate", "give-in")
    assert (point["choice"], point["instead"], point["turned"]) == ("aye", "nay", True)
    assert f"nay wins {point['wins']['value']:.0%} more" in point["headline"]


@pytest.mark.parametrize(("replays", "played"), [(None, 32), (0, 0), (5, 5)])
def test_the_pages_command_gives_the_pages_answer(run, write, replays, played):
    log, _ = logged([write(BLUNDER), write(GREEDY, "greedy.yaml")])
    page = report_page(log.path.rename("-my game.jsonl"), replays=replays)
    (command,) = (each for each in commands_on(page) if "--turning-point" in each)
    point = json.loads(run(*command, "--json").out)
    assert point["replays"] == played and f"{point['headline']}" in words(page)
    assert (f"Open decision {point['n']}" in page) is point["clear"]


def test_another_move_never_breaks_a_never_or_a_plan(write):
    log, _ = logged([write(BLUNDER + NEVER), write(GREEDY, "greedy.yaml")])
    assert all(fork.record.decision == "proposal" for fork in replayer_of(log).forks)


def test_a_vote_that_is_lost_either_way_could_not_help(write):
    replayer = replayer_of(logged([write(GREEDY)] * 2)[0])
    helps = {
        fork.record.turn: replayer.changed(fork).referee.turn_could_help(
            replayer.as_logged.referee, 0, fork.record.turn
        )
        for fork in replayer.forks
        if fork.record.decision == "vote" and fork.record.turn < 3
    }
    # Both others are against our proposal on turn 1. On turn 2, our aye would pass seat 1's.
    assert helps == {1: False, 2: True}


def test_a_round_that_we_won_and_a_pick_with_no_effect_are_not_kept(write):
    replayer = replayer_of(logged(["cah/stock"], seed=3)[0])
    won = [fork for fork in replayer.forks if fork.record.turn == 2]
    assert any(replayer.changed(fork).outcome.wins[0] for fork in won), "by the cards that it left us"
    kept = [(trial.fork.record.turn, trial.fork.record.decision) for trial in better_on_the_day(replayer)]
    assert kept == [(1, "judge"), (1, "judge"), (3, "submit"), (4, "submit")]


def test_a_speech_with_no_effect_is_not_named(write):
    talker = GREEDY.replace("(proposer == me.seat)", "(proposer == 1)")
    point = turning_point(logged([write(talker)] * 2)[0])
    assert (point.method, point.n) == ("replayed", None) and "None would have changed" in point.caveat


@pytest.mark.parametrize(
    ("seed", "turned", "says"), [(0, True, "would have won"), (18, False, "only shown to score more")]
)
def test_scoring_more_is_not_where_it_was_lost(write, seed, turned, says):
    point = turning_point(log := logged(["rumor/gossip"], seed)[0], 1, 0)
    assert (point.decision, point.replays, point.turned) == ("ballot", 1, turned) and says in point.headline
    assert ("Where the game was lost" in report_page(log.path, replays=None)) is turned


def test_a_game_with_a_person_in_it_names_nothing_and_keeps_every_key(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", StringIO("Seat 0 gains 3 points.\naye\n"))
    run("play", "nomic", "human", "--log", "game.jsonl")
    result = run("why", "game.jsonl", "--turning-point", "--json")
    point = json.loads(result.out)
    assert not result.code and "a person played in it" in point["caveat"] and not point["clear"]
    unnamed = ("n", "turn", "decision", "choice", "rule", "instead", "method", "wins", "score")
    assert all(point[key] is None for key in unnamed)


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("format1").glob("*.jsonl")), ids=str)
def test_a_format_1_log_shows_none(run, path):
    result = run("why", str(path), "--turning-point")
    assert not result.code and "No turning point is shown" in result.out and "format 1" in result.out


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"seed":1', '"seed":0', "no longer comes out as logged"),
        ('"packs":[0,1,', '"packs":[0,7,', "no longer load"),
        ('"packs":[0,1,', '"packs":[0,', "do not fit"),
        ('"unreliable":0.0', '"unreliable":9', "no longer load"),
        ('"type":"final"', '"type":"other"', "lacks the end"),
        ('"setup":', '"other":', "a server ran it"),
        ('"type":"decision"', '"type":"decision","played_by":"recording"', "was imported"),
        ('"type":"decision"', '"type":"decision","played_by":"server"', "the server made"),
    ],
)
def test_a_game_that_does_not_come_out_again_is_not_replayed(write, old, new, cause):
    log, _ = logged(["nomic/vote-plan", "nomic/scribe", "nomic/templater"], seed=1)
    log.path.write_text(log.path.read_text().replace(old, new))
    point = turning_point(one_log(log.path))
    assert (point.method, point.n) == (None, None) and cause in point.caveat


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
    assert heard[0][-1]["scores"] == pytest.approx(outcome.scores)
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
        for episode in (1, 2):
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


def test_picking_the_best_of_many_does_not_inflate_the_figure():
    def coin(fork, luck, side):
        won = float(Random(f"{fork.frame} {luck} {side}").random() < 0.5)
        return Replayed(Outcome([won], [won], [0]), None, has_luck=True)

    gains = []
    for seed in range(40):
        even = SimpleNamespace(
            seat=0, seed=seed, changed=partial(coin, side=0), unchanged=partial(coin, side=1)
        )
        trials = [Trial(Fork(None, frame, 1, "nay"), (1, 1)) for frame in range(12)]
        gains.append(best_on_fresh_luck(even, trials, 32).gains[0])
    assert abs(fmean(gain.value for gain in gains)) < 0.05
    assert sum(gain.verdict == "better" for gain in gains) <= 3
