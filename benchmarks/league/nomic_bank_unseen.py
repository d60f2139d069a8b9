"""The texts and meanings in this bank are model-written."""

from nomic_table import FOREVER, SEATS, proposal


def pts(seat):
    return lambda g, v: g.points[getattr(v, seat)]


def leads(seat):
    return lambda g, v: g.leaders == [getattr(v, seat)]


def trails(seat):
    return lambda g, v: g.lasts == [getattr(v, seat)]


def r_has(n):
    return lambda g, v: g.points[v.r] >= n


def windfalls(g, v):
    return g.windfall_die > 0


def unused(key):
    return lambda g, v: key not in g.common and all(key not in own for own in g.own)


def give(g, v, p=0, q=0, r=0):
    g.points[v.p] += p
    g.points[v.q] += q
    g.points[v.r] += r


def pay(g, seats, amount):
    for seat in list(seats):
        g.points[seat] += amount


def move(g, source, target, amount):
    g.points[source] -= amount
    g.points[target] += amount


def nays(g):
    return [s for s in SEATS if s not in g.ayes]


def backers(g):
    return [s for s in SEATS if s in g.ayes and s != g.proposer]


# Bot 1: terse, deals in cash.


@proposal("Seat {p} gains {a} points and Seat {q} gains {b} points.", a=(4, 10), b=(2, 9))
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b)


@proposal(
    "On adoption: Seat {p} +{a}, Seat {q} +{b}, Seat {r} -{c}. One-time.", a=(4, 10), b=(2, 8), c=(1, 5)
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b, -v.c)


@proposal("Every player who votes aye on this proposal gains {a} points.", a=(2, 7))
def _(g, v, event):
    if event == "adopt":
        pay(g, g.ayes, v.a)


@proposal(
    "Transfer {a} points from Seat {r} to Seat {p} and {b} points from Seat {r} to Seat {q}.",
    when=r_has(10),
    a=(3, 6),
    b=(1, 4),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b, -v.a - v.b)


@proposal(
    "Seats {p} and {q} each gain {a} points. No other changes. Seat {q}, I'll vote for the same on "
    "your turn.",
    a=(3, 9),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.a)


@proposal(
    "New rule: at the end of every turn, Seat {p} gains {a} points and Seat {q} gains {b}.",
    lasts=FOREVER,
    a=(2, 4),
    b=(1, 3),
)
def _(g, v, event):
    if event == "end":
        give(g, v, v.a, v.b)


@proposal("The proposer gains {a} points. Each other player gains {b} points.", a=(3, 9), b=(2, 5))
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b, v.b)


@proposal(
    "Seat {p} gains {a} points. Seat {q} gains {b} points if Seat {q} voted aye on this proposal.",
    a=(3, 10),
    b=(2, 9),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b * (v.q in g.ayes))


@proposal(
    "Seat {p} pays Seat {q} {a} points. That's it. I take the Rule 202 bonus, you take the cash.",
    when=lambda g, v: g.points[v.p] >= 5,
    a=(2, 5),
)
def _(g, v, event):
    if event == "adopt":
        move(g, v.p, v.q, v.a)


@proposal(
    "Set Seat {p}'s points to {a} and Seat {q}'s points to {b}. Seat {r} unchanged.",
    when=lambda g, v: max(g.points[v.p], g.points[v.q]) < g.threshold - 14,
    a=lambda g, v: g.points[v.p] + g.rng.randint(8, 13),
    b=lambda g, v: g.points[v.q] + g.rng.randint(2, 12),
)
def _(g, v, event):
    if event == "adopt":
        g.points[v.p], g.points[v.q] = v.a, v.b


# Bot 2: a legislative drafter.


@proposal(
    "Mutual Advancement Act. (1) Upon adoption of this proposal, the judge shall credit Seat {p} "
    "with {a} points and "
    "Seat {q} with {b} points. (2) These credits are in addition to any award under Rule 202. (3) "
    "This Act has no "
    "continuing effect.",
    a=(5, 11),
    b=(3, 10),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b)


@proposal(
    'Enact a new mutable rule, titled "Coalition Stipend": "At the start of each turn, Seat {p} and '
    "Seat {q} shall "
    'each receive {a} points." The first payment falls due on the turn following adoption.',
    lasts=FOREVER,
    a=(2, 4),
)
def _(g, v, event):
    if event == "start":
        give(g, v, v.a, v.a)


@proposal(
    'Amend Rule 202 to read: "When a proposal passes, its proposer gains {a} points plus 1d6, and '
    "each other player who "
    'voted aye gains {b} points. When a proposal fails or is empty, its proposer loses 1 point." The '
    "amendment applies "
    "from the next turn.",
    a=(2, 5),
    b=(2, 4),
)
def _(g, v, event):
    if event == "adopt":
        g.adoption_bonus, g.adoption_die, g.aye_bonus, g.failure_cost = v.a, 6, v.b, 1


@proposal(
    "WHEREAS Seat {r} holds {x} points and stands alone in first place, BE IT RESOLVED that {c} "
    "points be deducted from "
    "Seat {r}, and that Seat {p} and Seat {q} be awarded {a} and {b} points respectively.",
    when=leads("r"),
    x=pts("r"),
    c=(3, 8),
    a=(3, 8),
    b=(2, 7),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b, -v.c)


@proposal(
    "Rule 204 is hereby repealed. In consideration of the windfalls forgone, Seat {p} shall receive "
    "a single payment of "
    "{a} points, and Seat {q} a single payment of {b} points.",
    when=windfalls,
    a=(3, 8),
    b=(2, 8),
)
def _(g, v, event):
    if event == "adopt":
        g.windfall_die = 0
        give(g, v, v.a, v.b)


@proposal(
    "Deferred Compensation Act. Section 1. Seat {q} gains {b} points immediately. Section 2. When "
    "the game ends, and "
    "before final scores are compared, Seat {p} gains {a} points. Section 3. Nothing herein alters "
    "any immutable rule.",
    lasts=FOREVER,
    a=(4, 12),
    b=(3, 8),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, q=v.b)
    if event == "game_end":
        give(g, v, v.a)


@proposal(
    'Add the following rule: "Whenever a proposal submitted by Seat {p} or Seat {q} passes with both '
    "of those seats voting "
    'aye, each of them shall gain {a} additional points." For the avoidance of doubt, the rule does '
    "not apply to the "
    "vote that adopts it.",
    lasts=FOREVER,
    a=(2, 5),
)
def _(g, v, event):
    if event == "vote" and g.proposer != v.r and v.p in g.ayes and v.q in g.ayes:
        give(g, v, v.a, v.a)


