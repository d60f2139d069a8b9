"""`ruleplay check`: the warnings about a pack that loads, from reading it and from a few trial runs."""

from ruleplay.core.errors import Problem, in_file_order
from ruleplay.core.pack import Pack
from ruleplay.workbench.checking.cut_texts import cut_texts
from ruleplay.workbench.checking.dead_rules import dead_rules, even_handed_rules
from ruleplay.workbench.checking.definitions import definition_problems
from ruleplay.workbench.checking.foregone_comparisons import foregone_comparisons
from ruleplay.workbench.checking.misreadings import misreadings
from ruleplay.workbench.checking.missing_rows import missing_rows
from ruleplay.workbench.checking.pack_texts import pack_texts
from ruleplay.workbench.checking.quoted_names import quoted_names
from ruleplay.workbench.checking.trial_runs import try_out


def check_pack(pack: Pack) -> list[Problem]:
    """Lints are for the pack's own files: what it leaves unused in another is no mistake."""
    own_files = pack.source.own_files
    return in_file_order([*(each for each in _lint(pack) if each.place.file in own_files), *try_out(pack)])


def _lint(pack: Pack) -> list[Problem]:
    written = list(pack_texts(pack.spec))
    misread = [*misreadings(pack, written), *missing_rows(pack, written), *quoted_names(pack, written)]
    quoted = {(problem.place.file, problem.place.line) for problem in misread}
    misread += [
        each
        for each in foregone_comparisons(pack, written)
        if (each.place.file, each.place.line) not in quoted
    ]
    dead = dead_rules(pack)
    lines = {problem.place.line for problem in misread}
    return [
        *misread,
        *cut_texts(pack.source.files[-1]),
        *even_handed_rules(pack, {problem.message.split("`")[1] for problem in dead}),
        *definition_problems(pack),
        *(problem for problem in dead if problem.place.line not in lines),
    ]
