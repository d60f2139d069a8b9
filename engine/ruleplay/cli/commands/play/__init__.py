from collections.abc import Mapping, Sequence
from typing import Annotated

import typer

from ruleplay.advising import NO_QUESTION, TimedAdvisor, would_ask
from ruleplay.cli.advisor_options import UncachedModelOptions, audience_among, configured_advisor
from ruleplay.cli.commands.play.human import HUMAN, play_with_person
from ruleplay.cli.options import (
    DeckOption,
    GameArgument,
    LogOption,
    OverwriteOption,
    RefereeOption,
    SeedOption,
    SetOption,
    assignments,
    opened_log,
    referee_settings,
)
from ruleplay.cli.outputs import check_log
from ruleplay.cli.terminal import complain, say_line, warn
from ruleplay.core.command_line import command_line
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.errors import UserError
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import load_pack
from ruleplay.core.writing.claims import is_stream
from ruleplay.live.secrets import Secrets
from ruleplay.offline.audience import Audience
from ruleplay.offline.playing import line_up, line_up_around, play_game, referee_options, seated, with_side


def play(
    *,
    game: GameArgument,
    packs: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PACK]...", help="Yours in seat 0, then its opponents. `human` seats you"),
    ] = None,
    seed: SeedOption = 0,
    side: Annotated[
        str, typer.Option("--as", metavar="SIDE", help="Rumor: play as `honest` or as `saboteur`")
    ] = "",
    params: SetOption = None,
    options: RefereeOption = None,
    deck: DeckOption = None,
    log: LogOption = None,
    overwrite: OverwriteOption = False,
    model: UncachedModelOptions,
) -> None:
    """Play one narrated game offline, or take a seat in it yourself."""
    names = packs or []
    places = [place for place, name in enumerate(names) if name.lower() == HUMAN]
    if places[1:]:
        raise UserError("only one seat can be `human`, as each would see the other's secrets")
    named: Sequence[str | None] = [name for name in names if name.lower() != HUMAN] if names else [None]
    if params and not named:
        raise UserError("--set needs a pack to change; name one after `human`")
    loaded = [load_pack(name, game, {} if at else assignments(params)) for at, name in enumerate(named)]
    played = get_game(game)
    given = with_side(played, referee_settings(options, deck), side)
    settings = referee_options(played, given)
    lineup = (
        line_up_around(places[0], loaded, played, settings)
        if places
        else dict(enumerate(line_up(loaded, given)))
    )
    check_log(log, overwrite, lineup.values(), deck)
    advisors = _advisors(configured_advisor(model, Secrets()), lineup, model.audience)
    with opened_log(log, overwrite) as audit:
        seats = [lineup[seat].name if seat in lineup else "you" for seat in range(len(lineup) + len(places))]
        say_line(f"{played.title}, seed {seed}. Seats: {', '.join(seats)}")
        if places:
            # A pack's warning may quote what only its seat knows.
            held: list[str] = []
            referee = played.referee_class()(seed, settings)
            play_with_person(played, referee, seated(lineup, audit, advisors, held.append), places[0])
            for warning in held:
                warn(warning)
        else:
            bots = list(lineup.values())
            play_game(bots, seed, options=given, log=audit, advisors=advisors, narrate=say_line, warn=warn)
    if advisors and not any(each.was_asked for each in advisors.values()):
        warn(NO_QUESTION)
    if log and log.is_file() and not is_stream(log):
        complain(f"See why with: {command_line('why', log, '--list')}")


def _advisors(
    timed: TimedAdvisor | None, lineup: Mapping[int, Pack], asked: Audience | None
) -> dict[int, TimedAdvisor]:
    """Against a person, there is no pack of their own."""
    own, field = [lineup[0]] if 0 in lineup else [], [pack for seat, pack in lineup.items() if seat]
    audience = audience_among(own, field, asked, has_advisor=timed is not None)
    return {
        seat: timed.for_another_seat()
        for seat, pack in lineup.items()
        if timed and audience.includes(pack.source, is_own=not seat) and would_ask(pack)
    }
