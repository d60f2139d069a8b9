from dataclasses import replace
from itertools import cycle
from typing import Annotated

import typer

from ruleplay.advising import TimedAdvisor
from ruleplay.arena.advised import Advising
from ruleplay.cli.advisor_options import ModelOptions
from ruleplay.cli.cached_advisor import advising_among, cache_files
from ruleplay.cli.options import (
    DeckOption,
    GameArgument,
    LogOption,
    OverwriteOption,
    RefereeOption,
    SeedOption,
    opened_log,
    referee_settings,
)
from ruleplay.cli.outputs import check_log
from ruleplay.cli.terminal import complain, say, warn
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.contract.wire import encode_frame
from ruleplay.core.errors import UserError
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import load_pack
from ruleplay.core.seat import Seat
from ruleplay.live.server import Listener, SocketTable
from ruleplay.offline.playing import LocalTable, referee_options, without_repeats


def serve(
    *,
    game: GameArgument,
    packs: Annotated[
        list[str] | None, typer.Argument(metavar="[PACK]...", help="They fill the other seats, in turn")
    ] = None,
    seats: Annotated[
        list[int] | None,
        typer.Option(
            "--open", metavar="SEAT", help="Leave this seat open; repeat for more", show_default="0"
        ),
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="On 127.0.0.1", show_default="any free one")
    ] = 0,
    seed: SeedOption = 0,
    episodes: Annotated[int, typer.Option(min=1, help="How many games, each with the next seed")] = 1,
    window: Annotated[
        float | None, typer.Option(min=0.1, metavar="SECONDS", help="Wait at most this long for any move")
    ] = None,
    pause: Annotated[
        float | None,
        typer.Option(
            min=0,
            metavar="SECONDS",
            help="Between the last seat's arrival and the start",
            show_default="the game's own",
        ),
    ] = None,
    options: RefereeOption = None,
    deck: DeckOption = None,
    log: LogOption = None,
    overwrite: OverwriteOption = False,
    model: ModelOptions,
) -> None:
    """Referee a game on a local websocket. Prints a URL for each open seat, then each game's result.

    A result is a line of JSON with the `seed`, the `scores`, and each seat's
    `defaults`: its replies that were missing, late or illegal.
    """
    served = get_game(game)
    referee, settings = served.referee_class(), referee_options(served, referee_settings(options, deck))
    opened, size = sorted(set(seats or [0])), referee.seats_under(settings)
    filled = [seat for seat in range(size) if seat not in opened]
    if len(opened) + len(filled) > size:
        raise UserError(f"the seats of {served.name} are 0 to {size - 1}")
    if len(packs or ()) > len(filled):
        raise UserError(f"{len(filled)} seats are left for packs, and {len(packs or ())} packs were given")
    loaded = [load_pack(name, game) for name in packs or served.opponents]
    check_log(log, overwrite, loaded, deck, *cache_files(model))
    advising = advising_among(model, [], loaded)
    listener = Listener(opened, warn)
    with listener.opened(port), opened_log(log, overwrite, once_played=True) as audit:
        for seat in opened:
            say(listener.url(seat))
        for number in range(seed, seed + episodes):
            complain(f"{served.title}, seed {number}. Waiting for seat {', '.join(map(str, opened))}.")
            others = {
                seat: Seat(
                    pack,
                    log=audit.seat(seat) if audit else None,
                    advisor=_timed(advising, pack, number),
                    warn=warn,
                )
                for seat, pack in zip(filled, cycle(loaded))
            }
            local = LocalTable(referee(number, settings), others, _narrate)
            outcome = SocketTable(local, listener, window).play(pause)
            say(encode_frame({"seed": number, "scores": outcome.scores, "defaults": outcome.defaults}))


def _timed(advising: Advising | None, pack: Pack, seed: int) -> TimedAdvisor | None:
    """The open seats are waiting, so here the game's clock holds."""
    if not (advising and advising.audience.includes(pack.source, is_own=False)):
        return None
    return TimedAdvisor(lambda: lambda asked: advising.advisor(replace(asked, episode=seed)), _warn_once)


_warn_once = without_repeats(warn)


def _narrate(line: str) -> None:
    complain(line.replace("\n", " "))
