"""Divides a text into sentences, and covers each with the grammar's pieces where they may stand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ruleplay.core.caching import SizedCache
from ruleplay.games.nomic.reader.words import EXACT, ORDERS, REMARKS, has, quotations
from ruleplay.kit import Piece, Reader, Stretch, Word

MOST_CHARACTERS_KEPT = 80_000
_NAMES = frozenset({"NAMING", "THEME", "NOTION", "QUALITY", "TEAM", "LAW"})
_CLAUSES = tuple(Piece(kind, opens=True, closes=True) for kind in ("address", "comment"))
_OTHER_REMARKS = (Piece("title", opens=True, closes=True), Piece("reason", closes=True), "purpose")


@dataclass(frozen=True, slots=True, eq=False)
class Parse:
    """A sentence's pieces, in whatever text it stands. Its words' places are counted in its own `text`."""

    text: str
    words: Sequence[Word]
    spans: list[Stretch]
    unread: list[Word]
    orders: bool
    doubtful: bool

    @property
    def remarks(self) -> list[Stretch]:
        return [span for span in self.spans if span.kind in REMARKS]

    @property
    def only_remarks(self) -> bool:
        return bool(self.remarks) and all(span.kind in ("link", "aside", *REMARKS) for span in self.spans)


@dataclass(slots=True)
class Sentence:
    parse: Parse
    start: int
    doubtful: bool
    """Some words were not read, or they have two meanings."""

    @property
    def text(self) -> str:
        return self.parse.text.strip()

    @property
    def place(self) -> range:
        return self.in_text(range(len(self.parse.text)))

    def in_text(self, own: range) -> range:
        return range(self.start + own.start, self.start + own.stop)


_PARSES: SizedCache[Parse] = SizedCache(MOST_CHARACTERS_KEPT)


def sentences_of(text: str, everything: Sequence[Word], reader: Reader) -> list[Sentence]:
    sentences, has_ordered = [], False
    oddly_quoted = list(_odd_quotes(everything, text))
    for words in reader.clauses(everything):
        if all(not word.classes.isdisjoint({"FILLER", "STOP"}) for word in words):
            continue
        start, end = words[0].start, words[-1].end
        own = tuple([Word(value, classes, a - start, b - start) for value, classes, a, b in words])
        parse = _PARSES.get_or_make((text[start:end], own, has_ordered, reader), end - start, _parse)
        is_quoted = any(start <= mark.start < end for mark in oddly_quoted)
        sentences.append(Sentence(parse, start, parse.doubtful or is_quoted))
        has_ordered = has_ordered or parse.orders
    return sentences


def _parse(text: str, words: Sequence[Word], has_ordered: bool, reader: Reader) -> Parse:
    spans, places = _covered(words, reader, has_ordered)
    orders = any(span.kind in ORDERS for span in spans)
    asks = orders and any(word.value == "?" for word in words) and spans[0].kind != "aside"
    dangles = not orders and any(span.outline.label == "leading_in" for span in spans)
    hinges = _narrows(words) or _hinges_on_a_small_word(words, spans, reader)
    doubtful = bool(places) or asks or dangles or hinges
    return Parse(text, words, spans, [words[n] for n in sorted(places)], orders, doubtful)


def _covered(words: Sequence[Word], reader: Reader, has_ordered: bool) -> tuple[list[Stretch], set[int]]:
    """The pieces, and the places of the words that they leave out. Remarks are looked for only at need."""
    clause = reader.read(words, EXACT, at_need=(*_CLAUSES, *_OTHER_REMARKS))
    if not clause.unread and any(_misplaced(words, clause.spans, has_ordered)):
        # "Good Neighbors" addresses nobody, and may be a title.
        clause = reader.read(words, (*EXACT, *_OTHER_REMARKS))
    misplaced = list(_misplaced(words, clause.spans, has_ordered))
    places = {*clause.unread, *(n for span in misplaced for n in range(span.start, span.end))}
    return [span for span in clause.spans if not any(span is each for each in misplaced)], places


def _misplaced(words: Sequence[Word], spans: Sequence[Stretch], has_ordered: bool) -> Iterator[Stretch]:
    """A remark is harmless only where it can't be an order, or part of one or of its condition."""
    for place, span in enumerate(spans):
        if span.kind not in REMARKS:
            continue
        before = [each for each in spans[:place] if each.kind not in ("link", "aside", *REMARKS)]
        if span.kind == "title":
            fits = not (has_ordered or before) and _is_a_heading(words, span)
        elif span.kind == "address":
            fits = _is_spoken_to(words, spans, place)
        elif span.kind == "purpose":
            is_timed = any(each.kind == "setting" for each in spans[place + 1 : place + 2])
            fits = not is_timed or words[span.start].value.lower() != "to"
        else:
            is_joined = span.kind == "comment" or words[span.start].value.lower() == "and"
            conditional = any(has(each.words, "CONDITIONAL") for each in before)
            goes_on = before and span.outline.has("verbless")
            fits = not ((is_joined and conditional) or goes_on or _is_decreed(words, spans, place))
        if not fits:
            yield span


