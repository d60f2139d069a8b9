from textwrap import indent

from ruleplay.cli.each_pack import PacksArgument, WatchOption, judge_packs
from ruleplay.cli.options import SetOption, assignments
from ruleplay.cli.terminal import say, say_line
from ruleplay.core.errors import Problem
from ruleplay.core.pack import Pack
from ruleplay.workbench.examples import run_examples


def test(packs: PacksArgument, params: SetOption = None, watch: WatchOption = False) -> None:
    """Run a pack's own examples, explain any that fails or has no `expect`, and list unfired rules.

    It exits 1 if an example fails.
    """
    judge_packs(packs, assignments(params), _test_one, watch)


def _test_one(pack: Pack) -> int:
    results = run_examples(pack)
    for example in results.examples:
        for problem in example.failures:
            say(str(problem))
        if example.status == "explained":
            say_line(f"{example.place}: {example.name}")
        if example.account:
            say(indent(example.account, "    ") + "\n")
    for name in results.unfired:
        say(str(Problem(name.span.place, f"no example fires `{name}`", severity="warning")))
    say(f"{pack.source.files[-1].name}: {results.summary}")
    return 1 if results.failures else 0
