"""What one card says on its own: its words, its form, and its mood."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import dropwhile, takewhile
from math import fsum

from ruleplay.games.cah.reader import lexicon
from ruleplay.games.cah.reader.lexicon import BITS, WORD, Lexeme, is_function_word, is_gerund, listed, look_up

MOST_WORDS = 24
# The share of differing bits between two words' meanings: the nearest of a few unrelated words, and synonyms.
UNRELATED, SYNONYMS = 0.45, 0.28
_CLOSENESS = [
    max(0.0, min(1.0, (UNRELATED - bits / BITS) / (UNRELATED - SYNONYMS))) for bits in range(BITS + 1)
]


@dataclass(frozen=True, slots=True)
class CardWords:
    words: tuple[Lexeme, ...]
    """Those that carry meaning, in order."""
    bases: frozenset[str]
    meanings: tuple[int, ...]
    form: str
    determined: bool
    """It opens with its own "a", "the" or "my"."""
    specificity: float
    vagueness: float
    crudeness: float
    grim: float
    sweet: float
    sour: float
    """Grim or crude."""
    intensity: float
    repetition: float
    """The share of its words that repeat an earlier one."""


def mean(values: Sequence[float]) -> float:
    return fsum(values) / len(values) if values else 0.0


def link(these: Iterable[int], those: Sequence[int]) -> float:
    """How close in meaning the nearest pair of words is, from 0 for unrelated to 1 for synonyms."""
    nearest = BITS
    for this in these:
        for that in those:
            if (differing := (this ^ that).bit_count()) < nearest:
                nearest = differing
    return _CLOSENESS[nearest]


@dataclass(frozen=True, slots=True)
class _Traits:
    word: Lexeme
    vagueness: float
    detail: float
    crude: float
    valence: float
    extreme: bool


@lru_cache(maxsize=20_000)
def _traits(spelling: str) -> _Traits:
    word = look_up(spelling)
    forms = (spelling, word.base, word.base.removesuffix("ing" if word.part else "s"))
    swears, gross = (not words.isdisjoint(forms) for words in (lexicon.swear_words(), listed("gross")))
    vague = not listed("vague").isdisjoint(forms)
    ratings = lexicon.valences()
    return _Traits(
        word,
        vagueness=1.0 if vague else 0.0 if word.topic else 0.5 * (1 - word.rarity),
        # A rare word for something that one can point at is as specific as a word gets.
        detail=0.0 if vague else (word.rarity + bool(word.topic)) / 2,
        crude=0.8 if gross else 1.0 if swears else 0.2 if word.topic == "body" else 0.0,
        valence=ratings.get(spelling, ratings.get(word.base, 0.0)) / 4,
        extreme=not listed("extreme").isdisjoint(forms),
    )


def _is_number(spelling: str) -> bool:
    return spelling.isdecimal() or spelling in listed("numbers")


@lru_cache(maxsize=20_000)
def _carries_meaning(spelling: str) -> bool:
    return not (is_function_word(spelling) or _is_number(spelling))


def _form(spellings: Sequence[str]) -> str:
    if not spellings:
        return "idea"
    if spellings[0].replace("’", "'").partition("'")[0] in listed("subjects"):
        return "sentence"
    opener = spellings[1] if len(spellings) > 1 and spellings[0].endswith("ly") else spellings[0]
    if is_gerund(opener):
        return "action"
    # A noun phrase's head is its last noun before any "with", "that" or "of".
    lead = map(
        look_up, takewhile(_carries_meaning, dropwhile(lambda word: not _carries_meaning(word), spellings))
    )
    topic = next((word.topic for word in reversed(list(lead)) if word.topic), "")
    return topic if topic in ("person", "animal", "place") else "thing" if topic else "idea"


@lru_cache(maxsize=4096)
def read_phrase(text: str) -> CardWords:
    spellings = [word.lower() for word in WORD.findall(text)[: 2 * MOST_WORDS]]
    every = [_traits(word) for word in spellings]
    content = [each for each, word in zip(every, spellings, strict=True) if _carries_meaning(word)]
    words = tuple(each.word for each in content[:MOST_WORDS])
    exact = any(map(_is_number, spellings)) or any(word.name for word in words)
    detail = sorted([each.detail for each in content])
    moods = [0.0, *(each.valence for each in content)]
    grim, sweet = abs(min(moods)), max(moods)
    crudeness = min(1.0, fsum([each.crude for each in content]))
    bases, sour = frozenset(word.base for word in words), max(grim, crudeness / 2)
    return CardWords(
        words=words,
        bases=bases,
        meanings=tuple(word.meaning for word in words if word.meaning is not None),
        form=_form(spellings),
        determined=bool(spellings) and spellings[0] in listed("determiners"),
        specificity=min(1.0, fsum(detail[-3:]) / 2.25 + 0.2 * exact),
        vagueness=mean([each.vagueness for each in content] or [1.0]),
        crudeness=crudeness,
        grim=grim,
        sweet=sweet,
        sour=sour,
        intensity=min(1.0, max(sweet, sour) + 0.4 * any(each.extreme for each in every)),
        repetition=1 - len(bases) / len(words) if words else 0.0,
    )


@cache
def _cues(section: str) -> dict[str, str]:
    return {cue: kind for kind, cues in lexicon.word_lists()[section].items() for cue in cues}


def blank_wants(before: str, after: str) -> str:
    """The kind of card that reads well between two texts."""
    if after.startswith(("'s", "’s")):
        return "person"
    last = before.lower().split()[-2:]
    cues = _cues("before_blank")
    return cues.get(" ".join(last)) or cues.get("".join(last[-1:]), "any")


def question_wants(text: str) -> str:
    return _cues("question").get("".join(WORD.findall(text.lower())[:1]), "any")


def reads_as(wanted: str, card: CardWords) -> float:
    if wanted == "bare" and card.determined:
        return 0.0
    return float(lexicon.word_lists()["reads"][wanted][card.form])
