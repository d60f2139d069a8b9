"""What one card says on its own: its words, its form, and its mood."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import dropwhile, takewhile
from math import fsum

from ruleplay.games.cah.data_files import BLANK_CUES, LISTS, MEASURES, QUESTION_CUES
from ruleplay.games.cah.reader.lexicon import (
    BITS,
    WORD,
    Lexeme,
    is_function_word,
    is_gerund,
    lexicon,
    look_up,
)

MOST_WORDS = 24
UNRELATED, SYNONYMS = MEASURES["closeness"]["unrelated"], MEASURES["closeness"]["synonyms"]
_CLOSENESS: list[float] = [
    max(0.0, min(1.0, (UNRELATED - bits / BITS) / (UNRELATED - SYNONYMS))) for bits in range(BITS + 1)
]


@dataclass(frozen=True, slots=True)
class CardWords:
    lexemes: tuple[Lexeme, ...]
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
    number: bool
    carries_meaning: bool
    vagueness: float
    detail: float
    crude: float
    mood: float
    extreme: bool


@lru_cache(maxsize=20_000)
def _traits(spelling: str) -> _Traits:
    word, moods = look_up(spelling), lexicon().moods
    forms = (spelling, word.base, word.base.removesuffix("ing" if word.part else "s"))
    number = spelling.isdecimal() or spelling in LISTS["numbers"]
    vague = not LISTS["vague"].isdisjoint(forms)
    abstract = 0.0 if word.topic else MEASURES["vagueness"]["common_abstract_word"] * (1 - word.rarity)
    return _Traits(
        word,
        number,
        carries_meaning=not (number or is_function_word(spelling)),
        vagueness=1.0 if vague else abstract,
        # A rare word for something that one can point at is as specific as a word gets.
        detail=0.0 if vague else (word.rarity + bool(word.topic)) / 2,
        crude=_crudeness(word, forms),
        mood=moods.get(spelling, moods.get(word.base, 0.0)),
        extreme=not LISTS["extreme"].isdisjoint(forms),
    )


def _crudeness(word: Lexeme, forms: Sequence[str]) -> float:
    scale: dict[str, float] = MEASURES["crudeness"]
    if not LISTS["gross"].isdisjoint(forms):
        return scale["gross_word"]
    if not lexicon().swear_words.isdisjoint(forms):
        return scale["swear_word"]
    return scale["body_part"] if word.topic == "body" else 0.0


def _form(spellings: Sequence[str], every: Sequence[_Traits]) -> str:
    if not spellings:
        return "idea"
    if spellings[0].replace("’", "'").partition("'")[0] in LISTS["subjects"]:
        return "sentence"
    opener = spellings[1] if len(spellings) > 1 and spellings[0].endswith("ly") else spellings[0]
    if is_gerund(opener):
        return "action"
    # A noun phrase's head is its last noun before any "with", "that" or "of".
    lead = takewhile(
        lambda each: each.carries_meaning, dropwhile(lambda each: not each.carries_meaning, every)
    )
    topic = next((each.word.topic for each in reversed(list(lead)) if each.word.topic), "")
    return topic if topic in ("person", "animal", "place") else "thing" if topic else "idea"


@lru_cache(maxsize=4096)
def read_words(text: str) -> CardWords:
    spellings = [word.lower() for word in WORD.findall(text)[: 2 * MOST_WORDS]]
    every = [_traits(word) for word in spellings]
    content = [each for each in every if each.carries_meaning]
    words = tuple(each.word for each in content[:MOST_WORDS])
    exact = any(each.number for each in every) or any(word.name for word in words)
    specific, mood = MEASURES["specificity"], MEASURES["mood"]
    detail = fsum(sorted([each.detail for each in content])[-specific["words"] :])
    moods = [0.0, *(each.mood for each in content)]
    grim, sweet = abs(min(moods)), max(moods)
    crudeness = min(1.0, fsum([each.crude for each in content]))
    bases, sour = frozenset(word.base for word in words), max(grim, crudeness * mood["crude_card"])
    return CardWords(
        lexemes=words,
        bases=bases,
        meanings=tuple(word.meaning for word in words if word.meaning is not None),
        form=_form(spellings, every),
        determined=bool(spellings) and spellings[0] in LISTS["determiners"],
        specificity=min(1.0, detail / specific["full_at"] + specific["number_or_name"] * exact),
        vagueness=mean([each.vagueness for each in content] or [1.0]),
        crudeness=crudeness,
        grim=grim,
        sweet=sweet,
        sour=sour,
        intensity=min(1.0, max(sweet, sour) + mood["extreme_word"] * any(each.extreme for each in every)),
        repetition=1 - len(bases) / len(words) if words else 0.0,
    )


def blank_wants(before: str, after: str) -> str:
    """The kind of card that reads well between two texts."""
    if after.startswith(("'s", "’s")):
        return "person"
    last = before.lower().split()[-2:]
    return BLANK_CUES.get(" ".join(last)) or BLANK_CUES.get("".join(last[-1:]), "any")


def question_wants(text: str) -> str:
    return QUESTION_CUES.get("".join(WORD.findall(text.lower())[:1]), "any")


def reads_as(wanted: str, card: CardWords) -> float:
    if wanted == "bare" and card.determined:
        return 0.0
    return float(MEASURES["grammar_fit"][wanted][card.form])
