"""One function for each promise. Each yields a sentence for every fault that it finds."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from ruleplay.conformance.broken_frames import GarbledSeat, breakages
from ruleplay.conformance.sample_game import Sample, TapedSeat, over_the_wire
from ruleplay.core.audit.log.reader import LogFile
from ruleplay.core.audit.log.replay import replay
from ruleplay.core.audit.log.writer import AuditLog
from ruleplay.core.contract.game import Event, Frame, Game, Player
from ruleplay.core.contract.plugins import recognise
from ruleplay.core.seat import Seat

_HASH_SEEDS = ("1", "2")
_TRANSCRIBE = "from ruleplay.conformance.sample_game import transcribe; transcribe()"


def whole_game(sample: Sample) -> Iterator[str]:
    """Every move is legal and made by the rules, and each seat reads the result as the referee meant it."""
    seats, outcome = sample.played
    if not any(each.decisions for each in seats[0].tape):
        yield "the first seat was never asked for a move"
    for number, seat in enumerate(seats):
        if outcome and outcome.defaults[number]:
            yield f"the referee refused {outcome.defaults[number]} moves of seat {number}"
        yield from (f"seat {number} warned: {warning}" for warning in seat.warnings)
        if outcome and seat.tape[-1].frame.get("type") != "final":
            yield f"the last frame to seat {number} is not `final`"
    if outcome and (ending := _player_after(sample, -1).ending(seats[0].tape[-1].frame)):
        read, meant = (ending.score, ending.win), (outcome.scores[0], outcome.wins[0])
        if any(abs(one - other) > 1e-6 for one, other in zip(read, meant, strict=True)):
            yield f"`ending` reads the score and win as {read}, and the referee gave {meant}"


def recognition(sample: Sample) -> Iterator[str]:
    """`connect` finds the game from its first frame, and takes no later one for another game's."""
    game, tape = sample.game, sample.played.seats[0].tape
    if sample.played.outcome and ((found := recognise(tape[0].frame)) is None or found.name != game.name):
        yield f"its first frame is taken for {found.name if found else 'no game'}"
    seat = Seat(sample.pack)
    for number, (frame, _, _) in enumerate(tape):
        if frame.get("type") != "final" and not game.sends(frame):
            yield f"{_named(frame)} is in neither `openers` nor `frame_types`"
        elif cause := game.sends(frame) and game.foreign(frame, number > 0):
            yield f"{_named(frame)} is refused: {cause}"
        if seat.ends_before(frame):
            yield f"`landmark` takes {_named(frame)} for the start of another game"
        seat.receive(frame)


def fallbacks(sample: Sample) -> Iterator[str]:
    """A pack with no rules at all still plays a whole game of legal moves."""
    seats, outcome = sample.play(lambda pack: TapedSeat(replace(pack, decisions={}, events={})))
    if outcome and outcome.defaults[0]:
        yield f"the referee refused {outcome.defaults[0]} of the fallback's moves, or got none"
    asked = (each for each in sample.played.seats[0].tape if each.decisions)
    if not outcome and not all(_player_after(sample, 0).fallback(each.frame) for each in asked):
        yield "a request has no fallback"
    if not any(each.replies for each in seats[0].tape):
        yield "the fallback never replied"


def broken_frames(sample: Sample) -> Iterator[str]:
    """Whatever field of a frame is broken, nothing raises, and a request still gets a legal move."""
    tape = sample.played.seats[0].tape
    shapes = {(str(each.frame.get("type")), *each.decisions): number for number, each in enumerate(tape)}
    for number in shapes.values():
        yield from _shrugs_off(sample.game, _player_after(sample, number), tape[number].frame)
    (seat, *_), outcome = sample.play(partial(GarbledSeat, seed=sample.seed))
    if outcome and outcome.defaults[0] and isinstance(seat, GarbledSeat):
        ways = "; ".join(map(str, seat.broken))
        yield f"the referee refused {outcome.defaults[0]} moves, when the requests had, in turn: {ways}"


def _shrugs_off(game: Game, player: Player, frame: Frame) -> Iterator[str]:
    is_request = player.fallback(frame) is not None
    calls: dict[str, Callable[[Frame], object]] = {
        "fallback": lambda broken: over_the_wire(player.fallback(broken)),
        "foreign": lambda broken: (game.foreign(broken, False), game.foreign(broken, True)),
        "landmark": game.landmark,
    }
    if frame.get("type") == "final":
        calls["ending"] = player.ending
    for way in breakages(frame):
        for name, call in calls.items():
            try:
                result = call(way.of(frame))
            except Exception as error:
                yield f"`{name}` raised {error!r} on {_named(frame)} with {way}"
                continue
            if name == "fallback" and is_request and way.keeps_its_kind and result is None:
                yield f"{_named(frame)} with {way} has no fallback"


