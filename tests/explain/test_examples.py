import io
from dataclasses import replace

import pytest

import ruleplay
from ruleplay import AuditLog, load_pack, play_game
from ruleplay.core.audit.log.reader import LogFile
from ruleplay.core.audit.log.replay import replay
from ruleplay.core.contract.plugins import game_names, get_game
from ruleplay.core.loading.files import SourceFile, shipped_packs
from ruleplay.core.pack.installed import rebuild_pack
from ruleplay.explain.as_example import as_example
from ruleplay.workbench.examples import run_examples

MAIN_PACKS = [f"{game}/{pack}" for game in game_names() for pack in ("champion", get_game(game).published)]


@pytest.mark.parametrize("path", shipped_packs(), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_shipped_packs_examples_pass_and_fire_every_rule(path):
    results = run_examples(load_pack(path))
    assert [str(problem) for problem in results.failures] == []
    assert results.unfired == []
    assert results.passed


def with_examples(pack, text):
    child = SourceFile("child.yaml", f"examples:\n{text}")
    return rebuild_pack(replace(pack.source, files=(*pack.source.files, child)))


@pytest.mark.parametrize("name", MAIN_PACKS)
def test_every_decision_of_a_game_replays_and_passes_as_an_example(name, tmp_path):
    pack = load_pack(name)
    with AuditLog.create(tmp_path / "log") as log:
        play_game([pack], seed=4, log=log)
    examples = []
    for step in replay(LogFile(tmp_path / "log"), lambda logged: rebuild_pack(logged.source)):
        for pair in step.pairs:
            assert pair.differences == []
            logged, decision, _ = pair
            if step.number == 0:
                examples.append(as_example(f"n{logged.n}", step.seat, decision, step.seat.player.situation()))
    results = run_examples(with_examples(pack, "".join(examples)))
    assert [str(problem) for problem in results.failures] == []
    assert results.passed == len(examples) > 3


@pytest.mark.parametrize(
    ("example", "message"),
    [
        ("decision: vote, expect: {choice: aye}", "expected `aye`, but got `nay`"),
        ("decision: vote, expect: {fired: [no-penalty]}", "no-penalty did not fire"),
        ("decision: vote, expect: {not_fired: [no-penalti]}", "did you mean `no-penalty`"),
        ("decision: debate, expect: {says: VOTE AYE}", "does not say `VOTE AYE`"),
        ("decision: veto, expect: {choice: nay}", "there is no decision `veto`"),
        ("decision: vote, given: {propsal: x}, expect: {choice: nay}", "did you mean `proposal`"),
        ("decision: vote, memory: {plan: {turn: soon}}, expect: {choice: nay}", "number"),
        ("decision: vote, set: {nope: 1}, expect: {choice: nay}", "no such param"),
    ],
)
def test_a_wrong_example_fails_at_its_line(example, message):
    (failure,) = run_examples(with_examples(load_pack("vote-plan"), f"- {{name: x, {example}}}")).failures
    assert message in str(failure)
    assert str(failure.place) == "child.yaml:2"


def test_a_log_that_cannot_be_written_warns_once_and_the_game_goes_on():
    class FullDisk(io.BytesIO):
        def write(self, data):
            if self.tell() > 20_000:
                raise OSError(28, "No space left on device")
            return super().write(data)

    warnings = []
    pack = load_pack("vote-plan")
    assert play_game([pack], log=AuditLog(FullDisk(), warnings.append)) == play_game([pack])
    assert warnings == ["the log can't be written (No space left on device); playing on without it"]


def test_an_example_plants_a_belief_and_checks_the_one_that_is_reached(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text(
        """
game: nomic
extends: champion
beliefs: {voter: {kinds: {mine: {prior: 1, backs: 1}}}}
examples:
  - name: planted
    decision: vote
    beliefs: {voter: {seat: 2, chance: {mine: 3, fair: 1}}}
    expect: {beliefs: {voter: {seat: 2, kind: mine, chance: {fair: 0.25}}}}
  - {name: unreached, decision: vote, expect: {beliefs: {voter: {seat: 2, kind: fair}}}}
  - {name: misspelt, decision: vote, beliefs: {voter: {seat: 2, kind: fare}}, expect: {}}
""",
        encoding="utf-8",
    )
    results = run_examples(ruleplay.load_pack(path))
    assert results.passed == 1
    assert [each.message for each in results.failures] == [
        "unreached: expected `fair`, but got `haggler`",
        "`voter` has no kind `fare`",
    ]
