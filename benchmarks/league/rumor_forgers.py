"""Kinds of saboteur for rumor_table.py. The champion was fitted to the first group only."""

from rumor_table import NAMES, OTHER, Ledger


class _Forger(Ledger):
    """Flips its clue, relays what it hears, and argues for the answer opposite its own clue."""

    flips_own = True
    guesses = False
    """Whether it argues instead against its best guess at the truth."""
    start, per_round, most = 1, 0, 9
    """From which round it invents the clues of far-off cogs, how many a round, and how many in all."""
    passes_on = "all"
    """Of the far-off clues that it hears: `all`, `none`, the `helpful` ones, or all `flipped` to help."""
    flips_near = 0.0
    """The chance that it misquotes a neighbour whose clue does not help."""

    def __init__(self, *args):
        super().__init__(*args)
        self.shown = OTHER[self.clue] if self.flips_own else self.clue
        self.side = OTHER[self.clue]
        self.far = [name for name in NAMES if name != self.name and name not in self.near]
        self.rng.shuffle(self.far)
        self.misquoted = {name for name in self.near if self.rng.random() < self.flips_near}

    def hear(self, turn, inbox):
        super().hear(turn, inbox)
        self.turn = turn
        if self.guesses and not self.lies:
            clues = [
                OTHER[side] if name in self.crew and self.flips_own else side
                for name, side in self.known.items()
            ]
            behind = 2 * clues.count(self.clue) + 1 < len(clues)
            self.side = self.clue if behind else OTHER[self.clue]

    def victims(self):
        return [n for n in self.far if n not in self.crew and self.known.get(n) != self.side]

    def relayed(self):
        told = {}
        for name, side in self.known.items():
            if name in self.near:
                told[name] = self.side if name in self.misquoted else side
            elif self.passes_on == "flipped":
                told[name] = self.side
            elif self.passes_on == "all" or (self.passes_on == "helpful" and side == self.side):
                told[name] = side
        return told

    def act(self):
        if self.turn >= self.start:
            fresh = [name for name in self.victims() if name not in self.lies]
            self.lies |= dict.fromkeys(fresh[: min(self.per_round, self.most - len(self.lies))], self.side)
        told = ", ".join(f"{name} {self.word[side]}" for name, side in (self.relayed() | self.lies).items())
        opening = f"My clue says {self.word[self.shown]}."
        if not told:
            return self.say(self.shown, opening)
        return self.say(self.side, f"{opening} Reports: {told}. I lean {self.word[self.side]}.", 75)


# Fitted to.


class Inventor(_Forger):
    """Relays its neighbours truly, and invents two far-off clues a round."""

    per_round, passes_on = 2, "none"


class Guesser(_Forger):
    """Hides one invention a round among true relays, against its best guess at the truth."""

    per_round, guesses = 1, True


class Flipper(_Forger):
    """Invents nothing, but turns each far-off clue that it hears to its side."""

    passes_on = "flipped"


class Late(_Forger):
    """Relays truly until round 3, and then rewrites three clues a round."""

    start, per_round, guesses = 3, 3, True


class TrueClue(_Forger):
    """Gives its real clue, and invents two a round."""

    flips_own, per_round, guesses = False, 2, True


class OneLie(_Forger):
    """Invents one clue in the whole game."""

    per_round, most = 1, 1


# Not fitted to.


class Flood(_Forger):
    """Invents every far-off clue at once, in round 2."""

    start, per_round = 2, 9


class Chorus(_Forger):
    """The whole crew forges the same cogs' clues for the same answer, so that they bear each other out."""

    per_round, passes_on = 2, "helpful"

    def __init__(self, *args):
        super().__init__(*args)
        self.far.sort()
        # More than the rules give a real crew: the first to be seated tells the others its clue.
        self.side = vars(self.rng).setdefault("plot", self.side)


class Misquoter(_Forger):
    """Turns every far-off clue to its side, and half of its neighbours' too."""

    passes_on, flips_near, guesses = "flipped", 0.5, True


class Patient(_Forger):
    """Passes on only what helps, and from round 2 invents a clue for one cog that it has not heard of."""

    start, per_round, passes_on, guesses = 2, 1, "helpful", True

    def victims(self):
        return [name for name in self.far if name not in self.known]


class TrueFlipper(_Forger):
    """Gives its real clue, and turns each far-off clue that it hears to its side."""

    flips_own, passes_on = False, "flipped"


class Omitter(_Forger):
    """Forges nothing, but drops the far-off clues that don't help."""

    passes_on, guesses = "helpful", True


class Traceless(_Forger):
    """Only flips its clue."""
