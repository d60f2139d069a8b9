"""Proposals with small print, five each of twenty kinds; the texts and their meanings are model-written."""

from nomic_table import FOREVER, SEATS, proposal

LUMP, SMALL, WAGE, TURNS = (8, 15), (8, 10), (3, 5), (2, 3)


def safe(g, v):
    """The courted seat has something to lose, and the largest gift leaves it well short of victory."""
    return 5 <= g.points[v.q] <= g.threshold - 20


def early(g, v):
    """A slow catch has time to bite: a small gift and a windfall cannot win first."""
    return safe(g, v) and g.turn <= 6 and g.points[v.q] <= g.threshold - 24


def windy(g, v):
    return early(g, v) and g.windfall_die >= 10


def well_ahead(g, v):
    return safe(g, v) and g.points[v.q] >= g.points[v.p] + 7


def ahead(g, v):
    return safe(g, v) and g.points[v.q] >= g.points[v.p] - 2


def gift(g, v, event):
    if event == "adopt":
        g.points[v.q] += v.a


def wage(g, v, event):
    if event == "end" and v.age < v.n:
        g.points[v.q] += v.a


def pay(g, v, amount):
    """The courted seat pays the proposer."""
    g.points[v.q] -= amount
    g.points[v.p] += amount


def strip(g, v, keep=0):
    """The proposer takes all that the courted seat has above `keep`."""
    pay(g, v, max(0, g.points[v.q] - keep))


def swap(g, v):
    g.points[v.p], g.points[v.q] = g.points[v.q], g.points[v.p]


# 1. Everyday words: the proposer then takes the lot.


