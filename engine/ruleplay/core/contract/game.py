"""What a game gives the engine: its facts, its decisions, a player, and its optional parts."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from pydantic import BaseModel

from ruleplay.core.contract.facts import Function
from ruleplay.core.contract.frames import Frame as Frame
from ruleplay.core.contract.frames import Landmark
from ruleplay.core.contract.ratings import NO_RATINGS, RatedCards, Ratings
from ruleplay.core.contract.recordings import Witness, Wording
from ruleplay.core.contract.referee import Referee
from ruleplay.core.contract.restatements import Gist, Restating
from ruleplay.core.errors import UserError

Json = dict[str, Any]
LONGEST_SILENCE = 180.0


@dataclass(frozen=True, slots=True)
class EventKind:
    """Something that `observe` rules react to. The fields of `facts` are the names that they see."""

    about: str
    facts: type


@dataclass(frozen=True, slots=True)
class DecisionKind:
    """A move that `decide` rules choose. They see the fields of `facts`, and one candidate at a time."""

    about: str
    facts: type
    candidate: str
    """The name under which rules see the candidate."""
    candidate_type: Any
    """Its annotation. `str(candidate)` is how logs, examples and advisors name it."""
    text_limit: int | None = None
    """Set for a text move, whose candidates come from the pack's templates."""
    reply: Mapping[str, Any] = field(default_factory=dict)
    """The fields that a pack's `reply:` may set, each `Annotated[type, Fact(...)]`."""
    reply_limits: Mapping[str, int] = field(default_factory=dict)
    """The most characters that a text field of the reply may have."""
    unreadable: Callable[[Any], str] | None = None
    """For a text move: the part of a candidate that the grammar could not read, or ""."""
    meant: Callable[[Any, str], Any] | None = None
    """For a text move whose texts may have `means`: the candidate, read as that plain wording."""
    first_text: str = "Hello."
    """For a text move: the template that `new --blank` starts a pack with."""
    warns_of_ties: bool = False
    """Set where the first candidate is no harmless default. `check` then warns if no rule decides."""
    logs_lists: bool = False
    """Its record also holds the pack's lists that the rules read and that name candidates, for a picture."""


@dataclass(slots=True)
class Event:
    kind: str
    facts: object


@dataclass(slots=True)
class Request:
    kind: str
    key: Hashable
    """Equal for a repeated request, which gets the same move again and writes nothing."""
    facts: object
    render: Callable[[Any, Json], Frame]
    """Makes a legal frame from the chosen candidate and those reply fields that the pack set."""
    seconds: float
    """How long the server waits for this reply."""
    candidates: Sequence[Any] = ()
    read: Callable[[str], Any] | None = None
    """For a text move: parses a text of ours, or an advisor's, into a candidate."""
    contradicts: Callable[[str, Any], bool] | None = None
    """Whether an advisor's wording of the reason announces another move than this candidate."""
    skip: frozenset[str] = frozenset()
    """Reply fields that `render` has no use for this time, and that are not worked out."""
    turn: int | None = None
    """The game's own number for this turn or round."""
    as_written: "Request | None" = None
    """If its facts rest on a restatement: the same request by the grammar alone, for the `never` rules."""


@dataclass(slots=True)
class Unclear:
    """A player yields this ahead of each request that rests on the text, and then looks at `reading`."""

    text: str
    facts: object
    gist: Callable[[str], Gist]
    """Reads the text, or a restatement in its place, by the grammar alone."""
    seconds: float
    """How long the server waits for the move."""
    reading: str = ""
    """The seat puts an accepted restatement here."""
    facts_with: Callable[[str], object] | None = None
    """The facts with a restatement beside the grammar's reading, for the pack's `worse` and `otherwise`."""
    source: Hashable = None
    """Who wrote it and when, if the same words could mean something else another time."""
    request: Request | None = None
    """The request by the grammar alone. If the `never` rules settle that, the advisor is not asked."""


@dataclass(slots=True)
class Send:
    """A frame that involves no choice."""

    frame: Frame


@dataclass(slots=True)
class Warn:
    """Told to the user once an episode."""

    text: str


Step = Event | Request | Send | Unclear | Warn


@dataclass(frozen=True, slots=True)
class Ending:
    """How an episode ended for one seat."""

    scores: Sequence[float]
    """Everyone's, in the server's order."""
    score: float
    win: float
    """1 for a win, and a share of 1 for a shared one."""
    role: str = ""
    """As the referee's `roles` name it, in a game with sides."""

    @classmethod
    def by_score(cls, final: Frame, seat: int | None) -> "Ending | None":
        """For a game that the top score wins. None if the frame does not give this seat's."""
        scores = final.get("scores")
        if not isinstance(scores, list) or seat is None or not 0 <= seat < len(scores):
            return None
        if not all(type(score) in (int, float) and abs(score) < 1e15 for score in scores):
            return None
        return cls(scores, scores[seat], (scores[seat] == max(scores)) / scores.count(max(scores)))


class Player(ABC):
    """Follows one episode for one seat. It holds mechanics and no preference, and does no I/O."""

    ratings: Ratings = NO_RATINGS
    """The pack's own, for a game with `rated_cards`. They are set before the first frame."""
    unheeded: Container[str] = ()
    """The events that the pack has no rule for, and `restate` if it has none. They need not be worked out."""
    only_advises = False
    """The server makes the seat's moves itself, and takes the pack's as advice."""

    @abstractmethod
    def hear(self, frame: Frame) -> Iterator[Step]:
        """What a server frame means. A frame heard again yields no `Event` again.

        A frame that can't be used raises `pydantic.ValidationError` or `ValueError`.
        """

    @abstractmethod
    def fallback(self, frame: Frame) -> tuple[str, Frame] | None:
        """The decision that this frame asks for and an always-legal reply, or None if it asks for none.

        It never raises, however broken the frame is.
        """

    @abstractmethod
    def situation(self) -> BaseModel:
        """The latest request as an example's `given:`. Staging it gives the rules the same facts."""

    def ending(self, final: Frame) -> Ending | None:
        """What the `final` frame says of this seat, for the log. It never raises."""
        return None


