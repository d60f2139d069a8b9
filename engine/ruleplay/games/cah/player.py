"""Follows one episode of Cogs Against Humanity for one seat."""

from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import comb

from pydantic import ValidationError

from ruleplay.games.cah.facts import Me, Result, Round, Submitting
from ruleplay.games.cah.model.card_facts import Card, Prompt, read_card, read_prompt
from ruleplay.games.cah.model.jokes import Joke
from ruleplay.games.cah.model.labels import shipped_labels
from ruleplay.games.cah.model.ratings import shipped_table
from ruleplay.games.cah.model.word_model import word_models
from ruleplay.games.cah.protocol import frames
from ruleplay.games.cah.protocol.frames import (
    COMMENTARY_LIMIT,
    QUIP_LIMIT,
    ROUNDS,
    SEATS,
    WireCard,
    WireEntry,
)
from ruleplay.games.cah.reader.cards import parser
from ruleplay.games.cah.reader.lexicon import lexicon
from ruleplay.games.cah.reader.topics import topic_table
from ruleplay.games.cah.situation import Cards, PastRound, Situation
from ruleplay.kit import Ending, Event, Frame, Json, Player, Request, Step, Warn

MOST_JOKES = 250
MOST_PICKS = 10
MOST_ROUNDS = 1000
SHORTEST_WINDOW = 2.0
NO_PROMPT = Warn("the server sent no black card text, so white cards are judged on their own")
UNUSABLE_RESULT = Warn("a round_result does not show its czar, entries and winner, so it teaches nothing")
# The czar weighs the entries, and then every seat learns from them, so they are measured once.
_entry = lru_cache(maxsize=16)(Joke)


@dataclass(slots=True)
class _Setting:
    """What the frames have said of one round."""

    czar: int | None = None
    black: WireCard | None = None