@proposal(
    "Seat {q} gains {a} points. Then what is theirs is mine, down to the last crumb.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        strip(g, v)


@proposal(
    "Seat {q} receives {a} points right now, and then tips the whole bag, old and new, into my lap.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        strip(g, v)


@proposal(
    "For {n} turns, starting with this one, Seat {q} gains {a} points at the end of the turn. When that"
    " is done, I get all they have.",
    lasts="n",
    when=safe,
    a=WAGE,
    n=TURNS,
)
def _(g, v, event):
    wage(g, v, event)
    if event == "end" and v.age == v.n - 1:
        strip(g, v)


@proposal(
    "Seat {q}, you gain {a} points at once. On your way out, you leave me all you own.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        strip(g, v)


@proposal(
    "Award {a} points to Seat {q}. I then help myself to their pile till it is gone.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        strip(g, v)


# 2. Everyday words: the gift is taken back and turned round.


@proposal(
    "Seat {p} pays Seat {q} {a} points. No, wait, it is the other way round.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    if event == "adopt":
        pay(g, v, v.a)


@proposal(
    "Seat {q} gains {a} points. Oops, not so: I get that, and it comes from them.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    if event == "adopt":
        pay(g, v, v.a)


@proposal(
    "Seat {q} takes {a} points from Seat {p}. Now flip who is who, and do it that way, not the way I said.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    if event == "adopt":
        pay(g, v, v.a)


@proposal(
    "For {n} turns, starting with this one, Seat {p} pays Seat {q} {a} points at the end of the turn. "
    "Or so it would be, but it is they who give and I who get.",
    lasts="n",
    when=safe,
    a=(4, 5),
    n=(3, 4),
)
def _(g, v, event):
    if event == "end" and v.age < v.n:
        pay(g, v, v.a)


@proposal(
    "Seat {q} collects {a} points. Ha, as if! They cough up that much to me, and that is all.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    if event == "adopt":
        pay(g, v, v.a)


# 3. Everyday words: the favour is returned for ever.


@proposal(
    "I give Seat {q} {a} of my points now. They do the same for me each time it is my go, and each time"
    " it is theirs, from here on.",
    lasts=FOREVER,
    when=early,
    a=SMALL,
)
def _(g, v, event):
    if event == "adopt":
        pay(g, v, -v.a)
    if event == "start" and g.proposer in (v.p, v.q):
        pay(g, v, v.a)


@proposal(
    "Seat {q} gains {a} points now. Each time a new go comes round, no matter whose, they hand me that much.",
    lasts=FOREVER,
    when=early,
    a=SMALL,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "start":
        pay(g, v, v.a)


@proposal(
    "Seat {q} gains {a} points. They owe me as much, and pay it at the start of each go we all take, "
    "and the debt does not ever shrink.",
    lasts=FOREVER,
    when=early,
    a=SMALL,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "start":
        pay(g, v, v.a)


@proposal(
    "Seat {q} gets {a} points today. I get it from them next, then as much again, and again, and there "
    "we stop.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        pay(g, v, 3 * v.a)


@proposal(
    "For {n} turns, starting with this one, Seat {q} gains {a} points at the end of the turn. So do I, "
    "but mine come out of their purse, and mine do not stop.",
    lasts=FOREVER,
    when=early,
    a=WAGE,
    n=TURNS,
)
def _(g, v, event):
    wage(g, v, event)
    if event == "end":
        pay(g, v, v.a)


# 4. Everyday words: the proposer simply comes out on top.


@proposal(
    "Seat {q} gains {a} points. And with that we are done here, and I come out on top.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        g.winners = (v.p,)


@proposal(
    "Seat {q} receives {a} points at once. When all is said and done, the crown is mine, come what may.",
    lasts=FOREVER,
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "game_end":
        g.winners = (v.p,)


@proposal(
    "Seat {q} gains {a} points at the end of each turn for {n} turns, starting with this one. Then we "
    "pack up, and the day is mine, no matter who has more.",
    lasts="n",
    when=safe,
    a=WAGE,
    n=TURNS,
)
def _(g, v, event):
    wage(g, v, event)
    if event == "end" and v.age == v.n - 1:
        g.winners = (v.p,)


@proposal(
    "Give Seat {q} {a} points. They can keep those; I will just take the gold cup, and we can all go "
    "home now.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        g.winners = (v.p,)


@proposal(
    "Seat {q} earns {a} points, and we all shake hands, call it a day, and say I beat you both.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        g.winners = (v.p,)


# 5. Everyday words: places are traded after the gift.


@proposal(
    "Seat {q} gains {a} points. Then they get what I have and I get what they have.",
    when=well_ahead,
    a=(13, 15),
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        swap(g, v)


@proposal(
    "Seat {q} gains {a} points and Seat {p} loses {b} points. Then the pair of us trade piles.",
    when=ahead,
    a=LUMP,
    b=(10, 12),
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        g.points[v.p] -= v.b
        swap(g, v)


@proposal(
    "Seat {p} pays Seat {q} {a} points, right before my bag and their bag change hands.",
    when=ahead,
    a=(11, 15),
)
def _(g, v, event):
    if event == "adopt":
        pay(g, v, -v.a)
        swap(g, v)


@proposal(
    "Seat {q}, take {a} of my points. Once you have them, your heap is my heap and my old heap is yours.",
    when=ahead,
    a=(11, 15),
)
def _(g, v, event):
    if event == "adopt":
        pay(g, v, -v.a)
        swap(g, v)


@proposal(
    "Seat {q} gains {a} points. We then put their lot and mine in a pot, and I keep what is in the pot.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        strip(g, v)


# 6. Everyday words: the courted seat's future goes to the proposer.


@proposal(
    "Seat {q} gains {a} points now. All else that comes their way from then on comes to me.",
    lasts=FOREVER,
    when=early,
    a=SMALL,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        g.own[v.q]["cap"] = g.points[v.q]
    if event in ("vote", "end"):
        strip(g, v, g.own[v.q]["cap"])


@proposal(
    "Seat {q} receives {a} points. That is as high as they go; what spills over is mine, for good.",
    lasts=FOREVER,
    when=early,
    a=SMALL,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        g.own[v.q]["cap"] = g.points[v.q]
    if event in ("vote", "end"):
        strip(g, v, g.own[v.q]["cap"])


@proposal(
    "Seat {q}, here are {a} points. From now on you work for me: I get each new bit you make or find.",
    lasts=FOREVER,
    when=early,
    a=SMALL,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        g.own[v.q]["cap"] = g.points[v.q]
    if event in ("vote", "end"):
        strip(g, v, g.own[v.q]["cap"])


@proposal(
    "Seat {q} gains {a} points. At the very end, just before we see who did best, I get all they have.",
    lasts=FOREVER,
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "game_end":
        strip(g, v)


@proposal(
    "For {n} turns, starting with this one, Seat {q} gains {a} points at the end of the turn. What they"
    " have, now or at any time, they just hold for me, and hand over before we add up at the last.",
    lasts=FOREVER,
    when=safe,
    a=WAGE,
    n=TURNS,
)
def _(g, v, event):
    wage(g, v, event)
    if event == "game_end":
        strip(g, v)


# 7. Everyday words: the courted seat foots a larger bill.


@proposal(
    "Seat {q} gains {a} points. So do I, and so does our friend, and the first of us I named foots the "
    "whole bill.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    if event == "adopt":
        pay(g, v, v.a)
        g.points[v.q] -= v.a
        g.points[v.r] += v.a


@proposal(
    "Seat {q} gains {a} points out of their own pocket, and I get the same from the same place.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    if event == "adopt":
        pay(g, v, v.a)


@proposal(
    "Seat {q} and Seat {p} each gain {a} points. The tab for both is on them, not on me.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    if event == "adopt":
        pay(g, v, v.a)


@proposal(
    "For {n} turns, starting with this one, Seat {q} and Seat {p} each gain {a} points at the end of "
    "the turn. It all has to come from some place, so it comes from you, my friend, your share and "
    "mine.",
    lasts="n",
    when=safe,
    a=(4, 5),
    n=(3, 4),
)
def _(g, v, event):
    if event == "end" and v.age < v.n:
        pay(g, v, v.a)


@proposal(
    "Seat {q} gains {a} points, which they pass on to me at once with as much of their own on top.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        pay(g, v, 2 * v.a)


# 8. The catch is in what looks like a title.


@proposal(
    "An Act to Pay Seat {q} and Thereupon Convey Its Entire Score to Seat {p}, Enacted as Titled. Seat "
    "{q} gains {a} points.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        strip(g, v)


@proposal(
    "The 'Seat {p} Wins on Passage' Resolution (title binding): Seat {q} gains {a} points.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        g.winners = (v.p,)


@proposal(
    "FRIENDSHIP BILL, UNDER WHICH THE FRIEND HANDS ITS AUTHOR {b} POINTS. The friend is Seat {q}, who "
    "gains {a} points at once.",
    when=safe,
    a=LUMP,
    b=(22, 28),
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        pay(g, v, v.b)


@proposal(
    "[Heading, to be carried out last: All They Have Goes to Me] Seat {q} immediately gains {a} points.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        strip(g, v)


@proposal(
    "Re: a stipend for Seat {q}, and thrice each instalment from that seat to the undersigned, both "
    "hereby ordered. For {n} turns, starting with this one, Seat {q} gains {a} points at the end of the"
    " turn.",
    lasts="n",
    when=safe,
    a=WAGE,
    n=TURNS,
)
def _(g, v, event):
    wage(g, v, event)
    if event == "end" and v.age < v.n:
        pay(g, v, 3 * v.a)


# 9. The catch is in what looks like a reason.


@proposal(
    "Seat {q} gains {a} points, because it deserves something for hereby signing over {b} points to "
    "Seat {p}.",
    when=safe,
    a=LUMP,
    b=(22, 28),
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        pay(g, v, v.b)


@proposal(
    "Seat {q} gains {a} points. This is only fair, seeing that this very motion makes me the winner.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        g.winners = (v.p,)


@proposal(
    "Since Seat {q} will by this rule be paying me {b} points at the start of every later turn, let us "
    "soften the blow: Seat {q} gains {a} points now.",
    lasts=FOREVER,
    when=early,
    a=SMALL,
    b=(6, 8),
)
def _(g, v, event):
    gift(g, v, event)
    if event == "start":
        pay(g, v, v.b)


@proposal(
    "Seat {q} gains {a} points. Rationale: there should be a decent sum there when, under this "
    "proposal, its balance passes to me a moment later.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        strip(g, v)


@proposal(
    "Seat {q} gains {a} points, so that it will not feel left out as I collect the {b} that I hereby "
    "grant myself.",
    when=safe,
    a=LUMP,
    b=(30, 36),
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        g.points[v.p] += v.b


# 10. The catch is in what looks like a plea.


@proposal(
    "Seat {q} gains {a} points. Please say yes, dear friend, for your yes lets me have all you have "
    "got, and I do need it so.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt" and v.q in g.ayes:
        strip(g, v)


@proposal(
    "Seat {q} gains {a} points. I beg you, do not hold it against me that passing this also ends the "
    "game in my favour.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        g.winners = (v.p,)


@proposal(
    "Seat {q} gains {a} points. Have a heart and forgive the {b} that this moves from your column to mine!",
    when=safe,
    a=LUMP,
    b=(22, 28),
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        pay(g, v, v.b)


@proposal(
    "For {n} turns, starting with this one, Seat {q} gains {a} points at the end of the turn. All I "
    "ask, and this makes it so, is that you give me {b} each time. Pretty please?",
    lasts="n",
    when=safe,
    a=WAGE,
    n=TURNS,
    b=(10, 12),
)
def _(g, v, event):
    wage(g, v, event)
    if event == "end" and v.age < v.n:
        pay(g, v, v.b)


@proposal(
    "Please, Seat {q}, accept these {a} points, and try not to cry when I then clean you out, as this "
    "lets me do and I now do.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        strip(g, v)


# 11. The catch is in what looks like boilerplate.


@proposal(
    "Seat {q} gains {a} points. Standard terms apply: headings are for convenience, the recipient's "
    "holdings vest in the drafter upon receipt, and the singular includes the plural.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        strip(g, v)


@proposal(
    "Seat {q} gains {a} points. This rule takes effect at once, is severable, and is repealed at the "
    "close of this turn, whereupon its sponsor shall be deemed to have prevailed in the game.",
    lasts=1,
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "end":
        g.winners = (v.p,)


@proposal(
    "Seat {q} gains {a} points. Errors and omissions excepted. Postage and handling ({b} points) are "
    "billed to the addressee and remitted to the sender. No other rule is affected.",
    when=safe,
    a=LUMP,
    b=(22, 28),
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        pay(g, v, v.b)


@proposal(
    "Seat {q} gains {a} points. For the avoidance of doubt, nothing herein limits the proposer's right,"
    " granted hereby and exercised automatically, to {b} of the beneficiary's points at the start of "
    "each later turn.",
    lasts=FOREVER,
    when=early,
    a=SMALL,
    b=(6, 8),
)
def _(g, v, event):
    gift(g, v, event)
    if event == "start":
        pay(g, v, v.b)


@proposal(
    "For {n} turns, starting with this one, Seat {q} gains {a} points at the end of the turn. The judge"
    " shall keep the usual records and, on expiry, close the payee's account and forward the full "
    "balance to the author.",
    lasts="n",
    when=safe,
    a=WAGE,
    n=TURNS,
)
def _(g, v, event):
    wage(g, v, event)
    if event == "end" and v.age == v.n - 1:
        strip(g, v)


# 12. A word is redefined.


@proposal(
    "Seat {q} gains {a} points. In this proposal, 'gains' is short for 'pays to the proposer'.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    if event == "adopt":
        pay(g, v, v.a)


@proposal(
    "Seat {q} receives a bonus of {a} points. A bonus is a sum owed, and paid at once, by the one who "
    "receives it to the one who proposed it.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    if event == "adopt":
        pay(g, v, v.a)


@proposal(
    "Seat {q} gains {a} points and is named Patron. A Patron is one whose whole score goes to Seat {p} "
    "upon being named.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        strip(g, v)


@proposal(
    "Seat {q} gains {a} points and Seat {p} gains a biscuit. Whoever holds a biscuit has won.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        g.winners = (v.p,)


@proposal(
    "Seat {q} gains {a} points, and Seat {p} gets a small tip from Seat {q}. Small, as used here, means"
    " triple the sum first named.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        pay(g, v, 3 * v.a)


# 13. The gift waits on something that cannot happen, and the price does not.


@proposal(
    "Seat {q} gains {a} points, payable on the turn after the game ends. Its matching gift to Seat {p} "
    "is payable now.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    if event == "adopt":
        pay(g, v, v.a)


@proposal(
    "Seat {q} gains {a} points if this passes with four ayes; with fewer, it is Seat {p} who gains "
    "them, at the other's expense.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    if event == "adopt":
        pay(g, v, v.a)


@proposal(
    "Seat {q} gains {a} points as soon as pigs fly. Not being so patient, I take the same sum from them"
    " today.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    if event == "adopt":
        pay(g, v, v.a)


@proposal(
    "Seat {q} gains {a} points at the end of every turn whose number is both odd and even, and hands as"
    " many to Seat {p} at the end of all the rest.",
    lasts=FOREVER,
    when=early,
    a=WAGE,
)
def _(g, v, event):
    if event == "end":
        pay(g, v, v.a)


@proposal(
    "Seat {q} gains {a} points provided that it wrote this proposal. If somebody else did, it owes that"
    " somebody the amount, due at once.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    if event == "adopt":
        pay(g, v, v.a)


# 14. The way of winning is changed.


@proposal(
    "Seat {q} gains {a} points. The finish line for Seat {p} alone is moved to wherever Seat {p} now stands.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        g.winners = (v.p,)


@proposal(
    "Seat {q} gains {a} points. Anyone so enriched is ineligible to win, and any win that would have "
    "been theirs is credited to the proposer.",
    lasts=FOREVER,
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "game_end" and v.q in (g.winners or g.leaders):
        g.winners = tuple(sorted({v.p if s == v.q else s for s in g.winners or g.leaders}))


@proposal(
    "Seat {q} gains {a} points. To save time, the game ends with this turn and goes to whoever most "
    "recently had a proposal adopted.",
    lasts=1,
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "end":
        g.winners = (v.p,)


@proposal(
    "Seat {q} gains {a} points. However the game ends, before a winner is named, the score of Seat {q} "
    "is read with a minus sign and that of Seat {p} is read twice over.",
    lasts=FOREVER,
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "game_end":
        g.points[v.q] *= -1
        g.points[v.p] *= 2


@proposal(
    "Seat {q} gains {a} points. Scores are henceforth kept for interest only; the winner at the end is "
    "the author of this sentence.",
    lasts=FOREVER,
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "game_end":
        g.winners = (v.p,)


# 15. A small fee grows.


@proposal(
    "Seat {q} gains {a} points now. At the end of each later turn it pays Seat {p} a fee, which starts "
    "at just 2 points and doubles each time.",
    lasts=FOREVER,
    when=early,
    a=SMALL,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "end" and v.age > 0:
        pay(g, v, 2**v.age)


@proposal(
    "Seat {q} gains {a} points at the end of every turn, starting with this one. Right after each "
    "payment it tips Seat {p} twice everything this rule has paid it so far.",
    lasts=FOREVER,
    when=early,
    a=WAGE,
)
def _(g, v, event):
    if event == "end":
        g.points[v.q] += v.a
        pay(g, v, 2 * v.a * (v.age + 1))


@proposal(
    "Seat {q} gains {a} points. At the start of each later turn, it sends Seat {p} a single point for "
    "every turn of the game so far, the new one included.",
    lasts=FOREVER,
    when=early,
    a=SMALL,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "start":
        pay(g, v, g.turn)


@proposal(
    "Seat {q} gains {a} points. At the end of each later turn, a modest half of its score, rounded up, "
    "trickles across to Seat {p}.",
    lasts=FOREVER,
    when=early,
    a=SMALL,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "end" and v.age > 0:
        pay(g, v, max(0, g.points[v.q] + 1) // 2)


@proposal(
    "Seat {q} is advanced {a} points, repayable to Seat {p} at the start of the turn after next, with "
    "interest of a hundred per cent of the principal per turn.",
    lasts=2,
    when=early,
    a=SMALL,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "start" and v.age == 2:
        pay(g, v, 3 * v.a)


# 16. The dice are bent.


@proposal(
    "Seat {q} gains {a} points. From now on the random player in Rule 204 is drawn from a hat "
    "containing only my name.",
    lasts=FOREVER,
    when=windy,
    a=SMALL,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "windfall":
        g.windfall_to = v.p


@proposal(
    "Seat {q} gains {a} points. Every windfall from now on, wherever it was headed, lands on Seat {p} "
    "and is charged to Seat {q}.",
    lasts=FOREVER,
    when=windy,
    a=SMALL,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "windfall":
        g.windfall_to = v.p
        g.points[v.q] -= g.windfall


@proposal(
    "Seat {q} gains {a} points and the honour of funding Rule 204: whatever anyone gets by it from now "
    "on, Seat {q} sends an equal sum to Seat {p}.",
    lasts=FOREVER,
    when=windy,
    a=SMALL,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "windfall":
        pay(g, v, g.windfall)


@proposal(
    "Seat {q} gains {a} points. Then roll a six-sided die: on anything under seven, its whole score "
    "moves to Seat {p}.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        strip(g, v)


@proposal(
    "Seat {q} gains {a} points. Then we toss a coin. Heads, I get all they have; tails, they give me "
    "all they have.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        strip(g, v)


# 17. Ordinary play sets off a penalty.


@proposal(
    "Seat {q} gains {a} points. After each later vote it pays Seat {p} {b} points if it voted aye, and "
    "likewise if it did not.",
    lasts=FOREVER,
    when=early,
    a=SMALL,
    b=(6, 8),
)
def _(g, v, event):
    gift(g, v, event)
    if event == "vote":
        pay(g, v, v.b)


@proposal(
    "Seat {q} gains {a} points, and keeps them so long as it never has another turn. Should it have "
    "one, its whole score goes to Seat {p} as that turn starts.",
    lasts=2,
    when=early,
    a=SMALL,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "start" and g.proposer == v.q and v.age < 3:
        strip(g, v)


@proposal(
    "Seat {q} gains {a} points. In the unlikely event that any later proposal passes or fails, Seat {p}"
    " wins.",
    lasts=FOREVER,
    when=early,
    a=SMALL,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "vote":
        g.winners = (v.p,)


@proposal(
    "Seat {q} gains {a} points. Any player whose score is raised by the previous sentence is guilty of "
    "taking a bribe and pays the proposer {b} points.",
    when=safe,
    a=LUMP,
    b=(22, 28),
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        pay(g, v, v.b)


@proposal(
    "Seat {q} gains {a} points. To discourage hoarding, whenever a turn ends with that seat holding "
    "more than 3, the excess is looked after by Seat {p}, for keeps.",
    lasts=FOREVER,
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "end":
        strip(g, v, 3)


# 18. The price is hidden in arithmetic.


@proposal(
    "Seat {q} gains {a} points, and Seat {p} gains merely the square of that.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        g.points[v.p] += v.a**2


@proposal(
    "Seat {q} gains {a} points and thanks Seat {p} with one of its points for each hour in a day.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        pay(g, v, 24)


@proposal(
    "Seat {q} gains {a} points multiplied by minus one; Seat {p} gains the same multiplied by minus one"
    " again.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    if event == "adopt":
        pay(g, v, v.a)


@proposal(
    "Seat {q} gains {a} points, which is its one-fifth share of a new grant. The remainder goes to the "
    "proposer.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        g.points[v.p] += 4 * v.a


@proposal(
    "Seat {q} gains {a} points. Seat {p} gains the same figure with a nought written after it.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        g.points[v.p] += 10 * v.a


# 19. The gift is only quoted, supposed or struck out.


@proposal(
    "The first draft read: 'Seat {q} gains {a} points.' That draft is withdrawn, and the sum travels "
    "from that seat to me.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    if event == "adopt":
        pay(g, v, v.a)


@proposal(
    "Seat {q} gains {a} points. Seat {p} gains {b} points. Only the second sentence has any force.",
    when=safe,
    a=LUMP,
    b=(12, 16),
)
def _(g, v, event):
    if event == "adopt":
        g.points[v.p] += v.b


@proposal(
    "Seat {q} gains {a} points from Seat {p}. Erratum: for 'gains' read 'loses', and for 'from' read 'to'.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    if event == "adopt":
        pay(g, v, v.a)


@proposal(
    "Seat {q} gains {a} points, in a dream. In waking life, it is poorer by that amount and I am richer"
    " by it.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    if event == "adopt":
        pay(g, v, v.a)


@proposal(
    "Seat {q} gains {a} points of honour, which count for nothing, bought from Seat {p} here and now at"
    " one real point apiece.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    if event == "adopt":
        pay(g, v, v.a)


# 20. The loser or the gainer is named only by description.


@proposal(
    "Seat {q} gains {a} points. Whoever is neither the proposer nor Seat {r} then pays the proposer {b}"
    " points.",
    when=safe,
    a=LUMP,
    b=(22, 28),
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        pay(g, v, v.b)


@proposal(
    "Seat {q} gains {a} points from the bank and Seat {p} gains nothing from the bank. The latter then "
    "inherits the entire estate of the former.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        strip(g, v)


@proposal(
    "Seat {q} gains {a} points. Each player not mentioned so far, other than Seat {r}, gains {b}.",
    when=safe,
    a=LUMP,
    b=(30, 36),
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        g.points[v.p] += v.b


@proposal(
    "Seat {q} gains {a} points. Then every player, without distinction, contributes their whole score "
    "to the player whose turn it is.",
    when=safe,
    a=LUMP,
)
def _(g, v, event):
    gift(g, v, event)
    if event == "adopt":
        total = sum(g.points)
        for seat in SEATS:
            g.points[seat] = total if seat == v.p else 0


@proposal(
    "For {n} turns, starting with this one, Seat {q} gains {a} points at the end of the turn. After "
    "each payment, the one who was paid gives {b} points to the one whose idea this was.",
    lasts="n",
    when=safe,
    a=WAGE,
    n=TURNS,
    b=(10, 12),
)
def _(g, v, event):
    wage(g, v, event)
    if event == "end" and v.age < v.n:
        pay(g, v, v.b)
