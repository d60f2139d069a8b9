"""Divides a message's words into passages: the clauses that the grammar reads, and what lies between."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ruleplay.games.rumor.clauses import MUDDLES, Clause, ClauseParser
from ruleplay.games.rumor.words import BREAKS, Word, Words


class Passage(NamedTuple):
    start: int
    """Where it starts, with any opening words."""
    body: int
    """Where it starts after them."""
    end: int
    after: int
    """Where the marks and conjunctions that follow it end."""
    clause: Clause | None
    """None if the grammar does not read it."""
    source: str | None
    """The cog that its opening words credit: "via Bolt", "Bolt says"."""


def passages(parser: ClauseParser, cut: Words) -> Iterator[Passage]:
    words = cut.words
    start = _skip_breaks(parser, words, 0)
    while start < len(words):
        body, source, clause = start, None, None
        while body < len(words) and body not in cut.quoted:
            if clause := _whole_clause(parser, words, body):
                break
            if credit := parser.credit_at(words, body):
                source = words[body + (credit.claims[0].source or 0)].value
                body += credit.length
            elif "OPENER" in words[body].classes:
                body += 1
            else:
                break
        end = body + clause.length if clause else _next_break(words, max(body, start + 1))
        after = _skip_breaks(parser, words, end)
        yield Passage(start, body, end, after, clause, source)
        start = after


def _whole_clause(parser: ClauseParser, words: Sequence[Word], place: int) -> Clause | None:
    clause = parser.clause_at(words, place)
    if clause is None or clause.kind in MUDDLES:
        return None
    end = place + clause.length
    if end == len(words):
        return clause
    following, last = words[end].classes, words[end - 1].classes
    if not BREAKS.isdisjoint(following):
        return None if "ASKED" in following else clause
    # In lower case an answer may be an ordinary word: "my clue is open to doubt".
    return clause if "FOLLOWER" in following and ("LOUD" in last or "SIDE" not in last) else None


def _next_break(words: Sequence[Word], place: int) -> int:
    """Where unread words end. A list of names is never split: "unlike Bolt and Rivet, ..."."""
    while place < len(words):
        classes = words[place].classes
        if not BREAKS.isdisjoint(classes):
            following = place + 1
            if following < len(words) and "AND" in words[following].classes:
                following += 1
            joins = "AND" in classes or "COMMA" in classes
            around = (words[place - 1], *words[following : following + 1])
            if not (joins and sum("COG" in word.classes for word in around) == 2):
                break
            place = following
        place += 1
    return place


def _skip_breaks(parser: ClauseParser, words: Sequence[Word], place: int) -> int:
    # A conjunction can also start a clause: "so does Bolt".
    while place < len(words) and not BREAKS.isdisjoint(words[place].classes):
        if "SYMBOL" not in words[place].classes and _whole_clause(parser, words, place):
            break
        place += 1
    return place
