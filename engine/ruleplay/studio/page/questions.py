"""The tabs that explain one decision: as it came up in a game, or in a changed situation."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from ruleplay.core.contract.game import Json
from ruleplay.studio.jobs.decisions import InGame
from ruleplay.studio.page.controls import box, button, region
from ruleplay.studio.page.situation_form import SituationForm
from ruleplay.studio.rendering import rendered
from ruleplay.studio.state.inquiry import Inquiry
from ruleplay.studio.state.workspace import Workspace
from ruleplay.workbench.examples.what_if import PLANTED


def _tell(work: Workspace, inquiry: Inquiry, verdict: ui.html, details: ui.html, empty: str) -> None:
    told, answer = inquiry.told.value, inquiry.told
    waiting = "Deciding…" if inquiry.subject else empty
    note = rendered("note.html", error=answer.error, words="" if told else waiting, editing=work.editing)
    verdict.content, details.content = (
        "".join([note, told.verdict if told else ""]),
        told.details if told else "",
    )


class Why:
    def __init__(self, work: Workspace) -> None:
        self._work = work
        with box("bar-of-controls") as self._bar:
            self._title = ui.label().classes("quiet wide")
            self._earlier = button("‹ Earlier", partial(self._step, -1))
            self._later = button("Later ›", partial(self._step, 1))
            button("Ask what if", work.ask_what_if)
        self._verdict, self._details = region(), region()

    def _neighbour(self, step: int) -> int | None:
        subject, story = self._work.why.subject, self._work.watching.story.value
        if not (isinstance(subject, InGame) and story and subject.game == self._work.watching.shown):
            return None
        return next((n for n in story.decisions[::step] if (n - subject.n) * step > 0), None)

    def _step(self, step: int) -> None:
        if (n := self._neighbour(step)) is not None:
            self._work.ask_why(n)

    def refresh(self) -> None:
        subject = self._work.why.subject
        self._bar.visible = bool(subject)
        if isinstance(subject, InGame):
            self._title.text = subject.game.title
        self._earlier.enabled, self._later.enabled = (self._neighbour(step) is not None for step in (-1, 1))
        _tell(self._work, self._work.why, self._verdict, self._details, "Open a decision under Watch.")


class WhatIf:
    def __init__(self, work: Workspace, keep: Callable[[], None]) -> None:
        self._work = work
        self._drawn: object = None
        with box("bar-of-controls"):
            self._starts = region("wide")
            self._keep = button("Keep as an example", keep)
        self._verdict = region("steady")
        self._form = box("card situation")
        self._details = region()

    def refresh(self) -> None:
        work, game = self._work, self._work.game
        self._starts.content = rendered("starts.html", decisions=game.decisions if game else {})
        self._keep.visible = self._form.visible = bool(work.situation)
        if game and work.situation and work.situation is not self._drawn:
            self._drawn = work.situation
            with self._form.clear():
                SituationForm(
                    game.situation.model_json_schema(), self._example["given"], partial(self._put, "given")
                )
                self._planted(work.situation)
        empty = "Start a situation above, or open a game's decision and choose “Ask what if”."
        _tell(work, work.what_if, self._verdict, self._details, empty)

    @property
    def _example(self) -> Json:
        example: Json = json.loads(str(self._work.what_if.subject))
        return example

    def _put(self, key: str, value: Any) -> None:
        self._work.what_if.change(json.dumps(self._example | {key: value}))

    def _planted(self, situation: Json) -> None:
        def plant(key: str, name: str, event: Any) -> None:
            others = {each: rows for each, rows in self._example[key].items() if each != name}
            self._put(key, others | ({name: situation[key][name]} if event.value else {}))

        for key in PLANTED:
            for name in situation.get(key, ()):
                words = f"Keep `{name}` as it was in the game, and not as the fields above would leave it"
                ui.checkbox(words, value=name in self._example[key], on_change=partial(plant, key, name))
