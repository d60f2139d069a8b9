"""Plays a log's last episodes again, to explain their decisions and to draw them."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from ruleplay.core.logs import DecisionRecord, LogFile, PackRecord
from ruleplay.core.pack import Pack
from ruleplay.core.replay import Step, replay, same_move
from ruleplay.core.seat import Seat
from ruleplay.explain import Explanation, explain
from ruleplay.packs import rebuild_pack
from ruleplay.report.picture import Chapter, Picture, picture_for
from ruleplay.report.survey import Span, Survey

MAX_REPLAYED = 2_000
MAX_FRAMES = 20_000
MAX_DRAWN = 5
MAX_CHAPTERS = 50
MAX_SPEAKERS = 9
MAX_PACKS = 12
MOST_CANDIDATES = 8

Render = Callable[[DecisionRecord, Explanation, bool], str]
"""One decision as HTML. The flag says whether it came out as it was logged."""


@dataclass(slots=True)
class Room:
    """What is left of the page for a kind of decision."""

    decisions: int = 300
    characters: int = 2_000_000

    def __bool__(self) -> bool:
        return self.decisions > 0 and self.characters > 0

    def take(self, html: str) -> str:
        self.decisions -= 1
        self.characters -= len(html)
        return html


@dataclass(slots=True)
class Lane:
    """One seat's part in one episode."""

    pack: str
    chapters: defaultdict[Chapter, list[str | tuple[str, str]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    """Its decisions as HTML, among what it heard as (speaker, text)."""
    decisions: int = 0
    shown: int = 0

    def follow(self, chapter: Chapter) -> None:
        """A round in which the seat had nothing to decide is part of its story too."""
        if len(self.chapters) < MAX_CHAPTERS:
            items = self.chapters[chapter]
            items += [said for said in islice(chapter.heard.items(), MAX_SPEAKERS) if said not in items]


@dataclass(slots=True)
class Episode:
    number: int
    picture: Picture
    lanes: dict[int, Lane]


class Timeline:
    """The newest episodes come first in line for the page's room, and our own seat has a room to itself."""

    def __init__(self, log: LogFile, survey: Survey, seat: int, render: Render) -> None:
        self.episodes: list[Episode] = []
        self.packs: dict[int, Pack] = {}
        self.replayed = self.mismatches = 0
        self._log, self._survey, self._seat, self._render = log, survey, seat, render
        self._own_room, self._others_room = Room(), Room()
        for span in reversed(survey.last):
            too_many = len(self.packs.keys() | span.packs.values()) > MAX_PACKS
            if self.packs and (too_many or self.replayed + span.decisions > MAX_REPLAYED):
                break
            self._play(span)

    @property
    def shown(self) -> int:
        return sum(lane.shown for episode in self.episodes for lane in episode.lanes.values())

    def _play(self, span: Span) -> None:
        episode = None
        if self._seat in span.packs and self._own_room and len(self.episodes) < MAX_DRAWN:
            game = self._pack(self._log.packs[span.packs[self._seat]]).game
            lanes = {seat: Lane(self._log.packs[pack].source.name) for seat, pack in span.packs.items()}
            episode = Episode(span.number, picture_for(game.name, self._seat), lanes)
            self.episodes.insert(0, episode)
        for step in self._steps(span):
            usage = self._survey.usage[span.packs[step.number]]
            usage.count_observed(step.seat)
            for logged, decision in step.pairs:
                self.replayed += bool(logged)
                if logged and decision and same_move(logged, decision):
                    usage.count_replayed(logged, decision)
                else:
                    self.mismatches += bool(logged)
            if episode:
                self._show(step, episode)

    def _steps(self, span: Span) -> Iterator[Step]:
        seats: dict[int, Seat] = {}
        for step in islice(replay(self._log, self._pack, span.start), MAX_FRAMES):
            is_next = (
                step.number not in span.packs or seats.setdefault(step.number, step.seat) is not step.seat
            )
            if is_next or (step.logged and self.replayed >= MAX_REPLAYED):
                return
            yield step

    def _show(self, step: Step, episode: Episode) -> None:
        as_logged = [decision for logged, decision in step.pairs if decision and same_move(logged, decision)]
        # A frame that the seat could not use either has its own warning in the log.
        with suppress(ValueError):
            episode.picture.see(step.number, step.frame, as_logged)
        lane = episode.lanes[step.number]
        room = self._own_room if step.number == self._seat else self._others_room
        if step.number == self._seat and room:
            lane.follow(episode.picture.chapter)
        for logged, decision in step.pairs:
            lane.decisions += bool(logged)
            if not (logged and room):
                continue
            if decision and same_move(logged, decision):
                html = self._render(logged, explain(decision, step.seat.pack, most=MOST_CANDIDATES), True)
            else:
                account = Explanation(logged.decision, logged.choice, logged.rule, logged.source, logged.sent)
                html = self._render(logged, account, False)
            lane.chapters[episode.picture.chapter].append(room.take(html))
            lane.shown += 1

    def _pack(self, record: PackRecord) -> Pack:
        if record.pack not in self.packs:
            self.packs[record.pack] = rebuild_pack(record.source)
        return self.packs[record.pack]
