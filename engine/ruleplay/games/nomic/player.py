"""Follows a game of Nomic from one seat, whatever frames are missed, repeated or late."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from ruleplay.games.nomic.facts import (
    DebateFacts,
    ProposalFacts,
    RulingFacts,
    Speech,
    SpeechFacts,
    TallyFacts,
    TurnFacts,
)
from ruleplay.games.nomic.model.effects import SEATS
from ruleplay.games.nomic.model.position import Position, Proposal, proposal_at
from ruleplay.games.nomic.model.rulebook import (
    IMMUTABLE,
    PUBLISHED,
    START_POINTS,
    THRESHOLD,
    Rulebook,
    read_rule,
    rulebook_of,
)
from ruleplay.games.nomic.model.turn_order import LAST_TURNS
from ruleplay.games.nomic.protocol.frames import WINDOWS, ServerFrame, WireRule, read_frame
from ruleplay.games.nomic.reader.proposals import prepare
from ruleplay.games.nomic.reader.restating import Restatements
from ruleplay.games.nomic.reader.speech import OPTIONS, hinted_votes, prepare_speeches
from ruleplay.games.nomic.situation import Situation
from ruleplay.kit import Ending, Event, Frame, Player, Request, Step, Warn

_TURNS_KEPT = 32
_REQUESTS = {f"{decision}_request": decision for decision in WINDOWS}
_GREETINGS = ("lobby", "game_start")
_NEWS = ("turn_start", "snapshot", "proposal_made", "debate_made", "vote_reveal", "judge_ruling")
_UNREAD = {
    "points": "the server's `state` does not give the points of just three seats as numbers",
    "threshold": "the server's `state` does not give `victory_points` as a number",
    "rules": "one of the server's `rules` has no number or no text",
}
_FALLBACKS = {
    "proposal": {"text": "This rule has no effect on points."},
    "debate": {"text": "I have nothing to add."},
    "vote": {"vote": "nay"},
}


@dataclass(slots=True)
class _Turn:
    position: Position
    text: str | None = None
    ayes: tuple[int, ...] | None = None
    opened: bool = False
    """The server has given this turn's position, so it is no longer inferred from the turn before."""
    told: set[str] = field(default_factory=set)
    speeches: dict[int, Speech] = field(default_factory=dict)


def _alike_but_for_numbers(one: str, other: str) -> bool:
    return re.split(r"\d+", one) == re.split(r"\d+", other)


def _proposing(proposal: Proposal, request: Frame) -> Frame:
    """Only the offline referee asks what a text means."""
    means = {"means": proposal.restatement} if proposal.restatement and request.get("takes_means") else {}
    return {"rid": request.get("rid"), "text": proposal.text, **means}


