"""What an edit changes: the open games' decisions that flip, the examples that fail, and the warnings."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass

from ruleplay.core.contract.game import Json
from ruleplay.core.errors import Problem
from ruleplay.explain.changes import changes_in, differing_fields
from ruleplay.studio.jobs.draft import Draft
from ruleplay.studio.jobs.games import OpenGame
from ruleplay.workbench.checking import check_pack
from ruleplay.workbench.examples import ExampleResults, run_examples


@dataclass(frozen=True, slots=True)
class Flips:
    game: OpenGame
    decisions: int
    changes: list[Json]


def flips_in(draft: Draft, games: Sequence[OpenGame]) -> Generator[list[Flips], None, None]:
    found: list[Flips] = []
    for game in games:
        each_decision = list(changes_in(game.steps(draft.pack), is_trial=True, is_whole=False))
        found.append(Flips(game, len(each_decision), [_with_fields(each) for each in each_decision if each]))
        yield found


def _with_fields(change: Json) -> Json:
    """The same choice may be sent with other words."""
    was, now = change.get("was"), change.get("now")
    if was and now and was["choice"] == now["choice"]:
        return change | {"fields": list(differing_fields(was["sent"], now["sent"]))}
    return change | {"fields": []}


@dataclass(frozen=True, slots=True)
class Review:
    draft: Draft
    warnings: list[Problem]
    examples: ExampleResults | None = None


def review(draft: Draft) -> Generator[Review, None, None]:
    yield Review(draft, warnings := check_pack(draft.pack))
    yield Review(draft, warnings, run_examples(draft.pack))
