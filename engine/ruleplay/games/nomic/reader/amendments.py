"""Applies a proposal's amendments and repeals to the live rulebook."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ruleplay.games.nomic.model.effects import Adjust, Effect, Gauge, Pay
from ruleplay.games.nomic.model.turn_order import VICTORY_RULE
from ruleplay.games.nomic.reader.parts import Unresolved
from ruleplay.games.nomic.reader.proposals import read_proposal, sentences
from ruleplay.games.nomic.reader.reading import Edit, Reading, Unsure

_FRAMEWORK = (VICTORY_RULE, 203)


@dataclass(frozen=True, slots=True)
class Resolution:
    reading: Reading
    """The proposal with the effects of its own clauses, and of the whole new text of each reworded rule."""
    repealed: tuple[int, ...] = ()
    reworded: tuple[tuple[int, str], ...] = ()
    """Each amended rule with its new text."""


def resolve(reading: Reading, rules: Mapping[int, str], phrases: str = "") -> Resolution:
    """What the proposal does to these rules. An edit that doesn't fit them is left out and marked unsure."""
    if not reading.edits:
        return Resolution(reading)
    book = dict(rules)
    unsure = list(reading.unsure)
    for edit in reading.edits:
        try:
            _apply(edit, book, phrases)
        except Unresolved:
            if not edit.pending:
                unsure.append(Unsure(f"the change to rule {edit.rule}, which does not fit the rulebook"))
        else:
            unsure = [each for each in unsure if each.text != edit.pending]
    repealed = tuple(rule for rule in sorted(rules) if rule not in book)
    reworded = tuple((rule, book[rule]) for rule in sorted(book) if book[rule] != rules[rule])
    effects = list(read_proposal(reading.own_text, phrases).effects if reworded else reading.effects)
    speech_duty = reading.speech_duty
    for rule, text in reworded:
        old, new = read_proposal(rules[rule], phrases), read_proposal(text, phrases)
        # A one-time payment that the old text already held is not made again.
        effects += [each for each in new.effects if each.moment != "adoption" or each not in old.effects]
        # Their places are in the rule's new text, and not in the proposal.
        fresh = [replace(each, places=()) for each in new.unsure if each.text not in old.unread]
        unsure += [each for each in fresh if not any(each.text.rstrip(".") in seen.text for seen in unsure)]
        speech_duty = speech_duty or new.speech_duty
    # No effect can say that nobody may win by points, or that no more may be proposed.
    lost = [rule for rule in _FRAMEWORK if rule in rules and not _still_does(rule, book, rules, phrases)]
    unsure += [Unsure(f"the change to rule {rule}, which the game rests on", drastic=True) for rule in lost]
    if not unsure and not set(reading.effects) <= set(effects):
        unsure.append(Unsure(reading.text, lasting=True, takes=True))
    amends = tuple(sorted({*reading.amends, *dict(reworded)}))
    resolved = replace(
        reading, effects=tuple(effects), unsure=tuple(unsure), amends=amends, speech_duty=speech_duty
    )
    return Resolution(resolved, repealed, reworded)


def _still_does(rule: int, new: Mapping[int, str], old: Mapping[int, str], phrases: str) -> bool:
    """Whether it keeps its old words, or else sets a threshold."""
    if rule not in new:
        return False
    actions = (effect.action for effect in read_proposal(new[rule], phrases).effects)
    return new[rule].startswith(old[rule].rstrip(" .")) or (
        rule == VICTORY_RULE and any(getattr(each, "target", None) == Gauge("threshold") for each in actions)
    )


def _apply(edit: Edit, book: dict[int, str], phrases: str) -> None:
    if edit.rule is not None and edit.rule not in book:
        raise Unresolved
    if edit.kind == "swap" or edit.rule is None:
        _swap(edit, book)
    elif edit.kind == "repeal":
        del book[edit.rule]
    elif edit.pending:
        book[edit.rule] = _adjusted(
            book[edit.rule], _with_old_timing(book[edit.rule], edit, phrases), phrases
        )
    elif edit.kind == "append":
        book[edit.rule] = f"{book[edit.rule].rstrip(' .')}. {edit.new}"
    elif edit.kind == "adjust":
        book[edit.rule] = _adjusted(book[edit.rule], edit.new, phrases)
    else:
        book[edit.rule] = edit.new


def _swap(edit: Edit, book: dict[int, str]) -> None:
    """The old words must stand exactly once in the rule, or in the rulebook if no rule is named."""
    words = edit.old.rstrip(".,").split()
    old = re.compile(r"(?<!\w)" + r"\s+".join(map(re.escape, words)) + r"(?!\w)", re.IGNORECASE)
    places = [
        (rule, found) for rule in book if edit.rule in (None, rule) for found in old.finditer(book[rule])
    ]
    if not words or len(places) != 1:
        raise Unresolved
    rule, found = places[0]
    book[rule] = book[rule][: found.start()] + edit.new.rstrip(".,") + book[rule][found.end() :]


def _with_old_timing(old: str, edit: Edit, phrases: str) -> str:
    """In "amend Rule 301 so that every player gains 3 points", the rule's one timing stays."""
    timings = {effect.phrasing for effect in read_proposal(old, phrases).effects}
    if edit.kind != "adjust" or len(timings) != 1:
        raise Unresolved
    new = f"{timings.pop().capitalize()}, {edit.new}"
    reading = read_proposal(new, phrases)
    if reading.unsure or any(effect.moment == "adoption" for effect in reading.effects):
        raise Unresolved
    return new


def _adjusted(old: str, new: str, phrases: str) -> str:
    """ "Amend rule 301 so that ..." replaces only the sentences that it restates in full."""

    def topics(text: str) -> set[object]:
        return set(map(_topic, read_proposal(text, phrases).likeliest))

    before, restated = read_proposal(old, phrases), topics(new)
    if before.understood and len(before.effects) == 1:
        return new
    parts = sentences(old, phrases)
    kept = [part for part in parts if not topics(part) & restated]
    if len(kept) == len(parts) or any(not topics(part) <= restated for part in parts if part not in kept):
        raise Unresolved
    return " ".join([*kept, new])


def _topic(effect: Effect) -> object:
    action = effect.action
    about = (
        action.to
        if isinstance(action, Pay)
        else action.target
        if isinstance(action, Adjust)
        else type(action)
    )
    return effect.moment, effect.condition, about
