from typing import Annotated

import typer

from ruleplay.cli.options import SetOption, assignments
from ruleplay.cli.terminal import say
from ruleplay.core.errors import Problem
from ruleplay.core.pack import Pack
from ruleplay.examples import run_examples
from ruleplay.packs import load_pack


def test(
    packs: Annotated[list[str], typer.Argument(metavar="PACK...", help="Shipped names or paths")],
    params: SetOption = None,
) -> None:
    """Run a pack's own examples, and list the rules that none of them fires."""
    passed = [_test_one(load_pack(pack, params=assignments(params))) for pack in packs]
    if not all(passed):
        raise typer.Exit(1)


def _test_one(pack: Pack) -> bool:
    results = run_examples(pack)
    for problem in results.failures:
        say(str(problem))
    for name in results.unfired:
        say(str(Problem(name.span.place, f"no example fires `{name}`", severity="warning")))
    say(f"{pack.source.files[-1].name}: {results.passed} of {len(pack.spec.examples)} examples pass")
    return not results.failures
