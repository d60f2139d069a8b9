"""How each pack's games went. Games are added up only where the arena would have added them up."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from ruleplay.core.loading.files import PackSource
from ruleplay.core.seat.played_moves import PlayedBy, count_differing
from ruleplay.explain.log_search import GameResult
from ruleplay.report.episodes import EpisodeSpan
from ruleplay.stats.results import MEAN, Results


class Entrant(NamedTuple):
    """One version of one pack, in one setting."""

    game: str
    pack: PackSource
    is_offline: bool
    is_selection: bool
    options: str
    field: tuple[PackSource, ...] = ()
    side: str = ""
    advisor: str = ""
    played_by: PlayedBy = "pack"

    @classmethod
    def of(cls, span: EpisodeSpan, seat: int, options: str) -> "Entrant":
        pack, setup = span.packs[seat], span.setup
        entrant = cls(
            pack.game, pack.source, bool(setup), span.kind.is_selection, options, played_by=span.played_by
        )
        if not (run := setup and setup.arena):
            return entrant
        opponents = tuple(span.log.packs[number].source for number in run.field if number in span.log.packs)
        return entrant._replace(field=opponents, side=run.side, advisor=run.advisor)


@dataclass(slots=True)
class EntrantResults:
    entrant: Entrant
    latest: EpisodeSpan
    games: int = 0
    ended: Counter[GameResult] = field(default_factory=Counter)
    figures: Results = field(default_factory=Results)
    logs: Counter[str] = field(default_factory=Counter)
    shown_moves: int = 0
    """Where someone else played: how many of the real moves the log shows."""
    differing_moves: int = 0

    def add(self, span: EpisodeSpan) -> None:
        self.latest, self.games = span, self.games + 1
        self.logs[str(span.log.path)] += 1
        if measures := span.measures:
            self.ended[span.result] += 1
            self.figures.add(measures, [measures[MEAN][0], *span.outcomes[span.seat].scores], span.role)
        for seat in span.seats:
            self.shown_moves += len(span.played(seat))
            self.differing_moves += count_differing(span.played(seat).values())

    @property
    def only_losses(self) -> bool:
        return bool(self.ended) and self.ended[GameResult.LOST] == self.ended.total()

    @property
    def has_rates(self) -> bool:
        """Losses alone may be all that someone kept, unless the arena says that it kept every game."""
        is_whole = bool(self.entrant.field) or not self.only_losses
        return self.ended.total() > 1 and is_whole and not self.entrant.is_selection
