"""Cogs Against Humanity: fill a black card's blanks, and win the czar's award."""

from ruleplay.games.cah import facts
from ruleplay.games.cah.display.parse_output import parse_case
from ruleplay.games.cah.model.jokes import Joke, likeness, weigh
from ruleplay.games.cah.model.labels import tag_words
from ruleplay.games.cah.model.ratings import RATED_CARDS
from ruleplay.games.cah.player import CahPlayer
from ruleplay.games.cah.protocol import detection
from ruleplay.games.cah.protocol.frames import COMMENTARY_LIMIT, QUIP_LIMIT
from ruleplay.games.cah.reader.topics import mentions
from ruleplay.games.cah.situation import Situation, stage
from ruleplay.kit import DecisionKind, EventKind, Function, Game, lazy

GAME = Game(
    name="cah",
    title="Cogs Against Humanity",
    published="consensus-editor",
    opponents=("consensus-editor", "short-and-crude", "stock"),
    openers=frozenset({"hello", "snapshot"}),
    episode_seconds=240,
    # The others' 60 s to submit, and then the czar's 75 s.
    longest_silence=135,
    grammars=("cah",),
    events={"result": EventKind("A czar has chosen, and everyone sees what won and what lost", facts.Result)},
    decisions={
        "submit": DecisionKind(
            "Which cards to play. Every combination of `pick` cards is a candidate, in hand order",
            facts.Submitting,
            "joke",
            Joke,
            reply={"quip": facts.Quip},
            reply_limits={"quip": QUIP_LIMIT},
        ),
        "judge": DecisionKind(
            "Which entry wins, when we are the czar",
            facts.Round,
            "joke",
            Joke,
            reply={"commentary": facts.Commentary},
            reply_limits={"commentary": COMMENTARY_LIMIT},
        ),
    },
    functions={
        "likeness": Function(likeness, steps=200),
        "mentions": Function(mentions, steps=400),
        "tag_words": Function(tag_words),
        "weigh": Function(weigh, steps=60),
    },
    player=CahPlayer,
    situation=Situation,
    stage=stage,
    parse=parse_case,
    referee=lazy("ruleplay.games.cah.referee:CahReferee"),
    view=lazy("ruleplay.games.cah.display.human_view:CahView"),
    picture=lazy("ruleplay.games.cah.display.picture:JokesByScore"),
    fit=lazy("ruleplay.games.cah.model.fitting:fit_taste"),
    rated_cards=RATED_CARDS,
    frame_types=detection.FRAME_TYPES,
    foreign=detection.foreign,
    landmark=detection.landmark,
    witness=lazy("ruleplay.games.cah.protocol.recordings:CahWitness"),
)
