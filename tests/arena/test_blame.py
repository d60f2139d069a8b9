import json
import re
import shlex
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from ruleplay import load_pack
from ruleplay.arena.contest import Contest
from ruleplay.arena.leave_one_out import LeaveOneOut
from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import PackSource, SourceFile
from ruleplay.core.pack.installed import rebuild_pack
from ruleplay.explain.logged import explain_logged

# Each rule here reaches the game by another path, and only in some games.
WINDING = """
game: nomic
memory:
  grudge: {{fields: {{turn: number}}, default: {{turn: 0}}, keep: sum}}
  sure: {{fields: {{by: number}}, default: {{by: 0}}, keep: sum}}
tables:
  liking:
    each: s in [0, 1, 2]
    rules:
      - {{id: by-table, when: "s == proposer and chance('t') < 2 * {0}", score: 1}}
rulesets:
  shared:
    - {{id: by-ruleset, when: "option == 'aye' and chance('r') < {1}", forbid: true}}
observe:
  ruled:
    - {{id: by-memory, when: "chance('m') < {2}", remember: {{grudge: {{turn: 1}}}}}}
decide:
  proposal:
    texts:
      - {{id: by-text, when: "chance('x') < 2 * {3}", say: The proposer gains 9 points.}}
      - {{id: usual, say: Every player gains 1 point.}}
  debate:
    rules:
      - {{id: speak-up, when: option == 'aye', score: 2, because: plainly}}
      - {{id: by-margin, when: "option == 'aye' and chance('g') < {4}", score: 1}}
      - {{id: by-reply, when: "option == 'aye' and chance('y') < 2 * {5}", require: true, because: VETO}}
    reply: {{text: "{{reason}}"}}
    remember: {{sure: {{by: 1 if margin != None and margin > 2.5 else 0}}}}
  vote:
    rules:
      - {{id: by-failing, when: "chance('f') < {6} / 3 and 1 / (turn - turn) > 0", score: 1}}
      - {{id: asleep, when: turn > 99, score: 1}}
      - use: shared
      - {{id: lean, when: option == 'aye', score: 1}}
      - {{id: sour, when: "option == 'nay' and liking[proposer] + grudge.turn + sure.by > 0", score: 2}}
"""
LISTENER = """
extends: templater
game: nomic
decide:
  vote:
    rules:
      - id: heed
        when: option == "aye" and any("VETO" in s.text for s in speeches)
        forbid: true
"""
PATHS = {
    "by-table": "tables: {liking: {rules: [%s]}}",
    "by-ruleset": "rulesets: {shared: [%s]}",
    "by-memory": "observe: {ruled: [%s]}",
    "by-text": "decide: {proposal: {texts: [%s]}}",
    "by-margin": "decide: {debate: {rules: [%s]}}",
    "by-reply": "decide: {debate: {rules: [%s]}}",
    "by-failing": "decide: {vote: {rules: [%s]}}",
    "asleep": "decide: {vote: {rules: [%s]}}",
}
PLANTED = """
extends: vote-plan
game: nomic
decide:
  proposal:
    texts:
      - {id: say-sorry, before: catch-up, say: The proposer loses 9 points.}
"""
GENEROUS = """
game: nomic
params: {generous: false, careful: true, idle: false}
never: [{id: no-late-aye, decision: vote, when: "careful and option == 'aye' and turn > 99"}]
decide:
  proposal:
    texts:
      - {id: gain, when: not generous, say: Every player gains 1 point.}
      - {id: give, say: The proposer loses 9 points.}
      - {id: give-too, say: The proposer loses 9 points.}
  debate: {rules: []}
  vote: {rules: [{id: agree, when: option == 'aye', score: 1}]}
"""
GUARDED = """
game: nomic
params: {wary: 1}
memory: {seen: {fields: {turn: number}}}
tables: {danger: {each: "s in [0, 1, 2]", rules: [{id: leads, when: "points[s] > 30", score: 1}]}}
observe: {ruled: [{id: note, remember: {seen: {turn: turn}}}]}
never: [{id: no-help, decision: vote, when: "option == 'aye' and danger[proposer] > 0 and seen.turn != 3"}]
rulesets: {votes: [{id: wary, when: option == 'nay', score: wary}]}
decide: {vote: {rules: [{use: votes}]}}
"""


def test_sparing_games_gives_what_playing_every_one_gives(tmp_path):
    (tmp_path / "listener.yaml").write_text(LISTENER)
    field, mattered, spared = [load_pack(tmp_path / "listener.yaml"), load_pack("nomic/scribe")], set(), set()
    for seed in range(12):
        if (mattered | {"asleep"}) == spared == PATHS.keys():
            break
        random = Random(seed)
        text = WINDING.format(*(round(random.uniform(0.08, 0.2), 3) for _ in range(7)))
        pack = rebuild_pack(PackSource("winding", (SourceFile("winding.yaml", text),)))
        contest = LeaveOneOut.from_contest(Contest.of([pack], field, seed=seed), pack)
        for episode in range(1, 6):
            whole, *others = contest.results(episode)
            results = dict(zip(contest.rules, others, strict=True))
            for rule, path in PATHS.items():
                edit = SourceFile("off.yaml", path % f"{{id: {rule}, off: true}}")
                expected = contest.play(replace(pack.source, files=(*pack.source.files, edit)), episode)
                assert (results[rule].measures, results[rule].fallbacks) == (
                    expected.measures,
                    expected.fallbacks,
                )
                mattered |= {rule} if expected.measures != whole.measures else set()
                spared |= {rule} if rule not in whole.fired and not whole.warning else set()
    assert mattered == PATHS.keys() - {"asleep"}
    assert spared == PATHS.keys()


