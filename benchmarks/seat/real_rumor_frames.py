"""Sets the referee and `import` beside recordings of Rumor's real server.

Each NAME.replay is the server's own file, where a policy named `@gossip...` or `@herd...` is that script.
NAME.jsonl, beside it, has a line for each frame of a seat: {"slot": N, "dir": "in", "frame": {...}}.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory

from ruleplay.core.contract.game import Frame, Json
from ruleplay.games.rumor.protocol.server_deal import server_deal
from ruleplay.games.rumor.referee import RumorOptions, RumorReferee


class RecordedTable:
    """Every seat makes the move that the replay holds."""

    def __init__(self, replay: Json, referee: RumorReferee) -> None:
        self.sent = {seat: referee.greeting(seat) for seat in range(referee.seats)}
        self.moves = {
            (event["round"], event["seat"]): event | {"message": event.get("text", "")}
            for event in replay["events"]
            if event["kind"] in ("say", "vote")
        }

    def tell(self, seat: int, frame: Frame) -> None:
        self.sent[seat].append(frame)

    def narrate(self, line: str) -> None:
        pass

    def ask(self, requests: Mapping[int, Frame], seconds: float) -> dict[int, Frame]:
        for seat, request in requests.items():
            self.tell(seat, request)
        now = len(requests[0].get("observation", requests[0])["sent"])
        return {seat: {"action": self.moves.get((now, seat))} for seat in requests}


def named(frame: Frame) -> str:
    return f"{frame['type']} {frame.get('observation', frame).get('round', '')}".strip()


def frame_differences(replay: Json, tape: list[Json]) -> Iterator[Json]:
    config, protocol = replay["config"], tape[0]["frame"]["protocol"][-2:]
    referee = RumorReferee(0, RumorOptions(protocol=protocol, rounds=config["rounds"]))
    referee.deal = server_deal(config["seed"], config["topology"], config["saboteurs"])
    table = RecordedTable(replay, referee)
    if protocol == "v1":
        # The server's model wrote these moves, where the referee would play its script.
        referee._gossip = lambda seat: referee._legal(table.moves[len(referee._said), seat], phase(referee))
    referee.run(table)
    for slot in sorted({line["slot"] for line in tape}):
        real = [
            line["frame"] for line in tape if (line["slot"], line["dir"]) == (slot, "in") and "frame" in line
        ]
        ours = table.sent[slot]
        texts = ([json.dumps(each, sort_keys=True) for each in frames] for frames in (real, ours))
        changes = [each for each in SequenceMatcher(None, *texts).get_opcodes() if each[0] != "equal"]
        yield {
            "slot": slot,
            "frames": len(real),
            "only_real": [named(each) for _, start, end, _, _ in changes for each in real[start:end]],
            "only_ours": [named(each) for _, _, _, start, end in changes for each in ours[start:end]],
        }


def phase(referee: RumorReferee) -> str:
    return "talk" if len(referee._said) < referee.options.rounds else "ballot"


def scripted_imports(path: Path, replay: Json) -> Json:
    totals = {"scripted_seats": 0, "compared": 0, "changed": 0}
    for seat, policy in enumerate(replay["policyNames"]):
        if policy.startswith("@"):
            with TemporaryDirectory() as folder:
                options = ["--seat", str(seat), "--pack", policy[1:].partition("-")[0], "--json"]
                command = [
                    sys.executable,
                    "-m",
                    "ruleplay",
                    "import",
                    path,
                    "--out",
                    f"{folder}/log",
                    *options,
                ]
                counts = json.loads(subprocess.check_output(command).splitlines()[-1])
            totals = {name: total + counts.get(name, 1) for name, total in totals.items()}
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replays", type=Path, nargs="+")
    for path in parser.parse_args().replays:
        replay = json.loads(path.read_bytes())
        print(json.dumps({"game": path.stem, **scripted_imports(path, replay)}), flush=True)
        tape = list(map(json.loads, path.with_suffix(".jsonl").read_bytes().splitlines()))
        for row in frame_differences(replay, tape):
            print(json.dumps({"game": path.stem, **row}), flush=True)


if __name__ == "__main__":
    main()
