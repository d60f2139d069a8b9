import json
import shlex
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ruleplay.arena.blaming import Blame, RuleTally
from ruleplay.arena.contest import MAX_EPISODES, MEAN, Contest
from ruleplay.arena.leave_one_out import Omissions
from ruleplay.cli import contests
from ruleplay.cli.cached_model import CacheOption, MeasuredModel
from ruleplay.cli.model import AdvisorOption, AudienceOption, EffortOption, ModelOption, TokensOption
from ruleplay.cli.options import (
    DeckOption,
    GameArgument,
    JsonOption,
    OverwriteOption,
    RefereeOption,
    SeedOption,
    SetOption,
    assignments,
    referee_settings,
)
from ruleplay.cli.outputs import check_output
from ruleplay.cli.terminal import complain, say, warn
from ruleplay.core.audit.log.writer import AuditLog
from ruleplay.core.pack.installed import load_pack


def blame(
    game: GameArgument,
    pack: Annotated[
        str | None, typer.Argument(metavar="[PACK]", help="The pack to examine", show_default="champion")
    ] = None,
    field: contests.FieldOption = None,
    episodes: Annotated[int, typer.Option(min=2, max=MAX_EPISODES, help="Games for each rule")] = 200,
    seed: SeedOption = 0,
    side: contests.SideOption = "",
    metric: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="What to rank by: mean, win_rate, or a rate such as award",
            show_default="win_rate, or mean where wins show nothing",
        ),
    ] = None,
    params: SetOption = None,
    options: RefereeOption = None,
    deck: DeckOption = None,
    workers: contests.WorkersOption = None,
    scheduler: contests.SchedulerOption = None,
    as_json: JsonOption = False,
    log: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Log a game that the worst rule lost")
    ] = None,
    overwrite: OverwriteOption = False,
    advisor: AdvisorOption = None,
    model: ModelOption = None,
    audience: AudienceOption = None,
    cache: CacheOption = None,
    tokens: TokensOption = None,
    effort: EffortOption = None,
) -> None:
    """Play a pack without each rule in turn, and say which rules cost games."""
    loaded, opponents = load_pack(pack, game, assignments(params)), contests.load_field(field, game)
    whole = Contest.of([loaded], opponents, seed=seed, side=side, options=referee_settings(options, deck))
    contests.check_metric(metric or MEAN, whole)
    measured = MeasuredModel(advisor, model, tokens, effort, cache)
    if log:
        needed = [path for each in (loaded, *opponents) for path in each.paths]
        check_output(log, overwrite, needed + measured.files + ([deck] if deck else []))
    whole = replace(whole, advising=measured.advising([loaded], opponents, audience))
    contest = Omissions.from_contest(whole, loaded)

    tally = RuleTally(contest.rules, metric or MEAN)
    with contests.playing(episodes * len(contest.packs), workers, scheduler) as session:
        standings = session.play(contest, range(episodes), each=tally.add)
    if not standings.episodes:
        complain("Stopped before the first episode ended.")
        raise typer.Exit(session.exit_code)

    found = Blame(contest, loaded, pack or loaded.name, standings, tally, standings.episodes == episodes)
    found = found if metric else found.by_wins_or_score()
    say(json.dumps(found.as_json()) if as_json else found.as_text())
    contests.warn_of_pack(found.name, standings.packs[0])
    contests.warn_of_field(tally.field_failures)
    if not (worst := found.worst) or (episode := worst.lost_episode) is None:
        if log:
            warn(f"{log} was not written, as no rule is suspected of losing a game")
        raise typer.Exit(session.exit_code)
    lost = f"Episode {episode} was lost, and goes better without {worst.listing.id}."
    if log:
        with AuditLog.create(log, overwrite=overwrite, warn=warn) as audit:
            whole.play(loaded.source, episode, audit)
        complain(f"{lost} See why with: ruleplay why {shlex.quote(str(log))} --turning-point")
    else:
        given = {"--field": field, "--as": [side], "--set": params, "--option": options, "--deck": [deck]}
        same = [str(word) for name, values in given.items() for v in values or () if v for word in (name, v)]
        again = shlex.join(["ruleplay", "arena", game, found.name, *same, "--seed", str(seed)])
        how = " your --advisor options and" if advisor else ""
        complain(f"{lost} Log it with{how}:\n  {again} --episodes 1 --log-episode {episode} --log lost.jsonl")
    raise typer.Exit(session.exit_code)
