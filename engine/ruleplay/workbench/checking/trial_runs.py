"""Runs a pack on a few situations, to find what only shows in play: failures, endless work, unread texts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from ruleplay.core.command_line import command_line
from ruleplay.core.errors import PackError, Place, Problem, describe
from ruleplay.core.language.runtime import MAX_STEPS, STEPS, OverBudgetError
from ruleplay.core.loading.files import read_pack_files, shipped_packs
from ruleplay.core.loading.schema import DecisionSpec, ExampleSpec, Expectation
from ruleplay.core.loading.yaml_reader import Text
from ruleplay.core.pack import Pack, with_spec
from ruleplay.core.rules.rulebook import TIE, reason_of
from ruleplay.core.seat.decision import Decision
from ruleplay.workbench.examples.playing import PlayedExample, play_example

MAX_EXAMPLES = 50
MAX_REASONS = 200
MAX_RELOADED = 200_000
# The engine's own limits, as its warnings word them.
_OVER_LIMIT = re.compile(r"more than [\d,]+ (steps|characters)|at most [\d,]+ (numbers|keys|items)|too large")


@dataclass(slots=True)
class _Trials:
    pack: Pack
    problems: dict[Place, Problem] = field(default_factory=dict)
    written: set[tuple[str, str]] = field(default_factory=set)
    """The decision and id of each text that was tried."""
    explained: set[Place] = field(default_factory=set)
    steps_left: int = 2 * MAX_STEPS

    def run(self, pack: Pack, example: ExampleSpec, label: str, *, forced: bool = False) -> None:
        if self.steps_left < 0:
            return
        try:
            played = play_example(pack, example)
        except PackError as error:
            # `test` fails such an example, but the pack still plays.
            for problem in error.problems:
                self._note(problem.place, problem.message, problem.help)
            return
        warnings = [] if forced else [*played.warnings, *self._failing_reasons(played)]
        self.steps_left -= MAX_STEPS - played.decision.values.get(STEPS, MAX_STEPS)
        self._read_back(played.decision, forced)
        self._undecided(played.decision, example, label)
        for warning in warnings:
            if _OVER_LIMIT.search(warning):
                self.steps_left = -1
                place, cause = self._located(warning, example)
                self.problems[place] = Problem(
                    place, f"{label}, {cause}", "use smaller numbers, shorter lists or fewer loops"
                )
            elif _expected(example).source != "fallback" and re.match(
                "played the fallback(?!.*the pack has no)|an observe|the never|a `because`", warning
            ):
                place, cause = self._located(warning, example)
                self._note(place, f"{label}, {cause}", "cover this case with a `when`, or `default(x, 0)`")

    def _undecided(self, decision: Decision, example: ExampleSpec, label: str) -> None:
        if (
            decision.plan
            and decision.plan.kind.warns_of_ties
            and decision.rule == TIE != _expected(example).rule
        ):
            name, choice = self._key_of(example), decision.choice
            message = f"{label}, no rule decides the `{name}`, and a tie goes to {choice}"
            test = (
                f'{decision.plan.kind.candidate} == "{decision.ruling.allowed[-1]}"'
                if decision.ruling
                else ""
            )
            help = f"say which you prefer, with a rule such as `when: {test}` and `score: 0.001`"
            self._note(name.span.place, message, help)

    def _key_of(self, example: ExampleSpec) -> Text:
        return next(name for name in self.pack.spec.decide if name == example.decision)

    def _failing_reasons(self, played: PlayedExample) -> Iterator[str]:
        """Play works out one `because` at most, and leaves the others until `why` wants them."""
        decision = played.decision
        if not decision.ruling or decision.error:
            return
        for candidate in decision.ruling.candidates:
            for rule in candidate.fired:
                if rule.place in self.explained or len(self.explained) >= MAX_REASONS:
                    continue
                self.explained.add(rule.place)
                try:
                    reason_of(rule, decision.facts, decision.values, candidate)
                except (ArithmeticError, ValueError, OverBudgetError) as error:
                    yield f"a `because` failed: {rule.place}: {describe(error)}"
                    return

    def _note(self, place: Place, message: str, help: str) -> None:
        self.problems.setdefault(place, Problem(place, message, help, "warning"))

    def _located(self, warning: str, example: ExampleSpec) -> tuple[Place, str]:
        """The line that a warning names, or else the decision's."""
        for file in self.pack.source.files:
            if found := re.search(rf"(?<=: ){re.escape(file.name)}:(\d+): ", warning):
                text = file.text.split("\n")[int(found[1]) - 1 :][:1] or [""]
                indent = len(text[0]) - len(text[0].lstrip(" -"))
                place = Place(file.name, int(found[1]), indent, len(text[0]) - indent, text[0])
                return place, warning.replace(found[0], "")
        return self._key_of(example).span.place, warning

    def _read_back(self, decision: Decision, forced: bool) -> None:
        if not (decision.plan and decision.ruling and (unreadable := decision.plan.kind.unreadable)):
            return
        places = {text.id: text.place for text in decision.plan.texts}
        for candidate in decision.ruling.candidates:
            self.written.add((decision.kind, candidate.template))
            # Out of its own situation, a text may speak of something that is not there.
            is_fair = candidate.template in places and not (forced and "nothing" in str(candidate))
            if is_fair and (unread := unreadable(candidate.value)):
                message = f'the grammar can\'t read "{unread[:120]}" in the text of `{candidate.template}`'
                own = ("--pack", self.pack.paths[0]) if self.pack.phrases and self.pack.paths else ()
                command = command_line("parse", self.pack.game.name, *own, "--", unread[:120])
                help = f"try other wordings, as in `{command}`, or add the phrase in your own `grammar`"
                self._note(places[candidate.template], message, help)