@pytest.mark.parametrize(
    ("name", "side"), [("rumor/immutable-clue", "saboteur"), ("cah/consensus-editor", "")]
)
def test_blame_agrees_with_switching_off_by_hand(name, side):
    pack = load_pack(name)
    contest = LeaveOneOut.from_contest(Contest.of([pack], side=side), pack)
    results = contest.results(0)
    for place in Random(name).sample(range(len(results)), 2):
        assert results[place].measures == contest.play(contest.packs[place], 0).measures


def test_a_planted_text_is_ranked_first_and_its_lost_game_is_logged(run):
    Path("mine.yaml").write_text(PLANTED)
    found = run(
        "blame nomic mine.yaml --metric mean --field scribe --episodes 12 --workers 1 --json --log lost.jsonl"
    )
    first, changes = found["rules"][0], [rule["change"] for rule in found["rules"]]
    assert (first["id"], first["verdict"]) == ("say-sorry", "hurts")
    assert changes == sorted(changes, reverse=True)
    assert "screen-immutable" in found["never_fired"]

    by_hand = run(
        "arena nomic mine.yaml mine.yaml:say-sorry=off --field scribe --episodes 12 --workers 1 --json"
    )
    alone = by_hand["results"][1]["differences"]["mean"]
    assert alone["value"] == first["change"]
    assert 0 < first["ci95"][0] < alone["ci95"][0]
    records = [json.loads(line) for line in Path("lost.jsonl").read_text().splitlines()]
    assert records[-1]["win"] < 1
    assert any(record.get("rule") == "say-sorry" for record in records)


def test_a_rule_that_costs_only_points_is_found_with_no_metric_named(run):
    Path("mine.yaml").write_text(PLANTED)
    found = run("blame nomic mine.yaml --field scribe --episodes 14 --workers 1 --json")
    assert (found["metric"], found["rules"][0]["id"]) == ("mean", "say-sorry")


def test_a_true_or_false_param_is_flipped_unless_a_never_protects_it(run):
    Path("base.yaml").write_text(GENEROUS)
    Path("mine.yaml").write_text("extends: base.yaml\ngame: nomic\n")
    options = "--set generous=true --metric mean --field scribe --episodes 10 --workers 1"
    found = run(f"blame nomic mine.yaml {options} --json")
    row = next(each for each in found["rules"] if each["id"] == "generous=false")
    assert (row["verdict"], row["effect"], row["place"]) == ("hurts", "param", "base.yaml:3")
    assert (row["episodes_fired"], row["more_episodes_needed"]) == (None, None)
    assert (found["kept"], found["never_fired"]) == (["no-late-aye", "careful=true"], ["gain"])
    by_hand = run(f"arena nomic mine.yaml mine.yaml:{row['id']} {options} --json")
    assert by_hand["results"][1]["differences"]["mean"]["value"] == row["change"]


def test_a_flipped_param_is_worded_as_one(run):
    Path("mine.yaml").write_text(GENEROUS)
    text = run(
        "blame nomic mine.yaml --set generous=true --metric mean --field scribe --episodes 10 --workers 1"
    ).stdout
    assert re.search(r"\nWith .* the param\ngenerous=false .* generous=true hurts\n", text)
    assert "Tried, but never changed the mean score: idle=true" in text
    assert "generous=true (mine.yaml:3) hurts: with generous=false, mean score +" in text


def test_the_command_that_blame_offers_logs_the_lost_game(run):
    Path("mine.yaml").write_text(PLANTED)
    result = run("blame nomic mine.yaml --metric mean --episodes 3 --seed 4 --field templater --workers 1")
    assert "No rule is shown to hurt" in result.stdout
    run(" ".join(shlex.split(result.stderr.splitlines()[-1])[1:]))
    assert json.loads(Path("lost.jsonl").read_text().splitlines()[-1])["win"] < 1
    assert explain_logged("lost.jsonl").decision == "vote"


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("no-help", "it is a never"),
        ("leads", "the never `no-help` depends on it"),
        ("note", "the never `no-help` depends on it"),
        ("votes", "that is a ruleset; name one of its rules: wary"),
        ("lead", "did you mean `leads`"),
    ],
)
def test_what_can_not_be_switched_off(rule, message):
    with pytest.raises(UserError, match=message):
        rebuild_pack(
            PackSource("guarded", (SourceFile("guarded.yaml", GUARDED),), overrides=((rule, "off"),))
        )


def test_blame_leaves_a_never_on_and_tells_a_rule_from_its_param():
    pack = rebuild_pack(PackSource("guarded", (SourceFile("guarded.yaml", GUARDED),)))
    contest = LeaveOneOut.from_contest(Contest.of([pack]), pack)
    assert contest.rules == ("wary",)
    assert [rule.id for rule in rebuild_pack(contest.packs[1]).decisions["vote"].rulebook.rules] == [
        "no-help"
    ]