@dataclass(frozen=True, slots=True)
class Fitted:
    params: Mapping[str, Any]
    """What the new pack sets, by the names that `--set` takes."""
    about: str
    """The new pack's `about:`."""
    summary: Mapping[str, object]
    """What `--json` prints."""
    table: str
    """The same, for a person."""
    ratings: Mapping[str, float] = field(default_factory=dict)
    """By card, for a table beside the new pack."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    """A part that a live seat never needs is a function that gives it, such as `lazy("dice.host:Host")`."""

    name: str
    """In lower case, and the same as its entry point's."""
    title: str

    # What rules see and choose.
    decisions: Mapping[str, DecisionKind]
    events: Mapping[str, EventKind] = field(default_factory=dict)
    functions: Mapping[str, Function] = field(default_factory=dict)
    player: Callable[[str], Player]
    """Takes the pack's own phrases, and builds the cached parsers so that no move waits for them."""
    situation: type[BaseModel]
    """An example's `given:`. Every field has a default and a description."""
    stage: Callable[[str, Any], list[Frame]]
    """Frames that lead to a situation, ending in the request for the named decision."""

    # Its servers.
    openers: frozenset[str]
    """The frame types that a server of this game may send first."""
    frame_types: frozenset[str] = frozenset()
    """The other types that its servers send, apart from `final`."""
    foreign: Callable[[Frame, bool], str] = lambda frame, opened: ""
    """What shows that a frame of one of its types is another game's, or "". Many games open alike.

    `opened` is whether the server has already passed for ours. A broken request then gets the fallback.
    """
    at_once: Callable[[Frame], Sequence[Frame]] = lambda frame: ()
    """The replies that a frame gets before any other work, such as a `register` that no server waits for."""
    landmark: Callable[[Frame], Landmark | None] = lambda frame: None
    """Where in a game a frame stands. It never raises. Without it, only `final` ends an episode."""
    episode_seconds: float = 60.0
    """The most that one seat may spend waiting for an advisor over a whole episode."""
    longest_silence: float = LONGEST_SILENCE
    """The most seconds between two frames of a game. After a longer silence, a live seat reconnects."""

    # Its packs, in `rules/<name>/`.
    false_words: Mapping[str, str] = field(default_factory=dict)
    """Texts that a player may expect a fact to be, and none is, each with what to write. For `check`."""
    published: str = "champion"
    """The pack that holds the game's published strategy."""
    opponents: tuple[str, ...] = ("champion",)
    """The packs that fill the other seats of an offline game by default."""

    # Its text, if players write any.
    grammars: tuple[str, ...] = ()
    """Its files in `grammars/`, less the `.lark`. A pack's own phrases extend the first."""
    parse: Callable[[Json, str], Json] | None = None
    """One case of `ruleplay parse`, with a pack's own phrases. The case holds that pack's `params`."""
    wording: Callable[[object], Iterable[Wording]] | None = None
    """For `unread`: the texts by others among the facts of an event or a request."""
    restating: Restating | None = None
    """Set if its player yields `Unclear`, so that a pack may have `restate`."""

    # The other optional parts.
    referee: Callable[[], type[Referee]] | None = None
    """For `play`, `serve`, `arena` and `tune`."""
    picture: Callable[[], type[Any]] | None = None
    """For `report`: a subclass of `Picture`."""
    view: Callable[[], type[Any]] | None = None
    """For `play GAME human`: a subclass of `View`. Without one, the person is shown the facts."""
    fit: Callable[[], Callable[..., Fitted]] | None = None
    """For `fit`: a function of the opened logs, the pack to start from, and `--spread`."""
    rated_cards: RatedCards | None = None
    """For `rate`, and so that a pack may have `ratings`."""
    witness: Callable[[], type[Witness]] | None = None
    """Tells the seat's number and the moves that were really played, for `import` and to notice a loss."""
    replays: Mapping[str, Callable[[Json, int | None], list[Frame]]] = field(default_factory=dict)
    """For `import`: makes one seat's frames from a replay file, by the file's `protocol`."""

    def sends(self, frame: Frame) -> bool:
        """Whether its servers send frames of this type."""
        kind = str(frame.get("type"))
        return kind in self.openers or kind in self.frame_types

    def opens_with(self, frame: Frame) -> bool:
        """Whether a server that sends this frame first may be one of this game's."""
        return str(frame.get("type")) in self.openers and not self.foreign(frame, False)

    @property
    def has_referee(self) -> bool:
        return self.referee is not None and self.referee() is not NotImplemented

    def referee_class(self) -> type[Referee]:
        if not (self.referee and self.has_referee):
            raise UserError(f"{self.title} has no referee, so it plays only with `connect` and `decide`")
        return self.referee()


def lazy(reference: str) -> Callable[[], Any]:
    """Imports `package.module:name` when it is called."""

    def load() -> Any:
        module, _, name = reference.partition(":")
        try:
            return getattr(import_module(module), name)
        except (ImportError, AttributeError) as error:
            raise UserError(f"{reference} can't be loaded: {error}") from None

    return load
