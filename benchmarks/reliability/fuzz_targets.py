"""The fuzzer's texts and frames. A target makes a case from a seeded source, and runs the real code on it."""

import io
import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

from fuzz_mutations import damaged_json, damaged_text
from pydantic import ValidationError

from ruleplay import AuditLog, Seat, load_pack, play_game
from ruleplay.core.advice import Answer
from ruleplay.core.contract.plugins import game_names, get_game
from ruleplay.core.contract.wire import decode_frame
from ruleplay.core.language.functions import FUNCTIONS, LIST_FUNCTIONS
from ruleplay.core.language.runtime import OverBudgetError
from ruleplay.core.loading.files import SourceFile
from ruleplay.core.pack.installed import rebuild_pack
from ruleplay.core.seat.decision import NothingAllowedError
from ruleplay.explain import explain, in_words
from ruleplay.games.cah.decks import bundled_deck

TESTS = Path(__file__).parents[2] / "tests"
REQUESTS = {
    "observation",
    "proposal_request",
    "debate_request",
    "vote_request",
    "submit_request",
    "czar_request",
}


@dataclass(frozen=True)
class Target:
    make: Callable[[Random], Any]
    run: Callable[[Any], object]


class StrictSeat(Seat):
    """A seat plays on through any failure. This one raises those that are the code's fault."""

    def _describe(self, error: Exception) -> str:
        if not isinstance(
            error, ValidationError | ValueError | ArithmeticError | OverBudgetError | NothingAllowedError
        ):
            raise error
        return super()._describe(error)


@cache
def cases(game: str) -> list[dict[str, Any]]:
    lines = (
        line
        for path in sorted((TESTS / "games" / game).glob("*.jsonl"))
        for line in path.read_text("utf-8").splitlines()
    )
    return [{key: value for key, value in json.loads(line).items() if key != "expect"} for line in lines]


@cache
def texts(game: str) -> list[str]:
    if game == "cah":
        return [
            *(text for text, _ in bundled_deck().black),
            *bundled_deck().white,
            *(case["black"] for case in cases(game)),
        ]
    return [case["text"] for case in cases(game)]


def logged_game(pack: str, seed: int, folder: Path, **options: str) -> list[dict[str, Any]]:
    with AuditLog.create(folder / "seed.jsonl", overwrite=True) as log:
        play_game([load_pack(pack)], seed, log=log, options=options)
    records = map(json.loads, (folder / "seed.jsonl").read_text("utf-8").splitlines())
    return [record for record in records if record.get("seat", 0) == 0 and record.get("pack", 0) == 0]


def main_packs() -> list[str]:
    return [f"{game}/{name}" for game in game_names() for name in (get_game(game).published, "champion")]


def grammar(game: str, _folder: Path) -> Target:
    def make(rng: Random) -> dict[str, Any]:
        def damaged() -> str:
            return damaged_text(" ".join(rng.choices(texts(game), k=rng.choice([1, 1, 3]))), texts(game), rng)

        changed = {"black": damaged(), "cards": [damaged() for _ in range(rng.randrange(4))]}
        return rng.choice(cases(game)) | (changed if game == "cah" else {"text": damaged()})

    return Target(make, lambda case: json.dumps(get_game(game).parse(case, "")))


def frames(folder: Path) -> Target:
    played = [(name, logged_game(name, seed, folder)) for name in main_packs() for seed in (1, 2)]
    played += [
        (name, logged_game(name, 1, folder, protocol="v1")) for name in main_packs() if "rumor" in name
    ]
    packs = {name: load_pack(name) for name in main_packs()}

    def make(rng: Random) -> tuple[str, list[str]]:
        name, records = rng.choice(played)
        episode = [record["frame"] for record in records if record["type"] == "frame"][: rng.randint(2, 30)]
        for _ in range(rng.randint(1, 6)):
            index = rng.randrange(len(episode))
            episode[index] = damaged_json(episode[index], texts(name.split("/")[0]), rng)
            if rng.random() < 0.2:
                episode.insert(rng.randrange(len(episode)), rng.choice(episode))
        return name, [json.dumps(frame) for frame in episode]

    def run(case: tuple[str, list[str]]) -> None:
        seat = StrictSeat(packs[case[0]], log=AuditLog(io.BytesIO()).seat())
        for line in case[1]:
            try:
                frame = decode_frame(line)
            except ValueError:
                continue
            replies = seat.receive(frame)
            json.dumps(replies, allow_nan=False)
            if str(frame.get("type")) in REQUESTS and frame.get("rid", frame.get("id")) is not None:
                assert replies or "observation" in frame or frame["type"] == "observation", (
                    f"no reply to {line}"
                )

    return Target(make, run)


