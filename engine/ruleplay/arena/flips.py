"""The true-or-false params of a pack, which `blame` tries the other way round."""

from dataclasses import dataclass, replace

from ruleplay.core.errors import UserError
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import rebuild_pack
from ruleplay.core.pack.switches import Override


@dataclass(frozen=True, slots=True)
class Flip:
    param: str
    value: bool
    """The one that the pack has, after any `--set`."""
    place: str

    @property
    def override(self) -> Override:
        return self.param, str(not self.value).lower()

    @property
    def name(self) -> str:
        """As `--set` takes it."""
        return "=".join(self.override)

    @property
    def present(self) -> str:
        return f"{self.param}={str(self.value).lower()}"


def flips_of(pack: Pack) -> tuple[list[Flip], list[Flip]]:
    """Those that `--set` allows, and those that a `never` forbids. A map holds only numbers."""
    flips = [
        Flip(str(name), value, str(name.span.place))
        for name in pack.spec.params
        if isinstance(value := pack.params[name], bool)
    ]
    allowed = [flip for flip in flips if not pack.spec.never or _is_allowed(pack, flip)]
    return allowed, [flip for flip in flips if flip not in allowed]


def _is_allowed(pack: Pack, flip: Flip) -> bool:
    try:
        rebuild_pack(replace(pack.source, overrides=(*pack.source.overrides, flip.override)))
    except UserError:
        return False
    return True
