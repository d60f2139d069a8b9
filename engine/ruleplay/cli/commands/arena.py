import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from math import isfinite
from pathlib import Path
from typing import Annotated

import typer

from ruleplay.arena.contest import MAX_EPISODES, WIN_RATE, Played
from ruleplay.arena.summary import Summary
from ruleplay.arena.until_clear import UntilClear
from ruleplay.cli import contests
from ruleplay.cli.advisor_options import ModelOptions
from ruleplay.cli.cached_advisor import advising_among, cache_files
from ruleplay.cli.options import GameArgument, JsonOption, OverwriteOption, assignments, opened_log
from ruleplay.cli.outputs import check_output, write_output
from ruleplay.cli.terminal import complain, say
from ruleplay.core.errors import UserError, suggest
from ruleplay.core.loading.merging import settable
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import load_pack
from ruleplay.core.pack.switches import listings_of, switch_for
from ruleplay.process.optional_libraries import require_extra

PLOT_FORMATS = ("svg", "png", "pdf")
_BEFORE_OWN_PARAM = re.compile(r":(?=[\w.-]+=)")
EPISODES, MOST_UNTIL_CLEAR = 200, 10_000


class LogEvery(StrEnum):
    GAME = "game"
    LOSS = "loss"


def arena(
    *,
    game: GameArgument,
    packs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PACK...",
            help="The first is the baseline. PACK:NAME=VALUE sets a param, and PACK:RULE=off drops a rule",
            show_default="champion",
        ),
    ] = None,
    field: contests.FieldOption = None,
    episodes: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MAX_EPISODES,
            help="Games for each pack",
            show_default=f"{EPISODES}, or at most {MOST_UNTIL_CLEAR:,} with --until-clear",
        ),
    ] = None,
    until_clear: Annotated[
        bool, typer.Option("--until-clear", help="Stop once every verdict is settled")
    ] = False,
    margin: Annotated[
        float | None, typer.Option(min=0, metavar="GAP", help="With --until-clear: a gap too small to matter")
    ] = None,
    given: contests.ContestOptions,
    as_json: JsonOption = False,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw an .svg, .png or .pdf")] = None,
    log: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Log the last pack's worst episode")
    ] = None,
    episode: Annotated[
        int | None, typer.Option("--log-episode", min=0, metavar="N", help="Log this episode instead")
    ] = None,
    every: Annotated[
        LogEvery | None, typer.Option("--log-every", case_sensitive=False, help="Log all of these instead")
    ] = None,
    overwrite: OverwriteOption = False,
    model: ModelOptions,
) -> None:
    """Play packs on the same games, and say which is better."""
    names = packs or [load_pack(None, game).name]
    loaded, opponents = _contenders(names, game, assignments(given.params)), contests.load_field(field, game)
    contest = given.contest(loaded, opponents)
    until = _stopping_rule(until_clear, margin, given.metric, len(names))
    episodes = episodes or (MOST_UNTIL_CLEAR if until else EPISODES)
    if (every or episode is not None) and not log:
        raise UserError(f"--log-{'every' if every else 'episode'} needs --log FILE to write to")
    if every and episode is not None:
        raise UserError("choose one of --log-every and --log-episode")
    if plot and _format_of(plot) not in PLOT_FORMATS:
        raise UserError(f"--plot {plot}: end the name in .{' or .'.join(PLOT_FORMATS)}")
    if plot:
        require_extra("matplotlib", "plot", "`--plot`")
    needed = given.inputs(*loaded, *opponents) + cache_files(model)
    for path in filter(None, (plot, log)):
        check_output(path, overwrite, needed)
        needed.append(path)
    contest = replace(contest, advising=advising_among(model, loaded, opponents))

    def keep(number: int, results: list[Played]) -> None:
        if every is LogEvery.GAME or not results[-1].measures[WIN_RATE][0]:
            contest.play(contest.packs[-1], number, audit)

    with (
        opened_log(log, overwrite, once_played=True) as audit,
        contests.playing(episodes * len(names), given) as session,
    ):
        standings = session.play(contest, range(episodes), keep if every else None, until)
        if audit and not every and standings.episodes:
            episode = standings.packs[-1].worst_episode if episode is None else episode
            contest.play(contest.packs[-1], episode, audit)
    session.exit_if_unplayed(standings)

    complete = standings.episodes == episodes or bool(until and until.is_settled(standings))
    summary = Summary(contest, names, standings, given.metric, complete, until)
    say(json.dumps(summary.as_json()) if as_json else summary.as_text())
    contests.warn_of_failures(summary)
    if audit and audit.episodes:
        kept = f"{audit.episodes:,} of the games" if every else f"episode {episode}"
        complain(f"Logged {kept} of {names[-1]}. See why with: ruleplay why {log} --list")
    elif audit:
        complain(f"{names[-1]} lost no game, so {log} was not written.")
    if plot:
        # Matplotlib is slow to import.
        from ruleplay.arena.plot import plotted

        write_output(plot, plotted(summary, _format_of(plot)), overwrite)
    raise typer.Exit(session.exit_code)


def _stopping_rule(until_clear: bool, margin: float | None, metric: str, packs: int) -> UntilClear | None:
    if margin is not None and not (until_clear and isfinite(margin)):
        raise UserError("--margin takes a finite number, and needs --until-clear")
    if until_clear and packs < 2:
        raise UserError("--until-clear needs two packs or more to compare")
    return UntilClear(metric, margin) if until_clear else None


def _format_of(plot: Path) -> str:
    return plot.suffix.lower().removeprefix(".")


def _contenders(names: Sequence[str], game: str, shared: Mapping[str, str]) -> list[Pack]:
    """`--set` reaches each of these packs that has the param."""
    packs: list[Pack] = []
    known: set[str] = set()
    for name in names:
        reference, *own = _BEFORE_OWN_PARAM.split(name)
        pack = load_pack(reference, game)
        switches = [switch_for(rule, pack.spec)[0] for rule in listings_of(pack.spec)]
        known |= (params := {*settable(pack.spec.params), *switches})
        overrides = {param: value for param, value in shared.items() if param in params} | assignments(own)
        packs.append(load_pack(reference, game, overrides) if overrides else pack)
    for param in shared:
        if param not in known:
            raise UserError(
                f"--set {param}: no pack under test has this param; {suggest(param, known) or 'none has any'}"
            )
    return packs
