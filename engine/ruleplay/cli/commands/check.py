from ruleplay.cli.each_pack import PacksArgument, WatchOption, counted, judge_packs
from ruleplay.cli.options import SetOption, assignments
from ruleplay.cli.terminal import complain, say
from ruleplay.core.errors import MAX_PROBLEMS
from ruleplay.core.pack import Pack
from ruleplay.workbench.checking import check_pack


def check(packs: PacksArgument, params: SetOption = None, watch: WatchOption = False) -> None:
    """Find a pack's mistakes, and warn of rules that can never fire.

    Errors exit 2, and warnings exit 0. Most warnings cover only the pack's own
    files, and not those that it extends. It tries each decision on a few
    situations, with up to 50 of the pack's examples; `verify` searches further.
    """
    judge_packs(packs, assignments(params), _check_one, watch)


def _check_one(pack: Pack) -> int:
    problems = check_pack(pack)
    errors = [each for each in problems if each.severity == "error"]
    warnings = [each for each in problems if each.severity != "error"]
    name = pack.source.files[-1].name
    for warning in warnings[:MAX_PROBLEMS]:
        say(str(warning))
    if errors:
        complain("\n".join([*map(str, errors), f"{name}: {counted(len(errors), 'error')}"]))
        return 2
    say(f"{name}: ok, with {counted(len(warnings), 'warning')}" if warnings else f"{name}: ok")
    return 0
