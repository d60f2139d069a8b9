"""A seeded Cogs server: four seats, up to eight rounds, first to four awards."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from random import Random
from typing import Annotated, Any, ClassVar, Self, cast

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    TypeAdapter,
    model_validator,
)

from ruleplay.games.cah.decks import MOST_PICKS, Deck, bundled_deck, load_deck
from ruleplay.games.cah.model.card_facts import read_card, read_prompt
from ruleplay.games.cah.model.jokes import Joke
from ruleplay.games.cah.protocol.frames import (
    AWARDS_TO_WIN,
    COMMENTARY_LIMIT,
    HAND,
    QUIP_LIMIT,
    ROUNDS,
    SEATS,
)
from ruleplay.games.cah.referee.czars import KINDS, Judges, judges_named
from ruleplay.kit import Frame, Outcome, Referee, Table, UserError

SUBMIT_SECONDS, CZAR_SECONDS = 60, 75


def _playable(deck: Deck | str | Path | None) -> Deck | None:
    if deck is None:
        return None
    if not isinstance(deck, Deck):
        deck = load_deck(Path(str(deck)))
    if len(deck.white) < SEATS * HAND or not any(_pick(*card) <= MOST_PICKS for card in deck.black):
        raise UserError(
            f"the deck {deck} has {len(deck.black)} black and {len(deck.white)} white cards; a game needs "
            f"{SEATS * HAND} white cards, and a black one that takes at most {MOST_PICKS}"
        )
    return deck


def _pick(text: str, given: int | None) -> int:
    return given or read_prompt(text).template.pick


class CahOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    deck: Annotated[
        Deck | None,
        PlainValidator(_playable, json_schema_input_type=str | None),
        PlainSerializer(lambda deck: deck and deck.name),
    ] = Field(None, description="A JSON, CSV or text file of cards, in place of the bundled deck")
    czars: Annotated[
        Judges,
        PlainValidator(judges_named, json_schema_input_type=str),
        PlainSerializer(str),
    ] = Field(
        cast(Judges, "seats"),
        validate_default=True,
        description="Who judges: `seats`, as in the real game, `model`, `mixed`, a kind of those, or a pack",
    )

    @model_validator(mode="before")
    @classmethod
    def _czars_that_know_the_deck(cls, given: dict[str, Any]) -> dict[str, Any]:
        if given.get("czars") == "simulated":
            return given | {"czars": "mixed" if given.get("deck") else "model"}
        if given.get("czars") == "model" and given.get("deck"):
            raise UserError(
                "the `model` czar knows only the bundled deck; for another, write one with `ratings`"
            )
        return given


class _Pile:
    """Deals card numbers without shuffling a whole deck, and takes back the discards when it runs out."""

    def __init__(self, size: int, rng: Random) -> None:
        self._size, self._rng = size, rng
        self._swapped: dict[int, int] = {}
        self.discards: list[int] = []

    def draw(self) -> int:
        if not self._size:
            self._size, self._swapped, self.discards = len(self.discards), dict(enumerate(self.discards)), []
        at = self._rng.randrange(self._size)
        self._size -= 1
        card = self._swapped.get(at, at)
        self._swapped[at] = self._swapped.get(self._size, self._size)
        return card


class CahReferee(Referee):
    seats = SEATS
    Options = CahOptions
    arena_options: ClassVar[Mapping[str, Any]] = {"czars": "simulated"}
    hindsight = (
        "The cards still to come and the czars' whims are drawn afresh. "
        "The other hands and the czars' tastes stay, though the seat could not see them."
    )

    def __init__(self, seed: int, options: CahOptions) -> None:
        self.roles = [""] * SEATS
        self._deck = options.deck or bundled_deck()
        self._streams: list[Random] = []
        self._rng = self._stream(f"cah {seed}")
        self._black = _Pile(len(self._deck.black), self._stream(f"black {seed}"))
        self._white = _Pile(len(self._deck.white), self._stream(f"white {seed}"))
        self._hands = [[self._white.draw() for _ in range(HAND)] for _ in range(SEATS)]
        simulated = () if options.czars.name == "seats" else range(SEATS)
        self._czars = [options.czars.czar(seat, self._stream(f"czar {seed} {seat}")) for seat in simulated]
        self._setting: Frame = {"round": 0}
        self._awards = [0] * SEATS
        self._round_winners: dict[int, int] = {}
        self._defaults = [0] * SEATS
        self._tallies = {
            name: [[0, 0] for _ in range(SEATS)] for name in self._rate_names(options.czars.name)
        }

    def _stream(self, seed: str) -> Random:
        self._streams.append(Random(seed))
        return self._streams[-1]

    def redraw(self, luck: int) -> bool:
        for number, stream in enumerate(self._streams):
            stream.seed(f"cah luck {luck} {number}")
        return True

    def turn_could_help(self, played: Self, seat: int, turn: int) -> bool:
        return played._round_winners[turn] not in (seat, self._round_winners[turn])

    @classmethod
    def saved_options(cls, options: CahOptions) -> Frame:
        return {"deck": options.deck and asdict(options.deck), "czars": asdict(options.czars)}

    @classmethod
    def restored_options(cls, saved: Frame) -> CahOptions:
        deck, czars = TypeAdapter(tuple[Deck | None, Judges]).validate_python(
            (saved.get("deck"), saved.get("czars"))
        )
        return CahOptions(deck=deck, czars=czars)

    @staticmethod
    def _rate_names(judges: str) -> Iterator[str]:
        yield "award"
        if judges == "mixed":
            yield from (f"award_{kind}" for kind in KINDS)

    def greeting(self, seat: int) -> list[Frame]:
        snapshot = {"seat": seat, **self._setting, "hand": self._hand(seat), "awards": list(self._awards)}
        return [{"type": "hello", "seat": seat}, {"type": "snapshot", **snapshot}]

    def answers(self, request: Frame, reply: Frame) -> bool:
        return bool(reply.get("rid") == request["rid"])

    def run(self, table: Table) -> Outcome:
        for number in range(1, ROUNDS + 1):
            self._play_round(table, number)
            if max(self._awards) >= AWARDS_TO_WIN:
                break
        winners = [seat for seat in range(SEATS) if self._awards[seat] == max(self._awards)]
        scores = [1 / len(winners) if seat in winners else 0.0 for seat in range(SEATS)]
        verdict = (
            f"Seat {winners[0]} wins" if len(winners) == 1 else f"Seats {', '.join(map(str, winners))} tie"
        )
        table.narrate(f"{verdict}. Awards: {', '.join(map(str, self._awards))}.")
        for kind in ("game_over", "final"):
            self._tell_all(table, {"type": kind, "awards": self._awards, "scores": scores})
        rates = {name: [(hits, tries) for hits, tries in rows] for name, rows in self._tallies.items()}
        return Outcome(scores, scores, self._defaults, rates)

    def _tell_all(self, table: Table, frame: Frame) -> None:
        for seat in range(SEATS):
            table.tell(seat, frame)
        for czar in self._czars:
            czar.hear(frame)

    def _cards(self, numbers: list[int]) -> list[Frame]:
        return [{"id": f"w{number}", "text": self._deck.white[number]} for number in numbers]

    def _hand(self, seat: int) -> list[Frame]:
        return self._cards(self._hands[seat])

    def _draw_black(self) -> Frame:
        while True:
            number = self._black.draw()
            text, given = self._deck.black[number]
            if (pick := _pick(text, given)) <= MOST_PICKS:
                self._black.discards.append(number)
                return {"id": f"b{number}", "text": text, "pick": pick}

    def _play_round(self, table: Table, number: int) -> None:
        czar, black = (number - 1) % SEATS, self._draw_black()
        self._setting = {"round": number, "czar": czar, "black_card": black}
        self._tell_all(table, {"type": "round_start", **self._setting})
        prompt = read_prompt(black["text"])
        judge = f"a simulated {self._czars[czar].kind} czar" if self._czars else f"seat {czar}"
        table.narrate(f"Round {number}, judged by {judge}: {prompt.text}")
        entries = self._collect(table, czar)
        jokes = [
            Joke(prompt, tuple(read_card(card["text"]) for card in entry["cards"]), entry=entry["entry"])
            for entry in entries
        ]
        if self._czars:
            winner, commentary = (
                jokes.index(self._czars[czar].choose(jokes, self._czar_request(czar, entries))),
                "",
            )
        else:
            winner, commentary = self._ask_czar(table, czar, entries)
        self._awards[entries[winner]["seat"]] += 1
        self._round_winners[number] = entries[winner]["seat"]
        rates = ["award", f"award_{self._czars[czar].kind}"] if self._czars else ["award"]
        for at, entry in enumerate(entries):
            for rows in filter(None, map(self._tallies.get, rates)):
                rows[entry["seat"]][0] += at == winner
                rows[entry["seat"]][1] += 1
            cards = " + ".join(card.text for card in jokes[at].cards)
            table.narrate(f"  {'*' if at == winner else ' '} Seat {entry['seat']}: {cards}")
        result = {"winner_entry": entries[winner]["entry"], "entries": entries, "commentary": commentary}
        self._tell_all(
            table,
            {"type": "round_result", "round": number, "czar": czar, **result, "awards": list(self._awards)},
        )
        for entry in entries:
            table.tell(entry["seat"], {"type": "hand_update", "hand": self._hand(entry["seat"])})

    def _request(self, kind: str, seat: int, seconds: int) -> Frame:
        number = self._setting["round"]
        return {
            "type": kind,
            "rid": number * SEATS + seat,
            "timeout_s": seconds,
            "seat": seat,
            "round": number,
        }

    def _collect(self, table: Table, czar: int) -> list[Frame]:
        """Everyone's cards, as entries in a random order."""
        black = self._setting["black_card"]
        pick, asked = black["pick"], [seat for seat in range(SEATS) if seat != czar]
        requests = {
            seat: self._request("submit_request", seat, SUBMIT_SECONDS)
            | {"black_card": black, "pick": pick, "hand": self._hand(seat)}
            for seat in asked
        }
        replies = table.ask(requests, SUBMIT_SECONDS)
        entries = []
        for seat in asked:
            reply, hand = replies.get(seat, {}), self._hands[seat]
            indices: Any = reply.get("card_indices")
            if not (self._is_reply(requests[seat], reply, "submit_reply") and _legal(indices, pick)):
                self._defaults[seat] += 1
                indices, reply = range(pick), {}
            played = [hand[at] for at in sorted(indices)]
            self._white.discards += played
            self._hands[seat] = [card for card in hand if card not in played] + [
                self._white.draw() for _ in played
            ]
            entries.append(
                {"seat": seat, "cards": self._cards(played), "quip": _text(reply.get("quip"), QUIP_LIMIT)}
            )
        self._rng.shuffle(entries)
        return [{"entry": at, **entry} for at, entry in enumerate(entries)]

    def _czar_request(self, czar: int, entries: list[Frame]) -> Frame:
        anonymous = [{"entry": entry["entry"], "cards": entry["cards"]} for entry in entries]
        return self._request("czar_request", czar, CZAR_SECONDS) | {"entries": anonymous}

    def _ask_czar(self, table: Table, czar: int, entries: list[Frame]) -> tuple[int, str]:
        request = self._czar_request(czar, entries)
        reply = table.ask({czar: request}, CZAR_SECONDS).get(czar, {})
        winner = reply.get("winner_entry")
        if (
            self._is_reply(request, reply, "czar_reply")
            and type(winner) is int
            and 0 <= winner < len(entries)
        ):
            return winner, _text(reply.get("commentary"), COMMENTARY_LIMIT)
        self._defaults[czar] += 1
        return 0, ""

    def _is_reply(self, request: Frame, reply: Frame, kind: str) -> bool:
        return self.answers(request, reply) and reply.get("type") == kind


def _legal(indices: object, pick: int) -> bool:
    if not isinstance(indices, list) or not all(type(at) is int and 0 <= at < HAND for at in indices):
        return False
    return len(indices) == len(set(indices)) == pick


def _text(value: object, limit: int) -> str:
    return value[:limit] if isinstance(value, str) else ""
