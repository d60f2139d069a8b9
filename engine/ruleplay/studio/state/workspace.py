"""One open pack, with its games, its questions and its contests."""

import json
import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ruleplay.core.contract.game import Game, Json
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.errors import UserError
from ruleplay.explain.as_example import example_yaml
from ruleplay.studio.document import Document
from ruleplay.studio.folder import Folder
from ruleplay.studio.jobs.contests import Progress, blame, prove
from ruleplay.studio.jobs.decisions import InGame, situation_of
from ruleplay.studio.jobs.draft import Draft, Table
from ruleplay.studio.jobs.games import open_files, play
from ruleplay.studio.lanes import Answer, Lanes
from ruleplay.studio.state.editing import Editing
from ruleplay.studio.state.inquiry import Inquiry
from ruleplay.studio.state.watching import Watching
from ruleplay.workbench.editing import add_example

BLAME_EPISODES = 200


class GivenLogs(NamedTuple):
    paths: list[Path]
    seat: int | None = None


@dataclass(slots=True)
class Run:
    """A contest, and the text that it was played with."""

    progress: Answer[Progress]
    draft: Draft | None = None
    table: Table | None = None

    def is_about(self, draft: Draft, table: Table) -> bool:
        played = self.draft
        return bool(
            played
            and (played.revision, self.table) == (draft.revision, table)
            and played.plays_like(draft.text)
        )


@dataclass(slots=True)
class View:
    """What is on the screen."""

    tab: str = "Watch"
    shelf: str = "Params"
    search: str = ""
    inherited_file: str = ""


class Workspace:
    def __init__(
        self, folder: Folder, document: Document, lanes: Lanes, changed: Callable[[], None], logs: GivenLogs
    ) -> None:
        self.view, self.table = View(), Table()
        self.blame_episodes = BLAME_EPISODES
        self.watching = Watching(lanes, changed)
        self.why, self.what_if = Inquiry(lanes.deciding, changed), Inquiry(lanes.deciding, changed)
        self.situation: Json | None = None
        """The example that "what if" began with."""
        self.proof, self.blame = (Run(Answer(lanes.playing, changed)) for _ in range(2))
        self.changed, self._lanes, self._waiting_logs = changed, lanes, logs
        self.editing = Editing(folder, document, lanes, changed, self._decide_again)

    @property
    def game(self) -> Game | None:
        return get_game(self.editing.contents.game) if self.editing.contents else None

    @property
    def inquiry(self) -> Inquiry:
        """The one whose rules are lit."""
        return self.what_if if self.view.tab == "What if" else self.why

    def go_to(self, tab: str) -> None:
        self.view.tab = tab
        self.changed()

    def play(self, seed: int | None = None) -> None:
        """With no seed, the next game that the pack loses."""
        first = self.watching.next_seed if seed is None else seed
        self.watching.opening.ask(partial(play, self.editing.sound_draft(), self.table, first, seed is None))
        self.go_to("Watch")

    def open_files(self, paths: list[Path], seat: int | None = None) -> None:
        self.watching.opening.ask(partial(open_files, self.editing.sound_draft(), paths, seat))
        self.go_to("Watch")

    def ask_why(self, n: int, game_id: str = "") -> None:
        watching = self.watching
        if game := next((each for each in watching.games if str(each.id) == game_id), watching.shown):
            watching.show(game)
            self.why.open(InGame(game, n))
            self.go_to("Why")

    async def ask_what_if(self, decision: str = "") -> None:
        """From the decision that is open, or else from the game's default situation for this one."""
        draft, subject = self.editing.sound_draft(), self.why.subject
        if decision or not isinstance(subject, InGame):
            self.situation = {"name": f"My {decision}", "decision": decision, "given": {}}
        else:
            self.situation = await self._lanes.deciding.call(partial(situation_of, draft, subject))
        self.what_if.open(json.dumps(self.situation))
        self.go_to("What if")

    def keep_example(self) -> int:
        """Gives its line."""
        subject, told = self.what_if.subject, self.what_if.told
        if not (isinstance(subject, str) and told.value and self.editing.is_loaded) or told.is_busy:
            raise UserError("there is no move to keep yet")
        example = example_yaml(json.loads(subject) | {"expect": told.value.expectation})
        text, line = add_example(self.editing.document.text, example)
        self.editing.set_text(text)
        return line

    def start_proof(self, metric: str = "") -> None:
        self.table = replace(self.table, metric=metric or self.table.metric)
        edited = self.editing.sound_draft()
        saved = replace(edited, text=self.editing.document.baseline)
        if saved == edited:
            raise UserError("there is no edit to prove yet; change the pack first")
        self._start(self.proof, edited).ask(partial(prove, saved, edited, self.table, _fresh_seed()))

    def start_blame(self) -> None:
        draft = self.editing.sound_draft()
        self._start(self.blame, draft).ask(
            partial(blame, draft, self.table, self.blame_episodes, _fresh_seed())
        )

    def stop(self) -> None:
        for answer in (self.proof.progress, self.blame.progress, self.watching.opening):
            answer.stop()
        self.changed()

    def _start(self, run: Run, draft: Draft) -> Answer[Progress]:
        self.stop()
        run.draft, run.table = draft, self.table
        run.progress.clear()
        self.go_to("Prove" if run is self.proof else "Blame")
        return run.progress

    def _decide_again(self) -> None:
        draft = self.editing.draft
        for each in (self.inquiry, self.watching, self.what_if if self.inquiry is self.why else self.why):
            each.decide_again(draft)
        if self._waiting_logs.paths:
            self.open_files(*self._waiting_logs)
            self._waiting_logs = GivenLogs([])


def _fresh_seed() -> int:
    """An edit was made for the games that were watched, so only others can prove it."""
    return random.randrange(1, 1_000_000)
