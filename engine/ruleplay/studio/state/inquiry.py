"""One decision that the user is asking about. It is made again after each edit."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ruleplay.studio.jobs.decisions import Look, Subject, Told, tell
from ruleplay.studio.jobs.draft import Draft
from ruleplay.studio.lanes import Answer, Lane


class Inquiry:
    def __init__(self, lane: Lane, changed: Callable[[], None]) -> None:
        self.subject: Subject | None = None
        self.look = Look()
        self.told: Answer[Told] = Answer(lane, changed)
        self._draft: Draft | None = None
        self._changed = changed

    def open(self, subject: Subject) -> None:
        self.told.clear()
        self.look = Look()
        self.change(subject)

    def change(self, subject: Subject) -> None:
        self.subject = subject
        self._ask()

    def look_at(self, **changes: Any) -> None:
        self.look = replace(self.look, **changes)
        self._ask()

    def decide_again(self, draft: Draft) -> None:
        self._draft = draft
        self._ask()

    def _ask(self) -> None:
        if self._draft and self.subject:
            self.told.ask(partial(tell, self._draft, self.subject, self.look))
        self._changed()
