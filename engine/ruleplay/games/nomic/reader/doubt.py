"""Says of a sentence that was not read exactly whom it could touch, and how much."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, pairwise
from operator import and_

from ruleplay.games.nomic.model.effects import SEATS, Adjust, Dice, Effect, Swap, Transfer, Win
from ruleplay.games.nomic.reader.amounts import AmountPhrases
from ruleplay.games.nomic.reader.parts import Mentioned, Unresolved
from ruleplay.games.nomic.reader.reading import Unsure
from ruleplay.games.nomic.reader.sentences import Parse, Sentence
from ruleplay.games.nomic.reader.words import has, seats_in
from ruleplay.kit import Reader, Word

# A word is in these classes by its shape alone.
_SHAPES = frozenset({"ANY", "NAME", "PAST", "INFLECTED"})


def unsure_of(sentence: Sentence, guess: tuple[Effect, ...], reader: Reader) -> Unsure:
    parse = sentence.parse
    words, actions = parse.words, [each.action for each in guess]
    telling = [word for word in words if "FILLER" not in word.classes and word.value[:1].isalnum()]
    missed = [word for word in parse.unread if word.value[:1].isalnum()]
    return Unsure(
        text=sentence.text,
        guess=guess,
        seats=_seats(words),
        size=None if has(parse.unread, "SCALING") else max(_sizes(words, reader), default=None),
        lasting=has(words, "LASTING") or not parse.unread,
        takes=has(words, "HARMING") or any(isinstance(action, Transfer | Adjust) for action in actions),
        drastic=any(isinstance(action, Win | Swap) for action in actions) or _is_drastic(parse, reader),
        covered=round(1 - len(missed) / len(telling), 2) if telling and guess else 0.0,
        places=(sentence.place,),
    )


def _seats(words: Sequence[Word]) -> tuple[int, ...]:
    unnamed = any("PLAYER" in a.classes and "SEAT_NUMBER" not in b.classes for a, b in pairwise(words))
    return SEATS if unnamed or has(words, "ANYONE") else seats_in(words) or SEATS


def _sizes(words: Sequence[Word], reader: Reader) -> Iterator[int]:
    for span in reader.search(words, ("figure", "stake")):
        with suppress(Unresolved):
            if span.kind == "stake":
                size = AmountPhrases((), Mentioned()).value_of(span.outline, span.words).values[0]
                yield size.count * size.sides if isinstance(size, Dice) else size


def _is_drastic(parse: Parse, reader: Reader) -> bool:
    """It has words that decide a game, or a word that we don't know straight beside a player."""
    words, unread = parse.words, set(parse.unread)
    for span in reader.search(words, ("not_drastic", "drastic")):
        if span.kind == "drastic" and not unread.isdisjoint(span.words):
            return True
    clauses = (
        list(run) for is_link, run in groupby(words, lambda w: "CLAUSE_LINK" in w.classes) if not is_link
    )
    for clause in clauses:
        telling = [word for word in clause if word.classes.isdisjoint({"FILLER", "LINKING"})]
        strange = [word in unread and word.value.isalpha() and word.classes <= _SHAPES for word in telling]
        rivals = [not word.classes.isdisjoint({"RIVAL", "PLAYER", "SEAT_NUMBER"}) for word in telling]
        meet = any(map(and_, strange, rivals[1:])) or any(map(and_, rivals, strange[1:]))
        if meet and not has(clause, "NUMERAL"):
            return True
    return False
