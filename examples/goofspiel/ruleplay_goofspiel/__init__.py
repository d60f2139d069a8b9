"""Goofspiel: each round, everyone bids one card in secret for a prize, and every card is spent."""

from typing import Annotated

from ruleplay.kit import DecisionKind, EventKind, Fact, Game, lazy
from ruleplay_goofspiel import frames
from ruleplay_goofspiel.player import Auction, GoofspielPlayer, Reveal

GAME = Game(
    name="goofspiel",
    title="Goofspiel",
    decisions={
        "bid": DecisionKind(
            about="Which card to bid for the prize",
            facts=Auction,
            candidate="card",
            candidate_type=int,
            reply={
                "say": Annotated[str, Fact("A remark for the spectators", example="Mine.")],
                "notes": Annotated[str, Fact("Private notes, which the server keeps", example="Bolt hoards")],
            },
            reply_limits={"say": 80, "notes": 400},
        )
    },
    events={"reveal": EventKind("A rival's bid is turned over", Reveal)},
    player=GoofspielPlayer,
    situation=frames.Situation,
    stage=lambda decision, given: [given.requests()[given.seat]],
    openers=frozenset({"welcome", "state"}),
    foreign=frames.foreign,
    at_once=frames.registration,
    landmark=frames.landmark,
    episode_seconds=300,
    published="match",
    opponents=("match", "hoard", "random"),
    referee=lazy("ruleplay_goofspiel.referee:GoofspielReferee"),
    witness=lazy("ruleplay_goofspiel.witness:GoofspielWitness"),
)