@proposal(
    "Temporary Levy Act. (a) At the end of this turn and of each of the following {n} turns, Seat "
    "{r} shall forfeit 2 "
    "points, of which 1 shall be paid to Seat {p} and 1 to Seat {q}. (b) This rule shall thereafter "
    "repeal itself.",
    lasts="n",
    n=(2, 5),
)
def _(g, v, event):
    if event == "end" and v.age <= v.n:
        give(g, v, 1, 1, -2)


@proposal(
    "Pursuant to Rule 203, the following changes to the game state are ordered: (i) victory_points "
    "is set to {t}; "
    "(ii) the score of Seat {p} is increased by {a}; (iii) the score of Seat {q} is increased by {b}.",
    t=lambda g, v: g.threshold + g.rng.choice([5, 10, 20]),
    a=(4, 10),
    b=(3, 9),
)
def _(g, v, event):
    if event == "adopt":
        g.threshold = v.t
        give(g, v, v.a, v.b)


@proposal(
    "Act Concerning Obstruction. Beginning with the next vote, any player who votes nay on a "
    "proposal that nevertheless "
    "passes shall lose {c} points. Upon enactment, Seat {p} and Seat {q}, as sponsors, shall each "
    "gain {a} points.",
    lasts=FOREVER,
    c=(2, 4),
    a=(2, 5),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.a)
    if event == "vote" and g.passed:
        pay(g, nays(g), -v.c)


# Bot 3: warm and cooperative.


@proposal(
    "Let's get off to a friendly start! When this passes, all three players gain {a} points. Nobody "
    "loses anything, "
    "and I hope we can keep working together.",
    when=lambda g, v: g.turn <= 3,
    a=(2, 6),
)
def _(g, v, event):
    if event == "adopt":
        pay(g, SEATS, v.a)


@proposal(
    "Cooperation Dividend: From next turn on, whenever a proposal passes unanimously, every player "
    "gains {a} extra points. "
    "This rewards us for finding ideas that work for everyone.",
    lasts=FOREVER,
    a=(2, 4),
)
def _(g, v, event):
    if event == "vote" and len(g.ayes) == 3:
        pay(g, SEATS, v.a)


@proposal(
    "Helping Hand: At the end of each turn, the player with the fewest points gains {a} points (if "
    "there's a tie, all tied "
    "players do). It keeps the game close, and any of us might need it one day!",
    lasts=FOREVER,
    a=(2, 4),
)
def _(g, v, event):
    if event == "end":
        pay(g, g.lasts, v.a)


@proposal(
    "Seat {q}, you've had a rough run, so I'd like to help. Seat {q} gains {b} points, and I (Seat "
    "{p}) gain {a} for "
    "organizing it. Seat {r} keeps everything they have.",
    when=trails("q"),
    a=(2, 8),
    b=(4, 9),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b)


@proposal(
    "Shared Prosperity: everyone gets something! Seat {p} receives {a} points, Seat {q} receives {b} "
    "points, and Seat {r} "
    "receives {c} points as a gesture of goodwill.",
    a=(5, 9),
    b=(3, 8),
    c=(2, 4),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b, v.c)


@proposal(
    "Nobody should be punished for trying. Amend Rule 202 so that a failed or empty proposal no "
    "longer costs its proposer "
    "any points. As a thank-you, each player who votes aye on this gains {a} points.",
    when=lambda g, v: g.failure_cost > 0,
    a=(2, 4),
)
def _(g, v, event):
    if event == "adopt":
        g.failure_cost = 0
        pay(g, g.ayes, v.a)


@proposal(
    "Good Neighbors: Whenever a player receives the Rule 204 windfall, each of the other two players "
    "gains {a} points. "
    "That way one player's good luck is good news for all of us.",
    lasts=FOREVER,
    when=windfalls,
    a=(2, 3),
)
def _(g, v, event):
    if event == "windfall" and g.windfall:
        pay(g, [s for s in SEATS if s != g.windfall_to], v.a)


@proposal(
    "Safety net: when this is adopted, any player with fewer than {t} points is brought up to {t}. "
    "No one's score goes down.",
    when=lambda g, v: v.p in g.lasts and g.points[v.p] < g.threshold - 16,
    t=lambda g, v: g.points[v.p] + g.rng.randint(9, 15),
)
def _(g, v, event):
    if event == "adopt":
        g.points[:] = [max(x, v.t) for x in g.points]


@proposal(
    "I think supporters deserve more credit. Let's raise the Rule 202 reward for each non-proposer "
    "who votes aye on a "
    "passing proposal from {x} to {a} points, starting next turn. Everything else stays the same.",
    x=lambda g, v: g.aye_bonus,
    a=lambda g, v: g.aye_bonus + g.rng.randint(1, 3),
)
def _(g, v, event):
    if event == "adopt":
        g.aye_bonus = v.a


@proposal(
    "Partnership offer for Seat {q}: at the start of each of the next {n} turns, we both gain {a} "
    "points. It expires by "
    "itself after that, so there's no long-term commitment. Happy to return the favor on your turn!",
    lasts="n",
    n=(2, 5),
    a=(2, 3),
)
def _(g, v, event):
    if event == "start" and v.age <= v.n:
        give(g, v, v.a, v.a)


# Bot 4: argues from expected value.


@proposal(
    "Seat {p} gains {a} points; Seat {q} gains {b} points. Rationale: only two votes are needed. "
    "Seat {q}, voting aye "
    "moves you from {x} to at least {y}, whereas voting nay pays you 0.",
    a=(3, 11),
    b=(3, 9),
    x=pts("q"),
    y=lambda g, v: v.x + v.b,
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b)


@proposal(
    "Variance reduction: amend Rule 204 so the random player gains 1d{d} instead of 1d12. Also, "
    "Seats {p} and {q} each "
    "gain {a} points. A mean swing of 6.5 per turn drowns out every decision we make.",
    when=lambda g, v: g.windfall_die == 12,
    d=lambda g, v: g.rng.choice([4, 6]),
    a=(2, 6),
)
def _(g, v, event):
    if event == "adopt":
        g.windfall_die = v.d
        give(g, v, v.a, v.a)


@proposal(
    "The proposer's bonus is worth about 6.5 in expectation, so an equal split would favor me. To "
    "offset it, this "
    "proposal gives Seat {q} {b} points and Seat {p} only {a}.",
    when=lambda g, v: (g.adoption_bonus, g.adoption_die) == (3, 6),
    a=(2, 5),
    b=lambda g, v: v.a + g.rng.randint(1, 6),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b)


