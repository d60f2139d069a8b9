"""A decision as an example whose situation can be changed, to ask what the pack would do then."""

from ruleplay.core.contract.game import Json
from ruleplay.core.errors import PackError, Problem
from ruleplay.core.loading.validation import read_spec
from ruleplay.core.pack import Pack
from ruleplay.explain.as_example import example_yaml, what_it_held
from ruleplay.workbench.examples.playing import PlayedExample, play_example

PLANTED = ("memory", "beliefs")


def play_what_if(pack: Pack, example: Json) -> PlayedExample:
    """It is read from YAML, so that it plays just as it will once it is kept in a pack."""
    problems: list[Problem] = []
    spec = read_spec("the situation", f"examples:\n{example_yaml(example)}", problems)
    if problems:
        raise PackError(*problems)
    return play_example(pack, spec.examples[0])


def least_planted(pack: Pack, example: Json) -> Json:
    """Without the memories and beliefs that its situation gives anyway, which would hide a change to it."""
    lean: Json = example | {key: {} for key in PLANTED}
    for key in PLANTED:
        given = what_it_held(pack, play_what_if(pack, lean).decision)[key]
        lean[key] = {name: rows for name, rows in example[key].items() if given.get(name) != rows}
    return lean
