"""The tabs about whole games: watching one, what an edit flips in those that are open, and contests."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from nicegui import ui

from ruleplay.arena.summary import label
from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import shipped_packs
from ruleplay.stats.results import MEAN, WIN_RATE
from ruleplay.studio.folder import GAME_SUFFIXES
from ruleplay.studio.page.controls import attempt, box, boxed, button, named, region
from ruleplay.studio.rendering import rendered
from ruleplay.studio.state.session import Session
from ruleplay.studio.state.workspace import Run, Workspace

MOST_BLAME_EPISODES = 100_000


class TableChoice:
    """Whom the pack plays, in every tab that plays games."""

    def __init__(self, session: Session, work: Workspace) -> None:
        self._session, self._work, self._game = session, work, ""
        self._metric: ui.select | None = None
        self.bar = box("bar-of-controls table-choice")

    def refresh(self) -> None:
        contents, game, table = self._work.editing.contents, self._work.game, self._work.table
        if self._metric:
            self._metric.value = table.metric
        if not (contents and game) or game.name == self._game:
            return
        self._game = game.name
        packs = [*(path.stem for path in shipped_packs(game.name)), *map(str, self._session.own_packs())]
        chosen = [each for each in table.field if each in packs] or list(game.opponents)
        self._choose(field=tuple(chosen), side=table.side if table.side in contents.sides else "")
        with self.bar.clear():
            field = ui.select(packs, label="Opponents", value=chosen, multiple=True)
            boxed(field).classes("wide").on_value_change(lambda event: self._choose(field=tuple(event.value)))
            if contents.sides:
                sides = {"": "as dealt"} | {side: side for side in contents.sides}
                side = boxed(ui.select(sides, label="Our side", value=self._work.table.side))
                side.on_value_change(lambda event: self._choose(side=event.value))
            metrics = {name: label(name) for name in (WIN_RATE, MEAN)}
            self._metric = metric = boxed(ui.select(metrics, label="Better by", value=table.metric))
            metric.on_value_change(lambda event: self._choose(metric=event.value))

    def _choose(self, **changes: Any) -> None:
        self._work.table = replace(self._work.table, **changes)
        self._work.changed()


class Watch:
    def __init__(self, session: Session, work: Workspace) -> None:
        self._session, self._work = session, work
        with box("bar-of-controls"):
            button("Find a lost game", work.play)
            self._seed = seed = boxed(ui.number("Seed", value=1, min=0, precision=0))
            button("Play this seed", lambda: work.play(max(0, int(seed.value or 0))))
            button("Open a log…", self._offer_files)
        with ui.dialog() as self._dialog, box("card opening"):
            ui.label("Open a log, a league's file, or a folder of them").classes("title")
            self._path = boxed(ui.input("File"))
            self._seat = boxed(ui.number("Our seat, if the file has several", min=0, precision=0))
            button("Open", lambda: self._open(self._path.value or ""), "primary")
            self._files = box("files")
        self._path.on("keydown.enter", lambda: attempt(self._open, self._path.value or ""))
        self._games = boxed(ui.select({}, label="Game", on_change=lambda event: self._show(event.value)))
        self._summary, self._story = region(), region()

    def _offer_files(self) -> None:
        with self._files.clear():
            for path in self._session.folder.listed(GAME_SUFFIXES):
                button(str(path), partial(self._open, str(path)), "bare")
        self._dialog.open()

    def _open(self, path: str) -> None:
        if not path.strip():
            raise UserError("name a file")
        self._dialog.close()
        self._work.open_files(
            [Path(path.strip())], None if self._seat.value is None else int(self._seat.value)
        )

    def _show(self, game_id: str | None) -> None:
        for game in (each for each in self._work.watching.games if str(each.id) == game_id):
            self._work.watching.show(game)

    def refresh(self) -> None:
        watching = self._work.watching
        titles = {str(each.id): f"{each.title}: {each.span.result_in_words}" for each in watching.games}
        shown = watching.shown and str(watching.shown.id)
        if (self._games.options, self._games.value) != (titles, shown):
            self._games.set_options(titles, value=shown)
            if watching.shown and watching.shown.seed is not None:
                self._seed.value = watching.shown.seed
        self._games.visible = bool(titles)
        self._summary.content = rendered("watching.html", watching=watching)
        self._story.content = watching.story.value.html if watching.story.value else ""


class Changes:
    def __init__(self, work: Workspace) -> None:
        self._work, self._list = work, region()

    def refresh(self) -> None:
        work = self._work
        self._list.content = rendered("changes.html", watching=work.watching, editing=work.editing)


class _Contest:
    def __init__(self, work: Workspace, run: Run, intro: str) -> None:
        self._work, self._run = work, run
        ui.label(intro).classes("quiet")
        self.bar = box("bar-of-controls")
        self._progress = named(ui.linear_progress(show_value=False), "Games played").props("instant-feedback")
        self._result = region()

    def buttons(self, words: str, start: Any) -> None:
        self._start, self._stop = button(words, start), button("Stop", self._work.stop)

    def refresh(self) -> None:
        answer = self._run.progress
        self._stop.visible = self._progress.visible = answer.is_busy
        self._progress.value = answer.value.episodes / answer.value.most if answer.value else 0
        is_old = not self._run.is_about(self._work.editing.draft, self._work.table)
        self._result.content = rendered("contest.html", answer=answer, is_old=is_old)


class Prove(_Contest):
    def __init__(self, work: Workspace) -> None:
        intro = "The edit and the saved pack each play the same new games, until the difference is clear."
        super().__init__(work, work.proof, intro)
        with self.bar:
            self.buttons("Play the edit against the saved pack", work.start_proof)


class Blame(_Contest):
    def __init__(self, work: Workspace) -> None:
        super().__init__(
            work, work.blame, "The pack in the editor plays the same games without each rule in turn."
        )
        with self.bar:
            games = boxed(ui.number("Games", value=work.blame_episodes, min=2, max=MOST_BLAME_EPISODES))
            games.on_value_change(lambda event: self._set_length(event.value))
            self.buttons("Test every rule", work.start_blame)

    def _set_length(self, games: float | None) -> None:
        self._work.blame_episodes = min(max(2, int(games or 0)), MOST_BLAME_EPISODES)