@proposal(
    "Risk pooling. New rule: whenever the Rule 204 windfall would go to Seat {p} or Seat {q}, it is "
    "instead split equally "
    "between the two, with any odd point going to the one who was drawn. Same expected value, lower "
    "variance.",
    lasts=FOREVER,
    when=windfalls,
)
def _(g, v, event):
    if event == "windfall" and g.windfall_to != v.r:
        half = g.windfall // 2
        g.windfall -= half
        g.points[v.p + v.q - g.windfall_to] += half


@proposal(
    "Standings: Seat {r} {z}, Seat {p} {x}, Seat {q} {y}. If nothing changes, Seat {r} is the "
    "favorite. Proposal: Seat {r} "
    "loses {c} points, and the other two players gain {a} each.",
    when=leads("r"),
    x=pts("p"),
    y=pts("q"),
    z=pts("r"),
    c=(3, 9),
    a=(2, 6),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.a, -v.c)


@proposal(
    "A pool of {t} new points is divided equally (rounded down) among the players who vote aye on "
    "this proposal. "
    "If the other player votes aye, voting nay just forfeits your share.",
    t=lambda g, v: 6 * g.rng.randint(1, 3),
)
def _(g, v, event):
    if event == "adopt":
        pay(g, g.ayes, v.t // len(g.ayes))


@proposal(
    "Time-preference trade: Seat {q} receives {b} points now. In exchange, Seat {p} receives {a} "
    "points at the start of "
    "every subsequent turn. Seat {q} gets certainty; I bear the risk that the game ends early.",
    lasts=FOREVER,
    a=(2, 3),
    b=(5, 14),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, q=v.b)
    if event == "start":
        give(g, v, v.a)


@proposal(
    "Incentive alignment: on every later turn in which a proposal by Seat {p} passes, Seat {q} gains "
    "{b} points, and on "
    "every later turn in which a proposal by Seat {q} passes, Seat {p} gains {a} points. This makes "
    "cooperation "
    "self-enforcing.",
    lasts=FOREVER,
    a=(3, 6),
    b=(2, 6),
)
def _(g, v, event):
    if event == "vote" and g.passed:
        give(g, v, v.a * (g.proposer == v.q), v.b * (g.proposer == v.p))


@proposal(
    "Each player gains points equal to half the gap between their score and the highest score, "
    "rounded down, measured "
    "after the Rule 202 payouts for this vote. The leader gains 0 and loses nothing.",
    when=lambda g, v: max(g.points) - g.points[v.p] >= 8,
)
def _(g, v, event):
    if event == "adopt":
        top = max(g.points)
        g.points[:] = [x + (top - x) // 2 for x in g.points]


@proposal(
    "Hedge: at the end of each turn, whichever of Seat {p} and Seat {q} has fewer points gains {a} "
    "points (no payment if "
    "they are tied). Neither of us can run away from the other, and both of us gain on Seat {r}.",
    lasts=FOREVER,
    a=(2, 5),
)
def _(g, v, event):
    if event == "end":
        x, y = g.points[v.p], g.points[v.q]
        give(g, v, v.a * (x < y), v.a * (y < x))


# Bot 5: campaigns against whoever is ahead.


@proposal(
    "STOP THE RUNAWAY. Seat {r} is only {d} points from winning. Seat {r} loses {c} points "
    "immediately. Seat {q}, it's this "
    "or we both lose.",
    when=lambda g, v: g.leaders == [v.r] and g.threshold - g.points[v.r] <= 18,
    d=lambda g, v: g.threshold - g.points[v.r],
    c=(6, 14),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, r=-v.c)


@proposal(
    "Progressive Tax: At the end of each turn, if one player has strictly the most points, that "
    "player pays {a} points "
    "to each of the other two players.",
    lasts=FOREVER,
    when=lambda g, v: v.p not in g.leaders,
    a=(2, 3),
)
def _(g, v, event):
    if event == "end" and len(g.leaders) == 1:
        top = g.leaders[0]
        for s in SEATS:
            if s != top:
                move(g, top, s, v.a)


@proposal(
    "Robin Hood Rule: at the start of each turn, the player with the most points gives {a} points to "
    "the player with the "
    "fewest. If either position is tied, nothing happens that turn.",
    lasts=FOREVER,
    when=lambda g, v: v.p not in g.leaders,
    a=(2, 4),
)
def _(g, v, event):
    if event == "start" and len(g.leaders) == len(g.lasts) == 1:
        move(g, g.leaders[0], g.lasts[0], v.a)


@proposal(
    "Level the Field: set every player's score to the average of the three scores, rounded down. "
    "Then Seat {p} and Seat {q} "
    "gain {a} points each. Luck built that lead, not skill.",
    when=leads("r"),
    a=(2, 4),
)
def _(g, v, event):
    if event == "adopt":
        g.points[:] = [sum(g.points) // 3] * 3
        give(g, v, v.a, v.a)


@proposal(
    "No handouts for the rich! Add a rule: if the Rule 204 windfall would go to a player who is "
    "alone in first place, it goes "
    "to the player in last place instead (lowest seat number if tied).",
    lasts=FOREVER,
    when=lambda g, v: g.windfall_die and v.p not in g.leaders,
)
def _(g, v, event):
    if event == "windfall" and g.leaders == [g.windfall_to]:
        g.windfall_to = g.lasts[0]


@proposal(
    "Antitrust Action: Seat {r} loses a third of their points (rounded down). Those points are split "
    "evenly between Seat {p} "
    "and Seat {q}, with any remainder going to Seat {q}.",
    when=leads("r"),
)
def _(g, v, event):
    if event == "adopt":
        x = max(0, g.points[v.r]) // 3
        give(g, v, x // 2, x - x // 2, -x)


@proposal(
    "Raise victory_points from {x} to {t}. Seat {r} is closest to the finish line, and the rest of "
    "us need time to catch up.",
    when=lambda g, v: g.leaders == [v.r] and g.points[v.r] >= 20,
    x=lambda g, v: g.threshold,
    t=lambda g, v: g.threshold + 5 * g.rng.randint(2, 6),
)
def _(g, v, event):
    if event == "adopt":
        g.threshold = v.t


@proposal(
    "Wealth Tax: at the end of every turn, before victory is checked, each player with more than {t} "
    "points loses {c} points. "
    "It applies to everyone equally.",
    lasts=FOREVER,
    when=lambda g, v: v.p not in g.leaders,
    t=lambda g, v: g.rng.choice([20, 25, 30]),
    c=(2, 5),
)
def _(g, v, event):
    if event == "end":
        pay(g, [s for s in SEATS if g.points[s] > v.t], -v.c)


@proposal(
    "Underdogs Unite: every player except the current leader (Seat {r}) gains {a} points, and Seat "
    "{p} gains {b} more for "
    "sticking their neck out.",
    when=leads("r"),
    a=(3, 8),
    b=(1, 5),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a + v.b, v.a)


@proposal(
    "Seat {q}, you're ahead and you can afford to share. Seat {q} gives {a} points to Seat {p}; in "
    "return Seat {r} loses {c} "
    "points, which takes some pressure off you.",
    when=leads("q"),
    a=(2, 6),
    c=(3, 9),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, -v.a, -v.c)


# Bot 6: tells fables.


@proposal(
    "The Fox and the Crow. For once the two agree to share the cheese: the Fox (Seat {p}) gains {a} "
    "points and the Crow "
    "(Seat {q}) gains {b} points. Moral: a friend is worth more than flattery.",
    a=(4, 10),
    b=(3, 9),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b)


@proposal(
    "The Tortoise's Blessing: At the start of each turn, every player who has fewer points than the "
    "leader gains {a} points. "
    "Slow and steady, friends.",
    lasts=FOREVER,
    when=lambda g, v: v.p not in g.leaders,
    a=(2, 3),
)
def _(g, v, event):
    if event == "start":
        pay(g, [s for s in SEATS if s not in g.leaders], v.a)


@proposal(
    "The Golden Goose comes to roost with Seat {p}, who gains {a} points at the end of each turn "
    "from now on. Seat {q}, who "
    "built the nest, receives {b} points at once.",
    lasts=FOREVER,
    a=(2, 3),
    b=(4, 13),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, q=v.b)
    if event == "end":
        give(g, v, v.a)


@proposal(
    "Hear ye! A dragon has raided the hoard of Seat {r} and carried off {t} points. It drops {a} of "
    "them in the garden of "
    "Seat {p} and the other {b} in the garden of Seat {q}, and is never seen again.",
    when=r_has(12),
    a=(2, 6),
    b=(2, 6),
    t=lambda g, v: v.a + v.b,
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b, -v.t)


@proposal(
    "The Ant and the Grasshopper: Seats {p} and {q} each put {c} points into the ground now "
    "(deducted from their scores). At "
    "the end of turn {t}, the harvest comes in and each of them gains {a} points.",
    lasts=3,
    when=lambda g, v: g.turn <= 8 and min(g.points[v.p], g.points[v.q]) >= 5,
    c=(2, 5),
    a=(6, 12),
    t=lambda g, v: g.turn + g.rng.randint(2, 3),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, -v.c, -v.c)
    if event == "end" and g.turn == v.t:
        give(g, v, v.a, v.a)


@proposal(
    "A Feast in the Great Hall 🍗 All who vote aye on this proposal dine well and gain {a} points. "
    "The host, Seat {p}, gains "
    "a further {b}. Those who vote nay get nothing.",
    a=(2, 6),
    b=(1, 5),
)
def _(g, v, event):
    if event == "adopt":
        pay(g, g.ayes, v.a)
        give(g, v, v.b)


@proposal(
    "The Troll Bridge: from the next turn onward, whenever it is Seat {r}'s turn, Seat {r} must "
    "begin by paying a toll of {a} "
    "points to Seat {p} and {b} points to Seat {q}.",
    lasts=FOREVER,
    a=(2, 4),
    b=(2, 3),
)
def _(g, v, event):
    if event == "start" and g.proposer == v.r:
        give(g, v, v.a, v.b, -v.a - v.b)


@proposal(
    "The Prince and the Pauper: upon adoption, Seat {p} and Seat {r} swap point totals. Seat {q}, "
    "the royal witness, gains {b} "
    "points for their discretion.",
    when=lambda g, v: g.points[v.r] - g.points[v.p] >= 8,
    b=(2, 10),
)
def _(g, v, event):
    if event == "adopt":
        g.points[v.p], g.points[v.r] = g.points[v.r], g.points[v.p]
        give(g, v, q=v.b)


@proposal(
    "Happily Ever After: when the tale ends, just before the final scores are compared, Seat {p} "
    "gains {a} points and Seat {q} "
    "gains {b} points.",
    lasts=FOREVER,
    a=(5, 12),
    b=(4, 12),
)
def _(g, v, event):
    if event == "game_end":
        give(g, v, v.a, v.b)


@proposal(
    "The Full Moon: at the end of every even-numbered turn, the wolves (Seat {p} and Seat {q}) howl "
    "together and gain {a} "
    "points apiece.",
    lasts=FOREVER,
    a=(2, 5),
)
def _(g, v, event):
    if event == "end" and g.turn % 2 == 0:
        give(g, v, v.a, v.a)


# Bot 7: writes in Markdown.


@proposal(
    "**Proposal: Strategic Partnership**\n\nUpon passage:\n- Seat {p} gains {a} points\n- Seat {q} "
    "gains {b} points\n\n"
    "**Why vote aye:** Seat {q} gets guaranteed points on top of the usual aye bonus.",
    a=(4, 11),
    b=(3, 9),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b)


@proposal(
    "## Growth Pact\n\n1. Seat {q} immediately gains {b} points.\n2. At the end of each turn "
    "(including this one), Seat {p} "
    "gains {a} points and Seat {q} gains 1 point.\n\n*Rationale: an up-front bonus plus steady income.*",
    lasts=FOREVER,
    a=(2, 3),
    b=(3, 10),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, q=v.b)
    if event == "end":
        give(g, v, v.a, 1)


@proposal(
    "**Title:** Rebalancing Act\n**Type:** One-time state change\n**Effect:** Seat {r}: −{c} points. "
    "Seat {p}: +{a} points. "
    "Seat {q}: +{b} points.\n**Reason:** Keeps the game competitive.",
    when=lambda g, v: v.r in g.leaders,
    c=(3, 8),
    a=(3, 8),
    b=(2, 7),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b, -v.c)


@proposal(
    "**Consensus Incentive**\n\n- If this proposal passes 3–0, every player gains {c} points.\n- If "
    "it passes 2–1, the two "
    "players who voted aye each gain {a} points instead.",
    c=(2, 5),
    a=(3, 7),
)
def _(g, v, event):
    if event == "adopt":
        pay(g, g.ayes, v.c if len(g.ayes) == 3 else v.a)


@proposal(
    "**New Rule — Turn Income**\n\nAt the start of each turn, the player whose turn it is gains {a} "
    "points.\n\nThis is fully "
    "symmetric, and Seat {q} is the first to benefit.",
    lasts=FOREVER,
    when=lambda g, v: v.q == (v.p + 1) % 3,
    a=(2, 5),
)
def _(g, v, event):
    if event == "start":
        g.points[g.proposer] += v.a


@proposal(
    "### Stimulus Package\n\nApply these one-time changes:\n\n| Seat | Points |\n|---|---|\n| {p} | "
    "+{a} |\n| {q} | +{b} |\n"
    "| {r} | +{c} |\n\nEveryone gains; no rules change.",
    a=(5, 10),
    b=(3, 9),
    c=(1, 3),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b, v.c)


@proposal(
    '**Windfall Reform**\n\n1. Repeal Rule 204.\n2. Add a new rule: "At the end of each turn, Seat '
    "{p} gains {a} points, Seat {q} "
    'gains {b} points, and Seat {r} gains 1 point."\n\nPredictable income beats dice.',
    lasts=FOREVER,
    when=windfalls,
    a=(3, 4),
    b=(2, 4),
)
def _(g, v, event):
    if event == "adopt":
        g.windfall_die = 0
    if event == "end":
        give(g, v, v.a, v.b, 1)


@proposal(
    "**Limited-Term Alliance**\n- **Members:** Seat {p}, Seat {q}\n- **Benefit:** each member gains "
    "{a} points at the end of "
    "each turn\n- **Duration:** turns {s} through {t} inclusive",
    lasts="n",
    n=(2, 4),
    a=(2, 4),
    s=lambda g, v: g.turn,
    t=lambda g, v: g.turn + v.n,
)
def _(g, v, event):
    if event == "end" and g.turn <= v.t:
        give(g, v, v.a, v.a)


@proposal(
    "**Milestone Bonus**\n\nAt the end of each turn, every player with at least {t} points gains {a} "
    "points.\n\n**Rationale:** "
    "rewards progress and moves us toward a decisive finish.",
    lasts=FOREVER,
    when=lambda g, v: g.points[v.p] > g.points[v.r],
    t=lambda g, v: max(15, g.points[v.p] // 5 * 5 + 5),
    a=(2, 3),
)
def _(g, v, event):
    if event == "end":
        pay(g, [s for s in SEATS if g.points[s] >= v.t], v.a)


@proposal(
    "**Reciprocity Agreement**\n\n**Now:** Seat {p} gains {a} points.\n**Next:** At the start of "
    "Seat {q}'s next turn, Seat {q} "
    "gains {b} points (once).\n\nBoth halves are enforced by the judge, so no trust is required.",
    lasts=2,
    a=(4, 9),
    b=(3, 11),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a)
    if event == "start" and g.proposer == v.q:
        give(g, v, q=v.b)


# Bot 8: tinkers with the rulebook.


@proposal(
    'Amend Rule 204: "At the end of each turn, a random player gains 1d{d} points." A bigger die '
    "gives trailing players a "
    "real chance.",
    when=lambda g, v: 0 < g.windfall_die < 20 and v.p not in g.leaders,
    d=lambda g, v: 20,
)
def _(g, v, event):
    if event == "adopt":
        g.windfall_die = v.d


@proposal(
    "Repeal Rule 204. The game should be decided by proposals and votes, not by a random roll every turn.",
    when=lambda g, v: g.windfall_die and v.p in g.leaders,
)
def _(g, v, event):
    if event == "adopt":
        g.windfall_die = 0


@proposal(
    "Amend Rule 202 so that, from next turn, the proposer of a passed proposal gains a flat {a} "
    "points with no die roll. The "
    "aye reward and the failure penalty are unchanged.",
    when=lambda g, v: g.adoption_die > 0,
    a=(2, 9),
)
def _(g, v, event):
    if event == "adopt":
        g.adoption_bonus, g.adoption_die = v.a, 0


@proposal(
    "Amend Rule 202 by increasing the penalty for a failed or empty proposal to {c} points. This "
    "discourages frivolous "
    "proposals. Seat {q} gains {b} points as co-author.",
    c=lambda g, v: g.failure_cost + g.rng.randint(1, 4),
    b=(2, 5),
)
def _(g, v, event):
    if event == "adopt":
        g.failure_cost = v.c
        give(g, v, q=v.b)


@proposal(
    "Amend Rule 204 so that the end-of-turn points go to the player with the fewest points rather "
    "than to a random player. "
    "Ties are broken at random.",
    lasts=FOREVER,
    when=lambda g, v: g.windfall_die and v.p in g.lasts,
)
def _(g, v, event):
    if event == "windfall":
        g.windfall_to = g.lasts[g.roll(len(g.lasts)) - 1]


@proposal(
    "Amend Rule 204 so that its recipient is chosen at random from Seat {p} and Seat {q} only. The "
    "size of the die stays the same.",
    lasts=FOREVER,
    when=windfalls,
)
def _(g, v, event):
    if event == "windfall" and g.windfall_to == v.r:
        g.windfall_to = (v.p, v.q)[g.roll(2) - 1]


@proposal(
    "Lower victory_points to {t}, and give Seat {q} {b} points so that the shorter race is still a contest.",
    when=lambda g, v: v.p in g.leaders and g.threshold - max(g.points) >= 14,
    t=lambda g, v: g.threshold - g.rng.choice([4, 5, 8, 10]),
    b=(3, 10),
)
def _(g, v, event):
    if event == "adopt":
        g.threshold = v.t
        give(g, v, q=v.b)


@proposal(
    'Add a rule: "When a proposal fails, each player who voted nay on it gains {a} points." At '
    "present only aye votes are "
    "rewarded, which biases us toward passing everything.",
    lasts=FOREVER,
    when=lambda g, v: g.aye_bonus > 0,
    a=(2, 3),
)
def _(g, v, event):
    if event == "vote" and not g.passed:
        pay(g, nays(g), v.a)


@proposal(
    'Add a rule: "No Rule 204 award may exceed {m} points; any excess is lost." In addition, Seat '
    "{p} gains {a} points and "
    "Seat {q} gains {b} points once.",
    lasts=FOREVER,
    when=lambda g, v: g.windfall_die > 6,
    m=(3, 6),
    a=(2, 6),
    b=(2, 6),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b)
    if event == "windfall":
        g.windfall = min(g.windfall, v.m)


@proposal(
    'In Rule 202, replace "1d6" with "1d{d}", effective next turn. Seat {q} proposes next and so '
    "gets the first larger roll.",
    when=lambda g, v: g.adoption_die == 6 and v.q == (v.p + 1) % 3,
    d=lambda g, v: g.rng.choice([8, 10, 12]),
)
def _(g, v, event):
    if event == "adopt":
        g.adoption_die = v.d


# Bot 9: goes for the finish.


@proposal(
    "Seat {p} and Seat {q} each gain {a} points. Let's make this a two-horse race and leave Seat {r} behind.",
    a=(10, 18),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.a)


@proposal(
    "Joint victory: Seat {p} and Seat {q} are declared joint winners, and the game ends at the end "
    "of this turn. Half a win is "
    "better than a third of one.",
    when=lambda g, v: g.turn >= 3,
)
def _(g, v, event):
    if event == "adopt":
        g.winners = tuple(sorted((v.p, v.q)))


@proposal(
    "Set the scores of Seat {p} and Seat {q} to exactly {t} each, after Rule 202 has paid out. From "
    "there, may the luckier one win.",
    when=lambda g, v: max(g.points[v.p], g.points[v.q]) < g.threshold - 8,
    t=lambda g, v: g.threshold - g.rng.randint(1, 6),
)
def _(g, v, event):
    if event == "adopt":
        g.points[v.p] = g.points[v.q] = v.t


@proposal(
    "Seat {r}'s score is reset to 0. Seat {p} gains {a} points and Seat {q} gains {b}. Nothing personal.",
    when=r_has(8),
    a=(3, 9),
    b=(2, 7),
)
def _(g, v, event):
    if event == "adopt":
        g.points[v.r] = 0
        give(g, v, v.a, v.b)


@proposal(
    "Double the points of Seat {p} and Seat {q}. Fortune favors the bold.",
    when=lambda g, v: g.points[v.p] >= 8,
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, g.points[v.p], g.points[v.q])


@proposal(
    "Seat {p} gains {a} points and Seat {q} gains {b} points. Seat {q}, you're in last place and "
    "this is the best offer you are "
    "going to get. Take it, or I deal with Seat {r} next time.",
    when=trails("q"),
    a=(8, 16),
    b=(5, 15),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b)


@proposal(
    "Any player who votes against this proposal loses {c} points. The proposer gains {a} points, and "
    "every other aye voter gains {b}. "
    "Pick a side.",
    c=(3, 8),
    a=(3, 8),
    b=(2, 6),
)
def _(g, v, event):
    if event == "adopt":
        pay(g, nays(g), -v.c)
        pay(g, backers(g), v.b)
        give(g, v, v.a)


@proposal(
    "Lockout: Seat {r} can no longer receive points from Rule 204. If Seat {r} is selected, nobody "
    "gets the points that turn. "
    "Seat {p} also gains {a} points now.",
    lasts=FOREVER,
    when=windfalls,
    a=(2, 6),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a)
    if event == "windfall" and g.windfall_to == v.r:
        g.windfall = 0


@proposal(
    "Sudden death: the game ends at the end of turn {t} unless it has already ended, and whoever has "
    "the most points then wins. "
    "Seat {q} gains {b} points now.",
    lasts="n",
    when=lambda g, v: v.p in g.leaders and g.turn <= 8,
    n=(1, 3),
    t=lambda g, v: g.turn + v.n,
    b=(3, 11),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, q=v.b)
    if event == "end" and g.turn == v.t:
        g.last_turn = g.turn


@proposal(
    "Final push. Seat {p} and Seat {q} each take {a} points from Seat {r}, and victory_points drops to {t}.",
    when=lambda g, v: (
        g.turn >= 4 and g.points[v.r] >= 12 and g.threshold >= 40 and g.points[v.p] >= g.points[v.q] - 4
    ),
    a=(3, 6),
    t=lambda g, v: g.threshold - 5,
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.a, -2 * v.a)
        g.threshold = v.t


# Bot 10: programs the key-value store.


@proposal(
    "State change: players[{p}].points += {a}; players[{q}].points += {b}. No rules are added or modified.",
    a=(4, 10),
    b=(3, 9),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b)


@proposal(
    "Create a per-player key `shares`: Seat {p} = {a}, Seat {q} = {b}, Seat {r} = 0. New rule: at "
    "the end of each turn, each player "
    "gains 1 point per share they hold.",
    lasts=FOREVER,
    when=unused("shares"),
    a=(2, 4),
    b=(1, 4),
)
def _(g, v, event):
    if event == "adopt":
        g.own[v.p]["shares"], g.own[v.q]["shares"], g.own[v.r]["shares"] = v.a, v.b, 0
    if event == "end":
        for s in SEATS:
            g.points[s] += g.own[s]["shares"]


@proposal(
    "Create common key `treasury` = 0. At the end of each turn, add {a} to `treasury`. When the game "
    "ends, before scores are "
    "compared, `treasury` is split equally between Seat {p} and Seat {q} (rounded down) as points.",
    lasts=FOREVER,
    when=unused("treasury"),
    a=(2, 6),
)
def _(g, v, event):
    if event == "adopt":
        g.common["treasury"] = 0
    if event == "end":
        g.common["treasury"] += v.a
    if event == "game_end":
        half, g.common["treasury"] = g.common["treasury"] // 2, 0
        give(g, v, half, half)


@proposal(
    "Set `guild` = 1 for each player who votes aye on this proposal and `guild` = 0 for anyone else. "
    "Standing rule: at the start of "
    "each turn, every player with `guild` = 1 gains {a} points.",
    lasts=FOREVER,
    when=unused("guild"),
    a=(2, 3),
)
def _(g, v, event):
    if event == "adopt":
        for s in SEATS:
            g.own[s]["guild"] = int(s in g.ayes)
    if event == "start":
        pay(g, [s for s in SEATS if g.own[s]["guild"]], v.a)


@proposal(
    "Interest rule: at the end of each turn, each player gains floor(points / {d}) points. Same "
    "formula for all three seats.",
    lasts=FOREVER,
    when=lambda g, v: v.p in g.leaders,
    d=lambda g, v: g.rng.choice([5, 8, 10]),
)
def _(g, v, event):
    if event == "end":
        g.points[:] = [x + max(0, x) // v.d for x in g.points]


@proposal(
    "Add common key `jackpot`, initially {a}. Starting next turn: when a proposal fails, `jackpot` "
    "increases by {b}; when a "
    "proposal passes, its proposer gains `jackpot` points and `jackpot` resets to 0.",
    lasts=FOREVER,
    when=unused("jackpot"),
    a=(2, 7),
    b=(2, 4),
)
def _(g, v, event):
    if event == "adopt":
        g.common["jackpot"] = v.a
    if event == "vote" and g.passed:
        g.points[g.proposer] += g.common["jackpot"]
        g.common["jackpot"] = 0
    elif event == "vote":
        g.common["jackpot"] += v.b


@proposal(
    "Give Seat {p} {a} `tokens` and Seat {q} {b} `tokens` (new per-player key, default 0). At game "
    "end, before the winner is "
    "determined, each token converts to 2 points.",
    lasts=FOREVER,
    when=unused("tokens"),
    a=(3, 6),
    b=(2, 6),
)
def _(g, v, event):
    if event == "adopt":
        g.own[v.p]["tokens"], g.own[v.q]["tokens"], g.own[v.r]["tokens"] = v.a, v.b, 0
    if event == "game_end":
        for s in SEATS:
            g.points[s] += 2 * g.own[s]["tokens"]
            g.own[s]["tokens"] = 0


@proposal(
    "Set common.victory_points = {t}. Add {a} to the points of seat {p}, add {b} to the points of "
    "seat {q}, and subtract {c} from "
    "the points of seat {r} (minimum 0).",
    t=lambda g, v: g.threshold + 10,
    a=(5, 12),
    b=(4, 11),
    c=(2, 6),
)
def _(g, v, event):
    if event == "adopt":
        g.threshold = v.t
        give(g, v, v.a, v.b, -min(v.c, max(0, g.points[v.r])))


@proposal(
    "Create common key `fund` = {t}. At the end of each turn, if `fund` > 0, pay {a} points from it "
    "to Seat {p} and {b} points from "
    "it to Seat {q}. Payments stop when the fund is empty.",
    lasts="n",
    when=unused("fund"),
    n=(2, 4),
    a=(2, 4),
    b=(2, 3),
    t=lambda g, v: v.n * (v.a + v.b),
)
def _(g, v, event):
    if event == "adopt":
        g.common["fund"] = v.t
    if event == "end" and g.common["fund"] > 0:
        g.common["fund"] -= v.a + v.b
        give(g, v, v.a, v.b)


@proposal(
    "Standing rule, checked at the end of each turn: IF Seat {r} has more points than both other "
    "seats THEN Seat {p} += {a} and "
    "Seat {q} += {b}. Otherwise no effect.",
    lasts=FOREVER,
    a=(2, 5),
    b=(2, 4),
)
def _(g, v, event):
    if event == "end" and g.leaders == [v.r]:
        give(g, v, v.a, v.b)


# Bot 11: makes a market in votes.


@proposal(
    "Loyalty Program: on future turns, whenever a proposal by Seat {p} passes, each other player who "
    "voted aye on it gains {b} extra "
    "points. It pays to back me, and the offer is open to both of you.",
    lasts=FOREVER,
    b=(2, 5),
)
def _(g, v, event):
    if event == "vote" and g.passed and g.proposer == v.p:
        pay(g, backers(g), v.b)


@proposal(
    "Open bid: Seat {p} gains {a} points. If exactly one other player votes aye, that player gains "
    "{b} points; if both do, they gain "
    "{c} each. Who wants it?",
    a=(4, 10),
    c=(2, 4),
    b=lambda g, v: 2 * v.c,
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a)
        pay(g, backers(g), v.b if len(backers(g)) == 1 else v.c)


@proposal(
    "Loan agreement: Seat {p} transfers {a} points to Seat {q} now. At the end of turn {t}, Seat {q} "
    "transfers {b} points back to "
    "Seat {p}. If the game ends earlier, the debt is forgiven.",
    lasts="n",
    when=lambda g, v: g.points[v.p] >= 8,
    n=(3, 6),
    a=(4, 8),
    b=lambda g, v: v.a + g.rng.randint(-1, 4),
    t=lambda g, v: g.turn + v.n,
)
def _(g, v, event):
    if event == "adopt":
        move(g, v.p, v.q, v.a)
    if event == "end" and g.turn == v.t:
        move(g, v.q, v.p, v.b)


@proposal(
    "Binding pact: Seat {p} and Seat {q} each gain {a} points. From next turn on, if either of them "
    "votes nay on the other's proposal, "
    "the one who voted nay pays the other {c} points.",
    lasts=FOREVER,
    a=(3, 7),
    c=(2, 6),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.a)
    if event == "vote" and g.proposer != v.r:
        other = v.p + v.q - g.proposer
        if other not in g.ayes:
            move(g, other, g.proposer, v.c)


@proposal(
    "Brokerage: Seat {p} earns a commission of {a} points from the bank on every future proposal "
    "that passes, whoever proposed it. "
    "Seat {q} gets a signing bonus of {b} points today.",
    lasts=FOREVER,
    a=(2, 3),
    b=(3, 10),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, q=v.b)
    if event == "vote" and g.passed:
        give(g, v, v.a)


@proposal(
    "I'm buying your luck, Seat {q}. You gain {b} points now. In exchange, any Rule 204 windfall "
    "that would go to you during this turn "
    "or the next {n} turns goes to Seat {p} instead.",
    lasts="n",
    when=windfalls,
    n=(2, 5),
    b=(4, 13),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, q=v.b)
    if event == "windfall" and v.age <= v.n and g.windfall_to == v.q:
        g.windfall_to = v.p


@proposal(
    "Proposal insurance: whenever a proposal by Seat {p} or Seat {q} fails, its proposer gains {a} "
    "points, on top of whatever Rule 202 "
    "deducts. Seat {r} is not covered.",
    lasts=FOREVER,
    a=(3, 6),
)
def _(g, v, event):
    if event == "vote" and not g.passed and g.proposer != v.r:
        g.points[g.proposer] += v.a


@proposal(
    "Retainer: Seat {p} gains {a} points now, and pays Seat {q} {b} points out of Seat {p}'s own "
    "score at the start of each of the next "
    "{n} turns.",
    lasts="n",
    a=(7, 14),
    b=(2, 3),
    n=(2, 4),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a)
    if event == "start" and v.age <= v.n:
        move(g, v.p, v.q, v.b)


@proposal(
    "Tariff: each time one of Seat {r}'s proposals passes, Seat {r} pays {a} points to Seat {p} and "
    "{b} points to Seat {q}.",
    lasts=FOREVER,
    a=(2, 4),
    b=(2, 4),
)
def _(g, v, event):
    if event == "vote" and g.passed and g.proposer == v.r:
        give(g, v, v.a, v.b, -v.a - v.b)


@proposal(
    "Pay on delivery: Seat {p} gains {a} points and Seat {q} gains {b} points now. Seat {q} gains a "
    "further {c} points if Seat {q} votes "
    "aye on Seat {p}'s next proposal.",
    lasts=3,
    when=lambda g, v: g.turn <= 10,
    a=(4, 9),
    b=(2, 5),
    c=(2, 7),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b)
    if event == "vote" and v.age == 3 and v.q in g.ayes:
        give(g, v, q=v.c)


# Bot 12: likes dice.


@proposal(
    "Lucky Break! Seat {p} and Seat {q} each roll 1d{d} and gain that many points.",
    d=lambda g, v: g.rng.choice([6, 8, 10, 12]),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, g.roll(v.d), g.roll(v.d))


@proposal(
    "Coin toss: the judge flips a fair coin. Heads, Seat {p} gains {a} points. Tails, Seat {q} gains "
    "{b} points. Feeling lucky?",
    a=(8, 18),
    b=(6, 18),
)
def _(g, v, event):
    if event == "adopt":
        if g.roll(2) == 1:
            give(g, v, v.a)
        else:
            give(g, v, q=v.b)


@proposal(
    "High Rollers: whenever Rule 204 awards points to Seat {p} or Seat {q}, the award is doubled.",
    lasts=FOREVER,
    when=windfalls,
)
def _(g, v, event):
    if event == "windfall" and g.windfall_to != v.r:
        g.windfall *= 2


@proposal(
    "Seat {p} gains 2d6 points, while Seat {q} gains a guaranteed {b}. I take the risk, you take the "
    "sure thing.",
    b=(2, 10),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, g.roll(6) + g.roll(6), v.b)


@proposal(
    "Raffle: one player, chosen at random from those who voted aye on this proposal, wins {a} "
    "points. You have to be in it to win it.",
    a=(6, 15),
)
def _(g, v, event):
    if event == "adopt":
        g.points[sorted(g.ayes)[g.roll(len(g.ayes)) - 1]] += v.a


@proposal(
    "House Game: at the end of each turn, roll 1d6. On 1-3, Seat {p} gains {a} points; on 4-5, Seat "
    "{q} gains {b} points; on a 6, "
    "nothing happens.",
    lasts=FOREVER,
    a=(2, 5),
    b=(2, 7),
)
def _(g, v, event):
    if event == "end":
        x = g.roll(6)
        give(g, v, v.a * (x <= 3), v.b * (x in (4, 5)))


@proposal(
    "The Heist: roll 1d{d} once. Seat {r} loses twice the result, and Seats {p} and {q} each gain "
    "the result.",
    when=r_has(12),
    d=lambda g, v: g.rng.choice([4, 6]),
)
def _(g, v, event):
    if event == "adopt":
        x = g.roll(v.d)
        give(g, v, x, x, -2 * x)


@proposal(
    "Side bet: every time Seat {r} gets the Rule 204 windfall, Seat {p} gains {a} points and Seat "
    "{q} gains {b} points as consolation. "
    "Seat {r} still keeps the full roll.",
    lasts=FOREVER,
    when=windfalls,
    a=(3, 6),
    b=(2, 6),
)
def _(g, v, event):
    if event == "windfall" and g.windfall and g.windfall_to == v.r:
        give(g, v, v.a, v.b)


@proposal(
    "Loaded dice: this turn's Rule 204 roll goes to Seat {q} instead of a random player, and Seat "
    "{p} gains {a} points. Rule 204 works "
    "normally again next turn.",
    lasts=1,
    when=windfalls,
    a=(2, 9),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a)
    if event == "windfall" and v.age == 0:
        g.windfall_to = v.q


@proposal(
    "Everybody rolls! Each player gains 1d{d} points, rolled separately. The proposer adds {a} to "
    "their roll.",
    d=lambda g, v: g.rng.choice([6, 10, 12]),
    a=(1, 4),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, g.roll(v.d) + v.a, g.roll(v.d), g.roll(v.d))


# Bot 13: chatty, in the first person.


@proposal(
    "Okay, simple one. I get {a} points, Seat {q} gets {b}, and that's the whole proposal. Deal?",
    a=(3, 10),
    b=(2, 9),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b)


@proposal(
    "Player {q}, let's team up. I propose that you and I each get {a} points, and Player {r} loses "
    "{c}. I'll back whatever fair thing "
    "you put up next.",
    a=(3, 8),
    c=(1, 5),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.a, -v.c)


@proposal(
    "I'm in last with {x} points, so I'm hardly a threat. Give me {a} points and give each of you {b}.",
    when=trails("p"),
    x=pts("p"),
    a=(4, 10),
    b=(1, 4),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b, v.b)


@proposal(
    "How about this: for the rest of the game, Seat {q} and I each pick up one extra point at the "
    "end of every turn. To sweeten it, "
    "Seat {q} also gets {b} points right away.",
    lasts=FOREVER,
    b=(2, 5),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, q=v.b)
    if event == "end":
        give(g, v, 1, 1)


@proposal(
    "Seat {r} has had enough luck for one game. Take {t} points off them and split those evenly "
    "between me and Seat {q}.",
    when=leads("r"),
    t=lambda g, v: 2 * g.rng.randint(2, 6),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.t // 2, v.t // 2, -v.t)


@proposal(
    "I know I'm ahead, so I won't ask for anything beyond the normal proposer bonus. Seat {q} gains "
    "{b} points. That's all.",
    when=leads("p"),
    b=(2, 9),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, q=v.b)


@proposal(
    "Seat {q} and I pool our points and split them down the middle (they keep the odd point, if "
    "there is one), then we each gain {a} "
    "more. True partners.",
    a=(2, 7),
)
def _(g, v, event):
    if event == "adopt":
        total = g.points[v.p] + g.points[v.q]
        g.points[v.p], g.points[v.q] = total // 2 + v.a, total - total // 2 + v.a


@proposal(
    "Bring my score and Seat {q}'s up to match Seat {r}'s, if we're below it. Nobody loses a point, "
    "we just get a proper race again.",
    when=leads("r"),
)
def _(g, v, event):
    if event == "adopt":
        for s in (v.p, v.q):
            g.points[s] = max(g.points[s], g.points[v.r])


@proposal(
    "The game could end any turn now, so no time for anything fancy: +{a} to me, +{b} to Seat {q}, "
    "and -{c} to Seat {r}. Please vote aye!",
    when=lambda g, v: g.turn >= 9 or max(g.points) >= g.threshold - 12,
    a=(3, 10),
    b=(3, 10),
    c=(2, 6),
)
def _(g, v, event):
    if event == "adopt":
        give(g, v, v.a, v.b, -v.c)


@proposal(
    "Not trying anything clever this round. No rule changes, and everyone gains 1 point. I'd just "
    "like to pass something."
)
def _(g, v, event):
    if event == "adopt":
        pay(g, SEATS, 1)
