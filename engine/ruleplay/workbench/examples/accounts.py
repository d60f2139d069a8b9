"""What happened in an example, in the words of `why`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ruleplay.core.errors import UserError
from ruleplay.core.loading.schema import Expectation
from ruleplay.explain import explain, in_words
from ruleplay.explain.why_not import why_not_choice, why_not_rule
from ruleplay.workbench.examples.playing import PlayedExample


def account_of(played: PlayedExample, expect: Expectation | None = None, unmet: Sequence[str] = ()) -> str:
    """The move and its reasons. Then the values behind each choice or rule of `expect` that is `unmet`."""
    answers = ["\n".join(lines) for lines in _why_not(played, expect, unmet)] if expect else []
    return "\n\n".join([in_words(explain(played.decision, played.pack)), *answers])


def _why_not(played: PlayedExample, expect: Expectation, unmet: Sequence[str]) -> Iterator[list[str]]:
    if expect.choice and expect.choice in unmet:
        try:
            yield why_not_choice(expect.choice, played.decision, played.pack)
        except UserError as error:
            yield [str(error)]
    rules = expect.rule, *expect.fired, *expect.not_fired
    for rule in dict.fromkeys(each for each in unmet if each in rules):
        # It may be no rule at all, such as `tie`.
        with suppress(UserError):
            yield why_not_rule(rule, played.decision, played.pack, played.observed)
