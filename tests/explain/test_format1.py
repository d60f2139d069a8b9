"""Logs that format 1 wrote, with the packs inside them. They are never regenerated."""

from pathlib import Path

import pytest

from ruleplay.games import GAME_NAMES


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_format_1_log_opens_whole(run, game):
    log = Path(__file__).parent / "format1" / f"{game}.jsonl"
    count = log.read_text(encoding="utf-8").count('{"type":"decision"')
    assert run("replay", str(log)).out == f"All {count} decisions reproduce.\n"
    assert len(run("why", str(log), "--list").out.splitlines()) == count > 5
    assert "Chose " in run("why", str(log), "--all").out
