"""What an edit changes: the open games' decisions that flip, and the examples that fail."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass

from ruleplay.core.contract.game import Json
from ruleplay.explain.changes import changes_in, differing_fields
from ruleplay.studio.jobs.draft import Draft
from ruleplay.studio.jobs.games import OpenGame
from ruleplay.workbench.examples import ExampleResults, run_examples


@dataclass(frozen=True, slots=True)
class Flips:
    game: OpenGame
    decisions: int
    changes: list[Json]


def flips(draft: Draft, game: OpenGame) -> Flips:
    each_decision = list(changes_in(game.steps(draft.pack), is_trial=True, is_whole=False))
    changes = [each for each in each_decision if each]
    for change in changes:
        was, now = change.get("was"), change.get("now")
        is_same_choice = was and now and was["choice"] == now["choice"]
        change["fields"] = list(differing_fields(was["sent"], now["sent"])) if was and now and is_same_choice else []
    return Flips(game, len(each_decision), changes)
