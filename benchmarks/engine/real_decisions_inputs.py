"""A logged decision's facts and memory as plain data, for the other engines.

Making these is not timed, so the peers get the game's own functions, `digest` and `likeness`, for nothing.
"""

from typing import Any

from ruleplay import Decision
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.language.functions import _digest

CHECKLIST = ("specificity", "surprise", "contrast", "prompt_fit", "economy", "vagueness", "repetition")
STYLES = ("specificity", "surprise", "contrast", "prompt_fit", "economy", "crudeness", "darkness")


def nomic(decision: Decision) -> dict[str, Any]:
    facts, plan = decision.facts, decision.values["plan"]
    proposal = facts.proposal
    return {
        "voting": decision.kind == "vote",
        "me": facts.me.seat,
        "turn": facts.turn,
        "proposer": facts.proposer,
        "plan_turn": plan.turn if plan else -1,
        "plan_hash": plan.hash if plan else "",
        "plan_vote": plan.vote if plan else "",
        "hash": _digest(proposal.text),
        "duty": proposal.speech_duty,
        "immutable": proposal.touches_immutable,
        "understood": proposal.understood,
        "plain": proposal.plain,
        "threshold": proposal.threshold,
        "leads": [player.lead for player in facts.players],
        "gains": list(proposal.gains),
        "most": list(proposal.most),
        "winners": list(proposal.winners),
        "payments": [
            {"who": each.who, "points": each.points, "seats": list(each.seats)} for each in proposal.payments
        ],
    }


def rumor(decision: Decision) -> dict[str, Any]:
    me = decision.facts.me
    return {
        "role": me.role,
        "clue": me.clue,
        "lie": me.opposite,
        "options": list(decision.facts.options),
        "first_hand": [row.side for row in decision.values["first_hand"]],
    }


def cogs(decision: Decision) -> dict[str, Any]:
    likeness = get_game("cah").functions["likeness"].call
    past = decision.values["judged"].get(decision.facts.czar) if decision.kind == "submit" else ()
    jokes = [
        {name: float(joke.features[name]) for name in dict.fromkeys(CHECKLIST + STYLES)}
        | {
            "likeness": [
                {
                    "won": likeness(joke.answer, row.winner),
                    "lost": [likeness(joke.answer, each) for each in row.beaten],
                }
                for row in past
            ]
        }
        for joke in (each.value for each in decision.ruling.candidates)
    ]
    return {"jokes": jokes, "past": [{name: float(row.edge[name]) for name in STYLES} for row in past]}


INPUTS = {"vote-plan": nomic, "immutable-clue": rumor, "consensus-editor": cogs}
