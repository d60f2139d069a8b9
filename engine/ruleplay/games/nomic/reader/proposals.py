"""Reads a proposal or a rule. Each sentence is read exactly, shown to be harmless, or marked unsure."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ruleplay.core.caching import SizedCache
from ruleplay.games.nomic.model.effects import Adjust, Amend, Effect, Pay, Transfer
from ruleplay.games.nomic.model.rule_figures import rule_of
from ruleplay.games.nomic.reader import groups
from ruleplay.games.nomic.reader.doubt import unsure_of
from ruleplay.games.nomic.reader.drafting import Drafter
from ruleplay.games.nomic.reader.finishing import effects_of
from ruleplay.games.nomic.reader.parts import Unresolved
from ruleplay.games.nomic.reader.qualifiers import Draft
from ruleplay.games.nomic.reader.reading import Reading, Unsure
from ruleplay.games.nomic.reader.rule_changes import RuleChanges
from ruleplay.games.nomic.reader.sentences import Sentence, sentences_of
from ruleplay.games.nomic.reader.words import reader_for, words_of
from ruleplay.kit import Reader, place_of

LONGEST_TEXT = 4_000
"""Twice what the server passes on. The rest of a longer text is unsure."""
_READINGS: SizedCache[Reading] = SizedCache(150_000)


def prepare(phrases: str = "") -> None:
    """Build the parser now, so that no move waits for it."""
    reader_for(phrases)


def read_proposal(text: str, phrases: str = "") -> Reading:
    head = text[:LONGEST_TEXT]
    start = _READINGS.get_or_make((head, phrases), len(head), _read)
    if len(text) <= LONGEST_TEXT:
        return start
    name, place = f"all that follows character {LONGEST_TEXT}", range(LONGEST_TEXT, len(text))
    rest = Unsure(name, lasting=True, takes=True, drastic=True, places=(place,))
    return replace(start, text=text, unsure=(*start.unsure, rest))


def sentences(text: str, phrases: str = "") -> list[str]:
    head, reader = text[:LONGEST_TEXT], reader_for(phrases)
    return [sentence.text for sentence in sentences_of(head, words_of(head, reader), reader)]


def _read(text: str, phrases: str) -> Reading:
    reader = reader_for(phrases)
    words = words_of(text, reader)
    said, drafter = sentences_of(text, words, reader), Drafter()
    for number, sentence in enumerate(said):
        drafter.add(number, sentence)
    changes = RuleChanges(text, words, said, drafter.drafts)
    changes.read(drafter.changes)
    ordered = _effects_by_sentence(said, drafter.drafts)
    effects = tuple(effect for its in ordered for effect in its)
    named, repealed = _rules_named([each for each in said if each.parse.unread], reader)
    repealed |= {edit.rule for edit in changes.edits if edit.rule and edit.kind == "repeal"}
    named |= changes.amends | {rule_of(each.action) for each in effects if isinstance(each.action, Amend)}
    whole = Reading(
        text,
        effects,
        amends=tuple(sorted(named - repealed)),
        repeals=tuple(sorted(repealed)),
        edits=tuple(changes.edits),
    )
    for sentence, check in drafter.checks:
        sentence.doubtful |= not check(whole)
    doubtful = [(each, tuple(its)) for each, its in zip(said, ordered, strict=True) if each.doubtful]
    unsure = tuple(unsure_of(each, its, reader) for each, its in doubtful)
    if text.strip() and not (effects or unsure or changes.edits or drafter.mentioned.disowns_effect):
        # A text is there to order something, so if nothing was found, something was missed.
        return replace(whole, unsure=(Unsure(text.strip()),), own_text=text)
    remarks = list(_remarks(said))
    return replace(
        whole,
        effects=tuple(e for each, its in zip(said, ordered, strict=True) if not each.doubtful for e in its),
        passed_over=tuple(text[place.start : place.stop].strip() for place in remarks),
        passed_over_at=(*remarks, *_between(said, len(text))),
        unsure=unsure,
        premises=tuple(drafter.premises),
        speech_duty=any(
            span.outline.label != "votes_aloud"
            for each, _ in doubtful
            for span in reader.search(each.parse.words, ("speech_duty",))
        ),
        own_text=_own_text(text, changes, said),
    )


def _effects_by_sentence(said: Sequence[Sentence], drafts: Sequence[Draft]) -> list[list[Effect]]:
    made: list[tuple[Draft, Effect]] = []
    for draft in drafts:
        try:
            for effect, sure in effects_of(draft):
                made.append((draft, effect))
                said[draft.sentence].doubtful |= not sure
        except Unresolved:
            said[draft.sentence].doubtful = True
    ordered: list[list[Effect]] = [[] for _ in said]
    timed_alike: dict[object, list[tuple[Draft, Effect]]] = {}
    for draft, effect in made:
        earlier = timed_alike.setdefault((effect.moment, effect.condition, effect.window), [])
        said[draft.sentence].doubtful = said[draft.sentence].doubtful or any(
            first.start != draft.start and _could_restate(effect, its, draft) for first, its in earlier
        )
        earlier.append((draft, effect))
        is_repeat = isinstance(effect.action, Adjust) and effect.action.how == "set"
        if not (is_repeat and any(effect in its for its in ordered)):
            ordered[draft.sentence].append(effect)
    return ordered


def _could_restate(effect: Effect, earlier: Effect, draft: Draft) -> bool:
    """A second order for the same thing and time may add to the first, say it again, or take its place."""
    new, old = effect.action, earlier.action
    if isinstance(new, Adjust) and isinstance(old, Adjust):
        return new.target == old.target and new != old and "set" in (new.how, old.how) and not effect.then
    if not isinstance(new, Pay) or draft.extra or draft.has_own_timing:
        return False
    if isinstance(old, Transfer):
        return bool(groups.could_be(old.giver if new.loses else old.taker, ()) & groups.could_be(new.to, ()))
    is_alike = isinstance(old, Pay) and old.loses == new.loses
    return is_alike and bool(
        groups.could_be(groups.subject_of(old) or new.to, ()) & groups.could_be(new.to, ())
    )


def _remarks(said: Sequence[Sentence]) -> Iterator[range]:
    for sentence in (each for each in said if not each.doubtful):
        if sentence.parse.only_remarks:
            yield sentence.place
        else:
            yield from (sentence.in_text(place_of(span.words)) for span in sentence.parse.remarks)


def _between(said: Sequence[Sentence], length: int) -> Iterator[range]:
    places = [each.place for each in said]
    return map(range, [0, *(each.stop for each in places)], [*(each.start for each in places), length])


def _rules_named(doubtful: Sequence[Sentence], reader: Reader) -> tuple[set[int], set[int]]:
    """The rules that unsure sentences may amend, and those that they may repeal."""
    found: dict[str, set[int]] = {"rule_named": set(), "rule_repealed": set(), "rule_cited": set()}
    for sentence in doubtful:
        for span in reader.search(sentence.parse.words, ("rule_named",)):
            slots = (slot for slot in span.outline.slots() if slot.terminal in ("DIGITS", "RULE_NUMBER"))
            numbers = (int(span.words[slot.place].value) for slot in slots)
            # "Rule 305: ..." only gives a new rule its number.
            is_heading = not span.start and span.outline.label == "rule_named"
            found[span.outline.label] |= {number for number in numbers if number < 300 or not is_heading}
    return found["rule_named"], found["rule_repealed"]


def _own_text(text: str, changes: RuleChanges, said: Sequence[Sentence]) -> str:
    if not changes.spans:
        return text

    def is_own(place: int) -> bool:
        return not any(start <= place < end for start, end in changes.spans)

    unread = (each.start + word.start for each in said for word in each.parse.unread)
    if not any(map(is_own, (*(draft.start for draft in changes.drafts), *unread))):
        return ""
    return "".join(letter for place, letter in enumerate(text) if is_own(place)).lstrip(" .,;\n").strip()
