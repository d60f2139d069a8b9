import json
from pathlib import Path
from typing import Annotated

import typer

from ruleplay.arena.contest import MAX_EPISODES, MEAN, Contest
from ruleplay.arena.summary import Summary
from ruleplay.cli.contests import (
    FieldOption,
    MetricOption,
    SchedulerOption,
    SideOption,
    WorkersOption,
    known_metric,
    load_field,
    playing,
)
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
from ruleplay.cli.terminal import complain, say, warn
from ruleplay.core.audit import AuditLog
from ruleplay.packs import load_pack


def arena(
    game: GameArgument,
    packs: Annotated[list[str] | None, typer.Argument(metavar="PACK...")] = None,
    field: FieldOption = None,
    episodes: Annotated[int, typer.Option(min=1, max=MAX_EPISODES, help="Games for each pack")] = 200,
    seed: SeedOption = 0,
    side: SideOption = "",
    metric: MetricOption = MEAN,
    params: SetOption = None,
    options: RefereeOption = None,
    deck: DeckOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
    log: Annotated[Path | None, typer.Option(metavar="FILE", help="Log the worst loss")] = None,
    log_episode: Annotated[int | None, typer.Option(min=0, metavar="N", help="Log this one instead")] = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Play packs on the same games, and say which is better."""
    loaded = [load_pack(name, game, assignments(params)) for name in packs or [None]]
    names = packs or [loaded[0].name]
    contest = Contest.of(
        loaded, load_field(field, game), seed=seed, side=side, options=referee_settings(options, deck)
    )
    metric = known_metric(metric, contest)
    with playing(episodes * len(names), workers, scheduler) as session:
        standings = session.play(contest, range(episodes))
    if standings.episodes:
        summary = Summary(contest, names, standings, metric, standings.episodes == episodes)
        say(json.dumps(summary.as_json()) if as_json else summary.as_text())
        for name, standing in zip(names, standings.packs, strict=True):
            if standing.warning:
                warn(f"{name}, {standing.warning}")
        if log:
            episode = standings.packs[-1].worst_episode if log_episode is None else log_episode
            with AuditLog.create(log, overwrite=overwrite, warn=warn) as audit:
                contest.play(contest.packs[-1], episode, audit)
            complain(f"Episode {episode} of {names[-1]} is in {log}")
    raise typer.Exit(session.exit_code)