def expressions(_folder: Path) -> Target:
    base = load_pack("vote-plan")
    situation = base.game.situation(
        proposal="Seat 1 gains 2 points.", debated="Repeal Rule 204.", earlier=[{}]
    )
    episode = base.game.stage("vote", situation)
    atoms = [
        *(
            "0",
            "1",
            "-2",
            "0.5",
            "1e99",
            '""',
            '"aye"',
            "true",
            "nothing",
            "[]",
            "{}",
            "turn",
            "option",
            "points",
            "me",
            "me.seat",
        ),
        *(
            "opponents",
            "plan",
            "plan.turn",
            "plan.vote",
            "rulings",
            "proposal.text",
            "proposal.payments",
            "proposal.winners",
            "x",
        ),
    ]
    calls = [*FUNCTIONS, *LIST_FUNCTIONS, "default", "join", "chance", "singles_out", *base.game.functions]
    forms = [
        *(
            f"(@ {symbol} @)"
            for symbol in ["+", "+", "-", "*", "/", "//", "%", "**", "==", "!=", "<", ">=", "in", "and", "or"]
        ),
        *(
            "(not @)",
            "(-@)",
            "(@ if @ else @)",
            "[@, @]",
            "{@: @}",
            "@[@]",
            "@[@:@]",
            "@.seat",
            "@.a",
            "@.points",
            "record(a=@)",
        ),
        *("[@ for x in @]", "[@ for y in @ if @]", "{@: @ for x in @}", "(@ < @ < @)", "f'{@}'"),
    ]

    def expression(rng: Random, depth: int) -> str:
        if depth == 0 or rng.random() < 0.25:
            return rng.choice(atoms)
        form = (
            rng.choice(forms)
            if rng.random() < 0.6
            else f"{rng.choice(calls)}({', '.join('@' * rng.choice([1, 1, 1, 2, 3]))})"
        )
        first, *rest = form.split("@")
        return first + "".join(expression(rng, depth - 1) + piece for piece in rest)

    def make(rng: Random) -> str:
        text = expression(rng, rng.randint(1, 3))
        return damaged_text(text, forms, rng) if rng.random() < 0.1 else text

    def run(text: str) -> None:
        memory = "{plan: {fields: {turn: number, vote: [aye, nay]}}, rulings: {fields: {a: number}, key: a}}"
        header = f"game: nomic\nmemory: {memory}\n"
        rules = (
            "decide: {vote: {rules: [{id: r, when: 'length(f\"{it}\") >= 0', score: 1, because: '{it}'}]}}"
        )
        file = SourceFile(
            "fuzz.yaml", f"{header}let:\n  singles_out(a): a\n  it: {json.dumps(text)}\n{rules}"
        )
        seat = StrictSeat(rebuild_pack(replace(base.source, files=(file,))))
        assert seat.receive(episode[0]) == [] and seat.receive(episode[-1])
        in_words(explain(seat.decisions[0], seat.pack), everything=True)

    return Target(make, run)


def restatements(folder: Path) -> Target:
    """Whole games among seats that write prose, with an advisor that answers anything."""
    games = {"nomic": load_pack("nomic/champion"), "rumor": load_pack("rumor/champion")}
    frames = {
        game: [
            each["frame"] for each in logged_game(f"{game}/champion", 1, folder) if each["type"] == "frame"
        ]
        for game in games
    }

    def make(rng: Random) -> tuple[str, list[str]]:
        game = rng.choice(list(games))
        return game, [damaged_text(rng.choice(texts(game)), texts(game), rng) for _ in range(12)]

    def run(case: tuple[str, list[str]]) -> None:
        game, said = case[0], cycle(case[1])

        def reworded(value: Any, key: str = "") -> Any:
            if isinstance(value, dict):
                return {name: reworded(item, name) for name, item in value.items()}
            if isinstance(value, list):
                return [reworded(item) for item in value]
            return next(said) if key in ("text", "message", "proposal") else value

        def advisor(_: object) -> Answer:
            return Answer(pick=0, reading=next(said), draft=next(said), reason=next(said))

        seat = StrictSeat(games[game], log=AuditLog(io.BytesIO()).seat(), advisor=advisor)
        for frame in frames[game][:14]:
            seat.receive(reworded(frame))

    return Target(make, run)


TEXT_TARGETS: dict[str, Callable[[Path], Target]] = {
    **{f"{game}-grammar": partial(grammar, game) for game in game_names()},
    **{target.__name__: target for target in (expressions, frames, restatements)},
}
