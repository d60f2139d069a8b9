"""The promises that ruleplay relies on every game to keep. A game's own tests need one line:

from ruleplay.conformance import check_game

def test_conformance():
    check_game("goofspiel")
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from ruleplay.conformance.checks import CHECKS
from ruleplay.conformance.sample_game import Sample
from ruleplay.core.errors import UserError, suggest
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import load_pack

__all__ = ["CHECKS", "ConformanceError", "check_game", "faults_of"]

_MOST_SHOWN = 3


class ConformanceError(AssertionError):
    """A game breaks a promise. Each line of the message starts with the name of a check."""


def check_game(
    game: str,
    pack: str | None = None,
    *,
    seeds: Iterable[int] = (0,),
    options: Mapping[str, object] | None = None,
    checks: Iterable[str] = CHECKS,
) -> None:
    """Raises `ConformanceError` unless the installed game passes. Its champion plays, if no pack is named."""
    loaded, names = load_pack(pack, game), list(checks)
    faults = [
        f"{fault} (seed {seed})"
        for seed in seeds
        for fault in faults_of(loaded, seed, options=options, checks=names)
    ]
    if faults:
        raise ConformanceError("\n".join(faults))


def faults_of(
    pack: Pack, seed: int = 0, *, options: Mapping[str, object] | None = None, checks: Iterable[str] = CHECKS
) -> Iterator[str]:
    """The first few faults that each check finds in the pack's game."""
    sample = Sample(pack, seed, options or {})
    for name in checks:
        if name not in CHECKS:
            raise UserError(f"there is no check `{name}`; {suggest(name, CHECKS)}")
        try:
            yield from (f"{name}: {fault}" for fault in islice(CHECKS[name](sample), _MOST_SHOWN))
        except UserError:
            raise
        except Exception as error:
            yield f"{name}: the game raised {error!r}"
