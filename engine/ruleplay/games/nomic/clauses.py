"""Reads the clauses of one text in order, and gathers what they say."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import cast

from lark import Token, Tree, UnexpectedInput

from ruleplay.games.nomic import payments
from ruleplay.games.nomic.payments import Node, Payment, Timing, Unreadable, leaves, numbers
from ruleplay.games.nomic.phrases import Grammar, span
from ruleplay.games.nomic.reading import Effect, Ties

_PAYMENTS = ("payment", "short_payment", "more")
_JOINS = ("AND", "THEN")
_RANKS = ("leader", "last", "below_leader")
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
        self._ranked: list[Clause] = []  # the latest clause that pays by rank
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
            parts = self._grammar.parser.parse(fixed, start="start").children if fixed else []
        except UnexpectedInput:
            raise Unreadable from None
        clause, statements, joined_by = Clause(), [], ""
        for part in parts:
            if isinstance(part, Tree):
                statements.append(Statement(part, leaves(part), joined_by))
                joined_by = ""
            elif part.type in ("REPEAL", "SWAP", "NUMBER_SWAP"):
                clause.edits.append(part)
            elif part.type in _JOINS:
                joined_by = "but" if "but" in part else part.type
            elif part.type in _TITLES:
                self._check_title(part, tokens)
            elif part.type == "NO_EFFECT":
                clause.has_statement = True
        # A repeal or a swap is made at once, so it can't come under "when a proposal fails".
        if clause.edits:
            ahead = [t for t in floating if t.type in payments.TIMINGS and span(t) < span(clause.edits[-1])]
            if payments.timing_of(ahead, self._text).when != "now":
                raise Unreadable
        self._place(floating, statements, fixed)
        for statement, timing in zip(statements, self._timings(statements), strict=True):
            self._enact(statement, timing, clause)
        for token in floating:
            if token.type.startswith("TIES"):
                self._settle_ties(token)
        self._note_list(tokens, statements)
        return clause

    def _note_list(self, tokens: Sequence[Token], statements: list[Statement]) -> None:
        """A timing ahead of a colon holds for a whole list, and any leading one crosses a semicolon."""
        ending = self._text[slice(*span(tokens[-1]))]
        heads_list = any(a.type in payments.TIMINGS and b == "COLON " for a, b in pairwise(tokens))
        self._heads_list = (
            (self._heads_list or heads_list) and ending.strip(" ") != "." and "\n\n" not in ending
        )
        leads = self._carries or bool(statements and statements[0].before)
        self._carries = self._heads_list or (leads and tokens[-1] == "SEMI ")

    def _check_title(self, title: Token, tokens: Sequence[Token]) -> None:
        """Unknown words pass for a title only where and as titles are written."""
        place = next(n for n, token in enumerate(tokens) if token is title)
        words = self._text[title.start_pos : title.end_pos].split()
        in_capitals = not any(word.islower() and len(word) > 3 for word in words)
        labelled = any(token.type == "NEW_RULE" for token in tokens[:place])
        familiar = not title.islower()
        if tokens[place + 1] == "COLON ":
            fits = (familiar and (in_capitals or len(words) < 5)) or (
                in_capitals and (labelled or len(words) > 1)
            )
        else:
            fits = in_capitals and self._last is None and (familiar or labelled or len(words) > 1)
        if not fits:
            raise Unreadable
        self._needs_timing |= title.type == "TIMED_TITLE"

    def _settle_ties(self, ties: Token) -> None:
        """A tie clause may only repeat a payment by rank, or say which of the tied players it leaves out."""
        words = ties.replace("2 or ABOVE", "").replace("ABOVE than 1", "").replace("2 PLAYER", "")
        ranked = [effect for clause in self._ranked for effect in clause.effects if effect.who in _RANKS]
        if "LOWEST " in words:
            ranked = [effect for effect in ranked if effect.who == "last"]
        if "LEADER " in words or "HIGHEST " in words:
            ranked = [effect for effect in ranked if effect.who != "last"]
        amounts = {
            abs(effect.points)
            for effect in ranked
            if ("GAIN " not in words or effect.points > 0) and ("LOSE " not in words or effect.points < 0)
        }
        if not amounts or not set(numbers(words)) <= amounts:
            raise Unreadable
        if ties.type != "TIES":
            clause, rule = self._ranked[-1], cast(Ties, ties.type.removeprefix("TIES_").lower())
            # Between two ranks, it is unclear whose tie is meant.
            if len({e.who for e in clause.effects}) > 1 and rule == "none":
                raise Unreadable
            clause.effects = [
                replace(e, ties=rule) if e.who in ("leader", "last") else e for e in clause.effects
            ]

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
        marks = [t for t in fixed if t.type in _JOINS] + [t for t in floating if t in ("COMMA ", "OPEN ")]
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
                self._settle_which_proposal(own, statement, found[-1] if found else self._timing)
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
                timing = self._shared(statements, index) or carried or self._unstated(statement)
            found.append(timing)
        return found

    @staticmethod
    def _settle_which_proposal(own: list[Token], statement: Statement, earlier: Timing) -> None:
        """ "If it fails" goes on from "if a proposal passes". Ahead of a named seat, it is this proposal."""
        if len(own) == 1 and own[0].type in ("IF_PASSED", "IF_FAILED"):
            if earlier.when.startswith("on_"):
                own[0].type = "ON_PASS" if own[0].type == "IF_PASSED" else "ON_FAIL"
            elif statement.names_seat and own[0].type == "IF_PASSED":
                own[0].type = "ENACTED"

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
        if len(trailed) > 1 or not alike or {statement.joined_by, other.joined_by} - {"", "AND"}:
            raise Unreadable
        return timing

    def _unstated(self, statement: Statement) -> Timing:
        """With no timing a statement acts once, unless it could as well go on from a standing one."""
        if statement.node.data not in _PAYMENTS:
            return Timing("now")
        if self._needs_timing:
            raise Unreadable
        if self._timing.when == "now" or (statement.names_seat and self._last and not self._last.names_seat):
            return Timing("now")
        kinds = {token.type for token in statement.tokens}
        if kinds & {"LEADER", "LAST"} and all(group.who in _RANKS for group in self._payment.subject):
            return self._timing
        by_vote = {"AYE_VOTERS", "NAY_VOTERS", "NON_PROPOSERS", "OTHER"}
        if self._timing.when.startswith("on_") and kinds & by_vote:
            return self._timing
        raise Unreadable

    def _check_not_exception(self, payment: Payment, statement: Statement) -> None:
        """After "everyone gains 2", "but the leader gains 1" or "Seat 1 gains nothing" takes back."""
        before = self._payment
        if not payment.effects and any(group.who != "seat" for group in (*before.subject, *payment.subject)):
            raise Unreadable
        if statement.joined_by == "but" and bool(payment.payers) == bool(before.payers):
            raise Unreadable

    def _enact(self, statement: Statement, timing: Timing, clause: Clause) -> None:
        node, tokens = statement.node, statement.tokens
        clause.has_statement = True
        if node.data in _PAYMENTS:
            previous = self._payment if statement.joined_by or node.data != "more" else Payment()
            payment = payments.payment_of(node, timing, previous)
            self._check_not_exception(payment, statement)
            if timing.when == "now":
                unclear = not timing.kinds and any(e.who in payments.VOTERS for e in payment.effects)
                if unclear or "HENCEFORTH" in timing.kinds:
                    raise Unreadable
            self._payment, self._timing, self._last = payment, timing, statement
            if any(effect.who in _RANKS for effect in payment.effects):
                self._ranked = [clause]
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
