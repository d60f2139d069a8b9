"""Times every command as a whole process, on a usual input and at ten times its size, with peak memory."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from processes import RULEPLAY, Cost, cost_of

PUBLISHED = {"nomic": "vote-plan", "rumor": "immutable-clue", "cah": "consensus-editor"}
TESTS = Path(__file__).parents[2] / "tests"
EPISODES, RULES, CASES = 10, 100, 300
LONG_LOG = 100_000


def run(folder: Path, command: str) -> Cost:
    """`command` is a command line with no quoting, and may end in `< FILE`."""
    arguments, _, stdin = command.partition(" < ")
    cost = cost_of(arguments.split(), folder, stdin or "/dev/null")
    if cost.code:
        sys.exit(f"`ruleplay {command}` exited {cost.code}")
    return cost


def frames_of(folder: Path, game: str, seed: int) -> list[str]:
    run(folder, f"play {game} --seed {seed} --log played.jsonl --overwrite")
    records = map(json.loads, (folder / "played.jsonl").read_text("utf-8").splitlines())
    return [
        json.dumps(each["frame"]) + "\n" for each in records if each["type"] == "frame" and each["seat"] == 0
    ]


def write_inputs(folder: Path) -> None:
    for game in PUBLISHED:
        frames = [frame for seed in range(EPISODES) for frame in frames_of(folder, game, seed)]
        cases = [
            line
            for path in sorted((TESTS / "games" / game).glob("*.jsonl"))
            for line in path.read_text("utf-8").splitlines()
        ]
        for scale in (1, 10):
            (folder / f"{game}{scale}.frames").write_text("".join(frames) * scale, "utf-8")
            (folder / f"{game}{scale}.cases").write_text("\n".join((cases * CASES)[: CASES * scale]), "utf-8")
    for scale in (1, 10):
        numbers = range(RULES * scale)
        rules = (
            f"    - {{id: r{n}, when: turn > {n} and me.lead < 3, score: me.points / {n + 1}}}\n"
            for n in numbers
        )
        examples = (
            f"- {{name: e{n}, decision: vote, given: {{turn: {n}}}, expect: {{choice: nay}}}}\n"
            for n in numbers[::10]
        )
        pack = "".join(
            ["extends: vote-plan\ndecide:\n  vote:\n    rules:\n", *rules, "examples:\n", *examples]
        )
        (folder / f"pack{scale}.yaml").write_text(pack, "utf-8")


def scaled_commands(scale: int) -> Iterator[tuple[str, str]]:
    episodes = EPISODES * scale
    for game in PUBLISHED:
        yield f"decide {game}", f"decide {game} --log {game}{scale}.jsonl < {game}{scale}.frames"
        yield f"parse {game}", f"parse {game} --jsonl < {game}{scale}.cases"
        yield f"why, {game}", f"why {game}{scale}.jsonl"
        yield f"replay, {game}", f"replay {game}{scale}.jsonl"
        yield f"report, {game}", f"report {game}{scale}.jsonl --out {game}{scale}.html"
        yield (
            f"arena {game}",
            f"arena {game} champion --field {PUBLISHED[game]} --episodes {episodes} --workers 1",
        )
    yield "why --list", f"why nomic{scale}.jsonl --list"
    yield "check", f"check pack{scale}.yaml"
    yield "test", f"test pack{scale}.yaml"
    yield "fit", f"fit cah{scale}.jsonl --out fitted{scale}.yaml"
    yield (
        "tune",
        f"tune nomic vote-plan --trials 4 --episodes {episodes} --workers 1 --out tuned{scale}.yaml",
    )


def first_reply(folder: Path, game: str, pack: str) -> float:
    """From starting `decide` to reading its first move."""
    frames = (folder / f"{game}1.frames").read_bytes()[:30_000]
    start, pipe = time.perf_counter(), subprocess.PIPE
    with subprocess.Popen([*RULEPLAY, "decide", game, "--pack", pack], stdin=pipe, stdout=pipe) as process:
        assert process.stdin and process.stdout
        process.stdin.write(frames[: frames.rindex(b"\n") + 1])
        process.stdin.flush()
        next(line for line in process.stdout if b'"rid"' in line or b'"action"' in line)
        took = time.perf_counter() - start
        process.communicate()
    return took


def write_long_log(folder: Path) -> None:
    """The episodes of a real log, over and over, with the decisions numbered afresh."""
    header, pack, *lines = (folder / "nomic1.jsonl").read_text("utf-8").splitlines(keepends=True)
    count = 0
    with (folder / "long.jsonl").open("w", encoding="utf-8") as log:
        log.write(header + pack)
        while count < LONG_LOG:
            for line in lines:
                if line.startswith('{"type":"decision"'):
                    count += 1
                    line = json.dumps(json.loads(line) | {"n": count}, separators=(",", ":")) + "\n"
                log.write(line)


def cell(cost: Cost) -> str:
    return f"{cost.seconds:8.2f} s {cost.mib:4.0f} MiB"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        write_inputs(folder := Path(name))
        print("From the start of `decide` to its first move (median of 5), and its peak over 100 episodes")
        for game, published in PUBLISHED.items():
            for pack in (published, "champion"):
                took = statistics.median(first_reply(folder, game, pack) for _ in range(5))
                peak = run(folder, f"decide {game} --pack {pack} < {game}10.frames").mib
                print(f"{game + '/' + pack:<26}{took:8.2f} s {peak:4.0f} MiB", flush=True)
        print(f"\n{'':<26}{'usual':>19}{'ten times':>19}")
        for (label, usual), (_, large) in zip(scaled_commands(1), scaled_commands(10), strict=True):
            print(f"{label:<26}{cell(run(folder, usual))}{cell(run(folder, large))}", flush=True)
        for command in (
            "demo",
            *(f"play {game}" for game in PUBLISHED),
            "facts nomic",
            "new nomic new.yaml",
            "schema",
        ):
            print(f"{command:<26}{cell(run(folder, command))}", flush=True)
        write_long_log(folder)
        size = (folder / "long.jsonl").stat().st_size >> 20
        print(f"\nwhy, the last of {LONG_LOG:,} decisions ({size} MiB){cell(run(folder, 'why long.jsonl'))}")


if __name__ == "__main__":
    main()
