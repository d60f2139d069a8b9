"""Sums up a text, or a restatement of it, for the engine's bounds."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, combinations_with_replacement, product

from ruleplay.games.nomic.model import effects as tree
from ruleplay.games.nomic.model.effects import (
    ALWAYS,
    EVERYONE,
    SEATS,
    Effect,
    Gauge,
    Pay,
    Seats,
    Transfer,
    Window,
    parts_of,
)
from ruleplay.games.nomic.model.position import Position
from ruleplay.games.nomic.model.rulebook import Rulebook
from ruleplay.games.nomic.model.turn_order import ADOPTION_RULE, WINDFALL_RULE
from ruleplay.games.nomic.reader.amendments import Resolution
from ruleplay.games.nomic.reader.plain_english import in_words
from ruleplay.games.nomic.reader.proposals import read_proposal
from ruleplay.games.nomic.reader.reading import Reading, Unsure
from ruleplay.games.nomic.reader.words import reader_for, words_of
from ruleplay.kit import Gist, Stretch, Word

_SMALL = 3
"""Up to this, a number in words is as often a turn of phrase: "one time", "the other two"."""
_MOST_SUMS = 8
_ALL_SEATS = frozenset(f"Seat {seat}" for seat in SEATS)
# The kinds of phrase in nomic_implied.lark that make a clause drastic without naming a winner.
_TIMING, _THRESHOLD, _GAME_END, _NEW_SCORES = "mere_timing", "the_threshold", "the_end", "new_scores"


@dataclass(frozen=True, slots=True)
class UnsureText:
    text: str
    unsure: tuple[Unsure, ...]
    author: int | None
    at: Position
    own_seat: int

    def gist(self, text: str) -> Gist:
        """What counts in this text is what it mentions. In a restatement, it is what that would do."""
        book, phrases = self.at.book, self.at.book.phrases
        resolution = self.at.resolve(text)
        reading, (effects, repeals) = resolution.reading, _changes(resolution, book)
        read = (*(in_words(part) for each in effects for part in _uniform(each, self.author)), *repeals)
        binding = (
            *(f"It changes Rule {number}." for number in reading.touches if number in book.immutable),
            *["It binds what players must say."] * reading.speech_duty,
        )
        # A change to the adoption bonus amends Rule 202, whether or not the text names it.
        amended = {f"Rule {number}" for number in (ADOPTION_RULE, WINDFALL_RULE) if number in reading.amends}
        ordered = _mentions(phrases, [*map(in_words, effects), *repeals])[0] - _ALL_SEATS - amended
        stated, hinted = _mentions(phrases, [text])
        drastic = list(filter(_is_drastic, self.unsure))
        if text == self.text:
            unread = tuple(clause.text for clause in self.unsure)
            usable = {"0", "1"} | _mentions(phrases, read)[0] | ({f"Seat {self.author}"} & _ALL_SEATS)
            return Gist(
                unread,
                reading.passed_over,
                read,
                mentions=frozenset(_mentions(phrases, unread)[0]),
                implied=frozenset(ordered | stated | hinted | usable),
                binding=binding,
                decisive=tuple(clause.text for clause in drastic),
            )
        crowns = any(_crowns_a_rival(effect, self.own_seat, self.author) for effect in reading.effects)
        return Gist(
            reading.unread,
            reading.passed_over,
            read,
            # "Every player except Seat 2" is read as the other two seats, so seats count as they are written.
            mentions=frozenset(ordered | (stated & _ALL_SEATS)),
            implied=frozenset({*amended, *_also_said(reading, self.at.threshold)}),
            binding=binding,
            decisive=tuple(
                clause.text
                for clause in drastic
                if crowns or not _is_drastic_without(set(_carried(reading, clause, phrases)), clause, phrases)
            ),
            incidental=frozenset(_incidental(self.at, ordered, self.text)),
        )


def may_hide_a_win(clause: Unsure, phrases: str) -> bool:
    """Whether it is drastic for more than its timing, a new threshold or new scores."""
    kinds = (_TIMING, _THRESHOLD, _GAME_END, _NEW_SCORES)
    return _is_drastic(clause) and _is_drastic_without(kinds, clause, phrases)


def _changes(resolution: Resolution, book: Rulebook) -> tuple[list[Effect], list[str]]:
    """To reword a rule is to repeal it and enact its new effects. To add to one is to enact the addition."""
    effects, gone = list(resolution.reading.effects), set(resolution.repealed)
    for number, text in resolution.reworded:
        if not text.startswith(book.texts[number].rstrip(" .")):
            gone.add(number)
            continue
        for kept in read_proposal(book.texts[number], book.phrases).effects:
            if kept in effects:
                effects.remove(kept)
    return effects, [f"Repeal Rule {number}." for number in sorted(gone)]


def _crowns_a_rival(effect: Effect, seat: int, author: int | None) -> bool:
    """A win that has a condition, or that could be ours, may be a harmless stand-in for the real one."""
    if not isinstance(effect.action, tree.Win) or effect.condition or effect.window != ALWAYS:
        return False
    who = effect.action.who
    return (
        seat not in who.numbers if isinstance(who, Seats) else who == tree.Role("author") and author != seat
    )


def _carried(restated: Reading, clause: Unsure, phrases: str) -> Iterator[str]:
    """The kinds of drastic phrase that the restatement has an effect for."""
    yield _TIMING
    stated = _mentions(phrases, [clause.text])[0]
    for effect in restated.effects:
        match effect.action:
            case tree.Adjust(Gauge("threshold"), _, amount) if str(amount) in stated:
                yield _THRESHOLD
            case tree.Adjust(tree.Score(), "set") | tree.Swap():
                yield _NEW_SCORES
        if effect.moment == "game_end":
            yield _GAME_END


def _is_drastic_without(kinds: Collection[str], clause: Unsure, phrases: str) -> bool:
    """Blanks out those phrases, and asks the reader again."""
    reader, letters = reader_for(phrases), list(clause.text)
    for words in reader.clauses(words_of(clause.text, reader)):
        for span in reader.search(words, ("implied",)):
            if span.tree.data in kinds:
                start, end = words[span.start].start, words[span.end - 1].end
                letters[start:end] = " " * (end - start)
    if (left := "".join(letters)) == clause.text:
        return True
    rest = read_proposal(left, phrases)
    return _has_a_win(rest.effects) or any(map(_is_drastic, rest.unsure))


def _is_drastic(clause: Unsure) -> bool:
    return clause.drastic or _has_a_win(clause.guess)


def _has_a_win(effects: Iterable[Effect]) -> bool:
    return any(isinstance(effect.action, tree.Win) for effect in effects)


def _incidental(at: Position, ordered: set[str], original: str) -> Iterator[str]:
    """What a plea may mention: seats, standings, the rulebook, and totals with or without the aye bonus."""
    yield from _ALL_SEATS
    for rule in at.rules:
        yield f"Rule {rule.id}"
    cited = _mentions(at.book.phrases, [original])[0] | {f"Rule {WINDFALL_RULE}"}
    yield from _mentions(at.book.phrases, (r.text for r in at.rules if f"Rule {r.id}" in cited))[0]
    yield from ("1d6", "6.5")
    sums = sorted(int(each) for each in ordered if each.isdecimal())[:_MOST_SUMS]
    standings = (*at.points, at.threshold)
    numbers = {0, at.turn, *standings, *(abs(a - b) for a, b in combinations(standings, 2))}
    numbers |= {sum(some) for count in (2, 3) for some in combinations_with_replacement(sums, count)}
    numbers |= {total for a, b in combinations(sums, 2) for total in (b - a, a * b)}
    numbers |= {amount + 1 for amount in sums}
    numbers |= {score + amount for score, amount in product(at.points, sums)}
    yield from map(str, numbers)


def _uniform(effect: Effect, author: int | None) -> list[Effect]:
    """One form for the usual ways to say one thing: a sentence a seat, and a last turn for a count."""
    window, action = effect.window, effect.action
    is_every_turn = effect.moment == "turn_end" and not effect.condition
    if is_every_turn and window.times and window == Window(window.first_age, times=window.times):
        effect = replace(effect, window=Window(window.first_age, window.first_age + window.times - 1))
    if not isinstance(action, Pay | Transfer) or action.split or effect.then:
        return [effect]

    own_names = [tree.Role("author"), *[tree.Role("proposer")] * (effect.moment == "adoption")]

    def each_of(group: tree.Group) -> list[tree.Group]:
        if group in own_names and author is not None:
            return [Seats((author,))]
        if isinstance(group, tree.Together):
            members = [member for part in group.groups for member in each_of(part)]
            return list(dict.fromkeys(members)) if all(isinstance(m, Seats) for m in members) else [group]
        if isinstance(group, Seats) and group != EVERYONE:
            return [Seats((seat,)) for seat in group.numbers]
        return [group]

    if isinstance(action, Pay):
        return [replace(effect, action=replace(action, to=to)) for to in each_of(action.to)]
    pairs = product(each_of(action.giver), each_of(action.taker))
    return [replace(effect, action=replace(action, giver=giver, taker=taker)) for giver, taker in pairs]


def _also_said(reading: Reading, threshold: int) -> Iterator[str]:
    """Other ways in which a text could have put the same effects: "until 2 turns on" is "for 3 turns"."""
    for effect in reading.effects:
        window = effect.window
        for edge in (window.first_age or None, window.last_age, window.first_turn, window.last_turn):
            yield from () if edge is None else map(str, (edge - 1, edge, edge + 1))
        if Gauge("threshold") in parts_of(effect.action):
            yield str(threshold)
        if effect.moment in ("vote", "windfall"):
            yield f"Rule {ADOPTION_RULE if effect.moment == 'vote' else WINDFALL_RULE}"


def _mentions(phrases: str, texts: Iterable[str]) -> tuple[set[str], set[str]]:
    """The seats, rules, dice and numbers that the texts state, and those that they only imply."""
    reader, firm, loose = reader_for(phrases), set[str](), set[str]()
    for words in (words_of(text, reader) for text in texts):
        for clause in reader.clauses(words):
            spans = reader.search(clause, ("seats", "rule", "number"))
            for span in (*spans, *reader.search(clause, ("implied",))):
                _note(span, clause, firm, loose)
            taken = {place for span in spans for place in range(span.start, span.end)}
            for word in (word for place, word in enumerate(clause) if place not in taken):
                if "NUMERAL" in word.classes:
                    firm.add(_numeral(word))
        loose |= {f"Rule {WINDFALL_RULE}" for word in words if "WINDFALL_WORD" in word.classes}
    return firm, loose


def _numeral(word: Word) -> str:
    if "DIE" in word.classes:
        return word.value.lower() if word.value[0].isdigit() else f"1{word.value.lower()}"
    return word.value[:-2] if "NTH" in word.classes else word.value


def _note(span: Stretch, clause: Sequence[Word], firm: set[str], loose: set[str]) -> None:
    digits = [int(word.value) for word in clause[span.start : span.end] if word.value.isdecimal()]
    if span.kind in ("seats", "rule"):
        firm |= {f"{'Seat' if span.kind == 'seats' else 'Rule'} {number}" for number in digits}
        return
    spelled = sum(int(node.data[3:]) for node in span.tree.iter_subtrees() if node.data.startswith("is_"))
    number = digits[0] if digits else spelled
    if span.kind == "implied":
        loose |= {"plain_die": {"1d6"}, "coin": {"1d2", "2"}, "any_seat": _ALL_SEATS}.get(
            span.tree.data, {str(number)}
        )
        return
    beside = [word.classes for word in clause[max(0, span.start - 1) : span.end + 2]]
    counts_turns = any("TURN" in classes for classes in beside)
    is_stated = (
        digits
        or number > _SMALL
        or counts_turns
        or any("POINT" in word.classes for word in clause[span.end : span.end + 1])
    )
    (firm if is_stated else loose).add(str(number))
    loose |= {str(number - 1), str(number + 1)} if counts_turns else set()
