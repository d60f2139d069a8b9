"""The server's frames: how to read them, how to write them, and how to tell them from another game's."""

from typing import Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from ruleplay.kit import Frame, Landmark, whole_number

PROTOCOL, MODE = "gozu.player.v1", "goofspiel"
BID_SECONDS = 60
MOST_CARDS = 100  # The server deals at most 13.
NAMES = ("Sprocket", "Gizmo", "Ratchet", "Widget", "Bolt", "Piston", "Flywheel", "Rivet", "Tinker", "Gasket")


class Round(BaseModel):
    prize: int = Field(description="What was bid for")
    bids: tuple[int, ...] = Field(description="Each seat's card")

    def award(self, seat: int) -> float:
        """The highest card takes the prize, and equal ones split it."""
        top = max(self.bids)
        return self.prize / self.bids.count(top) if self.bids[seat] == top else 0.0


class Observation(BaseModel):
    """What a `state` frame holds while a round is open."""

    slot: int = 0
    prize: int
    legal_bids: tuple[int, ...] = Field(alias="legalBids", min_length=1, max_length=MOST_CARDS)
    prizes_left: tuple[int, ...] = Field(default=(), alias="prizesLeft")
    names: tuple[str, ...] = ()
    hands: tuple[tuple[int, ...], ...] = ()
    points: tuple[float, ...] = ()
    history: tuple[Round, ...] = Field(default=(), max_length=MOST_CARDS)


class Situation(BaseModel):
    """A game so far. Hands, points and the prizes to come follow from it."""

    model_config = ConfigDict(extra="forbid")

    prize: int = Field(default=7, description="The prize on the table")
    history: tuple[Round, ...] = Field(default=(), description="The rounds before this one")
    seat: int = Field(default=0, description="Our seat")
    names: tuple[str, ...] = Field(default=NAMES[:4], description="The players, one a seat")
    cards: int = Field(default=13, ge=1, le=MOST_CARDS, description="The highest card")

    @model_validator(mode="after")
    def _could_happen(self) -> Self:
        seats = len(self.names)
        if not 0 <= self.seat < seats or any(len(past.bids) != seats for past in self.history):
            raise ValueError(f"`seat` is 0 to {seats - 1}, and each round has {seats} bids")
        return self

    def unspent(self, spent: set[int]) -> list[int]:
        return [card for card in range(1, self.cards + 1) if card not in spent]

    def hands(self) -> list[list[int]]:
        return [self.unspent({past.bids[seat] for past in self.history}) for seat in range(len(self.names))]

    def points(self) -> list[float]:
        return [sum(past.award(seat) for past in self.history) for seat in range(len(self.names))]

    def welcome(self, seat: int) -> Frame:
        return self._to(seat, "welcome") | {"protocol": PROTOCOL, "seats": len(self.names)}

    def requests(self) -> dict[int, Frame]:
        """Each seat's `state` as the round opens."""
        hands, number = self.hands(), len(self.history)
        public = {
            "round": number,
            "mode": MODE,
            "names": list(self.names),
            "prize": self.prize,
            "prizesLeft": self.unspent({self.prize, *(past.prize for past in self.history)}),
            "hands": hands,
            "points": self.points(),
            "history": [
                {"round": n, "prize": past.prize, "bids": list(past.bids)}
                for n, past in enumerate(self.history)
            ],
        }
        return {
            seat: self._to(seat, "state")
            | {"round": number, "seat": {"hand": hand}, "done": False}
            | {"observation": public | {"slot": seat, "legalBids": hand}}
            for seat, hand in enumerate(hands)
        }

    def _to(self, seat: int, kind: str) -> Frame:
        return {"type": kind, "slot": seat, "name": self.names[seat], "mode": MODE, "maxRounds": self.cards}


def matching(hand: list[int], prize: int) -> int:
    """The card that the server plays for a seat that gives no legal bid."""
    return min((card for card in hand if card >= prize), default=max(hand))


def part(holder: object, name: str) -> object:
    return holder.get(name) if isinstance(holder, dict) else None


def round_of(frame: Frame) -> int:
    numbers = whole_number(frame.get("round")), whole_number(part(frame.get("observation"), "round"))
    return next((number for number in numbers if number is not None), 0)


def registration(frame: Frame) -> list[Frame]:
    """The server starts without waiting for this, and bids for a seat that has not sent it."""
    return [{"type": "register", "control": "external"}] if frame.get("type") == "welcome" else []


def foreign(frame: Frame, opened: bool) -> str:
    """Rumor's servers also open with `welcome`, and this game's own server also plays Oshi-Zumo."""
    protocol, mode = frame.get("protocol"), frame.get("mode") or part(frame.get("observation"), "mode")
    if protocol and not str(protocol).startswith("gozu."):
        return f"its protocol is `{str(protocol)[:80]}`"
    if isinstance(mode, str) and mode != MODE:
        return f"its mode is `{mode[:80]}`"
    is_ours = opened or protocol or mode == MODE or part(frame.get("observation"), "legalBids")
    return "" if is_ours else f"its `{frame.get('type')}` has neither Goofspiel's protocol nor its mode"


def landmark(frame: Frame) -> Landmark | None:
    """Lets a seat tell a reconnect from a new game."""
    lasting = {key: frame[key] for key in ("slot", "name") if type(frame.get(key)) in (int, str)}
    if frame.get("type") == "welcome":
        return Landmark(lasting=lasting, greeting=True)
    if (prize := part(frame.get("observation"), "prize")) is None:
        return None
    turn = round_of(frame)
    return Landmark(turn, lasting, says=prize, opens=turn == 0, closes=turn + 1 == frame.get("maxRounds"))
