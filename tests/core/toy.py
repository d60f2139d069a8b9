"""A tiny game, so that the engine is tested apart from the real ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from textwrap import dedent
from typing import Annotated, Literal

from pydantic import BaseModel

from ruleplay import Seat
from ruleplay.core.contract.facts import Fact, Function
from ruleplay.core.contract.game import DecisionKind, Event, EventKind, Player, Request
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.loading.files import PackSource, SourceFile
from ruleplay.core.pack import build_pack
from ruleplay.core.rules.matching import DEFAULT_MATCHER


@dataclass(frozen=True)
class Rival:
    name: str
    points: int


@dataclass(frozen=True)
class Facts:
    n: int = 0
    x: float = 0.0
    maybe: float | None = None
    word: str = ""
    role: Literal["honest", "saboteur"] = "honest"
    flag: bool = False
    numbers: tuple[int, ...] = ()
    rival: Rival | None = None
    prices: Mapping[str, float] = field(default_factory=dict)


class Situation(BaseModel):
    frame: dict = {}


class ToyPlayer(Player):
    def __init__(self, phrases):
        self.frame = {}

    def hear(self, frame):
        self.frame = frame
        facts, kind = Facts(**frame.get("facts", {})), frame["type"]
        if kind == "heard":
            yield Event("heard", facts)
        elif kind in ("pick", "speak"):
            yield Request(
                kind,
                frame.get("id", object()),
                facts,
                lambda choice, reply: {"choice": choice, **reply},
                seconds=2,
                candidates=frame.get("options", "abc"),
                read=str if kind == "speak" else None,
            )

    def fallback(self, frame):
        return (frame["type"], {"choice": "safe"}) if frame.get("type") in ("pick", "speak") else None

    def situation(self):
        return Situation(frame=self.frame)


def repeat(text: str, times: int) -> str:
    """The text, several times."""
    return text * times


REPLY = {"text": Annotated[str, Fact("Words")], "amount": Annotated[int, Fact("A whole number")]}
TOY = replace(
    get_game("rumor"),
    events={"heard": EventKind("", Facts)},
    decisions={
        "pick": DecisionKind("", Facts, "option", str, reply=REPLY),
        "speak": DecisionKind("", Facts, "speech", str, text_limit=30),
    },
    functions={"repeat": Function(repeat)},
    player=ToyPlayer,
)


def toy_pack(*texts, matcher=DEFAULT_MATCHER, **overrides):
    """Each text extends the one before it."""
    files = tuple(
        SourceFile(f"toy{n}.yaml", "game: rumor\n" + dedent(text).lstrip("\n"))
        for n, text in enumerate(texts)
    )
    return build_pack(PackSource("toy", files, overrides=tuple(overrides.items())), lambda _: TOY, matcher)


def decided(pack_or_seat, kind="pick", **facts):
    seat = pack_or_seat if isinstance(pack_or_seat, Seat) else Seat(pack_or_seat)
    seat.receive({"type": kind, "facts": facts})
    (decision,) = seat.decisions
    return decision


def picking(*rules, **options):
    """A pack whose `pick` has these rules, each written inline."""
    return toy_pack(
        "decide:\n  pick:\n    rules:\n" + "".join(f"      - {rule}\n" for rule in rules), **options
    )
