"""What a game gives so that an advisor may restate a text that its grammar is unsure of."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

RESTATE = "restate"


@dataclass(frozen=True, slots=True)
class Restating:
    about: str
    facts: type
    """What a pack's `restate` sees."""
    guide: Callable[[], str]
    """Teaches a model the plain wording that the grammar reads exactly."""
    limit: int
    """The most characters that a restatement may have."""


@dataclass(frozen=True, slots=True)
class Gist:
    """What the bounds compare, of a text and of its restatement. Everything is in words, for a refusal."""

    unsure: tuple[str, ...] = ()
    passed_over: tuple[str, ...] = ()
    read: tuple[str, ...] = ()
    """All that the grammar is sure of. Equal meanings have equal words."""
    mentions: frozenset[str] = frozenset()
    """The players and numbers in the clauses that are not passed over, such as "Seat 1" and "7"."""
    implied: frozenset[str] = frozenset()
    """Those that a restatement may use and need not, such as the "2" in "double"."""
    binding: tuple[str, ...] = ()
    """Whatever a pack may veto, which every restatement must keep."""
    decisive: tuple[str, ...] = ()
    """Of a text, the unsure clauses that could decide the game. Of a restatement, those that it carries."""
    incidental: frozenset[str] = frozenset()
    """Of a restatement: the players and numbers that a mere plea for it could have, such as its total."""


def basic_breach(original: Gist, restated: Gist) -> str:
    """The first of the bounds on every restatement that this one breaks, or ""."""
    if inexact := (*restated.unsure, *restated.passed_over):
        return f"the grammar does not read this exactly: {inexact[0]}"
    if not restated.read:
        return "it says nothing"
    if lost := [each for each in original.binding if each not in restated.binding]:
        return f"it does not keep what the grammar read: {lost[0]}"
    if dropped := [each for each in original.decisive if each not in restated.decisive]:
        return f"it drops a clause that could decide the game: {dropped[0]}"
    return ""


def breach(original: Gist, restated: Gist, *, may_pass_over: bool = False) -> str:
    """The same, with the tight bounds on one that is not worse for us."""
    if cause := basic_breach(original, restated):
        return cause
    if invented := restated.mentions - original.mentions - original.implied:
        return f"it brings in {_listed(invented)}"
    dropped = original.mentions - restated.mentions - restated.implied
    if dropped := dropped - restated.incidental if may_pass_over else dropped:
        return f"it leaves out {_listed(dropped)}"
    known, said = Counter(original.read), Counter(restated.read)
    if lost := known - said:
        return f"it does not keep what the grammar read: {next(iter(lost))}"
    if not (said - known or may_pass_over):
        return "it leaves out the clauses that were not read"
    if repeated := [each for each in said if said[each] > max(1, known[each])]:
        return f"it says this more than once: {repeated[0]}"
    return ""


def _listed(mentions: Iterable[str]) -> str:
    return ", ".join(sorted(mentions)[:5])
