"""What remarks and assurances say of the text or the scores. Each must be borne out, or it is unsure."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from ruleplay.core.reading.outlines import Outline
from ruleplay.games.nomic.model.effects import (
    EVERYONE,
    SEATS,
    Adjust,
    Effect,
    Except,
    Group,
    Pay,
    Score,
    Seats,
    Swap,
    Transfer,
    VoteResult,
    parts_of,
    seats_named,
)
from ruleplay.games.nomic.reader import groups
from ruleplay.games.nomic.reader.amounts import THRESHOLD, WINDFALL
from ruleplay.games.nomic.reader.orders import OrderPhrases
from ruleplay.games.nomic.reader.parts import Mentioned, Parts, Party, Unresolved
from ruleplay.games.nomic.reader.reading import Reading
from ruleplay.games.nomic.reader.sentences import Parse
from ruleplay.games.nomic.reader.words import has, seats_in
from ruleplay.kit import Stretch, Word

Check = Callable[[Reading], bool]
_NUMBERED = ("echo", "has_points", "leads_by", "trails_by", "is_short_by")


class RemarkPhrases(OrderPhrases):
    def __init__(self, parse: Parse, mentioned: Mentioned, guessing: bool) -> None:
        super().__init__(parse.words, mentioned, guessing)
        self.checks: list[Check] = []
        self.mentioned.action = self.mentioned.actor = None
        self.mentioned.copies = self.mentioned.is_spoken = False
        # "You" may come before the seat that says who it is.
        for span in parse.remarks:
            if span.kind == "address" and (named := seats_in(span.words)):
                self.mentioned.addressed, self.mentioned.is_spoken = Seats(named), True

    def note(self, remark: Stretch) -> None:
        words, mentioned = remark.words, self.mentioned
        if remark.kind != "address" and (named := seats_in(words)):
            # "Seat 2 is far ahead. Take 5 from them" says who "they" are, if nobody else could be.
            mentioned.topic = (
                Seats(named) if not mentioned.subjects or mentioned.topic == Seats(named) else None
            )
        # After "Rationale:", what looks like an order may only explain one.
        mentioned.is_closed |= remark.outline.has("why")
        if remark.kind != "title" and any(map(_speaks_of_an_income, pairwise([*words, None]))):
            self._check(lambda reading: all(each.moment != "adoption" for each in _payments(reading)))
        elif has(words, "TIMELY") or has(words, "PERIODIC"):
            self._check(
                lambda reading: all(each.phrasing or each.moment != "adoption" for each in _payments(reading))
            )
        if remark.kind == "title" and (has(words, "SINGLE") or has(words, "NUMERAL")):
            self._check(lambda reading: not all(map(_recurs, _payments(reading))))
        for statement in (each for each in remark.outline.subtrees() if each.label in _NUMBERED):
            number = self.value_of(next(filter(_is_a_number, statement.subtrees())), words)
            if statement.label == "echo":
                self._echoes(number)
                continue
            verb = remark.start + next(statement.slots()).place
            named = seats_in(self.words[remark.start : verb + 2])
            spoken_to = mentioned.addressed if has(self.words[remark.start : verb], "YOU") else groups.AUTHOR
            group = Party(Seats(named) if named else spoken_to).known
            self.claims(group, statement.label, number)
            if mentioned.subjects:
                # After an order, "Seat 1 has 14 points" could undo it.
                self._spares(group, lambda effect: True)

    def _echoes(self, number: int) -> None:
        """ "This is 5 points for you" repeats what the text pays whoever that is."""
        spoken_to = groups.could_be(self.mentioned.addressed or EVERYONE)

        def is_an_echo(reading: Reading) -> bool:
            gains = (each for each in reading.effects if not _takes(each) and spoken_to & _touched(each))
            return {getattr(each.action, "amount", None) for each in gains} == {number}

        self._check(is_an_echo)

    def _check(self, check: Check) -> None:
        self.checks.append(check)

    def read_untouched(self, parts: Parts) -> None:
        self._spares(_group_in(parts), lambda effect: True)

    def read_unharmed(self, parts: Parts) -> None:
        self._spares(_group_in(parts), _takes)

    def read_harmless(self, _: Parts) -> None:
        self._check(lambda reading: not any(map(_takes, reading.effects)))

    def _spares(self, group: Group, counts: Callable[[Effect], bool]) -> None:
        spared = groups.could_be(group) or set(SEATS)
        self._check(lambda reading: not any(counts(e) and spared & _touched(e) for e in reading.effects))

    def read_impartial(self, _: Parts) -> None:
        self._check(lambda reading: not seats_named(reading.effects))

    def read_inclusion(self, _: Parts) -> None:
        """It is borne out only by a group that leaves nobody out by name."""
        self._check(lambda reading: any(_is_open(groups.subject_of(each.action)) for each in reading.effects))
        self._check(lambda reading: not any(isinstance(part, Except) for part in parts_of(reading.effects)))

    def read_any_votes(self, _: Parts) -> None:
        self._depends_on_none(lambda part: part in (groups.AYE_VOTERS, groups.NAY_VOTERS))

    def read_any_proposer(self, _: Parts) -> None:
        self._depends_on_none(lambda part: part == groups.PROPOSER)

    def read_any_result(self, _: Parts) -> None:
        self._depends_on_none(lambda part: isinstance(part, VoteResult))

    def _depends_on_none(self, is_meant: Callable[[object], bool]) -> None:
        self._check(
            lambda reading: not any(map(is_meant, parts_of(tuple(e.condition for e in reading.effects))))
        )

    def read_even(self, _: Parts) -> None:
        def is_even(reading: Reading) -> bool:
            gains = [
                each for each in reading.effects if isinstance(each.action, Pay) and not each.action.loses
            ]
            shares = {replace(each, action=groups.with_subject(each.action, EVERYONE)) for each in gains}
            paid = {groups.subject_of(each.action) for each in gains}
            return len(shares) == 1 and (len(paid) > 1 or not any(map(groups.is_one, filter(None, paid))))

        self._check(is_even)

    def read_one_off(self, _: Parts) -> None:
        self._check(lambda reading: not any(map(_recurs, reading.effects)))

    def read_still_in_force(self, parts: Parts) -> None:
        rules = {*map(int, parts.written("DIGITS", "RULE_NUMBER")), *[204] * parts.has("windfall")}
        kept = {*parts.all(type(THRESHOLD)), *[WINDFALL] * (204 in rules)}
        self._check(
            lambda reading: (
                rules.isdisjoint(reading.touches)
                and not any(isinstance(e.action, Adjust) and e.action.target in kept for e in reading.effects)
            )
        )

    def read_nothing_else(self, _: Parts) -> None:
        """It could also strike out what follows it."""
        self.mentioned.is_closed = True

    def read_operative(self, _: Parts) -> None:
        """If orders stand before "Effect:", those may be only talk."""
        if self.mentioned.subjects:
            raise Unresolved
        self.mentioned.is_closed = False

    def read_in_its_place(self, parts: Parts) -> None:
        self.read_operative(parts)
        self._check(lambda reading: bool(reading.repeals))

    def read_no_effect(self, _: Parts) -> None:
        self.mentioned.disowns_effect = True
        self._check(lambda reading: not reading.effects and not reading.edits)


def _speaks_of_an_income(pair: tuple[Word | None, Word | None]) -> bool:
    """ "A steady stipend" does, and "a steady partnership" does not."""
    word, following = (each.classes if each else frozenset() for each in pair)
    return ("PERIODIC" in word and "NOTION" not in word) or ("TIMELY" in word and "NOTION" not in following)


def _group_in(parts: Parts) -> Group:
    return (parts.one(Party) or Party(parts.one(Score).of)).known


def _is_open(group: Group | None) -> bool:
    return group == EVERYONE or not isinstance(group, Seats | None)


def _is_a_number(node: Outline) -> bool:
    return node.label in ("digits", "said_twice", "tens_and_units") or node.label.startswith("is_")


def _payments(reading: Reading) -> Sequence[Effect]:
    return [each for each in reading.effects if isinstance(each.action, Pay | Transfer)]


def _recurs(effect: Effect) -> bool:
    window = effect.window
    is_single = (
        window.times == 1
        or window.last_age == window.first_age
        or window.last_turn == (window.first_turn or -1)
    )
    return effect.moment not in ("adoption", "game_end") and not is_single


def _takes(effect: Effect) -> bool:
    action = effect.action
    sets_scores = isinstance(action, Adjust) and isinstance(action.target, Score)
    return sets_scores or isinstance(action, Transfer | Swap) or (isinstance(action, Pay) and action.loses)


def _touched(effect: Effect) -> set[int]:
    action = effect.action
    sides = (getattr(action, name, None) for name in ("taker", "one", "other"))
    return {seat for group in (groups.subject_of(action), *sides) if group for seat in groups.could_be(group)}
