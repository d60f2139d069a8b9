"""Other seats' proposals and rules among a decision's facts, as the grammar read them."""

from collections.abc import Iterator

from ruleplay.games.nomic.facts import DebateFacts, ProposalFacts, TurnFacts
from ruleplay.games.nomic.model.position import proposal_at
from ruleplay.games.nomic.model.rulebook import PUBLISHED
from ruleplay.games.nomic.reader.proposals import read_proposal
from ruleplay.games.nomic.reader.reading import Reading
from ruleplay.kit import Wording


def wording_in(facts: object) -> Iterator[Wording]:
    if not isinstance(facts, TurnFacts):
        return
    position, me = facts.position, f"Seat {facts.own_seat}"
    if isinstance(facts, DebateFacts | ProposalFacts) and position.proposer != facts.own_seat:
        # The facts may hold an advisor's restatement, which shows nothing of these words.
        reading = proposal_at(facts.proposal.text, position).change.reading
        yield _wording(reading, f"Seat {position.proposer}", me, position.turn)
    for rule in position.book.rules:
        # A starting rule that no one has amended is known, however the server words it.
        if rule.author != facts.own_seat and (rule.author is not None or rule.id not in PUBLISHED):
            yield _wording(read_proposal(rule.text, position.book.phrases), f"Rule {rule.id}", me, None)


def _wording(reading: Reading, speaker: str, listener: str, turn: int | None) -> Wording:
    whole = (range(len(reading.text)),)
    unsure = tuple(place for clause in reading.unsure for place in clause.places or whole)
    return Wording(reading.text, reading.unread, speaker, listener, turn, {}, unsure, reading.passed_over_at)
