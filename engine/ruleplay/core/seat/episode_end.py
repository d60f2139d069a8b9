"""Finds where an episode ends with no `final`, by telling a new game from a reconnect.

A greeting alone can't, as a server greets alike both times. What follows it does: a reconnect goes on from
where play stood, and a new game goes back or contradicts what was heard. Until then the frames are taken as
repeats, since a game that is wrongly ended loses the seat its memory.
"""

from collections.abc import Hashable

from ruleplay.core.contract.frames import Frame, Landmark, contents_of

MAX_TOPICS = 1000
MAX_RETRACED = 64


class EpisodeTracker:
    """Follows one episode by the `Landmark` of each frame."""

    def __init__(self) -> None:
        self._lasting: dict[str, object] = {}
        self._said: dict[tuple[int, Hashable], int] = {}
        self._turn = self._furthest = 0
        self._closed = False
        self._greeting: dict[str, tuple[Frame, Landmark]] = {}
        self._greeted = False
        """The server has greeted us, and not yet shown that play stands where it stood."""
        self._retraced: list[tuple[Frame, Landmark]] | None = None
        """The repeats heard since a greeting or an opening, while they could be a new game's first frames."""

    def follow(self, frame: Frame, mark: Landmark) -> list[Frame] | None:
        """None if the frame is of this game. Otherwise the frames before it that are of the new one."""
        if mark.greeting:
            self._greet(frame, mark)
        if mark.lasting and not mark.lasting.items() <= self._lasting.items():
            if mark.conflicts_with(self._lasting):
                return self._lead_up(frame, mark)
            self._lasting.update(mark.lasting)
        if mark.turn is not None:
            self._turn = mark.turn
        if mark.greeting:
            return None
        key, says = (self._turn, mark.topic), hash(contents_of(mark.says))
        known, behind = self._said.get(key), self._turn < self._furthest
        if mark.opens and behind and self._retraced is None:
            self._retraced = []
        if self._retraced is not None:
            # A frame that we missed is only late, if it bears this game's lasting facts.
            restarts = (known is None and not mark.lasting) or (mark.opens and (mark.generic or self._closed))
            if known not in (None, says) or (self._greeted and behind and restarts):
                return self._lead_up(frame, mark)
            self._retraced.append((frame, mark))
            if (not behind and (known is None or not self._greeted)) or len(self._retraced) > MAX_RETRACED:
                self._greeted, self._retraced = False, None
        if len(self._said) < MAX_TOPICS:
            self._said[key] = says
        if not behind:
            self._furthest = self._turn
        self._closed |= mark.closes
        return None

    def _greet(self, frame: Frame, mark: Landmark) -> None:
        if self._retraced != []:
            self._greeting, self._turn = {}, self._furthest
        self._greeting[frame["type"]] = frame, mark
        # In the first turn, a new game would say the same.
        resumes = mark.turn is not None and mark.turn >= max(self._furthest, 2)
        self._greeted, self._retraced = (False, None) if resumes else (True, [])

    def _lead_up(self, frame: Frame, mark: Landmark) -> list[Frame]:
        return [
            earlier
            for earlier, its in (*self._greeting.values(), *(self._retraced or ()))
            if earlier is not frame
            and not its.conflicts_with(mark.lasting)
            and (mark.turn is None or (its.turn or 0) <= mark.turn)
        ]
