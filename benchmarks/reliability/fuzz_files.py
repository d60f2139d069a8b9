"""The fuzzer's targets that are files: packs, decks, ratings, logs, zips, replays and captures."""

import contextlib
import csv
import gzip
import io
import json
import runpy
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from fuzz_mutations import damaged_json, damaged_text
from fuzz_targets import TESTS, Target, logged_game, main_packs, texts

from ruleplay import load_pack, play_game
from ruleplay.cli import build_app
from ruleplay.core.loading.files import shipped_packs
from ruleplay.games.cah.decks import bundled_deck
from ruleplay.workbench.checking import check_pack
from ruleplay.workbench.examples import run_examples

LOG_COMMANDS = [
    "why",
    "why --all",
    "why --list",
    "why --as-example",
    "why 2 --json",
    "replay",
    "unread",
    "report --overwrite",
]
_app = cache(lambda name: build_app([name]))


def command(line: str, path: Path) -> None:
    name, *options = line.split()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        _app(name)([name, str(path), *options], standalone_mode=False)


def damaged_lines(records: Sequence[Any], index: int, rng: Random) -> str:
    changed = [*records[:index], damaged_json(records[index], texts("nomic"), rng), *records[index + 1 :]]
    lines = [json.dumps(record, separators=(",", ":")) + "\n" for record in changed]
    index = rng.randrange(len(lines))
    lines[index : index + 1] = rng.choice(
        [[], [lines[index]] * 2, [damaged_text(lines[index], lines, rng)], *[[lines[index]]] * 5]
    )
    text = "".join(lines)
    return text if rng.random() < 0.8 else text[: rng.randrange(len(text) + 1)]


def damaged_bytes(data: bytes, rng: Random) -> bytes:
    changed = bytearray(data)
    for _ in range(rng.randrange(4)):
        # An archive's structure is at its two ends.
        place = rng.choice([rng.randrange(50), -rng.randrange(1, 80), rng.randrange(len(data))])
        changed[place % len(data)] = rng.randrange(256)
    return bytes(changed[: rng.choice([None, None, None, rng.randrange(len(data))])])


def zipped(name: str, text: str) -> bytes:
    with ZipFile(buffer := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return buffer.getvalue()


def packs(folder: Path) -> Target:
    sources = [path.read_text("utf-8") for path in shipped_packs()]
    lines = [line for source in sources for line in source.splitlines(keepends=True)]

    def make(rng: Random) -> str:
        own = rng.choice(sources).splitlines(keepends=True)
        index = rng.randrange(len(own))
        changes = [[], [rng.choice(lines)], [own[index]] * 2, *[[damaged_text(own[index], lines, rng)]] * 4]
        own[index : index + 1] = rng.choice(changes)
        return "".join(own)

    def run(text: str) -> None:
        (folder / "pack.yaml").write_text(text, "utf-8")
        pack = load_pack(folder / "pack.yaml")
        "".join(map(str, [*check_pack(pack), *run_examples(pack).failures]))

    return Target(make, run)


def decks(folder: Path) -> Target:
    black, white = [text for text, _ in bundled_deck().black[:10]], list(bundled_deck().white[:70])
    prompts = [{"text": text, "pick": max(1, text.count("____"))} for text in black]
    layouts = [
        {"white": white, "black": prompts, "packs": []},
        [{"white": [{"text": each} for each in white], "black": prompts}],
    ]
    table = [["type", "text"], *(["black", each] for each in black), *(["white", each] for each in white)]
    files = [
        *((".json", json.dumps(layout)) for layout in layouts),
        *((".csv", "\n".join(separator.join(map(json.dumps, row)) for row in table)) for separator in ",;\t"),
        (".txt", "\n".join(black + white)),
    ]
    stock = load_pack("cah/stock")

    def make(rng: Random) -> tuple[str, str]:
        if rng.random() < 0.3:
            return ".json", json.dumps(damaged_json(rng.choice(layouts), texts("cah"), rng))
        suffix, text = rng.choice(files)
        return suffix, damaged_text(text[:200], texts("cah"), rng) + damaged_text(
            text[200:], texts("cah"), rng
        )

    def run(case: tuple[str, str]) -> None:
        path = folder / f"deck{case[0]}"
        path.write_text(case[1], "utf-8")
        assert not any(play_game([stock, stock], options={"deck": path}).defaults)

    return Target(make, run)


def ratings(folder: Path) -> Target:
    cards = bundled_deck().white[:12]
    (folder / "rated.yaml").write_text("extends: cah/stock\nratings: ratings.csv\n", "utf-8")

    def make(rng: Random) -> str:
        rows = [("card", "rating"), *((card, rng.randint(1, 9)) for card in cards)]
        csv.writer(table := io.StringIO(), delimiter=rng.choice(",;\t|")).writerows(rows)
        return damaged_text(table.getvalue(), texts("cah"), rng)

    def run(text: str) -> None:
        (folder / "ratings.csv").write_text(text, "utf-8")
        command(f"parse Why? --pack {folder / 'rated.yaml'} --card Taxes", Path("cah"))

    return Target(make, run)


def logs(folder: Path) -> Target:
    played = [logged_game(name, 1, folder) for name in main_packs()]
    released = sorted((TESTS / "explain/format1").glob("*-advised.jsonl"))
    played += [list(map(json.loads, path.read_bytes().splitlines())) for path in released]

    def make(rng: Random) -> tuple[str, bytes]:
        records = rng.choice(played)
        text = damaged_lines(records, rng.choice([rng.randrange(3), rng.randrange(len(records))]), rng)
        is_zip = rng.random() < 0.3
        return rng.choice(LOG_COMMANDS), damaged_bytes(
            zipped("audit.jsonl", text), rng
        ) if is_zip else text.encode()

    def run(case: tuple[str, bytes]) -> None:
        (folder / "log").write_bytes(case[1])
        command(case[0], folder / "log")

    return Target(make, run)


def imports(folder: Path) -> Target:
    replay, _ = runpy.run_path(str(TESTS / "league/recorded.py"))["league_game"]()
    captures = {
        name: [record["frame"] for record in logged_game(name, 1, folder) if record["type"] == "frame"]
        for name in main_packs()[::2]
    }

    def make(rng: Random) -> tuple[str, bytes]:
        if rng.random() < 0.5:
            name, frames = rng.choice(list(captures.items()))
            return f"--pack {name}", damaged_lines(frames, rng.randrange(len(frames)), rng).encode()
        text = json.dumps(damaged_json(replay, texts("rumor"), rng))
        packed = rng.choice([gzip.compress(text.encode(), mtime=0), zipped("game.replay", text)])
        return f"--pack gossip --seat {rng.randrange(10)}", rng.choice(
            [text.encode(), damaged_bytes(packed, rng)]
        )

    def run(case: tuple[str, bytes]) -> None:
        (folder / "recorded").write_bytes(case[1])
        command(f"import {case[0]} --out {folder / 'imported.jsonl'} --overwrite", folder / "recorded")

    return Target(make, run)


FILE_TARGETS: dict[str, Callable[[Path], Target]] = {
    target.__name__: target for target in (packs, decks, ratings, logs, imports)
}
