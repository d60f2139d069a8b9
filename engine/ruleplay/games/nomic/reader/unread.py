"""Other seats' proposals and rules among a decision's facts, for `ruleplay unread`."""

from collections.abc import Iterator

from ruleplay.games.nomic.facts import DebateFacts, ProposalFacts, TurnFacts
from ruleplay.games.nomic.model.rulebook import PUBLISHED
from ruleplay.games.nomic.reader.proposals import read_proposal
from ruleplay.kit import Wording


def wording_in(facts: object) -> Iterator[Wording]:
    if not isinstance(facts, TurnFacts):
        return
    position, me = facts.position, f"Seat {facts.own_seat}"
    if isinstance(facts, DebateFacts | ProposalFacts) and position.proposer != facts.own_seat:
        proposal = facts.proposal
        yield Wording(proposal.text, proposal.unread, f"Seat {position.proposer}", me, position.turn)
    for rule in position.book.rules:
        # A starting rule that no one has amended is known, however the server words it.
        if rule.author != facts.own_seat and (rule.author is not None or rule.id not in PUBLISHED):
            unread = read_proposal(rule.text, position.book.phrases).unread
            yield Wording(rule.text, unread, f"Rule {rule.id}", me, None)
