from ruleplay.cli.each_pack import PacksArgument, WatchOption, judge_packs
from ruleplay.cli.options import SetOption, assignments
from ruleplay.cli.terminal import say
from ruleplay.core.errors import Problem
from ruleplay.core.pack import Pack
from ruleplay.workbench.examples import run_examples


def test(packs: PacksArgument, params: SetOption = None, watch: WatchOption = False) -> None:
    """Run a pack's own examples, and list the rules that none of them fires."""
    judge_packs(packs, assignments(params), _test_one, watch)


def _test_one(pack: Pack) -> int:
    results = run_examples(pack)
    for problem in results.failures:
        say(str(problem))
    for name in results.unfired:
        say(str(Problem(name.span.place, f"no example fires `{name}`", severity="warning")))
    say(f"{pack.source.files[-1].name}: {results.passed} of {len(pack.spec.examples)} examples pass")
    return 1 if results.failures else 0
