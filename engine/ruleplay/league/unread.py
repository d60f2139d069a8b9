"""Finds the wording that logged seats heard and could not read exactly, and groups what is alike."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from ruleplay.core.audit.log.reader import LogFile
from ruleplay.core.audit.log.records import DecisionRecord, EpisodeRecord, FrameRecord, PackRecord
from ruleplay.core.contract.game import Event, Frame, Game, Player, Request
from ruleplay.core.contract.recordings import Wording

PhrasesFor = Callable[[PackRecord], tuple[Game, str] | None]
"""The game of a logged pack and the phrases to read with, or None to pass over its seats."""

_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d]+")
_Said = tuple[str, int | None, str]


@dataclass(slots=True)
class AlikeWording:
    """Unread parts that differ only in names, numbers, case and the marks at their ends."""

    game: str
    wording: str
    example: str
    """The first such part, as it was written."""
    text: str
    """The whole text that held it."""
    decisions: dict[str, set[int]] = field(default_factory=dict)
    """By log, those that had such a text among their facts."""
    hearings: dict[Hashable, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """For each text of each episode, how often each listener heard it."""

    @property
    def count(self) -> int:
        # Two episodes can end alike, but one listener never hears the same episode twice.
        return sum(max(listeners.values()) for listeners in self.hearings.values())


@dataclass(slots=True)
class _Episode:
    """One seat's."""

    game: Game
    player: Player
    identity: Hashable
    """Equal for the other seats of the same episode."""
    heard: dict[_Said, Wording] = field(default_factory=dict)
    touched: dict[_Said, list[int]] = field(default_factory=lambda: defaultdict(list))
    asked_about: list[_Said] = field(default_factory=list)

    def hear(self, frame: Frame) -> None:
        assert self.game.wording
        self.asked_about = []
        # The seat that wrote the log has already warned of a frame that can't be used.
        with suppress(ValueError):
            for step in self.player.hear(frame):
                if isinstance(step, Event | Request):
                    for wording in self.game.wording(step.facts):
                        if wording.unread:
                            said = wording.speaker, wording.turn, wording.text
                            self.heard.setdefault(said, wording)
                            self.asked_about += [said] * isinstance(step, Request)
        if frame.get("type") == "final":
            self.identity = json.dumps({**frame, "slot": None, "seat": None}, sort_keys=True)


class UnreadSurvey:
    def __init__(self, phrases_for: PhrasesFor) -> None:
        self._phrases_for = phrases_for
        self._groups: dict[tuple[str, str], AlikeWording] = {}

    def add(self, log: LogFile, name: str) -> None:
        for episode in self._episodes(log, name):
            counted = set()
            for said, wording in episode.heard.items():
                for shape, part in {
                    shape_of(each, wording.stand_ins): each for each in wording.unread
                }.items():
                    key = episode.game.name, shape
                    group = self._groups.setdefault(key, AlikeWording(*key, part, wording.text))
                    if wording.turn is not None or shape not in counted:
                        group.hearings[episode.identity, said][wording.listener] += 1
                    counted.add(shape)
                    if episode.touched[said]:
                        group.decisions.setdefault(name, set()).update(episode.touched[said])

    def commonest_first(self) -> list[AlikeWording]:
        return sorted(self._groups.values(), key=lambda group: -group.count)

    def _episodes(self, log: LogFile, name: str) -> Iterator[_Episode]:
        readers: dict[int, tuple[Game, str] | None] = {}
        running: dict[int, _Episode] = {}
        for _, record in log.records():
            if isinstance(record, EpisodeRecord):
                if record.seat in running:
                    yield running.pop(record.seat)
                if record.pack not in readers:
                    readers[record.pack] = self._phrases_for(log.packs[record.pack])
                if reader := readers[record.pack]:
                    game, phrases = reader
                    running[record.seat] = _Episode(game, game.player(phrases), (name, record.episode))
            elif isinstance(record, FrameRecord) and (episode := running.get(record.seat)):
                episode.hear(record.frame)
            elif isinstance(record, DecisionRecord) and (episode := running.get(record.seat)):
                for said in episode.asked_about:
                    episode.touched[said].append(record.n)
        yield from running.values()


def shape_of(part: str, stand_ins: Mapping[str, str]) -> str:
    """The part in lower case, with N for each number and a stand-in for each of the game's own words."""
    folded = {word.casefold(): stand_in for word, stand_in in stand_ins.items()}
    plain = " ".join(part.casefold().replace("’", "'").split())
    shape = _WORD.sub(lambda word: "N" if word[0][0].isdigit() else folded.get(word[0], word[0]), plain)
    return shape.strip(" .,;:!?…\"'*-–—") or shape
