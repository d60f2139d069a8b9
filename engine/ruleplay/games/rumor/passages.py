"""Divides a message's words into passages: the clauses that the grammar reads, and what lies between."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ruleplay.games.rumor.clauses import MUDDLES, Clause, ClauseParser
from ruleplay.games.rumor.words import BREAKS, Word, Words, classes_of


class Passage(NamedTuple):
    start: int
    """The place of its first word in the message."""
    opening: list[Word]
    """Words that only lead in: "round 2", "via Bolt"."""
    body: list[Word]
    clause: Clause | None
    """What the body is, or None if the grammar does not read it."""
    source: str | None
    """The cog that the opening credits, unless that is the speaker."""
    marks: frozenset[str]
    """The terminals of the punctuation and conjunctions after it."""

    @property
    def words(self) -> list[Word]:
        return self.opening + self.body


def passages(parser: ClauseParser, cut: Words, speaker: str) -> Iterator[Passage]:
    words = cut.words
    start = _skip_breaks(parser, words, 0)
    while start < len(words):
        body, end, clause, source = _match(parser, cut, start)
        after = _skip_breaks(parser, words, end)
        credited = None if source == speaker else source
        yield Passage(
            start, words[start:body], words[body:end], clause, credited, classes_of(words[end:after])
        )
        start = after


def _match(parser: ClauseParser, cut: Words, start: int) -> tuple[int, int, Clause | None, str | None]:
    """Steps over opening words until a clause matches: where the body starts and ends, and what it is."""
    words, place, source, prefaced = cut.words, start, None, False
    while place < len(words) and place not in cut.quoted:
        clause = parser.clause_at(words, place)
        if clause and _is_whole(clause, words, place) and (clause.kind == "own_clue" or not prefaced):
            return place, place + clause.length, clause, source
        classes = words[place].classes
        if not prefaced and (credit := parser.credit_at(words, place)):
            if (cog := credit.claims[0].source) is not None:
                source = words[place + cog].value
            place += credit.length
        elif clause and clause.kind in MUDDLES:
            return start, _next_break(words, place + clause.length), None, source
        elif "OPENER" in classes or "PREFACE" in classes:
            prefaced = prefaced or "OPENER" not in classes
            place += 1
        else:
            break
    return start if prefaced else place, _next_break(words, max(place, start + 1)), None, source


def _is_whole(clause: Clause, words: Sequence[Word], place: int) -> bool:
    end = place + clause.length
    if clause.kind in MUDDLES or end == len(words):
        return clause.kind not in MUDDLES
    following, last = words[end].classes, words[end - 1].classes
    if not BREAKS.isdisjoint(following):
        return "ASKED" not in following
    if "CLOSE" in last or "CLUE" in last:
        return True
    if "SIDE" in last and "LOUD" not in last:
        # In lower case an answer may be an ordinary word: "my clue is open to doubt".
        return False
    if "FOLLOWER" in following:
        return True
    # Little can change the sense of "my clue says DRY", where the capitals set the answer apart.
    set_apart = "LOUD" in last and "ARTICLE" not in last and words[end].value.islower()
    return set_apart and clause.claims[-1].names_the_clue and "PLAIN" in following and "IS" not in following


def _next_break(words: Sequence[Word], place: int) -> int:
    """Where unread words end. A list of names is never split: "I doubt Bolt and Rivet say DRY"."""
    while place < len(words):
        if BREAKS.isdisjoint(words[place].classes):
            place += 1
            continue
        name = place
        while name < len(words) and ("AND" in words[name].classes or "COMMA" in words[name].classes):
            name += 1
        if name == len(words) or "COG" not in words[name].classes & words[place - 1].classes:
            break
        # "Thanks Bolt, Rivet says DRY" is no list.
        if "AND" not in words[name - 1].classes and "SINGULAR" in classes_of(words[name + 1 : name + 2]):
            break
        place = name
    return place


def _skip_breaks(parser: ClauseParser, words: Sequence[Word], place: int) -> int:
    while place < len(words) and not BREAKS.isdisjoint(words[place].classes):
        # A conjunction can also start a clause: "so does Bolt".
        clause = parser.clause_at(words, place) if words[place].value.isalpha() else None
        if clause and _is_whole(clause, words, place):
            break
        place += 1
    return place
