"""Follows one episode of Rumor, on either protocol.

On v2 a move is an `action`. On v1 the server's own model writes the move, so ours is advice in a `prompt`.
"""

import json
from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from ruleplay.games.rumor.facts import Heard, Me, MessageHeard, Seated, Speech, StatementHeard, Turn
from ruleplay.games.rumor.protocol import frames
from ruleplay.games.rumor.protocol.frames import (
    COGS,
    LETTERS,
    Role,
    State,
    Welcome,
    answer_in,
    clip,
    letter_of,
)
from ruleplay.games.rumor.reader.messages import prepare, read_message
from ruleplay.games.rumor.reader.restating import gist_of, merged
from ruleplay.games.rumor.reader.statements import Message
from ruleplay.games.rumor.situation import Situation, situation_of
from ruleplay.kit import Ending, Event, Frame, Json, Player, Request, Send, Step, Unclear, Warn

ONLY_ADVICE = (
    "This server speaks Rumor v1, where its own model writes every move. "
    "The rules' move is only advice to that model, sent in a prompt."
)
PLAIN_PROMPT = "Play Rumor for the role that you were dealt."
V1_REPLY_FIELDS = frozenset({"prompt"})
NOTHING_TO_SAY = "No reports yet."
# What a later frame may leave out, as it holds for the whole episode.
LASTING = (
    "name",
    "role",
    "clue",
    "question",
    "optionA",
    "optionB",
    "neighbours",
    "crew",
    "edgeCount",
    "rounds",
)


