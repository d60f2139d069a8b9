"""Plays whole games in this process: a referee, and seats that get the same frames as they would live."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, cycle, islice

from pydantic import BaseModel, ValidationError

from ruleplay.core.advice import Advisor
from ruleplay.core.audit.log.writer import AuditLog
from ruleplay.core.contract.game import Frame, Game
from ruleplay.core.contract.referee import Outcome, Referee
from ruleplay.core.errors import UserError, describe, suggest
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import load_pack
from ruleplay.core.seat import Seat

Say = Callable[[str], None]


@dataclass(slots=True)
class LocalTable:
    referee: Referee
    seats: Mapping[int, Seat]
    narrator: Say | None = None

    def tell(self, seat: int, frame: Frame) -> None:
        self.deliver(seat, frame)

    def deliver(self, seat: int, frame: Frame) -> list[Frame]:
        return self.seats[seat].receive(frame)

    def ask(self, requests: Mapping[int, Frame], seconds: float) -> dict[int, Frame]:
        replies = {}
        for seat, request in requests.items():
            for reply in self.deliver(seat, request):
                if self.referee.answers(request, reply):
                    replies[seat] = reply
        return replies

    def narrate(self, line: str) -> None:
        if self.narrator:
            self.narrator(line)

    def greet(self) -> None:
        for seat in self.seats:
            for frame in self.referee.greeting(seat):
                self.tell(seat, frame)

    def play(self) -> Outcome:
        self.greet()
        return self.referee.run(self)


def referee_options(game: Game, given: Mapping[str, object]) -> BaseModel:
    model = game.referee_class().Options
    for name in given:
        if name not in model.model_fields:
            raise UserError(f"{game.name} has no option `{name}`; {suggest(name, model.model_fields)}")
    try:
        return model.model_validate(dict(given))
    except ValidationError as error:
        raise UserError(f"option {describe(error)}") from None


def side_named(game: Game, referee: Referee, written: str) -> str:
    """The side that `--as` names, or "" for none."""
    side, sides = written.lower(), set(referee.roles) - {""}
    if side and side not in sides:
        raise UserError(f"{game.name} has no side `{written}`; {suggest(written, sides) or 'leave out --as'}")
    return side


def with_side(game: Game, options: Mapping[str, object], side: str) -> Mapping[str, object]:
    """The options that put seat 0 on that side, which a game offers as its option `side`."""
    if not side:
        return options
    referee = game.referee_class()(0, referee_options(game, options))
    return {**options, "side": side_named(game, referee, side)}


def check_game_of(packs: Sequence[Pack], game: Game) -> None:
    if strangers := [pack for pack in packs if pack.game is not game]:
        raise UserError(f"{strangers[0].name} plays {strangers[0].game.name}, not {game.name}")


def line_up(packs: Sequence[Pack], options: Mapping[str, object] | None = None) -> list[Pack]:
    """One pack a seat: the first in seat 0, and the others, or else the game's usual opponents, in turn."""
    if not packs:
        raise UserError("a game needs at least one pack")
    game = packs[0].game
    seats = game.referee_class().seats_under(referee_options(game, options or {}))
    if len(packs) > seats:
        raise UserError(f"{game.name} has {seats} seats, and {len(packs)} packs were given")
    check_game_of(packs, game)
    loaded = {} if packs[1:] else {name: load_pack(name, game.name) for name in dict.fromkeys(game.opponents)}
    others = packs[1:] or [loaded[name] for name in game.opponents]
    return [packs[0], *islice(cycle(others), seats - 1)]


def without_repeats(say: Say) -> Say:
    return lru_cache(maxsize=1024)(say)


def seated(
    packs: Mapping[int, Pack], log: AuditLog | None, advisors: Mapping[int, Advisor], warn: Say | None
) -> dict[int, Seat]:
    # Seats often have the same thing to say.
    warn = without_repeats(warn) if warn else None
    return {
        number: Seat(pack, log=log.seat(number) if log else None, advisor=advisors.get(number), warn=warn)
        for number, pack in packs.items()
    }


def line_up_around(place: int, packs: Sequence[Pack], game: Game, options: BaseModel) -> dict[int, Pack]:
    """The packs by seat, with `place` left free. A pack in seat 0 sits only there, as in `line_up`."""
    seats = game.referee_class().seats_under(options)
    if len(packs) >= seats:
        raise UserError(f"{game.name} has {seats} seats, and {len(packs) + 1} players were given")
    own = list(packs[: bool(place)])
    others = packs[len(own) :] or [load_pack(name, game.name) for name in game.opponents]
    free = (seat for seat in range(seats) if seat != place)
    return dict(zip(free, chain(own, cycle(others)), strict=False))


def play_game(
    packs: Sequence[Pack],
    seed: int = 0,
    *,
    options: Mapping[str, object] | None = None,
    log: AuditLog | None = None,
    advisor: Advisor | None = None,
    advisors: Mapping[int, Advisor] | None = None,
    narrate: Say | None = None,
    warn: Say | None = None,
) -> Outcome:
    """Play one seeded game. The first pack sits in seat 0, and has `advisor`. `advisors` are by seat."""
    lineup = line_up(packs, options)
    game = lineup[0].game
    seats = seated(
        dict(enumerate(lineup)), log, {**(advisors or {}), **({0: advisor} if advisor else {})}, warn
    )
    settings = referee_options(game, options or {})
    if log:
        log.offline(seed, settings, lineup)
    return LocalTable(game.referee_class()(seed, settings), seats, narrate).play()
