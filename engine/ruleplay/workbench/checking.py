"""All that `ruleplay check` has to say about a pack that loads."""

from ruleplay.core.errors import Problem, in_file_order
from ruleplay.core.pack import Pack
from ruleplay.workbench.lints import lint
from ruleplay.workbench.trials import try_out


def check_pack(pack: Pack) -> list[Problem]:
    """Lints are for the pack's own files: what it leaves unused in another is no mistake."""
    own_files = pack.source.own_files
    return in_file_order([*(each for each in lint(pack) if each.place.file in own_files), *try_out(pack)])