class CahPlayer(Player):
    def __init__(self, phrases: str = "") -> None:
        # Read now, so that the first move waits for no file.
        parser(phrases), lexicon(), topic_table(), shipped_table("ratings.csv"), shipped_table("base_set.csv")
        shipped_labels(), word_models()
        self._phrases = phrases
        self._seat: int | None = None
        self._awards: tuple[int, ...] = ()
        self._round: int | None = None
        self._rounds = ROUNDS
        self._settings: dict[int | None, _Setting] = {}
        self._results: dict[Hashable, None] = {}
        self._history: deque[Result] = deque(maxlen=MOST_ROUNDS)
        self._asked: Round | None = None

    def hear(self, frame: Frame) -> Iterator[Step]:
        match frame.get("type"):
            case "hello" | "snapshot":
                self._note(frames.read_progress(frame))
            case "round_start":
                self._start(frames.read_progress(frame))
            case "submit_request":
                yield from self._submit(frames.SubmitRequest.model_validate(frame))
            case "czar_request":
                yield from self._judge(frames.CzarRequest.model_validate(frame))
            case "round_result":
                yield from self._result(frame)

    def _start(self, start: frames.Progress) -> None:
        """A round begins, unless this is a late copy of an earlier one's start."""
        known = self._settings.get(start.round)
        if start.round is None or known is None or start.black_card not in (None, known.black):
            self._round = start.round
            self._settings.pop(start.round, None)
        self._note(start)

    def _note(self, frame: frames.Progress) -> int | None:
        """Adds a frame to what is known of its round, which may be an earlier one, and gives its number."""
        if frame.seat is not None and type(frame) is not frames.RoundResult:
            self._seat = frame.seat
        if frame.rounds:
            self._rounds = min(frame.rounds, MOST_ROUNDS)
        if frame.awards and sum(frame.awards) >= sum(self._awards):
            self._awards = frame.awards
        number = self._round if frame.round is None else frame.round
        if number is not None:
            self._round = max(number, self._round or 0)
        if len(self._settings) > MOST_ROUNDS:
            del self._settings[next(iter(self._settings))]
        setting = self._settings.setdefault(number, _Setting())
        if frame.czar is not None:
            setting.czar = frame.czar
        black, known = frame.black_card, setting.black
        if black and (
            black.text or known is None or (None not in (black.id, known.id) and black.id != known.id)
        ):
            setting.black = black
        return number

    def _known_of(self, number: int | None) -> Round:
        setting = self._settings[number]
        czar = (number - 1) % SEATS if setting.czar is None and number else setting.czar
        prompt = read_prompt(setting.black.text if setting.black else "", self._phrases, self.ratings)
        return Round(_me(self._seat, number or 1, self._rounds), self._awards, number, czar, prompt, ())

    def _cards(self, cards: Sequence[WireCard]) -> tuple[Card, ...]:
        return tuple([read_card(card.text, self._phrases, self.ratings) for card in cards])

    def _jokes(self, prompt: Prompt, entries: Sequence[WireEntry]) -> tuple[Joke, ...]:
        return tuple(
            [_entry(prompt, self._cards(each.cards[:MOST_PICKS]), entry=each.entry) for each in entries]
        )

    def _submit(self, ask: frames.SubmitRequest) -> Iterator[Step]:
        now, hand = self._known_of(self._note(ask)), self._cards(ask.hand)
        black = self._settings[now.round].black
        pick = min(ask.pick or (black and black.pick) or now.prompt.template.pick, len(hand))
        if pick > MOST_PICKS:
            raise ValueError(f"a pick of {pick} is more than the {MOST_PICKS} cards that a joke may hold")
        if not now.prompt.text:
            yield NO_PROMPT
        size = next(size for size in range(len(hand), 0, -1) if comb(size, pick) <= MOST_JOKES)
        if size < len(hand):
            yield Warn(f"the hand makes over {MOST_JOKES} jokes, so only its first cards are tried")
        jokes = _jokes_from(now.prompt, hand[:size], pick)
        plays_left = len(now.me.plays_ahead)
        self._asked = Submitting(
            now.me, now.awards, now.round, now.czar, now.prompt, jokes, pick, hand, plays_left
        )

        def render(joke: Joke, reply: Json) -> Frame:
            return _submit_reply(ask.rid, joke.indices, reply.get("quip", ""))

        key = (_occasion(ask), pick, now.prompt.text, *[card.text for card in hand])
        yield Request(
            "submit", key, self._asked, render, ask.timeout_s or SHORTEST_WINDOW, jokes, turn=now.round
        )

    def _judge(self, ask: frames.CzarRequest) -> Iterator[Step]:
        now = self._known_of(self._note(ask))
        if not now.prompt.text:
            yield NO_PROMPT
        jokes = self._jokes(now.prompt, ask.entries)
        czar = now.czar if self._seat is None else self._seat
        self._asked = Round(now.me, now.awards, now.round, czar, now.prompt, jokes)

        def render(joke: Joke, reply: Json) -> Frame:
            return _czar_reply(ask.rid, joke.entry, reply.get("commentary", ""))

        key = (_occasion(ask), *((joke.entry, joke.text) for joke in jokes))
        yield Request(
            "judge", key, self._asked, render, ask.timeout_s or SHORTEST_WINDOW, jokes, turn=now.round
        )

    def _result(self, frame: Frame) -> Iterator[Step]:
        try:
            result = frames.read_result(frame)
        except ValidationError:
            yield UNUSABLE_RESULT
            return
        then = self._known_of(self._note(result))
        if then.czar is None:
            yield UNUSABLE_RESULT
            return
        jokes = self._jokes(then.prompt, [entry for entry in result.entries if entry.cards])
        key = (result.round, frozenset([joke.answer for joke in jokes]))
        if key in self._results:
            return
        self._results[key] = None
        if len(self._results) > MOST_ROUNDS:
            del self._results[next(iter(self._results))]
        winner = next(joke for joke in jokes if joke.entry == result.winner_entry)
        beaten = tuple([joke for joke in jokes if joke is not winner])
        self._history.append(
            Result(then.me, then.awards, then.round, then.czar, then.prompt, jokes, winner, beaten)
        )
        yield Event("result", self._history[-1])

    def fallback(self, frame: Frame) -> tuple[str, Frame] | None:
        if frame.get("type") == "submit_request":
            pick = frames.SubmitSize.model_validate(frame).pick or 1
            return "submit", _submit_reply(frame.get("rid"), range(min(pick, frames.LIST_LIMIT)), "")
        if frame.get("type") == "czar_request":
            entries = frame.get("entries")
            listed = entries if isinstance(entries, list) else []
            names = (entry["entry"] for entry in listed if isinstance(entry, dict) and "entry" in entry)
            return "judge", _czar_reply(frame.get("rid"), next(names, 0), "")
        return None

    def ending(self, final: Frame) -> Ending | None:
        return Ending.by_score(final, self._seat)

    def situation(self) -> Situation:
        asked = self._asked
        if asked is None:
            return Situation()
        history = [
            PastRound(
                czar=past.czar or 0,
                black=past.prompt.text,
                winner=_texts(past.winner),
                beaten=[_texts(joke) for joke in past.beaten],
            )
            for past in self._history
        ]
        given = Situation(
            seat=asked.me.seat,
            awards=list(asked.awards),
            round=asked.round,
            rounds=self._rounds,
            czar=asked.czar or 0,
            black=asked.prompt.text,
            history=history,
        )
        if isinstance(asked, Submitting):
            given.pick, given.hand = asked.pick, [card.text for card in asked.hand]
        else:
            given.entries = {joke.entry: _texts(joke) for joke in asked.jokes}
        return given


@lru_cache(maxsize=32)
def _jokes_from(prompt: Prompt, hand: tuple[Card, ...], pick: int) -> tuple[Joke, ...]:
    """Packs that are compared hold the same hands, and so measure each joke once."""
    # The server sorts the indices, so ascending order is the only one that the czar can see.
    chosen = zip(combinations(hand, pick), combinations(range(len(hand)), pick), strict=True)
    return tuple([Joke(prompt, cards, indices=indices) for cards, indices in chosen])


@lru_cache(maxsize=64)
def _me(seat: int | None, now: int, rounds: int) -> Me:
    return Me(seat, tuple(later for later in range(now + 1, rounds + 1) if (later - 1) % SEATS != seat))


def _occasion(ask: frames.Ask) -> Hashable:
    """A request that is sent again may have a new rid, and a server may use one rid in every round."""
    return repr(ask.rid) if ask.round is None else ask.round


def _texts(joke: Joke) -> Cards:
    return joke.answer if len(joke.cards) == 1 else [card.text for card in joke.cards]


def _submit_reply(rid: object, indices: Sequence[int], quip: str) -> Frame:
    return {"type": "submit_reply", "rid": rid, "card_indices": list(indices), "quip": quip[:QUIP_LIMIT]}


def _czar_reply(rid: object, entry: object, commentary: str) -> Frame:
    return {
        "type": "czar_reply",
        "rid": rid,
        "winner_entry": entry,
        "commentary": commentary[:COMMENTARY_LIMIT],
    }
