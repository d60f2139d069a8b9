"""Plays games, opens logs and league files, and tells one game's story."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from io import BytesIO
from itertools import chain, takewhile
from pathlib import Path
from uuid import UUID, uuid4

from ruleplay.core.audit.log.reader import HeldLog, LogFile
from ruleplay.core.audit.log.records import DecisionRecord
from ruleplay.core.audit.log.replay import ReplayStep, replay
from ruleplay.core.audit.log.writer import AuditLog
from ruleplay.core.errors import UserError
from ruleplay.core.pack import Pack
from ruleplay.explain.turning_point import TurningPoint, turning_point
from ruleplay.league.importing import recorded_seat, seat_pack
from ruleplay.league.recording import read_recording
from ruleplay.offline.playing import line_up, play_game, with_side
from ruleplay.report.episodes import EpisodeSpan
from ruleplay.report.survey import survey
from ruleplay.report.timeline import Timeline
from ruleplay.studio.folder import GAME_SUFFIXES
from ruleplay.studio.jobs.draft import Draft, Table
from ruleplay.studio.rendering import rendered

MOST_FROM_A_FILE = 50
MOST_SEEDS_TRIED = 300


@dataclass(frozen=True, slots=True)
class OpenGame:
    title: str = field(compare=False)
    span: EpisodeSpan = field(compare=False)
    seed: int | None = field(default=None, compare=False)
    """If it was played here."""
    id: UUID = field(default_factory=uuid4)

    def steps(self, pack: Pack) -> Iterator[ReplayStep]:
        """Our seat's frames, heard by this pack."""
        steps = replay(self.span.log, lambda _: pack, self.span.start, self.span.seat)
        if first := next(steps, None):
            yield first
            yield from takewhile(lambda step: step.seat is first.seat, steps)


@dataclass(slots=True)
class Opened:
    games: list[OpenGame] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def play(draft: Draft, table: Table, seed: int, until_lost: bool) -> Generator[Opened, None, None]:
    """The game of this seed, or else the first from it on that the pack loses."""
    pack = draft.pack
    # Or an edit would be watched at one table and proved at another.
    options = with_side(pack.game, pack.game.referee_class().arena_options, table.side)
    lineup = line_up([pack, *table.opponents(draft)], options)
    first = seed
    while until_lost and play_game(lineup, seed, options=options).wins[0]:
        if seed + 1 == first + MOST_SEEDS_TRIED:
            raise UserError(f"{pack.name} lost no game with seeds {first} to {seed}; choose other opponents")
        seed += 1
        yield Opened()
    log = _held(f"seed {seed}", lambda log: play_game(lineup, seed, options=options, log=log))
    found = survey(log.path, [log], None, None)
    rivals = ", ".join(dict.fromkeys(each.name for each in lineup[1:]))
    title = f"Seed {seed}{f' as {table.side}' * bool(table.side)} against {rivals}"
    yield Opened([OpenGame(title, found.last[0], seed)], list(found.warnings))


def open_files(draft: Draft, paths: list[Path], seat: int | None) -> Generator[Opened, None, None]:
    opened = Opened()
    listed = (draft.folder.listed(GAME_SUFFIXES, path) if path.is_dir() else [] for path in paths)
    for path in chain(*(files or [path] for files, path in zip(listed, paths, strict=True))):
        try:
            draft.folder.check_read(path)
            if not path.is_file():
                raise UserError(f"{path} holds no game" if path.is_dir() else f"there is no file {path}")
            _open(path, draft.pack, seat, opened)
        except OSError as error:
            opened.notices.append(f"can't read {path}: {error.strerror}")
        except UserError as error:
            opened.notices.append(str(error))
    yield opened


def _open(path: Path, pack: Pack, seat: int | None, opened: Opened) -> None:
    notices = opened.notices
    if not (log := LogFile(path, notices.append)).looks_like_one():
        log, seat = _imported(path, pack, seat, notices.append), None
    found = survey(path, [log], seat, None)
    log.warn = None
    spans = list(dict.fromkeys([*found.losses[: MOST_FROM_A_FILE // 2], *reversed(found.last)]))
    if other := next((each.pack.game for each in spans if each.pack.game != pack.game.name), None):
        raise UserError(f"{path} holds a game of {other}, and this pack plays {pack.game.name}")
    if found.games > MOST_FROM_A_FILE:
        notices.append(
            f"Of the {found.games:,} games in {path}, {MOST_FROM_A_FILE} are open: the worst and the last."
        )
    for span in sorted(spans[:MOST_FROM_A_FILE], key=lambda each: each.place):
        episode = f", episode {span.number}" * (found.episodes > 1)
        opened.games.append(OpenGame(f"{path.name}{episode}, seat {span.seat}", span))


def _imported(path: Path, pack: Pack, seat: int | None, warn: Callable[[str], None]) -> LogFile:
    recording = read_recording(path, seat, warn)
    if recording.game not in (None, pack.game.name):
        raise UserError(f"{path} holds a game of {recording.game}, and this pack plays {pack.game.name}")
    number = recorded_seat(recording, pack, seat)
    return _held(str(path), lambda log: list(seat_pack(recording, pack, log.seat(number), warn)))


def _held(name: str, write: Callable[[AuditLog], object]) -> LogFile:
    write(AuditLog(stream := BytesIO()))
    return HeldLog(Path(name), data=stream.getvalue())


@dataclass(frozen=True, slots=True)
class Story:
    html: str
    decisions: list[int]
    """Our seat's, by number."""


def story(game: OpenGame) -> Generator[Story, None, None]:
    decisions = []

    def line(record: DecisionRecord, span: EpisodeSpan) -> str:
        if record.seat != span.seat:
            return ""
        decisions.append(record.n)
        return rendered("move.html", record=record, played=span.played(span.seat).get(record.n))

    (episode,) = Timeline([game.span], line, {}).episodes
    yield Story(rendered("game.html", episode=episode), decisions)


def hindsight(game: OpenGame) -> Generator[TurningPoint, None, None]:
    yield turning_point(game.span.log, game.span.first.episode, game.span.seat)