class RumorPlayer(Player):
    def __init__(self, phrases: str = "") -> None:
        prepare(phrases)
        self._phrases = phrases
        self._known: Json = {}
        self._heard: dict[tuple[int, str], Heard] = {}
        self._as_written: dict[Heard, Heard] = {}
        """For each restated message, the grammar's own reading."""
        self._round = -1
        self._opened = False
        # Of the protocols that a welcome may name, only v2 waits long enough for a restatement.
        self._has_time = True
        self._standing_prompt = PLAIN_PROMPT
        self._advice: Request | None = None
        self._asked: Turn | Seated | None = None
        self._shown: tuple[Frame, State, Turn] | None = None
        """The frame before, if it was a state. On v2 an observation follows that repeats it."""

    def hear(self, frame: Frame) -> Iterator[Step]:
        shown, self._shown = self._shown, None
        match frame.get("type"):
            case "welcome":
                yield from self._open(frame)
            # The server sends one more state after `final`, which must not leak into the next episode.
            case "state" if not frame.get("done"):
                state = self._state(frame)
                turn = self._turn(state)
                self._shown = dict(frame), state, turn
                turn = yield from self._restated(turn)
                yield from self._events(turn)
                if self.only_advises and turn.round == self._round:
                    self._advice = self._request(state.decision, turn, None)
                    yield self._advice
            case "observation":
                self._opened, self.only_advises, self._advice = True, False, None
                self._has_time, body = True, frame.get("observation")
                if shown and shown[0] == body:
                    _, state, turn = shown
                else:
                    turn = self._turn(state := self._state(body))
                turn = yield from self._restated(turn)
                yield from self._events(turn)
                yield self._request(state.decision, turn, frame)

    def fallback(self, frame: Frame) -> tuple[str, Frame] | None:
        kind = frame.get("type")
        if kind == "welcome" and not frames.registration(frame):
            return "briefing", _prompt(self._standing_prompt)
        if kind != "observation" and not (kind == "state" and self.only_advises):
            return None
        state = self._state(frame.get("observation", frame))
        if kind == "state":
            return state.decision, _prompt(self._standing_prompt)
        choice = state.clue if state.decision == "ballot" else ""
        return state.decision, _answer(frame, _action(state.decision, state.options, choice, {}))

    def ending(self, final: Frame) -> Ending | None:
        names, name = final.get("names"), self._known.get("name")
        ending = Ending.by_score(
            final, names.index(name) if isinstance(names, list) and name in names else None
        )
        role = self._asked.me.role if isinstance(self._asked, Turn) else ""
        return ending and replace(ending, win=float(frames.is_win(ending.score)), role=role)

    def situation(self) -> Situation:
        return situation_of(self._asked, self.only_advises)

    def _open(self, frame: Frame) -> Iterator[Step]:
        welcome = Welcome.model_validate(frame)
        self._state(frame)
        self._has_time = welcome.protocol == frames.V2
        if self._opened:
            # A reconnect. On v2 a prompt would end our control; on v1 the latest advice still stands.
            # After the ballot it may be a new game, whose first round would follow the old vote's advice.
            if self._advice and self._advice.kind == "ballot":
                yield Send(_prompt(self._standing_prompt))
            elif self._advice:
                yield self._advice
        elif welcome.protocol != frames.V2:
            self._asked = Seated(welcome.name, welcome.role, welcome.rounds)
            briefing = Request(
                "briefing", "briefing", self._asked, self._brief, frames.PROMPT_SECONDS, read=str
            )
            if welcome.protocol == frames.V1:
                self.only_advises, self._advice = True, briefing
                yield Warn(ONLY_ADVICE)
            yield briefing
        self._opened = True
        # On v2 that has gone out already. Any other server may be v2 all the same, and v1 ignores it.
        if welcome.protocol != frames.V2:
            yield Send(dict(frames.REGISTER))

    def _brief(self, text: str, _: Json) -> Frame:
        self._standing_prompt = text or PLAIN_PROMPT
        return _prompt(self._standing_prompt)

    def _state(self, body: object) -> State:
        given = body if isinstance(body, dict) else {}
        self._known |= {name: given[name] for name in LASTING if given.get(name) not in (None, "")}
        return State.model_validate(given | self._known)

    def _turn(self, state: State) -> Turn:
        options, name = state.options, state.name
        mails = {mail.speaker: mail for mail in state.inbox}
        company = (*state.neighbours, *[speaker for speaker in mails if speaker not in ("", name)])
        me, opposite, cogs = _seating(name, state.role, state.clue, options, company, state.crew)
        now = state.round
        if now is None:
            now = state.rounds if state.phase == "ballot" else max(self._round, len(state.sent))
        self._round = max(self._round, now)

        read = self._reader(options, cogs)
        inbox, heard = [], list(self._heard.values())
        for speaker in me.neighbours:
            if speaker != name and (mail := mails.get(speaker)):
                text, claim = clip(mail.message, frames.MESSAGE_LIMIT), answer_in(mail.claim, options)
                inbox.append(Heard(text, speaker, read, now - 1, claim, mail.confidence))
                if (now - 1, speaker) not in self._heard:
                    heard.append(inbox[-1])
        return Turn(
            me, state.question, options, opposite, cogs, state.links, now, state.rounds, (*inbox,), (*heard,)
        )

    def _reader(self, options: tuple[str, str], cogs: tuple[str, ...]) -> Callable[[str, str], Message]:
        phrases, names = self._phrases, tuple([cog for cog in cogs if cog and cog not in COGS])
        return lambda text, speaker: read_message(text, speaker, options, phrases, names)

    def _restated(self, turn: Turn) -> Generator[Step, None, Turn]:
        """The turn, with what an advisor makes of each new message that the grammar is unsure of."""
        better = {}
        for message in turn.inbox if self._has_time and "restate" not in self.unheeded else ():
            if message.unsure:
                gist = partial(gist_of, speaker=message.speaker, read=message.read)
                unclear = Unclear(message.text, MessageHeard(turn.me, message), gist, frames.ACTION_SECONDS)
                yield unclear
                if unclear.reading:
                    better[message] = _read_as(message, unclear.reading)
        self._as_written |= {restated: message for message, restated in better.items()}
        return _with_messages(turn, better)

    def _events(self, turn: Turn) -> Iterator[Event]:
        for message in turn.heard[len(self._heard) :]:
            self._heard[message.round, message.speaker] = message
            yield Event("message", MessageHeard(turn.me, message))
            for statement in () if "statement" in self.unheeded else message.statements:
                yield Event("statement", StatementHeard(turn.me, message.speaker, message.round, statement))

    def _request(self, decision: str, turn: Turn, observation: Frame | None) -> Request:
        self._asked = turn
        a, b = turn.options

        def render(choice: Any, reply: Json) -> Frame:
            action = _action(decision, (a, b), str(choice), reply)
            if observation is not None:
                return _answer(observation, action)
            when = "the ballot" if decision == "ballot" else f"round {turn.round + 1} of {turn.rounds}"
            fields = json.dumps(action, ensure_ascii=False)
            spelled = _in_words(action, a, b)
            move = f"The rules' move for {when} is to {spelled}. Where A is {a} and B is {b}: {fields}"
            return _prompt("\n\n".join(filter(None, (self._standing_prompt, reply.get("prompt"), move))))

        key = (decision, turn.round, *[(each.speaker, each.text, each.claim) for each in turn.inbox])
        request = Request(decision, key, turn, render, frames.PROMPT_SECONDS, turn=turn.round)
        if observation is not None:
            request.seconds, request.skip = frames.ACTION_SECONDS, V1_REPLY_FIELDS
        if decision == "ballot":
            request.candidates = turn.options
        else:
            read = self._reader((a, b), turn.cogs)
            request.read = lambda text: Speech(text, turn.me.name, read)
        if self._as_written:
            request.as_written = replace(request, facts=_with_messages(turn, self._as_written))
        return request