def _is_a_heading(words: Sequence[Word], title: Stretch) -> bool:
    """In "Reward the leader with the bonus." the same words make a sentence."""
    own, mark = words[title.start : title.end], words[title.end : title.end + 1]
    articles = [
        a for a, b in pairwise(own) if "FILLER" in b.classes and b.value.isalpha() and a.value != "of"
    ]
    in_capitals = all(word.value[0].isupper() for word in own if len(word.value) > 3)
    return not articles and (in_capitals or not any(word.value in ".!?" for word in mark))


def _is_decreed(words: Sequence[Word], spans: Sequence[Stretch], place: int) -> bool:
    """ "Shall", "New rule:" or a timing that no order takes would make a rule of it."""
    span = spans[place]
    own = words[max(0, span.start - 1) : span.end]
    if has(own, "DECREEING") or (has(own, "FORETELLING") and span.outline.has("standing_of")):
        return True
    if any(each.kind in ORDERS for each in spans[place:]):
        return False
    near = spans[place:] if any(each.kind in ORDERS for each in spans) else spans
    return any(
        each.kind in ("setting", "qualifier", "aside") and each.outline.label != "courtesy" for each in near
    )


def _is_spoken_to(words: Sequence[Word], spans: Sequence[Stretch], place: int) -> bool:
    """In "Seat 1, this helps you" the seat is only addressed. In "Seat 1 too" it is paid."""
    span, others = spans[place], [*spans[:place], *spans[place + 1 :]]
    marks = words[max(0, span.start - 1) : span.start], words[span.end : span.end + 1]
    is_apart = all(word.value in ",:;!?.\n—-" or "BULLET" in word.classes for each in marks for word in each)
    spoken = has(words, "PERSONAL") or span.end - span.start > 2 or any(o.kind == "comment" for o in others)
    return is_apart and spoken and all(each.kind != "address" for each in others)


def _narrows(words: Sequence[Word]) -> bool:
    """Whether a filler such as "exactly" stands in a condition, as in "if Seat 1 leads by exactly 2"."""
    in_condition = False
    for word, following in pairwise(words):
        is_stricter = word.value.lower() == "strictly" and "NARROWED" in following.classes
        if in_condition and "NARROWING" in word.classes and not is_stricter:
            return True
        ends = not word.classes.isdisjoint({"BREAK", "GAINING", "LOSING"})
        in_condition = word.value == "with" or "CONDITIONAL" in word.classes or (in_condition and not ends)
    return False


def _hinges_on_a_small_word(words: Sequence[Word], spans: Sequence[Stretch], reader: Reader) -> bool:
    """Whether an order or its timing has a phrase whose "the", "a" or "all" changes its meaning."""
    telling = [each for each in spans if each.kind in ("payment", "other_order", "setting")]
    found = reader.search(words, ("slippery",))
    return any(each.start < span.end and span.start < each.end for each in found for span in telling)


def _odd_quotes(words: Sequence[Word], text: str) -> Iterator[Word]:
    """Marks round a rule's wording or a name are usual. Any others may say that the words aren't meant."""
    for first, last in quotations(words, text):
        inside = words[first + 1 : last]
        before = next((word for word in reversed(words[:first]) if "FILLER" not in word.classes), None)
        is_introduced = not before or not before.classes.isdisjoint({"COLON", "INTRODUCING"})
        is_a_name = all(word.classes & _NAMES for word in inside)
        if not is_introduced and (not is_a_name or has(inside, "POINT")):
            yield words[first]
