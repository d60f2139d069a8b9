"""All that a game's author imports. `charts` and the names for a picture load only when asked for."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ruleplay.core.contract.facts import Fact, Function, cached_property
from ruleplay.core.contract.frames import Landmark, Tolerant, remembering, whole_number
from ruleplay.core.contract.game import (
    DecisionKind,
    Ending,
    Event,
    EventKind,
    Fitted,
    Frame,
    Game,
    Json,
    Player,
    Request,
    Send,
    Step,
    Unclear,
    Warn,
    lazy,
)
from ruleplay.core.contract.ratings import (
    HIGHEST_RATING,
    LOWEST_RATING,
    MOST_BLANKS,
    NO_RATINGS,
    STRONGEST_WANT,
    WHITE,
    Blank,
    Labelling,
    RatedCards,
    Ratings,
)
from ruleplay.core.contract.recordings import Move, Witness, Wording
from ruleplay.core.contract.referee import Outcome, Referee, Table
from ruleplay.core.contract.restatements import Gist, Restating
from ruleplay.core.contract.situations import SituationModel
from ruleplay.core.contract.wire import other_protocol
from ruleplay.core.errors import UserError, suggest
from ruleplay.core.reading.chart import Piece
from ruleplay.core.reading.parsers import build_parser
from ruleplay.core.reading.reader import Clause, Reader, Stretch
from ruleplay.core.reading.words import Word, place_of
from ruleplay.kit.human_view import View, numbered, one_of, quoted

if TYPE_CHECKING:
    from ruleplay.core.audit.log.records import DecisionRecord
    from ruleplay.kit.picture import Cell, Panel, Picture

__all__ = [
    "HIGHEST_RATING",
    "LOWEST_RATING",
    "MOST_BLANKS",
    "NO_RATINGS",
    "STRONGEST_WANT",
    "WHITE",
    "Blank",
    "Cell",
    "Clause",
    "DecisionKind",
    "DecisionRecord",
    "Ending",
    "Event",
    "EventKind",
    "Fact",
    "Fitted",
    "Frame",
    "Function",
    "Game",
    "Gist",
    "Json",
    "Labelling",
    "Landmark",
    "Move",
    "Outcome",
    "Panel",
    "Picture",
    "Piece",
    "Player",
    "RatedCards",
    "Ratings",
    "Reader",
    "Referee",
    "Request",
    "Restating",
    "Send",
    "SituationModel",
    "Step",
    "Stretch",
    "Table",
    "Tolerant",
    "Unclear",
    "UserError",
    "View",
    "Warn",
    "Witness",
    "Word",
    "Wording",
    "build_parser",
    "cached_property",
    "lazy",
    "numbered",
    "one_of",
    "other_protocol",
    "place_of",
    "quoted",
    "remembering",
    "suggest",
    "whole_number",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.picture"), name)