@lru_cache(maxsize=64)
def _seating(
    name: str,
    role: Role,
    clue: str,
    options: tuple[str, str],
    company: tuple[str, ...],
    crew: tuple[str, ...],
) -> tuple[Me, dict[str, str], tuple[str, ...]]:
    """What a turn's facts have alike all episode: our seat, each answer's opposite, and the ten cogs."""
    answer = answer_in(clue, options)
    if answer is None or options[0] == options[1]:
        raise ValueError("the frame doesn't give two answers and a clue that is one of them")
    neighbours = tuple(dict.fromkeys(company))[: len(COGS) - 1]
    cogs = tuple(dict.fromkeys((name, *neighbours, *crew, *COGS)))[: len(COGS)]
    opposite = dict(zip(options, reversed(options), strict=True))
    return Me(name, role, answer, opposite[answer], neighbours, crew), opposite, cogs


def _with_messages(turn: Turn, instead: dict[Heard, Heard]) -> Turn:
    if not instead:
        return turn
    inbox, heard = (tuple(instead.get(each, each) for each in mail) for mail in (turn.inbox, turn.heard))
    return replace(turn, inbox=inbox, heard=heard)


def _read_as(message: Heard, restatement: str) -> Heard:
    both = merged(*(message.read(text, message.speaker) for text in (message.text, restatement)))
    return replace(message, read=lambda *_: both, restated=True)


def _action(decision: str, options: tuple[str, str], choice: str, reply: Json) -> Json:
    """A legal action, whatever the pack left out of its reply."""
    belief, notes = _percent(reply.get("belief")), reply.get("notes") or ""
    if decision == "ballot":
        vote = LETTERS[answer_in(choice, options) == options[1]]
        return {"vote": vote, "belief": belief, "reason": reply.get("reason") or "", "notes": notes}
    claim = letter_of(reply.get("claim"), options)
    # The server refuses a turn with neither a claim nor a message.
    message = clip(choice, frames.MESSAGE_LIMIT) or (NOTHING_TO_SAY if claim == "none" else "")
    confidence = _percent(reply.get("confidence"))
    return {"claim": claim, "confidence": confidence, "belief": belief, "message": message, "notes": notes}


def _in_words(action: Json, a: str, b: str) -> str:
    """A model is less likely to mix up two words than two letters."""
    verb = "vote" if "vote" in action else "claim"
    return f"{verb} {answer_in(action[verb], (a, b)) or 'nothing yet'}"


def _percent(value: float | None) -> int:
    return 50 if value is None else round(min(100, max(0, value)))


def _answer(observation: Frame, action: Json) -> Frame:
    return {"type": "action", "id": observation.get("id"), "action": action}


def _prompt(text: str) -> Frame:
    return {"type": "prompt", "prompt": text[: frames.PROMPT_LIMIT], "scripted": ""}
