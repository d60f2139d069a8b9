"""Asks an advisor to pick a move or draft a text, and holds its answer to the pack's bounds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ruleplay.core.advice import Advice, Advisor, Answer, Question, Verdict
from ruleplay.core.advice.leaks import leak
from ruleplay.core.contract.game import Request
from ruleplay.core.language.runtime import Values
from ruleplay.core.rules.never import veto_as_written
from ruleplay.core.rules.plans import ADVISOR_TEMPLATE, Bounds, DecisionPlan
from ruleplay.core.rules.rulebook import EPSILON, Candidate, RuleKind, Ruling

MAX_REASON = 400


@dataclass(slots=True)
class Consultation:
    """One request on which the rules have already decided."""

    plan: DecisionPlan
    bounds: Bounds
    request: Request
    values: Values
    ruling: Ruling
    draft: Candidate | None = None

    def run(self, advisor: Advisor, outcome: Values) -> Advice | None:
        """None if the pack does not ask here, or the advisor could change nothing."""
        bounds, facts = self.bounds, self.request.facts
        if not bounds.when(facts, self.values, outcome):
            return None
        within = max(0, bounds.within(facts, self.values, outcome) or 0)
        shortlist = [
            each for each in self.ruling.allowed[: bounds.shortlist] if self._gap(each) <= within + EPSILON
        ]
        if len(shortlist) < 2 and not bounds.draft:
            return None
        limit = self.plan.kind.text_limit
        question = Question(
            decision=self.plan.name,
            prompt=bounds.prompt(facts, self.values, outcome),
            candidates=tuple(map(str, shortlist)),
            draft_limit=limit if limit and bounds.draft else 0,
            may_word_reason=bounds.draft and not limit,
            seconds=bounds.seconds,
            window=self.request.seconds,
        )
        answer = advisor(question)
        if answer.error:
            return Advice(question, answer, "unanswered", answer.error, shortlist[0])
        return replace(self._judged(question, answer, shortlist, within), draft=self.draft)

    def _gap(self, candidate: Candidate) -> float:
        return self.ruling.allowed[0].score - candidate.score

    def _judged(
        self, question: Question, answer: Answer, shortlist: Sequence[Candidate], within: float
    ) -> Advice:
        if answer.draft.strip() and question.draft_limit:
            choice = self._screened(" ".join(answer.draft.split()), question, within)
        elif type(answer.pick) is int and 0 <= answer.pick < len(shortlist):
            choice = shortlist[answer.pick]
        else:
            choice = "it picked none of the candidates that it was shown"
        if isinstance(choice, str):
            return Advice(question, answer, "overruled", choice, shortlist[0])
        detail = (
            f"`within` of {within:g} ({self.bounds.place}); it scores {self._gap(choice):g} under the best"
        )
        if self._gap(choice) < 0:
            detail = f"`draft` ({self.bounds.place}); it scores {-self._gap(choice):g} over the rules' best"
        reason = " ".join(answer.reason.split())[:MAX_REASON] if question.may_word_reason else ""
        if reason and self.request.contradicts and self.request.contradicts(reason, choice.value):
            reason, detail = "", f"{detail}; its wording was dropped, as it could announce another move"
        elif reason and (cause := leak(reason, question.prompt, question.candidates, is_move=False)):
            reason, detail = "", f"{detail}; its wording was dropped, as {cause}"
        verdict: Verdict = "agreed" if str(choice) == str(shortlist[0]) else "swapped"
        return Advice(
            question, answer, verdict, detail, shortlist[0] if verdict == "agreed" else choice, reason
        )

    def _screened(self, text: str, question: Question, within: float) -> Candidate | str:
        """The draft as a candidate, or why it can't be played."""
        assert self.request.read
        if len(text) > question.draft_limit:
            return f"its draft is longer than {question.draft_limit} characters"
        if cause := leak(text, question.prompt, question.candidates, is_move=True):
            return f"its draft is refused, as {cause}"
        try:
            draft = self.draft = self.plan.candidate(self.request.read(text), ADVISOR_TEMPLATE)
            veto_as_written(self.plan, self.request, self.values, [draft])
            self.plan.rulebook.weigh(self.request.facts, self.values, [draft])
        except Exception as error:
            return f"a rule failed on its draft: {error}"
        if draft.veto:
            return f"its draft is forbidden by {draft.veto.id} ({draft.veto.place})"
        best = self.ruling.allowed[0]
        if missed := [
            rule for rule in best.fired if rule.effect is RuleKind.REQUIRE and rule not in draft.fired
        ]:
            return f"its draft does not meet {missed[0].id} ({missed[0].place})"
        if self._gap(draft) > within + EPSILON:
            return f"its draft scores {self._gap(draft):g} under the best, and `within` is {within:g}"
        return draft
