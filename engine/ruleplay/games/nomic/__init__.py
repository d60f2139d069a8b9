"""Nomic Fable: three players propose, debate and vote on changes to the rules that score them."""

from dataclasses import replace
from typing import Annotated

from ruleplay.games.nomic.display.parse_output import parse_case
from ruleplay.games.nomic.facts import (
    DebateFacts,
    ProposalFacts,
    RulingFacts,
    SpeechFacts,
    TallyFacts,
    TurnFacts,
    UnclearFacts,
    rivals_of,
    third_seat,
)
from ruleplay.games.nomic.model.forecast import (
    forecast_fail,
    forecast_naysayer,
    forecast_pass,
    repealed_after,
    with_payments,
)
from ruleplay.games.nomic.model.position import Proposal
from ruleplay.games.nomic.player import NomicPlayer
from ruleplay.games.nomic.protocol import detection
from ruleplay.games.nomic.protocol.frames import TEXT_LIMIT
from ruleplay.games.nomic.reader.restating import guide
from ruleplay.games.nomic.reader.speech import Option, excerpt
from ruleplay.games.nomic.reader.unread import wording_in
from ruleplay.games.nomic.reader.words import FILES
from ruleplay.games.nomic.situation import Situation, stage
from ruleplay.kit import DecisionKind, EventKind, Fact, Function, Game, Restating, lazy

_FORECAST_STEPS = 10_000
_SUPPOSING_STEPS = 1_000


GAME = Game(
    name="nomic",
    title="Nomic Fable",
    published="vote-plan",
    opponents=("dealmaker",),
    openers=frozenset({"lobby", "game_start"}),
    # All three seats share the 1,150 s of an episode with the judge.
    episode_seconds=240,
    # A proposal's 90 s, and a minute for a slow judge.
    longest_silence=150,
    grammars=(*FILES, "nomic_speech", "nomic_hints"),
    events={
        "proposed": EventKind("A proposal is made, by any seat", ProposalFacts),
        "spoke": EventKind("Another seat speaks in the debate", SpeechFacts),
        "voted": EventKind("The votes are revealed", TallyFacts),
        "ruled": EventKind("The judge has settled the turn", RulingFacts),
    },
    decisions={
        "proposal": DecisionKind(
            "What to propose on our turn",
            TurnFacts,
            "proposal",
            Annotated[Proposal, Fact("A text that we could propose, as the grammar reads it")],
            text_limit=TEXT_LIMIT,
            meant=lambda proposal, means: replace(proposal, restatement=means),
            first_text="Every player gains 1 point.",
            unreadable=lambda proposal: " ".join(proposal.unread),
        ),
        "debate": DecisionKind(
            "Which vote to argue for, on another seat's proposal",
            DebateFacts,
            "option",
            Annotated[Option, Fact("The vote to argue for", "aye")],
            reply={"text": Annotated[str, Fact("The speech", "VOTE NAY. It only helps the leader.")]},
            reply_limits={"text": TEXT_LIMIT},
            warns_of_ties=True,
        ),
        "vote": DecisionKind(
            "How to vote, on any seat's proposal",
            DebateFacts,
            "option",
            Annotated[Option, Fact("The vote", "aye")],
            warns_of_ties=True,
        ),
    },
    functions={
        "forecast_pass": Function(forecast_pass, _FORECAST_STEPS),
        "forecast_fail": Function(forecast_fail, _FORECAST_STEPS),
        "forecast_naysayer": Function(forecast_naysayer, _FORECAST_STEPS),
        "repealed_after": Function(repealed_after, _SUPPOSING_STEPS),
        "with_payments": Function(with_payments, _SUPPOSING_STEPS),
        "excerpt": Function(excerpt, _SUPPOSING_STEPS),
        "third_seat": Function(third_seat, 20),
        "rivals_of": Function(rivals_of, 20),
    },
    player=NomicPlayer,
    situation=Situation,
    stage=stage,
    parse=parse_case,
    referee=lazy("ruleplay.games.nomic.referee:NomicReferee"),
    view=lazy("ruleplay.games.nomic.display.human_view:NomicView"),
    picture=lazy("ruleplay.games.nomic.display.picture:ScoreRace"),
    frame_types=detection.FRAME_TYPES,
    foreign=detection.foreign,
    landmark=detection.landmark,
    witness=lazy("ruleplay.games.nomic.protocol.recordings:NomicWitness"),
    wording=wording_in,
    restating=Restating(
        "A proposal or a standing rule that has an unsure clause", UnclearFacts, guide, TEXT_LIMIT
    ),
)