def try_out(pack: Pack) -> list[Problem]:
    trials = _Trials(pack)
    stock = [
        each
        for each in _stock_situations(pack.game.name, pack.game.published)
        if each.decision in pack.decisions
    ]
    for name in pack.spec.decide:
        trials.run(pack, _situation(name, None), "in the default situation")
    for example in _own_examples(pack):
        trials.run(pack, example, f"in the example `{example.name}`")
    for example in stock:
        trials.run(pack, example, f"in the situation of the example at {example.name.span.place}")
    for variant in _untried_texts(pack, trials.written):
        for name in variant.spec.decide:
            trials.run(variant, _situation(name, None), "", forced=True)
    return list(trials.problems.values())


def _own_examples(pack: Pack) -> Iterator[ExampleSpec]:
    """One with `set` compiles the pack anew, so a long pack has few of those tried."""
    reloads = MAX_RELOADED // sum(len(file.text) for file in pack.source.files)
    for example in pack.spec.examples[:MAX_EXAMPLES]:
        reloads -= bool(example.set)
        is_lacking = example.decision in pack.game.decisions and example.decision not in pack.decisions
        if not is_lacking and (reloads >= 0 or not example.set):
            yield example


def _situation(decision: Text, given: object, name: Text | None = None) -> ExampleSpec:
    return ExampleSpec(name=name or decision, decision=decision, given=given)


def _expected(example: ExampleSpec) -> Expectation:
    return example.expect or Expectation()


@lru_cache(8)
def _stock_situations(game: str, published: str) -> list[ExampleSpec]:
    """Those of the published pack's examples, which between them set off the game's events."""
    if all(path.stem != published for path in shipped_packs(game)):
        return []
    examples = read_pack_files(published, game).specs[-1].examples
    return [_situation(each.decision, each.given, each.name) for each in examples if each.given]


def _untried_texts(pack: Pack, written: set[tuple[str, str]]) -> Iterator[Pack]:
    """A pack of the texts that no situation called for, less their conditions."""
    decide = {}
    for name, decision in pack.spec.decide.items():
        texts = [
            each.model_copy(update={"when": []}) for each in decision.texts if (name, each.id) not in written
        ]
        if texts and pack.game.decisions[name].unreadable:
            decide[name] = DecisionSpec.model_construct(let=decision.let, texts=texts)
    if decide:
        yield with_spec(pack, pack.spec.model_copy(update={"decide": decide, "observe": {}, "never": []}))
