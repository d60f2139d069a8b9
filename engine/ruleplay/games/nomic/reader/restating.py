"""Offers the advisor each text that has an unsure clause, and keeps the restatements that were believed."""

from collections.abc import Generator
from dataclasses import dataclass, field, replace
from functools import cache, partial
from importlib.resources import files

from ruleplay.games.nomic.facts import UnclearFacts
from ruleplay.games.nomic.model.position import Position, Proposal, proposal_at
from ruleplay.games.nomic.model.rulebook import Rule, Rulebook
from ruleplay.games.nomic.reader.restatement_bounds import UnsureText
from ruleplay.kit import Request, Unclear


@cache
def guide() -> str:
    return (files("ruleplay.games.nomic") / "data/plain_english.txt").read_text(encoding="utf-8").strip()


@dataclass(slots=True)
class Restatements:
    """One seat's, for one episode."""

    _accepted: dict[tuple[str, int | None, int], str] = field(default_factory=dict)
    """By text, author and turn: "I" and "my lead" mean something else in another seat's mouth, or later."""

    def of_proposal(self, text: str, at: Position) -> str:
        return self._accepted.get((text, at.proposer, at.turn), "")

    def applied(self, book: Rulebook) -> Rulebook:
        return book.restating(self._of_rules(book)) if self._accepted else book

    def as_written(self, at: Position) -> Position:
        return replace(at, book=at.book.restating({})) if self._accepted else at

    def sought(
        self, seat: int, at: Position, text: str, request: Request
    ) -> Generator[Unclear, None, Position]:
        """Offers the proposal and then rivals' rules, newest first. Gives the position as it is then read."""
        # Our own proposal gets our vote whatever the advisor makes of it.
        if at.proposer != seat and (plain := proposal_at(text, at)).unsure:
            facts = UnclearFacts(seat, at, plain, text, plain.unsure, None, at.proposer, plain, plain)
            yield from self._offered(facts, at.turn, request)
        # A log finds an answer by its text, so no text is offered twice for one request.
        offered = {text}
        for rule in reversed(self.as_written(at).rules):
            if rule.unsure and rule.author != seat and rule.text not in offered:
                offered.add(rule.text)
                proposal, plain = proposal_at(text, at, self.of_proposal(text, at)), _standing(rule, at, "")
                facts = UnclearFacts(
                    seat, at, proposal, rule.text, rule.unsure, rule.id, rule.author, plain, plain
                )
                yield from self._offered(facts, rule.since, request)
        return replace(at, book=self.applied(at.book)) if self._accepted else at

    def _of_rules(self, book: Rulebook) -> dict[int, str]:
        return {rule.id: self._accepted.get((rule.text, rule.author, rule.since), "") for rule in book.rules}

    def _offered(self, facts: UnclearFacts, turn: int, request: Request) -> Generator[Unclear, None, None]:
        text, author = facts.text, facts.author
        gist = UnsureText(text, facts.unsure, author, facts.position, facts.own_seat).gist
        unclear = Unclear(
            text, facts, gist, request.seconds, "", partial(_with, facts), (author, turn), request
        )
        yield unclear
        if unclear.reading:
            self._accepted[text, author, turn] = unclear.reading


def _with(facts: UnclearFacts, restatement: str) -> UnclearFacts:
    at = facts.position
    if rule := next((rule for rule in at.rules if rule.id == facts.rule), None):
        return replace(facts, as_restated=_standing(rule, at, restatement))
    return replace(facts, as_restated=proposal_at(facts.text, at, restatement))


def _standing(rule: Rule, at: Position, restatement: str) -> Proposal:
    """A rule as a proposal that changes nothing else, so that a pack can compare its readings."""
    book = at.book.restating({each.id: each.restatement for each in at.rules} | {rule.id: restatement})
    return Proposal(rule.text, at, book.provisions, restatement)
