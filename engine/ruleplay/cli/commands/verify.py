from functools import partial
from textwrap import indent
from typing import Annotated

import typer

from ruleplay.cli.each_pack import PacksArgument, counted, judge_packs
from ruleplay.cli.options import SetOption, assignments
from ruleplay.cli.terminal import say
from ruleplay.core.errors import Problem
from ruleplay.core.pack import Pack
from ruleplay.workbench.verifying.search import SECONDS, verify_pack


def verify(
    packs: PacksArgument,
    params: SetOption = None,
    seconds: Annotated[float, typer.Option(min=0, max=86_400, help="How long to search each pack")] = SECONDS,
    seed: Annotated[int, typer.Option(help="Another seed tries other situations")] = 0,
) -> None:
    """Search for a situation that makes a pack fail or fall back, and print it as an example.

    It plays offline games, and varies their situations and those of the pack's
    examples, so it may try one that no real game reaches. It exits 1 if it finds
    a failure, or a rule that can never fire.
    """
    judge_packs(packs, assignments(params), partial(_verify_one, seconds, seed), watch=False)


def _verify_one(seconds: float, seed: int, pack: Pack) -> int:
    result = verify_pack(pack, seconds=seconds, seed=seed)
    for each in result.failures:
        say(str(Problem(each.flaw.place, f"`{each.flaw.culprit}`: {each.flaw.detail}")))
        say(f"examples:\n{indent(each.example, '  ')}")
    for problem in result.dead:
        say(str(Problem(problem.place, problem.message, problem.help)))
    for each in result.saves:
        say(f"{each.flaw.place}: note: only the never `{each.flaw.culprit}` saved a move: {each.flaw.detail}")
        say(f"examples:\n{indent(each.example, '  ')}")
    # A search that ends on a failure is too short to say what never fires.
    for problem in [] if result.failures else result.unfired:
        say(str(problem))
    count = len(result.failures) + len(result.dead)
    effort = f"{counted(result.tried, 'situation')} and {counted(result.games, 'game')}"
    say(f"{pack.source.files[-1].name}: {counted(count, 'failure') if count else 'no failure'} in {effort}")
    return 1 if count else 0
