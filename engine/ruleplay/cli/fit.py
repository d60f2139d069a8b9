import json
import os
from pathlib import Path
from typing import Annotated

import typer

from ruleplay.cli.options import JsonOption, OverwriteOption, PackOption
from ruleplay.cli.terminal import complain, say, warn
from ruleplay.core.errors import UserError
from ruleplay.games.cah.fitting import Fit, fit_prior, fitted_pack
from ruleplay.packs import load_pack


def fit(
    logs: Annotated[list[Path], typer.Argument(metavar="LOG...", help="Cogs logs that --log wrote")],
    pack: PackOption = None,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FILE", help="The pack to write")] = Path(
        "fitted.yaml"
    ),
    spread: Annotated[
        float, typer.Option(min=0.01, max=100, help="How far a weight is expected to be from the pack's")
    ] = 1.5,
    overwrite: OverwriteOption = False,
    as_json: JsonOption = False,
) -> None:
    """Estimate Cogs czars' taste from your logs, and write it as a pack."""
    original = load_pack(pack, "cah")
    if out.resolve() in [*original.paths, *(log.resolve() for log in logs)]:
        raise UserError(f"{out} is one of the files that the fit reads; choose another --out")
    if out.exists() and not overwrite:
        raise UserError(f"{out} already exists; choose another --out, or pass --overwrite")
    fitted = fit_prior(logs, original, spread, warn)
    is_file = pack and pack.lower().endswith((".yaml", ".yml"))
    extends = (
        Path(os.path.relpath(original.paths[0], out.resolve().parent)).as_posix()
        if is_file
        else original.name
    )
    try:
        out.write_text(fitted_pack(fitted, extends), encoding="utf-8")
    except OSError as error:
        raise UserError(f"can't write {out}: {error.strerror}") from None
    say(json.dumps(_summary(fitted)) if as_json else _table(fitted))
    complain(f"Wrote {out}. Try it with: ruleplay play cah {out}")


def _summary(fitted: Fit) -> dict[str, object]:
    return {
        "rounds": fitted.rounds,
        "held_out": fitted.accuracy.rounds,
        "accuracy": fitted.accuracy.rate,
        "ci95": fitted.accuracy.ci95,
        "accuracy_before": fitted.accuracy_before.rate,
        "chance": fitted.chance,
        "prior": fitted.after,
    }


def _table(fitted: Fit) -> str:
    low, high = fitted.accuracy.ci95
    weights = sorted(fitted.after.items(), key=lambda pair: -abs(pair[1]))
    lines = [
        f"{'feature':<12} {'before':>7} {'fitted':>7}",
        *(f"{name:<12} {fitted.before[name]:>+7.2f} {weight:>+7.2f}" for name, weight in weights),
        f"\nFitted to {fitted.rounds} rounds. Accuracy on {fitted.accuracy.rounds} held-out rounds: "
        f"{fitted.accuracy.rate:.0%} (95% interval {low:.0%} to {high:.0%}).",
        f"The old prior gets {fitted.accuracy_before.rate:.0%} of them, and guessing {fitted.chance:.0%}.",
    ]
    if low <= fitted.chance:
        lines.append("That is no clear gain on guessing: log more games before you trust this pack.")
    return "\n".join(lines)
