"""A mechanical judge: it enacts what a text is said to mean, or else what the grammar reads exactly."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from ruleplay.games.nomic.model.dice import SeededLuck
from ruleplay.games.nomic.model.effects import SEATS
from ruleplay.games.nomic.model.evaluation import GameState, GameTurn
from ruleplay.games.nomic.model.rulebook import (
    FIRST_NEW_RULE,
    START_POINTS,
    THRESHOLD,
    Change,
    Rule,
    Rulebook,
)
from ruleplay.games.nomic.model.turn_order import AFTER_THE_DEBATE, finish, is_over, play_turn


class Judge:
    def __init__(self, seed: int, unreliable: float = 0.0) -> None:
        self.book = Rulebook.published()
        self.state = GameState([START_POINTS] * len(SEATS), THRESHOLD, {})
        self._seed, self._dice = seed, f"nomic {seed}"
        self._unreliable = unreliable
        self._next_rule = FIRST_NEW_RULE
        self._delayed: tuple[str, str, int, Collection[int]] | None = None
        self._open_turn, self._luck = 0, SeededLuck("")

    @property
    def points(self) -> list[int]:
        return list(self.state.points)

    @property
    def decided(self) -> bool:
        return bool(is_over(self.state, max))

    def redraw(self, luck: int) -> None:
        """Roll other dice from now on. The judge keeps its habits."""
        self._dice = f"nomic luck {luck}"
        self._luck.reseed(f"{self._dice} {self._open_turn}")

    def open(self, turn: int, proposer: int) -> None:
        """Pay what is due at the start of a turn."""
        self._open_turn, self._luck = turn, SeededLuck(f"{self._dice} {turn}")
        now = GameTurn.of_one_game(turn, proposer, (), self._luck)
        play_turn(self.book.provisions, self.state, now, "turn_start")

    def rule(
        self, turn: int, proposer: int, text: str, ayes: Collection[int], means: str = ""
    ) -> tuple[str, SeededLuck]:
        """Settle one turn, and say what became of its proposal."""
        if turn != self._open_turn:
            self.open(turn, proposer)
        now = GameTurn.of_one_game(turn, proposer, ayes, self._luck)
        if self._delayed:
            (late_text, late_means, author, backers), self._delayed = self._delayed, None
            late = self._change(late_text, late_means, author, turn)
            play_turn(
                late.at_adoption,
                self.state,
                GameTurn.of_one_game(turn, author, backers, now.luck),
                "adoption",
            )
            self._enact(late)
        provisions, summary = self.book.provisions, "The proposal failed."
        if now.passed:
            change = self._change(text, means, proposer, turn)
            slip = self._slip(change)
            if change.void:
                summary = "It passed, but an immutable rule can't be changed."
            elif slip == "ignored":
                summary = "It passed, but the judge saw nothing to enact."
            elif slip == "late":
                summary, self._delayed = (
                    "It passed, but the judge put it off for a turn.",
                    (text, means, proposer, ayes),
                )
            else:
                provisions, summary = change.provisions, self._enact(change)
        play_turn(provisions, self.state, now, *AFTER_THE_DEBATE)
        if spent := [rule for rule in self.book.rules if self._is_spent(rule, turn)]:
            self.book = replace(self.book, rules=tuple(rule for rule in self.book.rules if rule not in spent))
        return summary, self._luck

    def finish(self, turn: int, proposer: int) -> tuple[list[int], list[int]]:
        """The final scores, and the seats that share the win."""
        state, now = self.state.copy(), GameTurn.of_one_game(turn, proposer, (), self._luck)
        wins = finish(self.book.provisions, state, now)
        return state.points, [seat for seat in SEATS if wins[seat]]

    def _change(self, text: str, means: str, author: int, turn: int) -> Change:
        resolution = self.book.resolve(means or text)
        if unsure := resolution.reading.unsure:
            unguessed = tuple(replace(clause, guess=()) for clause in unsure)
            resolution = replace(resolution, reading=replace(resolution.reading, unsure=unguessed))
        return Change(self.book, resolution, author, turn, self._next_rule, text if means else "")

    def _is_spent(self, rule: Rule, turn: int) -> bool:
        """A rule leaves the book once its time is up, so that no seat counts on it."""
        return bool(rule.provisions) and all(each.is_spent(self.state, turn) for each in rule.provisions)

    def _slip(self, change: Change) -> str | None:
        """An unreliable judge gets the same phrasings wrong, in the same way, for a whole episode."""
        for phrasing in change.phrasings if self._unreliable else ():
            habit = Random(f"nomic {self._seed} judge {phrasing}")
            if habit.random() < self._unreliable:
                return habit.choice(("ignored", "late"))
        return None

    def _enact(self, change: Change) -> str:
        self.book = change.after
        notes = [f"Rule {n} is {'amended' if rule else 'repealed'}." for n, rule in change.rewritten.items()]
        if change.own_rule.text:
            notes.append(f"Rule {self._next_rule} is enacted.")
            self._next_rule += 1
        if change.reading.unsure:
            notes.append("What the judge could not read has no effect.")
        return " ".join(notes) or "It passed, and changes no rule."
