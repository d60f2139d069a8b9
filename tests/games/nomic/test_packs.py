import re
import shutil
from random import Random

import pytest

from games.nomic.seats import decide, pack
from ruleplay import AuditLog, Seat, load_pack, play_game
from ruleplay.core.errors import PackError
from ruleplay.core.loading.files import shipped_packs
from ruleplay.explain.logged import explain_logged
from ruleplay.explain.words import in_words
from ruleplay.games.nomic.situation import Situation, stage
from ruleplay.workbench.examples import run_examples

PACKS = ["vote-plan", "champion", "rational", "scribe", "templater", "dealmaker", "trickster"]


def logged(path, loaded, decision, **given):
    with AuditLog.create(path) as log:
        seat = Seat(loaded, log=log.seat())
        for frame in stage(decision, Situation(**given)):
            seat.receive(frame)
    return seat.decisions[-1], in_words(explain_logged(path))


@pytest.mark.parametrize("name", PACKS)
def test_the_examples_pass(name):
    assert run_examples(pack(name)).failures == []


def test_mixed_tables_need_no_default_and_no_fallback():
    for seed in range(30):
        warnings = []
        table = [pack(name) for name in Random(seed).choices(PACKS, k=3)]
        outcome = play_game(table, seed, options={"unreliable": seed % 2 / 2}, warn=warnings.append)
        assert (warnings, outcome.defaults) == ([], [0, 0, 0])


def test_editing_only_the_yaml_changes_a_vote_and_why_names_the_rule(tmp_path):
    text = "Every player gains 3 points."
    source = load_pack("nomic/vote-plan").paths[0].read_text(encoding="utf-8")
    veto = "      forbid: true\n      because: Equal gains"
    edited = tmp_path / "edited.yaml"
    edited.write_text(source.replace(veto, veto.replace("forbid", "require")), encoding="utf-8")
    assert decide("vote-plan", "vote", proposal=text).choice == "nay"
    made, why = logged(tmp_path / "log", load_pack(edited), "vote", proposal=text)
    assert made.choice == "aye"
    assert "no-equal-gains" in why
    assert "edited.yaml" in why


def test_why_shows_the_forecast_and_the_reading(tmp_path):
    _, why = logged(tmp_path / "log", pack("champion"), "vote", proposal="Seat 1 gains 40 points.")
    assert re.search(
        r'raises my chance of winning from \S+% to \S+%.* I read this as ".*40', " ".join(why.split())
    )


@pytest.mark.parametrize("points", [[10, 10, 10], [25, 12, 18], [9, 30, 14], [14, 14, 33]])
def test_rational_finds_the_best_payout_that_an_ally_would_back(points):
    def lead(scores, seat):
        return scores[seat] - max(scores[seat - 1], scores[seat - 2])

    def passed(ally, own, theirs):
        return [points[0] + own + 6.5, *(points[s] + (theirs + 1) * (s == ally) for s in (1, 2))]

    failed = [points[0] - 1, *points[1:]]
    grid = [(ally, own, theirs) for ally in (1, 2) for own in range(31) for theirs in range(1, 31)]
    backed = [deal for deal in grid if lead(passed(*deal), deal[0]) > lead(failed, deal[0])]
    gains = decide("rational", "proposal", seat=0, points=points).winner.value.gains
    chosen = (1, gains[0], gains[1]) if gains[1] else (2, gains[0], gains[2])
    assert chosen in backed
    assert lead(passed(*chosen), 0) == max(lead(passed(*deal), 0) for deal in backed)


def test_the_champions_parts_are_not_bots():
    assert {path.stem for path in shipped_packs("nomic")} == {*PACKS, "model"}
    with pytest.raises(PackError, match="no shipped pack"):
        load_pack("nomic/champion/worth")


def test_a_copy_of_the_champion_loads_from_any_folder(tmp_path):
    copy = load_pack(shutil.copy(pack("champion").paths[0], tmp_path / "mine.yaml"))
    assert copy.source.files[:-1] == pack("champion").source.files[:-1]
    assert run_examples(copy).failures == []


def test_a_parts_examples_are_run_with_its_own_pack_alone(tmp_path):
    (tmp_path / "mine").mkdir()
    example = "examples: [{name: it votes, decision: vote, expect: {choice: nay}}]"
    (tmp_path / "mine/part.yaml").write_text(f"extends: nomic/champion\n{example}", encoding="utf-8")
    files = {"mine": "mine/part.yaml", "other": "mine.yaml", "mine/mine": "part.yaml"}
    for name, base in files.items():
        (tmp_path / f"{name}.yaml").write_text(f"extends: {base}", encoding="utf-8")
    assert [len(load_pack(tmp_path / f"{name}.yaml").spec.examples) for name in files] == [1, 0, 0]
