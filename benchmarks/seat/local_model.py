"""Plays one game of each kind with a real model as the advisor, and counts what became of its answers."""

import argparse
import json
import math
import statistics
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from ruleplay import AuditLog, load_pack, play_game
from ruleplay.advising import TimedAdvisor
from ruleplay.core.advice import Answer, Question
from ruleplay.core.audit.log.reader import LogFile
from ruleplay.core.audit.log.records import RestatementRecord
from ruleplay.core.contract.plugins import game_names, get_game
from ruleplay_advisors.chat import ChatAdvisor


def measure(game: str, arguments: argparse.Namespace, path: Path) -> dict[str, object]:
    pack = load_pack(get_game(game).published if arguments.published else None, game)
    chat = ChatAdvisor(arguments.url, arguments.model)
    chat.client.warm_up().result()
    timed = TimedAdvisor(lambda: chat)
    waits = []

    def advisor(question: Question) -> Answer:
        start = monotonic()
        if seconds := arguments.seconds:
            question = replace(question, seconds=seconds, window=math.inf, episode_seconds=math.inf)
        answer = timed(question)
        waits.append(monotonic() - start)
        return answer

    with AuditLog.create(path) as log:
        outcome = play_game([pack], arguments.seed, log=log, advisor=advisor)
    advice = [entry.record.advisor for entry in LogFile(path).entries() if entry.record.advisor]
    verdicts = Counter(each.verdict for each in advice)
    readings = [record for _, record in LogFile(path).records() if isinstance(record, RestatementRecord)]
    return {
        "game": game,
        "pack": pack.name,
        "asked": len(advice),
        "readable": len(advice) - verdicts["unanswered"],
        "accepted": verdicts["agreed"] + verdicts["swapped"],
        **verdicts,
        "restatements": Counter(each.verdict for each in readings),
        "defaults": outcome.defaults[0],
        "median_seconds": round(statistics.median(waits or [0]), 1),
        "longest_seconds": round(max(waits, default=0), 1),
        "causes": Counter(each.detail for each in advice if each.verdict in ("overruled", "unanswered")),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="the base URL of an OpenAI-compatible server")
    parser.add_argument("model")
    parser.add_argument("games", nargs="*", default=game_names())
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--published", action="store_true", help="play the published packs, not the champions"
    )
    parser.add_argument("--seconds", type=float, help="wait this long, whatever the pack and the game allow")
    parser.add_argument("--logs", type=Path, help="a folder in which to keep each game's log")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = arguments.logs or Path(scratch)
        folder.mkdir(exist_ok=True)
        for game in arguments.games:
            print(json.dumps(measure(game, arguments, folder / f"{game}.jsonl")), flush=True)


if __name__ == "__main__":
    main()
