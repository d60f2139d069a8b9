import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import typer

from ruleplay.arena.blame import Blame, RuleTally
from ruleplay.arena.contest import MAX_EPISODES
from ruleplay.arena.leave_one_out import LeaveOneOut
from ruleplay.cli import contests
from ruleplay.cli.advisor_options import ModelOptions
from ruleplay.cli.cached_advisor import advising_among, cache_files
from ruleplay.cli.options import GameArgument, JsonOption, OverwriteOption, assignments
from ruleplay.cli.outputs import check_output
from ruleplay.cli.terminal import complain, say, warn
from ruleplay.core.audit.log.writer import AuditLog
from ruleplay.core.command_line import command_line, unused_name
from ruleplay.core.pack.installed import load_pack
from ruleplay.stats.results import MEAN


@dataclass(frozen=True, slots=True)
class BlameOptions(contests.ContestOptions):
    metric: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="What to rank by: mean, win_rate, or a rate such as award",
            show_default="win_rate, or mean where wins show nothing",
        ),
    ] = ""


def blame(
    *,
    game: GameArgument,
    pack: Annotated[
        str | None, typer.Argument(metavar="[PACK]", help="The pack to examine", show_default="champion")
    ] = None,
    field: contests.FieldOption = None,
    episodes: Annotated[int, typer.Option(min=2, max=MAX_EPISODES, help="Games for each rule")] = 200,
    given: BlameOptions,
    as_json: JsonOption = False,
    log: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Log a game that the worst rule lost")
    ] = None,
    overwrite: OverwriteOption = False,
    model: ModelOptions,
) -> None:
    """Drop each rule of a pack in turn, flip each true-or-false param, and say which cost games.

    It ranks by the win rate, as a rule can earn points and still lose games. If
    no rule is shown to cost wins, it ranks by the mean score, provided that a
    rule costs points or the pack wins under one game in ten. A param's verdict is
    about the value that the pack has now.

    Where a param has the same name as a rule, switch the rule off with
    `rule.NAME=off`.
    """
    reference, own = contests.with_own_params(pack) if pack else (None, {})
    loaded = load_pack(reference, game, assignments(given.params) | own)
    opponents = contests.load_field(field, game)
    metric = given.metric or MEAN
    whole = replace(given, metric=metric).contest([loaded], opponents)
    if log:
        check_output(log, overwrite, given.inputs(loaded, *opponents) + cache_files(model))
    whole = replace(whole, advising=advising_among(model, [loaded], opponents))
    contest = LeaveOneOut.from_contest(whole, loaded)

    tally = RuleTally(contest.rules, metric)
    with contests.playing(episodes * len(contest.packs), given) as session:
        standings = session.play(contest, range(1, episodes + 1), each=tally.add)
    session.exit_if_unplayed(standings)

    found = Blame(contest, loaded, pack or loaded.name, standings, tally, standings.episodes == episodes)
    found = found if given.metric else found.by_wins_or_score()
    say(json.dumps(found.as_json()) if as_json else found.as_text())
    contests.warn_of_pack(found.name, standings.packs[0])
    contests.warn_of_field(tally.field_failures)
    if not (worst := found.worst) or (episode := worst.lost_episode) is None:
        if log:
            warn(f"{log} was not written, as no rule is suspected of losing a game")
        raise typer.Exit(session.exit_code)
    lost = f"Episode {episode} was lost, and goes better {worst.edit}."
    if log:
        with AuditLog.create(log, overwrite=overwrite, warn=warn) as audit:
            whole.play(loaded.source, episode, audit)
        contests.check_written(audit, log)
        complain(f"{lost} See why with: {command_line('why', log, '--turning-point')}")
    elif model.url:
        # The advisor's URL may hold a token, so it is never printed.
        complain(f"{lost} To log it, run this command again with --log FILE.")
    else:
        which = "--episodes", episode, "--log-episode", episode, "--log", unused_name("lost.jsonl")
        again = command_line("arena", game, found.name, *_as_typed(field, given), *which)
        complain(f"{lost} Log it with:\n  {again}")
    raise typer.Exit(session.exit_code)


def _as_typed(field: list[str] | None, given: contests.ContestOptions) -> Iterator[object]:
    """The options with which `arena` plays the same games."""
    repeated = {"--field": field, "--as": [given.side], "--set": given.params, "--option": given.options}
    for name, values in (*repeated.items(), ("--deck", [given.deck]), ("--seed", [given.seed])):
        for value in filter(None, values or ()):
            yield from (name, value)
