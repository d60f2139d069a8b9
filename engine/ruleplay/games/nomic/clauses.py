"""Reads the clauses of one text in order, and gathers what they say."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from lark import Token, Tree, UnexpectedInput

from ruleplay.games.nomic import payments
from ruleplay.games.nomic.payments import Node, Payment, Timing, Unreadable, leaves, numbers
from ruleplay.games.nomic.phrases import Grammar
from ruleplay.games.nomic.reading import Effect

_PAYMENTS = ("payment", "short_payment", "more")
_JOINS = ("AND", "THEN")
_TITLES = ("TITLE", "TIMED_TITLE")


@dataclass(slots=True)
class Statement:
    node: Node
    tokens: list[Token]
    joined_by: str = ""
    before: list[Token] = field(default_factory=list)
    after: list[Token] = field(default_factory=list)
    """Its timing phrases, by whether they stand ahead of it."""

    @property
    def names_seat(self) -> bool:
        return any(token.type in ("SEATS", "AUTHOR") for token in self.tokens)


@dataclass(slots=True)
class Clause:
    """What one clause says."""

    effects: list[Effect] = field(default_factory=list)
    threshold_to: list[int] = field(default_factory=list)
    threshold_by: list[int] = field(default_factory=list)
    winners: list[payments.Group] = field(default_factory=list)
    edits: list[Token] = field(default_factory=list)
    has_statement: bool = False


class ClauseReader:
    """Keeps what a clause may take from earlier ones: a timing, and whom "they" refers to."""

    def __init__(self, grammar: Grammar, text: str) -> None:
        self._grammar, self._text = grammar, text
        self._effects: list[Effect] = []
        self._payment = Payment()
        self._timing = Timing("now")
        self._last: Statement | None = None
        self._carries = False  # the last timing heads a list, or its clause ended in a semicolon
        self._heads_list = False
        self._needs_timing = False

    def read(self, tokens: Sequence[Token]) -> Clause:
        """Raises `Unreadable`. The last token is the clause's STOP."""
        floating = [token for token in tokens if token.type in self._grammar.floating]
        fixed = [token for token in tokens if token.type not in self._grammar.floating]
        if fixed and fixed[0].type in _JOINS and fixed[0] is tokens[0]:
            del fixed[0]
        try:
            parts = self._grammar.parser.parse(fixed, start="start").children if fixed else []  # type: ignore[arg-type]
        except UnexpectedInput:
            raise Unreadable from None
        clause, statements, joined_by = Clause(), [], ""
        for part in parts:
            if isinstance(part, Tree) and part.data in ("repeal", "swap"):
                clause.edits += leaves(part)
            elif isinstance(part, Tree):
                statements.append(Statement(part, leaves(part), joined_by))
                joined_by = ""
            elif part.type in _JOINS:
                joined_by = part.type
            elif part.type in _TITLES:
                self._check_title(part, tokens)
            elif part.type == "NO_EFFECT":
                clause.has_statement = True
        self._place(floating, statements, fixed)
        for statement, timing in zip(statements, self._timings(statements), strict=True):
            self._enact(statement, timing, clause)
        for token in floating:
            if token.type == "TIES":
                self._check_ties(token)
        self._heads_list |= any(a.type in payments.TIMINGS and b == "COLON " for a, b in pairwise(tokens))
        self._carries = self._heads_list or (
            tokens[-1] == "SEMI " and bool(statements and statements[0].before)
        )
        return clause

    def _check_title(self, title: Token, tokens: Sequence[Token]) -> None:
        """Unknown words pass for a title only ahead of a colon, or in capitals at the top of the text."""
        following = next(b for a, b in pairwise(tokens) if a is title)
        words = self._text[title.start_pos : title.end_pos].split()
        in_capitals = not any(word.islower() and len(word) > 3 for word in words)
        if following != "COLON " and (self._effects or not in_capitals):
            raise Unreadable
        self._needs_timing |= title.type == "TIMED_TITLE"

    def _check_ties(self, ties: Token) -> None:
        """A tie clause may only repeat a payment by rank."""
        ranked = [e.points for e in self._effects if e.who in ("leader", "last", "below_leader")]
        words = ties.replace("2 or ABOVE", "").replace("ABOVE than 1", "")
        if "GAIN " in words:
            ranked = [points for points in ranked if points > 0]
        if "LOSE " in words:
            ranked = [points for points in ranked if points < 0]
        if not ranked or not set(numbers(words)) <= set(map(abs, ranked)):
            raise Unreadable

    def _place(self, floating: list[Token], statements: list[Statement], fixed: list[Token]) -> None:
        """Give each timing phrase to a statement. An "and", or else a comma, parts two statements."""
        timings = [token for token in floating if token.type in payments.TIMINGS]
        if not statements:
            if timings:
                timing = payments.timing_of(timings, self._text)
                repeats_now = timing.when == "now" and (
                    "NOW" not in timing.kinds or self._timing.when == "now"
                )
                if not repeats_now:
                    raise Unreadable
            return
        marks = [t for t in fixed if t.type in _JOINS] + [t for t in floating if t.type == "COMMA"]
        borders = []
        for left, right in pairwise(statements):
            gap = range(left.tokens[-1].end_pos or 0, right.tokens[0].start_pos or 0)
            border = next((mark.start_pos for mark in marks if mark.start_pos in gap), None)
            if border is None and any(token.start_pos in gap for token in timings):
                raise Unreadable
            borders.append(gap.start if border is None else border)
        for token in timings:
            place = token.start_pos or 0
            statement = statements[sum(place >= border for border in borders)]
            (statement.before if place < (statement.tokens[0].start_pos or 0) else statement.after).append(
                token
            )

    def _timings(self, statements: list[Statement]) -> list[Timing]:
        found: list[Timing] = []
        carried = self._timing if self._carries else None
        for index, statement in enumerate(statements):
            if own := statement.before + statement.after:
                timing = payments.timing_of(own, self._text)
                if (
                    timing.kinds == {"AT_ONCE"}
                    and carried
                    and carried.when != "now"
                    and not statement.names_seat
                ):
                    timing = carried
                elif carried and carried.when != "now" and not statement.before and timing.when != "now":
                    timing = timing if self._heads_list else self._agree(carried, timing)
                if statement.before:
                    carried = timing
            elif carried and carried.when != "now":
                timing = carried
            else:
                timing = self._shared(statements, index) or carried or self._unstated(statement, found)
            found.append(timing)
        return found

    @staticmethod
    def _agree(outer: Timing, inner: Timing) -> Timing:
        if outer.when != inner.when and not inner.when.startswith("on_"):
            raise Unreadable
        return inner

    def _shared(self, statements: list[Statement], index: int) -> Timing | None:
        """The timing that trails a like statement: "Seat 0 gains 2 and Seat 1 gains 1 each turn"."""
        statement = statements[index]
        trailed = [other for other in statements if other.after and not other.before]
        if not trailed or statement.node.data not in _PAYMENTS:
            return None
        other = trailed[0]
        timing = payments.timing_of(other.after, self._text)
        if timing.when == "now":
            return timing
        if statements[0].before:
            return None
        alike = other.names_seat == statement.names_seat
        if len(trailed) > 1 or not alike or "THEN" in (statement.joined_by, other.joined_by):
            raise Unreadable
        return timing

    def _unstated(self, statement: Statement, found: list[Timing]) -> Timing:
        """With no timing a statement acts once, unless it could as well go on from a standing one."""
        if statement.node.data not in _PAYMENTS:
            return Timing("now")
        if self._needs_timing:
            raise Unreadable
        if self._timing.when == "now" or (statement.names_seat and self._last and not self._last.names_seat):
            return Timing("now")
        by_vote = {"AYE_VOTERS", "NAY_VOTERS", "NON_PROPOSERS", "OTHER"}
        if self._timing.when.startswith("on_") and any(token.type in by_vote for token in statement.tokens):
            return self._timing
        raise Unreadable

    def _enact(self, statement: Statement, timing: Timing, clause: Clause) -> None:
        node, tokens = statement.node, statement.tokens
        clause.has_statement = True
        if node.data in _PAYMENTS:
            previous = self._payment if statement.joined_by or node.data != "more" else Payment()
            payment = payments.payment_of(node, timing, previous)
            if timing.when == "now":
                unclear = not timing.kinds and any(e.who in payments.VOTERS for e in payment.effects)
                if unclear or "HENCEFORTH" in timing.kinds:
                    raise Unreadable
            self._payment, self._timing, self._last = payment, timing, statement
            self._effects += payment.effects
            clause.effects += payment.effects
        elif timing.when != "now":
            raise Unreadable
        elif node.data == "victory":
            clause.winners += payments.side(node, "payee", timing, self._payment.subject)
            if any(
                g != payments.Group(g.who, g.seat) or g.who not in ("seat", "proposer")
                for g in clause.winners
            ):
                raise Unreadable
        elif node.data == "new_threshold":
            target = tokens[-1]
            clause.threshold_to += (
                [payments.plain_number(target)] if target.type == "AMOUNT" else numbers(target)[-1:]
            )
        else:
            if any(token.type == "IF_THEY" for token in tokens):
                raise Unreadable
            step = payments.plain_number(next(token for token in tokens if token.type == "AMOUNT"))
            clause.threshold_by.append(-step if any(t.type in ("LOWER", "TAKE") for t in tokens) else step)