class NomicPlayer(Player):
    def __init__(self, phrases: str = "") -> None:
        prepare(phrases)
        prepare_speeches()
        self._phrases = phrases
        self._seat: int | None = None
        points = (START_POINTS,) * len(SEATS)
        self._start = Position(1, 0, points, THRESHOLD, Rulebook.published(phrases), LAST_TURNS[-1])
        self._turns: dict[int, _Turn] = {}
        self._latest = 1
        self._greeting: ServerFrame | None = None
        self._greeting_is_news = False
        self._asked: TurnFacts | None = None
        self._restatements = Restatements()
        self._rules_heard: tuple[Sequence[WireRule], Rulebook | None] = (), None
        """The latest rules that the server gave, and the rulebook that they made."""

    def hear(self, frame: Frame) -> Iterator[Step]:
        kind = str(frame.get("type"))
        if kind in _REQUESTS:
            yield from self._request(_REQUESTS[kind], ServerFrame.model_validate(frame), frame)
        elif kind in _GREETINGS or kind in _NEWS:
            heard = read_frame(frame)
            for part in sorted(heard.unread):
                yield Warn(f"{_UNREAD[part]}, so the position is in doubt; the last that was read stands in")
            if heard.state and heard.state.common.is_rounded:
                yield Warn("victory_points is not a whole number, as the rules have it, so it is rounded up")
            if kind in _GREETINGS:
                self._greet(kind, heard)
            else:
                yield from self._follow(kind, heard)

    def fallback(self, frame: Frame) -> tuple[str, Frame] | None:
        decision = _REQUESTS.get(str(frame.get("type")))
        return (decision, {"rid": frame.get("rid"), **_FALLBACKS[decision]}) if decision else None

    def ending(self, final: Frame) -> Ending | None:
        return Ending.by_score(final, self._seat)

    def situation(self) -> Situation:
        return Situation.of(self._asked) if self._asked else Situation()

    def _greet(self, kind: str, heard: ServerFrame) -> None:
        seat = heard.you.seat if heard.you else heard.seat
        self._seat = self._seat if seat is None else seat
        # A reconnect may resend the first greeting unchanged, and then its state is out of date.
        if kind == "game_start" and heard != self._greeting:
            self._greeting, self._greeting_is_news = heard, True

    def _turn(self, heard: ServerFrame) -> _Turn:
        """The turn that a frame is about, brought up to date with the frame and any greeting before it."""
        number = self._latest if heard.turn is None else heard.turn
        if number not in self._turns:
            self._open(number)
        self._latest = number
        turn = self._turns[number]
        if self._greeting and self._greeting_is_news:
            # Once a turn has been ruled on, the greeting's state is that of a later one.
            now = self._turns[max(self._turns)] if "judge_ruling" in turn.told else turn
            now.position, self._greeting_is_news = self._updated(now.position, self._greeting), False
        proposer = heard.proposal.proposer if heard.proposal else heard.proposer
        if proposer is not None and proposer != turn.position.proposer:
            turn.position = replace(turn.position, proposer=proposer)
        return turn

    def _open(self, number: int) -> _Turn:
        earlier = [known for known in self._turns if known < number] or list(self._turns)
        last = self._turns[max(earlier)].position if earlier else self._start
        proposer = (last.proposer + number - last.turn) % len(SEATS)
        if len(self._turns) >= _TURNS_KEPT:
            del self._turns[next(iter(self._turns))]
        return self._turns.setdefault(number, _Turn(replace(last, turn=number, proposer=proposer)))

    def _updated(self, old: Position, heard: ServerFrame, author: int | None = None) -> Position:
        """`author` is whose proposal lies behind any rule that is new or reworded."""
        points, threshold, book, doubts = old.points, old.threshold, old.book, set(old.doubts)
        keys = heard.state.keys if heard.state else old.keys
        if heard.state:
            given = (player.points for player in heard.state.players)
            points = tuple(own if new is None else new for own, new in zip(points, given, strict=True))
            doubts.discard("points")
            if heard.state.common.victory_points is not None:
                threshold = heard.state.common.victory_points
                doubts.discard("threshold")
        if any(rule.id is not None for rule in heard.rules):
            book = self._rulebook(book, heard.rules, author, old.turn - 1)
            doubts.discard("rules")
        doubts |= {"points"} if heard.in_doubt else heard.unread
        turns_min, turns_max = old.turns_min, old.turns_max
        if session := heard.session:
            turns_min = session.limits.turns_min or session.turns_min or turns_min
            turns_max = session.limits.turns_max or session.turns_max or turns_max
        return Position(
            old.turn, old.proposer, points, threshold, book, turns_max, turns_min, frozenset(doubts), keys
        )

    def _rulebook(self, old: Rulebook, given: Sequence[WireRule], author: int | None, turn: int) -> Rulebook:
        """A rule that is new or reworded dates from `turn`."""
        if given is self._rules_heard[0] and old is self._rules_heard[1]:
            return self._restatements.applied(old)
        known = {rule.id: rule for rule in old.rules}
        rules = []
        for rule in given:
            if rule.id is not None:
                text = old.texts.get(rule.id, "") if rule.text is None else rule.text
                mutable = rule.id not in IMMUTABLE if rule.mutable is None else rule.mutable
                was = known.get(rule.id)
                if was and (
                    was.text == text or (rule.id in PUBLISHED and _alike_but_for_numbers(was.text, text))
                ):
                    by, since = was.author, was.since
                else:
                    by, since = author, 0 if rule.id in PUBLISHED and author is None else turn
                by, since = (
                    by if rule.author is None else rule.author,
                    since if rule.since is None else rule.since,
                )
                rules.append(read_rule(rule.id, text, mutable, by, since, self._phrases))
        book = self._restatements.applied(rulebook_of(tuple(rules), self._phrases))
        self._rules_heard = given, book
        return book

    def _follow(self, kind: str, heard: ServerFrame) -> Iterator[Event]:
        turn = self._turn(heard)
        position, seat = turn.position, self._seat or 0
        if kind == "turn_start":
            before = self._turns.get(position.turn - 1)
            turn.position = self._updated(position, heard, before.position.proposer if before else None)
            turn.opened = True
            return
        if kind == "debate_made":
            if heard.seat is not None and heard.text:
                yield from self._spoke(turn, Speech(heard.seat, heard.text))
            return
        if kind == "proposal_made" and heard.text is not None:
            turn.text = heard.text
        if kind in turn.told:
            return
        turn.told.add(kind)
        if kind == "proposal_made" and heard.text is not None and "proposed" not in self.unheeded:
            yield Event("proposed", ProposalFacts(seat, position, self._proposal(heard.text, position)))
        elif kind == "vote_reveal" and heard.votes:
            turn.ayes = tuple(s for s in SEATS if any(v.seat == s and v.vote == "aye" for v in heard.votes))
            voted = [vote.seat for vote in heard.votes if not vote.default]
            absent = tuple(s for s in SEATS if s not in voted)
            if turn.text is not None and "voted" not in self.unheeded:
                proposal, speeches = self._proposal(turn.text, position), tuple(turn.speeches.values())
                yield Event("voted", TallyFacts(seat, position, proposal, speeches, turn.ayes, absent))
        elif kind == "judge_ruling":
            yield from self._ruling(turn, heard)

    def _proposal(self, text: str, position: Position) -> Proposal:
        return proposal_at(text, position, self._restatements.of_proposal(text, position))

    def _spoke(self, turn: _Turn, speech: Speech) -> Iterator[Event]:
        if turn.text is not None and speech.seat != self._seat and speech.seat not in turn.speeches:
            turn.speeches[speech.seat] = speech
            if "spoke" not in self.unheeded:
                proposal = self._proposal(turn.text, turn.position)
                yield Event("spoke", SpeechFacts(self._seat or 0, turn.position, proposal, speech))

    def _ruling(self, turn: _Turn, heard: ServerFrame) -> Iterator[Event]:
        position = turn.position
        following = self._turns.get(position.turn + 1) or self._open(position.turn + 1)
        after = self._updated(following.position, heard, position.proposer)
        if not following.opened:
            following.position = after
        self._latest = after.turn
        # Stale points would blame the judge for a payment that it made.
        is_known = heard.state and "points" not in position.doubts | after.doubts
        if turn.text is not None and turn.ayes is not None and is_known and "ruled" not in self.unheeded:
            actual = tuple(after.points[seat] - position.points[seat] for seat in SEATS)
            passed = len(turn.ayes) > 1 if heard.passed is None else heard.passed
            proposal = self._proposal(turn.text, position)
            facts = RulingFacts(self._seat or 0, position, proposal, turn.ayes, passed, heard.summary, actual)
            yield Event("ruled", facts)

    def _request(self, decision: str, heard: ServerFrame, frame: Frame) -> Iterator[Step]:
        turn = self._turn(heard)
        position = turn.position
        if self._seat is None:
            yield Warn("the server has not said which seat is ours, so it is worked out from the requests")
            if decision != "vote":
                self._seat = (position.proposer + (decision == "debate")) % len(SEATS)
        seat = self._seat or 0
        seconds = heard.timeout_s or WINDOWS[decision]
        if heard.proposal and heard.proposal.text is not None:
            turn.text = heard.proposal.text
        text = "" if decision == "proposal" else turn.text or ""
        if decision == "proposal" and position.proposer != seat:
            turn.position = position = replace(position, proposer=seat)
        said = (s for s in heard.debates if s.seat != seat and decision != "proposal")
        speeches = tuple(Speech(s.seat, s.text) for s in said if s.seat is not None and s.text)
        ask = partial(_request_for, decision, frame, seconds, seat, text, speeches)
        request = plain = ask(self._restatements.as_written(position))
        if "restate" not in self.unheeded:
            turn.position = position = yield from self._restatements.sought(seat, position, text, plain)
            restatement = self._restatements.of_proposal(text, position)
            if restatement or any(rule.restated for rule in position.rules):
                request = replace(ask(position, restatement), as_written=plain)
        for speech in speeches:
            yield from self._spoke(turn, speech)
        assert isinstance(request.facts, TurnFacts)
        self._asked = request.facts
        yield request