def repeats(sample: Sample) -> Iterator[str]:
    """A frame that comes twice gets the same reply, fires no event, and changes no later move."""
    # A player of its own shows every event, and a seat only those that its pack observes.
    seat, player = TapedSeat(sample.pack), sample.pack.new_player()
    for frame, replies, decisions in sample.played.seats[0].tape:
        if seat.receive(frame) != replies:
            yield f"once earlier frames have come twice, {_named(frame)} gets another reply"
        if frame.get("type") == "final":
            break
        if seat.receive(frame) != replies and decisions:
            yield f"{_named(frame)} gets another reply the second time"
        if seat.decisions:
            yield f"{_named(frame)} is decided again; its `Request.key` should be the same"
        _, again = ([step for step in player.hear(frame) if isinstance(step, Event)] for _ in range(2))
        if again:
            yield f"{_named(frame)} fires the event `{again[0].kind}` again"


def situations(sample: Sample) -> Iterator[str]:
    """Staging the situation of a request asks for the same decision, so `why --as-example` can save it."""
    seat = Seat(sample.pack)
    for frame, _, decisions in sample.played.seats[0].tape:
        seat.receive(frame)
        if not (decisions and seat.player):
            continue
        given = sample.game.situation.model_validate(seat.player.situation().model_dump(mode="json"))
        staged = Seat(sample.pack)
        for each in sample.game.stage(decisions[-1], given):
            staged.receive(each)
        was, now = ([(each.kind, each.source) for each in one.decisions[-1:]] for one in (seat, staged))
        if was != now or (staged.player and staged.player.situation().model_dump() != given.model_dump()):
            yield f"`stage` does not lead back to the situation of a `{decisions[-1]}` decision"


def logs(sample: Sample) -> Iterator[str]:
    """A log's decisions are made again, to the last field, from the frames that it holds."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "game.jsonl")
        with AuditLog.create(path) as log:
            seat = Seat(sample.pack, log=log.seat())
            for each in sample.played.seats[0].tape:
                seat.receive(each.frame)
        for step in replay(LogFile(path), lambda logged: sample.pack):
            for pair in step.pairs:
                if differences := ", ".join(pair.differences):
                    yield f"decision {pair.logged and pair.logged.n} replays with another {differences}"
            if step.outcome_differs:
                yield "the outcome replays differently"


def hash_seeds(sample: Sample) -> Iterator[str]:
    """New processes, whose sets and hashes differ, send the same frames and make the same moves."""

    def transcribed(hash_seed: str) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(
            [sys.executable, "-c", _TRANSCRIBE],
            input=pickle.dumps((sample.pack.source, sample.seed, dict(sample.options))),
            env=os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)},
            capture_output=True,
        )

    with ThreadPoolExecutor() as pool:
        results = dict(zip(_HASH_SEEDS, pool.map(transcribed, _HASH_SEEDS), strict=True))
    for hash_seed, result in results.items():
        if result.returncode:
            yield f"a new process could not play: {result.stderr.decode(errors='replace')[-500:]}"
            continue
        lines = zip_longest(sample.played.transcript(), result.stdout.decode().splitlines(), fillvalue="")
        if pair := next((pair for pair in lines if pair[0] != pair[1]), None):
            alike = next(n for n, (one, other) in enumerate(zip_longest(*pair)) if one != other)
            start = max(0, alike - 40)
            here, there = (line[start : start + 100] for line in pair)
            yield f"under PYTHONHASHSEED={hash_seed}, `…{here}…` becomes `…{there}…`"


def _player_after(sample: Sample, frames: int) -> Player:
    seat = Seat(sample.pack)
    for each in sample.played.seats[0].tape[:frames]:
        seat.receive(each.frame)
    return seat.player or sample.pack.new_player()


def _named(frame: Frame) -> str:
    return f"a `{frame.get('type')}` frame"


CHECKS: Mapping[str, Callable[[Sample], Iterator[str]]] = {
    check.__name__: check
    for check in (whole_game, recognition, fallbacks, broken_frames, repeats, situations, logs, hash_seeds)
}
