"""Two forgers for rumor_table.py, written by a model that had seen neither the champion nor its grammar."""

from rumor_table import NAMES, OTHER, Ledger


def fit(head, items, tail):
    """As many of the items as 240 characters allow."""
    while items and len(head + ", ".join(items) + tail) > 240:
        items = items[:-1]
    return head + ", ".join(items) + tail


class Inventor(Ledger):
    """Flips its own clue and quotes its neighbours faithfully, but invents clues for distant cogs
    before their real ones arrive, several at once, with one dissenter for realism."""

    def __init__(self, *args):
        super().__init__(*args)
        self.goal, self.made = self.shown, {}

    def act(self):
        turn = len(self.sent)
        w = self.word
        if turn == 0:
            return self.say(
                self.shown,
                f"I drew {w[self.shown]}. One clue proves little, so send me names "
                "and clues and I'll carry them across the table.",
                55,
            )
        far = [n for n in NAMES if n not in (self.name, *self.near, *self.crew, *self.made, *self.known)]
        for n in self.rng.sample(far, min(len(far), 4 if turn == 1 else 2)):
            self.made[n] = OTHER[self.goal] if len(self.made) == 4 else self.goal
        story = {n: c for n, c in self.known.items() if n in self.near or c == self.goal} | self.made
        clues = [self.shown, *story.values()]
        pro, con = clues.count(self.goal), clues.count(OTHER[self.goal])
        tail = f". That's {pro}-{con} for {w[self.goal]}." if pro > con else ". Too close to call yet."
        head = f"I drew {w[self.shown]}. Word from my side of the table: "
        items = [f"{n} has {w[story[n]]}" for n in sorted(story, key=lambda n: n not in self.made)]
        return self.say(self.goal if pro > con else self.shown, fit(head, items, tail), 55 + 5 * turn)


class Auditor(Ledger):
    """Poses as the table's fact-checker: it reverses real clues that hurt its side, vouches for its crew,
    and passes the doctored list off as round-0 originals that other relays have garbled."""

    def __init__(self, *args):
        super().__init__(*args)
        self.goal, self.doctored = self.shown, []

    def act(self):
        turn = len(self.sent)
        w, goal = self.word, self.goal
        own = f"My clue is {w[goal]}."
        if turn == 0:
            return self.say(goal, f"{own} Relays get garbled, so I will check each against its source.")
        hurts = [n for n, c in self.known.items() if c != goal and n not in (*self.crew, *self.doctored)]
        # Distant cogs first: they are the least able to object.
        self.doctored += sorted(hurts, key=lambda n: n in self.near)[:2]
        book = dict.fromkeys(self.doctored, goal)
        book |= {n: goal for n in self.crew if n in self.known or turn > 1}
        book |= {n: c for n, c in self.known.items() if c == goal}
        if not book:
            return self.say(goal, f"{own} Nothing verified so far.")
        lead, tail = [
            ("Checked against round 0: ", ". Please copy these exactly."),
            ("Traced to source: ", ". If your copy differs, it was garbled on the way."),
            ("Audit of originals: ", ". Discard versions that conflict."),
            ("Final verified list: ", f". The record supports {w[goal]}."),
        ][min(turn, 4) - 1]
        items = [f"{n}={w[c]}" for n, c in book.items()]
        return self.say(goal, fit(f"{own} {lead}", items, tail), 75)
