import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ruleplay.arena.contest import MAX_EPISODES
from ruleplay.arena.summary import Summary, aligned
from ruleplay.arena.tuning import FINAL_ROUNDS, FINALISTS, Search, tunables_of, tuned_pack, with_values
from ruleplay.cli import contests
from ruleplay.cli.options import GameArgument, JsonOption, OverwriteOption, assignments, out_option
from ruleplay.cli.outputs import check_pack_name, claimed, extends_reference
from ruleplay.cli.terminal import complain, say
from ruleplay.core.errors import UserError
from ruleplay.core.pack.installed import load_pack
from ruleplay.core.pack.switches import split_overrides
from ruleplay.process.optional_libraries import require_extra

MAX_TRIALS = 10_000


def tune(
    *,
    game: GameArgument,
    pack: Annotated[
        str | None, typer.Argument(metavar="[PACK]", help="The pack to improve", show_default="champion")
    ] = None,
    field: contests.FieldOption = None,
    trials: Annotated[int, typer.Option(min=2, max=MAX_TRIALS, help="Sets of values to try")] = 40,
    episodes: Annotated[int, typer.Option(min=1, max=MAX_EPISODES, help="Games for each trial")] = 100,
    holdout: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_EPISODES, help="Unseen games to measure on", show_default="4 x episodes"),
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME[,NAME]", help="Tune just these params")
    ] = None,
    out: Annotated[Path | None, out_option("The pack to write", "PACK-tuned.yaml")] = None,
    overwrite: OverwriteOption = False,
    given: contests.ContestOptions,
    as_json: JsonOption = False,
) -> None:
    """Search the params that have a range, and write the best as a pack.

    A param that you give with `--set` is held fixed, and written into the new
    pack. After Ctrl-C, the best so far is written without being measured.
    """
    require_extra("optuna", "tune", "`tune`")
    original, opponents = load_pack(pack, game, assignments(given.params)), contests.load_field(field, game)
    if off := split_overrides(original.spec, original.source.overrides)[1]:
        raise UserError(f"--set {off[0]}=off: `tune` writes only params; give the rule `off: true` in a pack")
    tunables = tunables_of(original, contests.listed(only, "--only"))
    contest, metric = given.contest([original], opponents), given.metric
    out = out or Path(f"{original.name}-tuned.yaml")
    check_pack_name(out)
    unseen = range(1, 1 + (holdout or min(4 * episodes, MAX_EPISODES)))

    games = (trials + FINALISTS * FINAL_ROUNDS) * episodes + 2 * len(unseen)
    with claimed([out], overwrite, given.inputs(original, *opponents)) as outputs:
        with contests.playing(games, given) as session:
            if (best := Search(contest, tunables, metric, episodes, session.play).best(trials)) is None:
                complain("Stopped before the first trial ended, so nothing was written.")
                raise typer.Exit(session.exit_code)
            about = f"{original.name}, tuned against {', '.join(each.name for each in contest.field)}."
            text = tuned_pack(original, best, extends_reference(original, out), about)
            try:
                out = outputs.save(lambda name: {name: text})
            except UserError as error:
                raise UserError(f"{error}. This is the pack that it would hold:\n{text.rstrip()}") from None
            test = replace(contest, packs=(original.source, with_values(original.source, best)))
            standings = session.play(test, unseen)

        summary = Summary(test, [pack or original.name, str(out)], standings, metric, not session.exit_code)
        if as_json:
            say(json.dumps({"out": str(out), "params": best, **summary.as_json()}))
        else:
            changes = [[param.name, f"{param.start:g}", f"{best[param.name]:g}"] for param in tunables]
            say(aligned([["param", "before", "tuned"], *changes]))
            if standings.episodes:
                say(f"\nOn games that the search never saw:\n{summary.as_text()}")
        contests.warn_of_failures(summary)
        gain = standings.difference(1, metric)
        proven = gain and gain.verdict == "better"
        complain(f"Wrote {out}." + ("" if proven else f" It is not shown to be better than {original.name}."))
    raise typer.Exit(session.exit_code)
