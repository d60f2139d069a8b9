"""A belief about Nomic's `opponents`, from the pack to `why`."""

import pytest

from ruleplay import PackError, load_pack

PACK = """
extends: vote-plan
beliefs:
  voter:
    each: rival in opponents
    kinds:
      fair: {prior: 1.5, backs: "proposal.gains[rival] >= proposal.gains[proposer]"}
      greedy: {prior: 1, backs: "proposal.gains[rival] > 0"}
    evidence:
      - {id: weigh-vote, event: voted, chance: backs if rival in ayes else 1 - backs}
decide:
  vote:
    rules:
      - id: follow
        each: rival in opponents
        when: option == "aye" and points[rival] == rival.points
        score: voter[rival].backs
"""
BY_NUMBER = PACK.replace("rival in opponents", "rival in rivals_of(me.seat)").replace(
    "rival.points", "points[rival]"
)


def test_a_player_stands_for_its_seat(run, write):
    answers = []
    for name, text in (("players", PACK), ("numbers", BY_NUMBER)):
        assert not run("play", "nomic", write(text), "rational", "rational", "--log", name).code
        answers.append(run("why", name, "--decision", "vote", "--table", "voter").out)
    assert answers[0] == answers[1]
    assert all(words in answers[0] for words in ("rival 1", "rival 2", "weigh-vote", "greedy"))


def test_a_subject_has_no_fields(tmp_path):
    (path := tmp_path / "mine.yaml").write_text(PACK.replace("proposal.gains[rival] > 0", "rival.points > 0"))
    with pytest.raises(PackError, match="only a number"):
        load_pack(path)
