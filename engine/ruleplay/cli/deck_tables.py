"""The steps of `rate`: ratings, then tags, then what each blank wants. Each goes on from what a table has."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

import typer

from ruleplay.cli.growing_table import GrowingTable
from ruleplay.cli.outputs import Outputs
from ruleplay.cli.terminal import INTERRUPTED, complain, warn
from ruleplay.core.contract.ratings import WHITE, Blank, Labelling, Labels, RatedCards
from ruleplay.core.loading.label_tables import LABEL_HEADINGS, label_columns, label_row, read_labels
from ruleplay.core.loading.rating_tables import RATING_HEADINGS, rating_columns, rating_row, read_ratings
from ruleplay.core.loading.tables import Row
from ruleplay_advisors.labelling import labels_of, tags_of
from ruleplay_advisors.rating import Run, ratings_of

ENOUGH_TO_JUDGE, MOST_ALIKE = 20, 0.6

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
V = TypeVar("V")


@dataclass(slots=True)
class DeckTables:
    run: Run
    outputs: Outputs
    cards: Mapping[str, str]
    """The white cards, by key."""
    batch: int
    start_again: bool
    _resume: str = "To go on, run it again."

    def rate(self, path: Path, game: RatedCards) -> Mapping[str, float]:
        table = GrowingTable(
            path,
            self.outputs,
            RATING_HEADINGS,
            lambda file: (rating_columns(file), read_ratings(file, game.key)),
            self.start_again,
        )
        waiting = self.cards.keys() - table.known.keys()
        if done := len(self.cards) - len(waiting):
            complain(f"{path} already rates {done:,} of the {len(self.cards):,} cards.")
        ask = partial(ratings_of, self.run, game.task)
        if trouble := self._fill(table, self.cards, self.batch, ask, rating_row, "cards", "rated"):
            complain(f"error: {trouble}")
            raise typer.Exit(1)
        given = Counter(table.known[key] for key in waiting if key in table.known)
        if len(waiting) >= ENOUGH_TO_JUDGE and (alike := max(given.values()) / len(waiting)) > MOST_ALIKE:
            warn(f"the model gave {alike:.0%} of the cards one rating, which says little; try a larger model")
        return table.known

    def label(self, path: Path, game: Labelling, ratings: Mapping[str, float], deck: Path) -> bool:
        """Whether the table holds any labels. What it lacks is guessed in play, so that is only a warning."""
        table = GrowingTable(
            path,
            self.outputs,
            LABEL_HEADINGS,
            lambda file: (label_columns(file), read_labels(file, game)),
            self.start_again,
        )
        white = {(key, WHITE): card for key, card in self.cards.items()}
        ask = partial(tags_of, self.run, game)
        if trouble := self._fill(table, white, self.batch, ask, _white_row, "cards", "tagged"):
            warn(trouble)
        if tagged := {
            card: (ratings[key], table.known[key, WHITE])
            for key, card in self.cards.items()
            if key in ratings and (key, WHITE) in table.known
        }:
            blanks = {
                (game.key(each.prompt, each.number), each.number): each for each in game.blanks_in_deck(deck)
            }
            ask_one = partial(labels_of, self.run, game, tagged)
            named = {key: each for key, each in blanks.items() if key[0]}
            if trouble := self._fill(table, named, 1, ask_one, _blank_row, "blanks", "labelled"):
                warn(trouble)
        return bool(table.known)

    def _fill(
        self,
        table: GrowingTable[K, V],
        items: Mapping[K, T],
        size: int,
        ask: Callable[[Sequence[T]], dict[T, V]],
        row_of: Callable[[T, V], Row],
        what: str,
        done_to: str,
    ) -> str:
        """Gives what is left undone and why, if anything is."""
        waiting = {item: key for key, item in items.items() if key not in table.known}
        total, done = len(items), len(items) - len(waiting)
        try:
            for answers in self.run.batches(list(waiting), size, ask):
                table.add({waiting[item]: (each, row_of(item, each)) for item, each in answers.items()})
                done += len(answers)
                if self.start_again:
                    self._resume = "To go on, run it again without --overwrite."
                complain(f"{done_to.title()} {done:,} of {total:,} {what}.")
        except KeyboardInterrupt:
            complain(f"Stopped with {done:,} of {total:,} {what} {done_to}. {self._resume}")
            raise typer.Exit(INTERRUPTED) from None
        left = f"{total - done:,} of {total:,} {what} are not {done_to}: {self.run.trouble}. {self._resume}"
        return left if done < total else ""


def _white_row(card: str, labels: Labels) -> Row:
    return label_row(card, WHITE, labels)


def _blank_row(blank: Blank, labels: Labels) -> Row:
    return label_row(blank.prompt, blank.number, labels)
