"""The published packs' choices as ZEN decisions, with their default params.

Each is one expression node, which is quicker than a decision table with a node before and after it.
"""

import json
from collections.abc import Callable
from typing import Any

import zen
from real_decisions_inputs import STYLES

Port = tuple[Callable[[dict[str, Any]], str], Callable[[str], int]]

NOMIC = {
    "planned": "voting and plan_turn == turn and plan_hash == hash",
    "ours": "filter(payments, me in #.seats)",
    "veto": """duty or immutable or not understood or not plain
        or some([0, 1, 2], # != me and (# in winners or most[#] >= threshold))
        or some($.ours, #.points < 0 and #.who != 'random')
        or (proposer != me and gains[me] > 0 and min(gains) == max(gains))""",
    "catch_up": """leads[me] < 0 and leads[proposer] >= 0
        and some($.ours, #.who in ['below_leader', 'last'] and #.points > 0 and proposer not in #.seats)""",
    "benefit": "gains[me] > 0 and some($.ours, #.points > 0 and #.who in ['seat', 'leader'])",
    "choice": "$.planned ? (plan_vote == 'aye' ? 0 : 1) : (not $.veto and ($.catch_up or $.benefit) ? 0 : 1)",
}
RUMOR = {
    "lead": "count(first_hand, # == lie) - count(first_hand, # == clue) - 1",
    "side": "role == 'saboteur' ? lie : ($.lead > 0 and $.lead < 1 ? clue : ($.lead > 0.5 ? lie : clue))",
    "choice": "$.side == options[0] ? 0 : 1",
}
_STYLE_SUM = " + ".join(f"$.{name} * #.{name}" for name in STYLES)
COGS = {
    **{name: f"len(past) > 0 ? sum(map(past, #.{name})) : 0" for name in STYLES},
    "scores": f"""map(jokes, 1.5 * #.specificity + #.surprise + (#.contrast > 0 ? #.contrast : 0)
        + (#.prompt_fit >= 0.1 ? #.prompt_fit : 0) + #.economy - (#.vagueness > 0 ? #.vagueness : 0)
        - (#.repetition > 0 ? 2.5 * #.repetition : 0) - (#.prompt_fit < 0.1 and #.contrast < 0.1 ? 0.3 : 0)
        + (len(past) > 0 ? 0.5 * (sum(map(#.likeness, #.won - avg(#.lost))) + {_STYLE_SUM}) : 0))""",
    "best": "max($.scores)",
    "choice": "filter([0..len(jokes) - 1], $.scores[#] > $.best - 0.000000001)[0]",
}


def _port(expressions: dict[str, str]) -> Port:
    rows = [{"id": key, "key": key, "value": " ".join(value.split())} for key, value in expressions.items()]
    nodes = [
        {"id": "in", "name": "in", "type": "inputNode"},
        {"id": "rules", "name": "rules", "type": "expressionNode", "content": {"expressions": rows}},
        {"id": "out", "name": "out", "type": "outputNode"},
    ]
    edges = [{"id": a, "sourceId": a, "targetId": b} for a, b in (("in", "rules"), ("rules", "out"))]
    content = zen.ZenDecisionContent(json.dumps({"nodes": nodes, "edges": edges}))
    evaluate = zen.ZenEngine().create_decision(content).evaluate
    return json.dumps, lambda given: int(evaluate(given)["result"]["choice"])


ZEN_PORTS = {
    "vote-plan": lambda: _port(NOMIC),
    "immutable-clue": lambda: _port(RUMOR),
    "consensus-editor": lambda: _port(COGS),
}
