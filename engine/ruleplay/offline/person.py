"""A person in a seat. They get that seat's frames, and none of the referee's narration."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from math import isfinite
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from ruleplay.core.contract.game import DecisionKind, Event, Frame, Game, Request, Send, Warn
from ruleplay.kit.human_view import View, facts_in_words
from ruleplay.offline.playing import LocalTable, Say

T = TypeVar("T")


class Person:
    """`read` shows a prompt and gives the line that was typed. No clock runs."""

    def __init__(self, game: Game, say: Say, read: Callable[[str], str]) -> None:
        self._game, self._say, self._read = game, say, read
        self._player, self._view = game.player(""), game.view()() if game.view else View()

    def receive(self, frame: Frame) -> list[Frame]:
        self._show(self._view.news(frame))
        replies = []
        for step in self._player.hear(frame):
            if isinstance(step, Event) and self._view.shows_facts:
                self._say(f"{self._game.events[step.kind].about}: {'; '.join(facts_in_words(step.facts))}")
            elif isinstance(step, Request):
                replies.append(self._move(step, self._game.decisions[step.kind]))
            elif isinstance(step, Send):
                replies.append(step.frame)
            elif isinstance(step, Warn):
                self._say(step.text)
        return replies

    def _move(self, request: Request, kind: DecisionKind) -> Frame:
        view = self._view
        self._show(["", view.question(request, kind)])
        if view.shows_facts:
            self._show(f"  {line}" for line in facts_in_words(request.facts))
        if request.read:
            choice = self._text(request.read, kind)
        else:
            self._show(view.menu(request))
            choice = self._asked("> ", partial(view.candidate, request))
        extras = {
            name: self._asked(f"{question} (Enter for none)> ", partial(self._extra, request, kind, name))
            for name, question in view.extras(request, kind).items()
        }
        return request.render(choice, {name: value for name, value in extras.items() if value is not None})

    def _text(self, read: Callable[[str], Any], kind: DecisionKind) -> Any:
        text = self._asked("> ", lambda typed: _within(typed, kind.text_limit))
        while kind.unreadable and (unread := kind.unreadable(read(text))):
            self._say(f"The bots and the offline referee can't read this exactly: {unread}")
            again = self._asked(
                "Reword it, or Enter to send it> ", lambda typed: typed and _within(typed, kind.text_limit)
            )
            if not again:
                break
            text = again
        return read(text)

    def _extra(self, request: Request, kind: DecisionKind, name: str, typed: str) -> Any:
        if not typed:
            return None
        try:
            value = TypeAdapter(kind.reply[name]).validate_python(_within(typed, kind.reply_limits.get(name)))
        except ValidationError as error:
            raise ValueError(error.errors()[0]["msg"].partition(", unable")[0]) from None
        if isinstance(value, float) and not isfinite(value):
            raise ValueError("Type an ordinary number")
        return self._view.extra(request, name, value)

    def _asked(self, prompt: str, understand: Callable[[str], T]) -> T:
        while True:
            typed = " ".join(self._read(prompt).split())
            try:
                return understand(typed)
            except ValueError as slip:
                self._say(f"{slip}.")

    def _show(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._say(line)


def _within(typed: str, limit: int | None) -> str:
    if not typed:
        raise ValueError("Type a line of text")
    if limit and len(typed) > limit:
        raise ValueError(f"That is {len(typed)} characters, and the most is {limit}")
    return typed


@dataclass(slots=True)
class TableWithPerson(LocalTable):
    person: Person = field(kw_only=True)
    place: int = field(kw_only=True)

    def deliver(self, seat: int, frame: Frame) -> list[Frame]:
        return (self.person if seat == self.place else self.seats[seat]).receive(frame)

    def greet(self) -> None:
        LocalTable.greet(self)
        for frame in self.referee.greeting(self.place):
            self.tell(self.place, frame)
