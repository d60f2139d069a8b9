import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from math import isfinite
from pathlib import Path
from typing import Annotated

import typer

from ruleplay.arena.contest import MAX_EPISODES, Played
from ruleplay.arena.fields import EveryField, every_opponent
from ruleplay.arena.summary import Summary
from ruleplay.arena.until_clear import MOST_EPISODES, UntilClear
from ruleplay.cli import contests
from ruleplay.cli.advisor_options import ModelOptions
from ruleplay.cli.cached_advisor import advising_among, cache_files
from ruleplay.cli.options import GameArgument, JsonOption, OverwriteOption, assignments, opened_log
from ruleplay.cli.outputs import check_output, claimed
from ruleplay.cli.terminal import complain, say
from ruleplay.core.audit.log.arena_episode import Kept
from ruleplay.core.audit.log.writer import AuditLog
from ruleplay.core.command_line import command_line
from ruleplay.core.errors import UserError, suggest
from ruleplay.core.loading.merging import settable
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import load_pack
from ruleplay.core.pack.switches import listings_of, switch_for
from ruleplay.process.optional_libraries import require_extra
from ruleplay.stats.results import WIN_RATE

PLOT_FORMATS = ("svg", "png", "pdf")
EPISODES = 200


class LogEvery(StrEnum):
    GAME = "game"
    LOSS = "loss"


_KEPT: dict[LogEvery, Kept] = {LogEvery.GAME: "every game", LogEvery.LOSS: "losses"}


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
    field: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PACK[,PACK]",
            help="The opponents, seated in turn, or `all` for a table of each",
            show_default="the game's own",
        ),
    ] = None,
    episodes: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MAX_EPISODES,
            help="Games for each pack",
            show_default=f"{EPISODES}, or at most {MOST_EPISODES:,} with --until-clear",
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
        int | None, typer.Option("--log-episode", min=1, metavar="N", help="Log this episode instead")
    ] = None,
    every: Annotated[
        LogEvery | None, typer.Option("--log-every", case_sensitive=False, help="Log all of these instead")
    ] = None,
    overwrite: OverwriteOption = False,
    model: ModelOptions,
) -> None:
    """Play packs on the same games, and say which is better."""
    names = packs or [load_pack(None, game).name]
    loaded = _contenders(names, game, assignments(given.params))
    is_all = [name.lower() for name in contests.listed(field, "--field")] == [contests.EVERY_FIELD]
    opponents = every_opponent(game) if is_all else contests.load_field(field, game)
    contest = given.contest(loaded, opponents)
    until = _stopping_rule(until_clear, margin, given.metric, len(names))
    episodes = episodes or (MOST_EPISODES if until else EPISODES)
    if (every or episode is not None) and not log:
        raise UserError(f"--log-{'every' if every else 'episode'} needs --log FILE to write to")
    if every and episode is not None:
        raise UserError("choose one of --log-every and --log-episode")
    if is_all and (every or plot):
        raise UserError(f"--{'log-every' if every else 'plot'} is about one field; name it in place of `all`")
    if plot and _format_of(plot) not in PLOT_FORMATS:
        raise UserError(f"--plot {plot}: end the name in .{' or .'.join(PLOT_FORMATS)}")
    if plot:
        require_extra("matplotlib", "plot", "`--plot`")
    needed, plots = given.inputs(*loaded, *opponents) + cache_files(model), [plot] if plot else []
    if log:
        check_output(log, overwrite, needed + plots)

    def keep(number: int, results: list[Played]) -> None:
        if every and (every is LogEvery.GAME or not results[-1].measures[WIN_RATE][0]):
            contest.play(contest.packs[-1], number, audit, kept=_KEPT[every])

    with claimed(plots, overwrite, needed) as outputs:
        contest = replace(contest, advising=advising_among(model, loaded, opponents))
        tables = [replace(contest, field=(each,)) for each in contest.field] if is_all else [contest]
        with (
            opened_log(log, overwrite, once_played=True) as audit,
            contests.playing(episodes * len(names) * len(tables), given) as session,
        ):
            summaries = []
            for table in tables:
                standings = session.play(table, range(1, episodes + 1), keep, until)
                complete = standings.episodes == episodes or bool(until and until.is_settled(standings))
                if standings.episodes:
                    summaries.append(Summary(table, names, standings, given.metric, complete, until))
            if not summaries:
                session.exit_if_unplayed(standings)
            fields = EveryField(summaries, not session.exit_code)
            worst = fields.worst_first[0]
            if audit and not every:
                number = episode or worst.standings.packs[-1].worst_episode
                worst.contest.play(contest.packs[-1], number, audit)

        found = fields if is_all else worst
        say(json.dumps(found.as_json()) if as_json else found.as_text())
        for summary in summaries:
            contests.warn_of_failures(summary, f" against {summary.contest.field[0].name}" * is_all)
        if plot:
            # Matplotlib is slow to import.
            from ruleplay.arena.plot import plotted

            drawn = plotted(worst, _format_of(plot))
            outputs.save(lambda name: {name: drawn})
        if audit and log:
            pack = names[-1] + f" against {worst.contest.field[0].name}" * is_all
            _tell_of_log(audit, log, pack, bool(every))
    raise typer.Exit(session.exit_code)


def _tell_of_log(audit: AuditLog, path: Path, pack: str, is_many: bool) -> None:
    contests.check_written(audit, path)
    if audit.episodes:
        kept = f"{audit.episodes:,} of the games" if is_many else f"episode {audit.episode}"
        complain(f"Logged {kept} of {pack}. See why with: {command_line('why', path, '--list')}")
    else:
        complain(f"{pack} lost no game, so {path} was not written.")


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
        reference, own = contests.with_own_params(name)
        pack = load_pack(reference, game)
        switches = [switch_for(rule, pack.spec)[0] for rule in listings_of(pack.spec)]
        known |= (params := {*settable(pack.spec.params), *switches})
        overrides = {param: value for param, value in shared.items() if param in params} | own
        packs.append(load_pack(reference, game, overrides) if overrides else pack)
    for param in shared:
        if param not in known:
            raise UserError(
                f"--set {param}: no pack under test has this param; {suggest(param, known) or 'none has any'}"
            )
    return packs
