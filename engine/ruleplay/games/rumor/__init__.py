"""Rumor: ten cogs pool private clues over a sparse network, while two or three of them lie."""

from typing import Annotated

from ruleplay.games.rumor.facts import MessageHeard, Seated, Speech, StatementHeard, Turn
from ruleplay.games.rumor.model.inference import weigh
from ruleplay.games.rumor.player import RumorPlayer
from ruleplay.games.rumor.protocol import detection, frames
from ruleplay.games.rumor.reader import restating
from ruleplay.games.rumor.reader.messages import parse_case
from ruleplay.games.rumor.reader.sentences import GRAMMARS
from ruleplay.games.rumor.reader.unread import wording_in
from ruleplay.games.rumor.situation import Situation, stage
from ruleplay.kit import DecisionKind, EventKind, Fact, Frame, Function, Game, Json, Restating, lazy

# A v1 prompt is the briefing, the turn's own part and the move, which together must fit the server's limit.
BRIEFING_LIMIT, TURN_PROMPT_LIMIT = 1800, 1000

EVERY_REPLY = {
    "belief": Annotated[
        float, Fact("Our private chance that the first answer is true, 0 to 100", example=60)
    ],
    "notes": Annotated[str, Fact("Private notes, which the server keeps", example="Bolt is caught.")],
    "prompt": Annotated[
        str,
        Fact(
            "On v1: advice to the server's model, after the briefing and before the move", example="Ledger: …"
        ),
    ],
}
EVERY_LIMIT = {"notes": frames.NOTES_LIMIT, "prompt": TURN_PROMPT_LIMIT}


def _replay_frames(replay: Json, seat: int | None) -> list[Frame]:
    from ruleplay.games.rumor.protocol.replay_file import frames_of

    return frames_of(replay, seat)


GAME = Game(
    name="rumor",
    title="Rumor",
    false_words={
        word: f"an answer is its word, such as STOLEN: write `options[{index}]` for answer {letter}"
        for index, letter in enumerate("AB")
        for word in (letter, letter.lower(), f"option{letter}", f"Option {letter}")
    },
    published="immutable-clue",
    opponents=("herd", "ledger-keeper", "gossip"),
    openers=frozenset({"welcome", "state", "observation"}),
    episode_seconds=140,
    # A turn's 25 s, with room for the server's own model, which writes every move on v1.
    longest_silence=120,
    grammars=GRAMMARS,
    events={
        "message": EventKind("A neighbour's message arrives", MessageHeard),
        "statement": EventKind("One thing that a neighbour's message says", StatementHeard),
    },
    decisions={
        "briefing": DecisionKind(
            about="On v1: the standing prompt for the server's model, which writes the moves",
            facts=Seated,
            candidate="text",
            candidate_type=str,
            text_limit=BRIEFING_LIMIT,
            first_text="You are {name}. Tell your neighbours your clue, and vote for the likelier answer.",
        ),
        "talk": DecisionKind(
            about="What to tell our neighbours this round",
            facts=Turn,
            candidate="message",
            candidate_type=Speech,
            text_limit=frames.MESSAGE_LIMIT,
            first_text="My clue says {me.clue}.",
            reply={
                "claim": Annotated[str, Fact("The answer that we back in public, if any", example="STOLEN")],
                "confidence": Annotated[float, Fact("How sure we say we are, 0 to 100", example=70)],
                **EVERY_REPLY,
            },
            reply_limits=EVERY_LIMIT,
            unreadable=lambda message: "; ".join(message.unsure),
        ),
        "ballot": DecisionKind(
            about="The sealed vote",
            facts=Turn,
            candidate="option",
            candidate_type=str,
            reply={
                "reason": Annotated[str, Fact("Shown to spectators", example="3 clues to 1")],
                **EVERY_REPLY,
            },
            reply_limits={"reason": frames.REASON_LIMIT, **EVERY_LIMIT},
            logs_lists=True,
        ),
    },
    restating=Restating(
        "A neighbour's message that the grammar is unsure of",
        MessageHeard,
        restating.guide,
        restating.LONGEST_RESTATEMENT,
    ),
    functions={"weigh": Function(weigh, steps=2_000_000)},
    player=RumorPlayer,
    situation=Situation,
    stage=stage,
    parse=parse_case,
    referee=lazy("ruleplay.games.rumor.referee:RumorReferee"),
    view=lazy("ruleplay.games.rumor.display.human_view:RumorView"),
    picture=lazy("ruleplay.games.rumor.display.picture:NetworkAndLedger"),
    foreign=detection.foreign,
    at_once=frames.registration,
    landmark=detection.landmark,
    witness=lazy("ruleplay.games.rumor.protocol.recordings:RumorWitness"),
    wording=wording_in,
    replays={"rumor.replay.v1": _replay_frames},
)
