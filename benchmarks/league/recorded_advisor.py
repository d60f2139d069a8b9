"""Scores a pack with a model that is not at hand: records its prompts, and replays a model's answers.

    recorded_advisor.py run ANSWERS FOLDER -- python nomic.py votes RULEPLAY
    recorded_advisor.py gather ANSWERS FOLDER

`run` serves chat completions on this machine while the command runs. The word RULEPLAY in the command stands
for a `ruleplay` whose `decide` is advised by that server. With no command, it serves until it is interrupted.
A prompt is answered from ANSWERS, a JSONL file. One that is not there leaves the move to the rules, and is
written to FOLDER as NAME.txt. Have a model put its answer in NAME.json, and `gather` moves that to ANSWERS.
An accepted restatement leads to a new prompt, so repeat both until `run` finds none unanswered.
"""

import argparse
import json
import shlex
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

_NO_ADVICE = json.dumps({"reading": "", "pick": 1, "draft": "", "reason": ""})


def name_of(prompt: str) -> str:
    kind = "restate" if '"reading"' in prompt.rpartition("\n")[2] else "pick"
    return f"{kind}-{sha256(prompt.encode()).hexdigest()[:16]}"


def read_answers(path: Path) -> dict[str, str]:
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return {row["prompt"]: row["answer"] for row in map(json.loads, filter(None, lines))}


class Recorder(HTTPServer):
    def __init__(self, answers: Path, folder: Path, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.answers, self.folder, self.calls = read_answers(answers), folder, Counter[str]()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        folder.mkdir(parents=True, exist_ok=True)

    def answer(self, prompt: str) -> str:
        if (name := name_of(prompt)) in self.answers:
            self.calls["answered"] += 1
            return self.answers[name]
        self.calls["unanswered"] += 1
        (self.folder / f"{name}.txt").write_text(prompt, encoding="utf-8")
        return _NO_ADVICE


class _Handler(BaseHTTPRequestHandler):
    server: Recorder

    def do_POST(self) -> None:
        call = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        # A seat's first call, for one token, only wakes the model.
        said = "" if call.get("max_tokens") == 1 else self.server.answer(call["messages"][-1]["content"])
        body = json.dumps({"choices": [{"message": {"content": said}, "finish_reason": "stop"}]}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None: ...


def run(server: Recorder, command: list[str]) -> int:
    if not command:
        print(f"--advisor {server.url} --model recorded", flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()
        return 0
    Thread(target=server.serve_forever, daemon=True).start()
    with TemporaryDirectory() as folder:
        advised, ruleplay = Path(folder, "ruleplay"), Path(sys.executable).with_name("ruleplay")
        advised.write_text(
            f'#!/bin/sh\n[ "$1" = decide ] && set -- "$@" --advisor {server.url} --model recorded\n'
            f'exec {shlex.quote(str(ruleplay))} "$@"\n'
        )
        advised.chmod(0o700)
        code = subprocess.call([str(advised) if word == "RULEPLAY" else word for word in command])
    server.shutdown()
    print(f"{server.calls['answered']} calls answered, {server.calls['unanswered']} not", file=sys.stderr)
    return code


def gather(answers: Path, folder: Path) -> None:
    given = sorted(path for path in folder.glob("*.json") if path.with_suffix(".txt").exists())
    known = read_answers(answers) | {path.stem: path.read_text(encoding="utf-8").strip() for path in given}
    rows = (json.dumps({"prompt": name, "answer": known[name]}) + "\n" for name in sorted(known))
    answers.write_text("".join(rows), encoding="utf-8")
    for path in given:
        path.with_suffix(".txt").unlink()
        path.unlink()
    print(f"{len(given)} gathered, {len(list(folder.glob('*.txt')))} still unanswered", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=("run", "gather"))
    parser.add_argument("answers", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("command", nargs="*")
    parser.add_argument("--port", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.what == "gather":
        gather(arguments.answers, arguments.folder)
    else:
        with Recorder(arguments.answers, arguments.folder, arguments.port) as server:
            sys.exit(run(server, arguments.command))


if __name__ == "__main__":
    main()
