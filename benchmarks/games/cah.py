"""CPU time for Cogs decisions on unseen cards, and for loading a large deck and its ratings."""

import csv
import json
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import ruleplay
from ruleplay.core.loading.rating_tables import ratings_table
from ruleplay.games.cah.decks import bundled_deck, load_deck

ROUNDS, RATED = 600, 30_000
TIMED_START = """
import sys, time, ruleplay
ruleplay.load_pack("cah/champion").new_player()
start = time.process_time()
with ruleplay.AuditLog.create(sys.argv[1] + ".jsonl", overwrite=True) as log:
    ruleplay.Seat(ruleplay.load_pack(sys.argv[1]), log=log.seat(0)).receive({"type": "hello", "seat": 0})
print(time.process_time() - start)
"""


def decision_ms(pack: str, pick: int, folder: Path) -> float:
    """The median submission, with parsing and logging. Every round brings a new prompt and new cards."""
    rng, deck, times = Random(0), bundled_deck(), []
    prompts = [text for text, _ in deck.black if max(1, text.count("____")) == pick]

    def unseen(texts: list[str] | tuple[str, ...], count: int) -> list[str]:
        return [f"{text} {rng.randrange(10**9)}" for text in rng.sample(texts, count)]

    with ruleplay.AuditLog.create(folder / "log.jsonl", overwrite=True) as log:
        seat = ruleplay.Seat(ruleplay.load_pack(pack, "cah"), log=log.seat(0))
        for _ in range(ROUNDS // 8):
            hand = unseen(deck.white, 7)
            for number in range(1, 9):
                setting = {"round": number, "black_card": unseen(prompts, 1)[0]}
                start = process_time()
                seat.receive({"type": "submit_request", "rid": number, "pick": pick, "hand": hand, **setting})
                times.append(process_time() - start)
                assert seat.decisions[0].source == "rules"
                entries = [{"entry": at, "cards": unseen(deck.white, pick)} for at in range(3)]
                seat.receive({"type": "round_result", "winner_entry": 0, "entries": entries, **setting})
                hand = hand[pick:] + unseen(deck.white, pick)
            seat.receive({"type": "final"})
    return median(times) * 1e3


def write_decks(folder: Path) -> list[Path]:
    black = [{"text": f"Prompt number {n} is ____.", "pick": 1} for n in range(6000)]
    white = [f"A card, whose number is {n}." for n in range(24_000)]
    (folder / "deck.json").write_text(json.dumps({"black": black, "white": white}), encoding="utf-8")
    (folder / "deck.txt").write_text("\n".join([*(card["text"] for card in black), *white]), encoding="utf-8")
    with (folder / "deck.csv").open("w", newline="", encoding="utf-8") as stream:
        rows = [*(("black", card["text"], 1) for card in black), *(("white", text) for text in white)]
        csv.writer(stream).writerows([("type", "text", "pick"), *rows])
    return sorted(folder.glob("deck.*"))


def ratings_seconds(folder: Path) -> float:
    """What a large table adds to loading a pack and starting its log, each time in a new process."""
    white = bundled_deck().white
    ratings = {f"{white[n % len(white)][:-1]} {n}.": n % 9 + 1 for n in range(RATED)}
    (folder / "large.csv").write_text(ratings_table(ratings), encoding="utf-8")
    (folder / "plain.yaml").write_text("extends: cah/champion\n", encoding="utf-8")
    (folder / "rated.yaml").write_text("extends: cah/champion\nratings: large.csv\n", encoding="utf-8")

    def start(pack: str) -> float:
        return float(subprocess.check_output([sys.executable, "-c", TIMED_START, folder / pack]))

    return median(start("rated.yaml") - start("plain.yaml") for _ in range(5))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for pack in ("consensus-editor", "champion"):
            for pick in (1, 2):
                print(f"{pack}, pick {pick}: {decision_ms(pack, pick, Path(scratch)):.2f} ms")
        print(f"ratings for {RATED:,} cards: {ratings_seconds(Path(scratch)):.3f} s")
        for path in write_decks(Path(scratch)):
            start = process_time()
            deck = load_deck(path)
            cards = len(deck.black) + len(deck.white)
            print(f"{path.name}, {cards:,} cards: {process_time() - start:.2f} s")
