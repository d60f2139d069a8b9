"""Picks one seat's part in one game out of a log."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from ruleplay.core.audit.log.reader import Bookmark, LogFile
from ruleplay.core.audit.log.records import DecisionRecord, EpisodeRecord, PackRecord, Setup
from ruleplay.core.errors import UserError


@dataclass(slots=True)
class LoggedGame:
    log: LogFile
    episode: int
    start: Bookmark
    setup: Setup | None
    """With its options filled in. None unless a local referee ran the game, with a pack in each seat."""
    seat: int
    packs: dict[int, PackRecord] = field(default_factory=dict)
    """Of the seats that were logged."""
    starts: dict[int, Bookmark] = field(default_factory=dict)
    decisions: list[DecisionRecord] = field(default_factory=list)
    wins: dict[int, float | None] = field(default_factory=dict)
    """By seat."""

    @property
    def win(self) -> float | None:
        return self.wins.get(self.seat)

    @property
    def is_lost(self) -> bool:
        return self.win == 0


def worst_seat(seats: Iterable[int], wins: Mapping[int, float | None]) -> int:
    """Where a pack played a whole side, a game is told from the first of its seats that did worst."""
    return min(sorted(seats), key=lambda seat: wins.get(seat) or 0)


def logged_game(log: LogFile, episode: int | None, seat: int | None) -> LoggedGame:
    """By default, the last game that its first seat lost, or else the last."""
    chosen, is_any_seat = None, seat is None and log.is_arenas()
    for game in _games(log, seat):
        if is_any_seat:
            game.seat = worst_seat(game.packs, game.wins)
        if game.seat not in game.packs or episode not in (None, game.episode):
            continue
        if not (chosen and chosen.is_lost) or game.is_lost:
            chosen = game
        if episode is not None:
            break
    if not chosen:
        asked = f" of seat {seat}" * (seat is not None) + f" in episode {episode}" * (episode is not None)
        raise UserError(f"{log.path} holds no decision{asked}")
    entries = log.entries(chosen.start, chosen.seat)
    own = takewhile(lambda entry: entry.start == chosen.starts[entry.seat], entries)
    chosen.decisions = [entry.record for entry in own]
    return chosen


def _games(log: LogFile, seat: int | None) -> Iterator[LoggedGame]:
    game: LoggedGame | None = None
    options: dict[str, Any] | None = None
    for bookmark, record in log.milestones():
        if isinstance(record, EpisodeRecord):
            if not game or record.seat in game.packs or record.episode != game.episode:
                yield from [game] if game else []
                if setup := record.setup:
                    options = setup.options if "options" in setup.model_fields_set else options
                    setup = setup.model_copy(update={"options": options})
                game = LoggedGame(log, record.episode, bookmark, setup, record.seat if seat is None else seat)
            game.packs[record.seat] = log.packs[record.pack]
            game.starts[record.seat] = bookmark
        elif game and record.seat in game.packs:
            game.wins[record.seat] = record.win
    yield from [game] if game else []
