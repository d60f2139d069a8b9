"""Goes through a few episodes, to show their decisions and to draw them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from ruleplay.core.audit.log.records import (
    DecisionRecord,
    EpisodeRecord,
    FrameRecord,
    OutcomeRecord,
    PackRecord,
)
from ruleplay.core.contract.game import Frame
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import check_limits
from ruleplay.core.loading.phrases import own_phrases
from ruleplay.kit.picture import Chapter, Panel, Picture
from ruleplay.report.episodes import EpisodeSpan
from ruleplay.report.survey import MAX_FRAMES, Survey

MAX_DRAWN, WORST_DRAWN = 5, 2
MAX_CHAPTERS = 50
MAX_SPEAKERS = 9

Render = Callable[[DecisionRecord, EpisodeSpan], str]
"""One decision as HTML."""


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
    span: EpisodeSpan
    picture: Picture
    lanes: dict[int, Lane]

    @property
    def has_picture(self) -> bool:
        return not isinstance(self.picture, NoPicture)


class NoPicture(Picture):
    """For a game that draws none. The decisions' own turns then head the timeline."""

    def see(self, seat: int, frame: Frame) -> None:
        return

    def panels(self) -> list[Panel]:
        return []


def picture_for(pack: PackRecord, seat: int) -> Picture:
    game, phrases = get_game(pack.game), ""
    # The page must open even if the pack's grammar no longer fits the game's.
    with suppress(UserError):
        check_limits(pack.source)
        phrases = own_phrases(pack.source.grammars, game)
    return (game.picture() if game.picture else NoPicture)(seat, phrases)


def featured(survey: Survey) -> list[EpisodeSpan]:
    """In line for a page's room: the last loss, the worst, and the newest."""
    newest = list(reversed(survey.last))
    last_loss = islice((span for span in newest if span.has_lost_seat), 1)
    each_packs = (each.latest for each in survey.results.values())
    return list(dict.fromkeys([*last_loss, *survey.losses[:WORST_DRAWN], *each_packs, *newest]))[:MAX_DRAWN]


class Timeline:
    """As many of the episodes as there is room for. Our seat has its own room."""

    def __init__(
        self, spans: Iterable[EpisodeSpan], render: Render, fuller: Mapping[int, DecisionRecord]
    ) -> None:
        self.episodes: list[Episode] = []
        self.anchors: set[int] = set()
        """Of the decisions that it shows."""
        self._render, self._fuller = render, fuller
        self._own_room, self._others_room = Room(), Room()
        for span in spans:
            if self._own_room:
                self.episodes.append(self._episode(span))

    @property
    def shown(self) -> int:
        return sum(lane.shown for episode in self.episodes for lane in episode.lanes.values())

    def _episode(self, span: EpisodeSpan) -> Episode:
        ours = span.seat
        picture = picture_for(span.pack, ours)
        lanes = {seat: Lane(pack.source.name) for seat, pack in span.packs.items()}
        follows_turns = False
        for record in islice(_records(span), MAX_FRAMES):
            if isinstance(record, FrameRecord):
                follows_turns = not isinstance(picture, NoPicture)
                # A frame that the seat could not use either has its own warning in the log.
                with suppress(ValueError):
                    picture.see(record.seat, record.frame)
                if record.seat == ours and self._own_room:
                    lanes[record.seat].follow(picture.chapter)
            elif isinstance(record, DecisionRecord):
                if not follows_turns and record.turn is not None:
                    picture.turn_to(f"Turn {record.turn}")
                self._show(
                    self._fuller.get(span.offset + record.n, record), span, lanes[record.seat], picture
                )
            elif record.seat == ours and record.score is not None:
                picture.outcome = picture.outcome or f"{picture.we} scored {record.score:g}."
        return Episode(span, picture, lanes)

    def _show(self, record: DecisionRecord, span: EpisodeSpan, lane: Lane, picture: Picture) -> None:
        is_ours, anchor = record.seat == span.seat, span.offset + record.n
        if is_ours:
            picture.note(record.model_copy(update={"n": anchor}))
        lane.decisions += 1
        if room := self._own_room if is_ours else self._others_room:
            lane.chapters[picture.chapter].append(room.take(self._render(record, span)))
            lane.shown += 1
            self.anchors.add(anchor)


def _records(span: EpisodeSpan) -> Iterator[FrameRecord | DecisionRecord | OutcomeRecord]:
    seated: set[int] = set()
    for _, record in span.log.records(span.start):
        if isinstance(record, EpisodeRecord):
            if record.seat in seated or record.seat not in span.packs:
                return
            seated.add(record.seat)
        elif isinstance(record, FrameRecord | DecisionRecord | OutcomeRecord) and record.seat in seated:
            yield record
