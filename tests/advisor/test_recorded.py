import json
import subprocess
import sys
from pathlib import Path

from ruleplay.games.nomic.situation import Situation, stage

SCRIPT = Path(__file__).parents[2] / "benchmarks/league/recorded_advisor.py"


def test_prompts_are_recorded_and_their_answers_replayed(tmp_path):
    frames = "\n".join(
        map(json.dumps, stage("vote", Situation(proposal="Seat 1 zorks the blick for 12 points.")))
    )
    folder = tmp_path / "prompts"

    def script(what, *more):
        command = [sys.executable, SCRIPT, what, tmp_path / "answers.jsonl", folder, *more]
        return subprocess.run(command, input=frames, text=True, capture_output=True, check=True).stdout

    def vote():
        return json.loads(script("run", "--", "RULEPLAY", "decide", "nomic"))["vote"]

    for kind, answer in (("restate", {"reading": "Seat 1 gains 12 points."}), ("pick", {"pick": 2})):
        vote()
        (prompt,) = folder.glob(f"{kind}-*.txt")
        prompt.with_suffix(".json").write_text(json.dumps(answer))
        for other in set(folder.glob("*.txt")) - {prompt}:
            other.unlink()
        script("gather")
    assert (vote(), list(folder.iterdir())) == ("nay", [])
