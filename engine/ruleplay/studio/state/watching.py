"""The open games, the one that is shown, and how the edit changes their decisions."""

from collections.abc import Callable
from functools import partial

from ruleplay.explain.turning_point import TurningPoint
from ruleplay.studio.jobs.changes import Flips, flips_in
from ruleplay.studio.jobs.draft import Draft
from ruleplay.studio.jobs.games import Opened, OpenGame, Story, hindsight, story
from ruleplay.studio.lanes import Answer, Lanes

MOST_GAMES = 100


class Watching:
    def __init__(self, lanes: Lanes, changed: Callable[[], None]) -> None:
        self.games: list[OpenGame] = []
        self.shown: OpenGame | None = None
        self.notices: list[str] = []
        self.next_seed = 1
        self.opening: Answer[Opened] = Answer(lanes.playing, self._take_games)
        self.story: Answer[Story] = Answer(lanes.deciding, changed)
        self.hindsight: Answer[TurningPoint] = Answer(lanes.hindsight, changed)
        self.flips: Answer[list[Flips]] = Answer(lanes.deciding, changed)
        self._draft: Draft | None = None
        self._changed = changed

    @property
    def flipped(self) -> int:
        return sum(len(each.changes) for each in self.flips.value or ())

    def show(self, game: OpenGame) -> None:
        if game == self.shown:
            return
        self.shown = game
        self.story.clear()
        self.story.ask(partial(story, game))
        self.hindsight.clear()
        if game.span.has_lost_seat:
            self.hindsight.ask(partial(hindsight, game))
        self._changed()

    def decide_again(self, draft: Draft) -> None:
        self._draft = draft
        if self.games:
            self.flips.ask(partial(flips_in, draft, sorted(self.games, key=lambda each: each != self.shown)))

    def _take_games(self) -> None:
        opened, self.opening.value = self.opening.value, None
        if opened:
            self.notices = opened.notices
        if opened and opened.games:
            titles = {each.title for each in opened.games}
            kept = (each for each in self.games if each.title not in titles)
            self.games = [*kept, *opened.games][-MOST_GAMES:]
            newest = opened.games[-MOST_GAMES:][::-1]
            self.show(game := next((each for each in newest if each.span.has_lost_seat), newest[0]))
            self.next_seed = self.next_seed if game.seed is None else game.seed + 1
            if self._draft:
                self.decide_again(self._draft)
        self._changed()
