"""`ruleplay test`: plays a pack's own examples, and compares each with what it expects."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ruleplay.core.errors import PackError, Place, Problem, suggest
from ruleplay.core.language.runtime import show
from ruleplay.core.loading.schema import ExampleSpec, Expectation
from ruleplay.core.loading.schema.entries import ListedSpec
from ruleplay.core.loading.schema.values import scalar
from ruleplay.core.loading.yaml_reader import Text
from ruleplay.core.pack import Pack
from ruleplay.core.seat.decision import Decision
from ruleplay.workbench.examples.accounts import account_of
from ruleplay.workbench.examples.beliefs import unreached_beliefs
from ruleplay.workbench.examples.playing import PlayedExample, play_example


@dataclass(frozen=True, slots=True)
class ExampleResult:
    name: str
    place: Place
    status: Literal["passed", "failed", "explained"]
    """One with no `expect` is explained, unless it can't be played."""
    failures: Sequence[Problem] = ()
    account: str = ""
    """The move, why it was made and the values behind it. Empty if it passed, or could not be played."""


@dataclass(slots=True)
class ExampleResults:
    examples: list[ExampleResult] = field(default_factory=list)
    unfired: list[Text] = field(default_factory=list)
    """The ids of the pack's own rules that no example fires."""

    @property
    def passed(self) -> int:
        return sum(each.status == "passed" for each in self.examples)

    @property
    def explained(self) -> int:
        return sum(each.status == "explained" for each in self.examples)

    @property
    def failures(self) -> list[Problem]:
        return [problem for each in self.examples for problem in each.failures]

    @property
    def summary(self) -> str:
        judged = f"{self.passed} of {len(self.examples) - self.explained} examples pass"
        if not self.explained:
            return judged
        rest = f"{self.explained} with no `expect` {'is' if self.explained == 1 else 'are'} only explained"
        return rest if self.explained == len(self.examples) else f"{judged}, and {rest}"


def run_examples(pack: Pack) -> ExampleResults:
    results, fired = ExampleResults(), set()
    ids = list(_ids(pack))
    for example in pack.spec.examples:
        try:
            played = play_example(pack, example)
            results.examples.append(_judged(example, played, ids))
            fired |= played.fired
        except PackError as error:
            name = example.name
            results.examples.append(ExampleResult(str(name), name.span.place, "failed", error.problems))
    own_files = pack.source.own_files
    results.unfired = [name for name in ids if name.span.file in own_files and name not in fired]
    return results


def _judged(example: ExampleSpec, played: PlayedExample, ids: list[Text]) -> ExampleResult:
    name, place, expect = str(example.name), example.name.span.place, example.expect
    if expect is None:
        return ExampleResult(name, place, "explained", account=account_of(played))
    disagreements = list(_disagreements(example.name, expect, played, ids))
    if not disagreements:
        return ExampleResult(name, place, "passed")
    failures = [text.problem(f"{name}: {message}", help) for text, message, help in disagreements]
    return ExampleResult(
        name, place, "failed", failures, account_of(played, expect, [text for text, _, _ in disagreements])
    )


def _ids(pack: Pack) -> Iterator[Text]:
    spec = pack.spec
    lists: list[Sequence[ListedSpec]] = [
        *spec.observe.values(),
        *spec.rulesets.values(),
        *(table.rules for table in spec.tables.values()),
    ]
    lists += [entries for decision in spec.decide.values() for entries in (decision.texts, decision.rules)]
    yield from (never.id for never in spec.never)
    yield from (entry.id for entries in lists for entry in entries if not getattr(entry, "use", None))


def _disagreements(
    title: Text, expect: Expectation, played: PlayedExample, ids: list[Text]
) -> Iterator[tuple[Text, str, str]]:
    decision = played.decision
    if decision.source == "fallback" and expect.source != "fallback":
        yield title, f"the fallback was played: {decision.error}", ""
        return
    actual = f"it chose `{decision.choice}` by {decision.rule}"
    for refused in (each for each in decision.restated if each.verdict == "refused"):
        actual += f"; the advisor's reading was refused, as {refused.detail}"
    for wanted, got in (
        (expect.choice, decision.choice),
        (expect.rule, decision.rule),
        (expect.source, decision.source),
    ):
        if wanted is not None and not _same(wanted, got):
            yield wanted, f"expected `{wanted}`, but got `{got}`", actual
    for name in (*expect.fired, *expect.not_fired):
        if name not in ids:
            yield name, f"there is no rule `{name}`", suggest(name, ids)
        elif (name in played.fired) != (name in expect.fired):
            yield name, f"{name} {'fired' if name in played.fired else 'did not fire'}", actual
    yield from unreached_beliefs(played.pack, decision, expect.beliefs)
    yield from _reply_disagreements(expect, decision)


def _reply_disagreements(expect: Expectation, decision: Decision) -> Iterator[tuple[Text, str, str]]:
    sent = show(decision.frame)
    for words in (*expect.says, *expect.never_says):
        if (said := " ".join(words.split()) in " ".join(sent.split())) != (words in expect.says):
            yield words, f"the reply {'says' if said else 'does not say'} `{words}`", f"it sent {sent[:400]}"
    for name, wanted in expect.reply.items():
        if not _same(wanted, got := (decision.frame | decision.reply).get(name)):
            yield wanted, f"expected `{wanted}` as the {name}, but got `{show(got)}`", ""


def _same(wanted: Text, got: object) -> bool:
    if isinstance(got, int | float) and isinstance(number := scalar(wanted), int | float):
        return math.isclose(number, got, abs_tol=1e-3)
    if isinstance(got, list | tuple):
        got = f"[{show(got)}]" if wanted.startswith("[") else got
    return wanted.casefold().split() == show(got).casefold().split()