def _request_for(
    decision: str,
    frame: Frame,
    seconds: float,
    seat: int,
    text: str,
    speeches: tuple[Speech, ...],
    position: Position,
    restatement: str = "",
) -> Request:
    # A request that is sent again may have a new rid, and a server may use one rid twice.
    key = (
        decision,
        position.turn,
        position.points,
        position.threshold,
        tuple(position.book.texts.items()),
        position.in_doubt,
        *position.keys,
    )
    if decision == "proposal":
        return Request(
            decision,
            key,
            TurnFacts(seat, position),
            lambda proposal, _: _proposing(proposal, frame),
            seconds,
            read=lambda text: proposal_at(text, position),
            turn=position.turn,
        )

    def render(option: str, reply: Frame) -> Frame:
        if decision == "vote":
            return {"rid": frame.get("rid"), "vote": option}
        return {"rid": frame.get("rid"), "text": reply.get("text") or f"VOTE {option.upper()}."}

    return Request(
        decision,
        (*key, position.proposer, text, speeches if decision == "vote" else ()),
        DebateFacts(seat, position, proposal_at(text, position, restatement), speeches),
        render,
        seconds,
        OPTIONS,
        contradicts=lambda reason, option: bool(hinted_votes(reason) - {option}),
        turn=position.turn,
    )
