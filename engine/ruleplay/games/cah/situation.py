"""A Cogs situation in a few words, for a pack's examples."""

from pydantic import ConfigDict, Field

from ruleplay.games.cah.protocol.frames import ROUNDS, SEATS
from ruleplay.games.cah.reader.cards import read_black
from ruleplay.kit import Frame, SituationModel

Cards = str | list[str]


class _Strict(SituationModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class PastRound(_Strict):
    czar: int = Field(default=0, description="The seat that judged it")
    black: str = Field(default="", description="Its black card")
    winner: Cards = Field(default="", description="The card, or list of cards, that won")
    beaten: list[Cards] = Field(default=[], description="The entries that lost")


class Situation(_Strict):
    seat: int | None = Field(
        default=None, description="Our seat. By default the czar's if we judge, else the one before it"
    )
    round: int | None = Field(
        default=None, description="The round, from 1. By default the one after the history"
    )
    # A situation's `repr` seeds a pack's random choices. This stays out of it, so that logs replay.
    rounds: int = Field(default=ROUNDS, ge=1, repr=False, description="The most rounds that the game has")
    czar: int = Field(default=0, description="The seat that judges this round")
    awards: list[int] = Field(default=[], description="Each seat's awards so far")
    black: str = Field(default="What is in the box?", description="The black card")
    pick: int | None = Field(default=None, description="How many cards to play, if not one for each blank")
    hand: list[str] = Field(
        default=["A key.", "A smaller box."], description="Our white cards, when we submit"
    )
    entries: list[Cards] | dict[int | str, Cards] = Field(
        default_factory=lambda: list[Cards](["A key.", "A smaller box."]),
        description="When we judge: each entry's cards, as a list or by entry value",
    )
    history: list[PastRound] = Field(
        default=[], description="Earlier rounds: `czar`, `black`, `winner` and `beaten`"
    )


def _entries(entries: list[Cards] | dict[int | str, Cards]) -> list[Frame]:
    named = entries.items() if isinstance(entries, dict) else enumerate(entries)
    return [{"entry": name, "cards": [cards] if isinstance(cards, str) else cards} for name, cards in named]


def stage(decision: str, given: Situation) -> list[Frame]:
    usual_seat = given.czar if decision == "judge" else (given.czar - 1) % SEATS
    frames: list[Frame] = [{"type": "hello", "seat": usual_seat if given.seat is None else given.seat}]
    for number, past in enumerate(given.history, start=1):
        entries = _entries([past.winner, *past.beaten])
        setting = {"round": number, "czar": past.czar, "black_card": past.black}
        frames.append({"type": "round_result", **setting, "winner_entry": 0, "entries": entries})
    number = len(given.history) + 1 if given.round is None else given.round
    ask = {
        "rid": "example",
        "round": number,
        "rounds": given.rounds,
        "czar": given.czar,
        "black_card": given.black,
        "awards": given.awards,
    }
    if decision == "judge":
        return [*frames, {"type": "czar_request", **ask, "entries": _entries(given.entries)}]
    pick = given.pick or read_black(given.black).pick
    return [*frames, {"type": "submit_request", **ask, "pick": pick, "hand": given.hand}]
