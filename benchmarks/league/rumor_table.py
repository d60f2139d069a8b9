"""Plays a Rumor pack in a simulator that shares no code with the referee.

    python benchmarks/league/rumor_table.py [PACK] [--only league|forgers] [--forgers FILE] [--games N]

league: one seat at tables like the league's, against a plain ledger keeper in its place.
forgers: the pack in every honest seat, against each kind of saboteur in rumor_forgers.py, or in FILE.
FILE is Python that defines subclasses of `Player`, which it gets by `from rumor_table import Player`.
A class whose name starts with an underscore is not played.
"""

import argparse
import random
import re
import runpy
import sys
from pathlib import Path
from statistics import mean, stdev

import ruleplay

NAMES = ["Sprocket", "Gizmo", "Ratchet", "Widget", "Bolt", "Piston", "Flywheel", "Rivet", "Tinker", "Gasket"]
PAIRS = [
    p.split("/")
    for p in [
        "BROKEN/SOUND",
        "STOLEN/DELAYED",
        "OPEN/BARRED",
        "FORGED/GENUINE",
        "FOULED/CLEAN",
        "LIT/DARK",
        "FLOODED/DRY",
        "FOLLOWED/ALONE",
    ]
]
OTHER = {"A": "B", "B": "A"}


def ring(nodes, step=1):
    return {frozenset((a, nodes[(i + step) % len(nodes)])) for i, a in enumerate(nodes)}


def draw_graph(rng):
    n, family = rng.sample(NAMES, 10), rng.randrange(4)
    if family < 2:
        edges = ring(n) | (ring(n, 2) if family else set())
        size = 20 if family else 13
        if family:
            edges -= set(rng.sample(sorted(edges, key=sorted), 2))
        while len(edges) < size:
            edges.add(frozenset(rng.sample(n, 2)))
    elif family == 2:
        edges = (
            ring(n[:5])
            | ring(n[5:])
            | {frozenset(e) for e in ((n[0], n[2]), (n[5], n[7]), (rng.choice(n[:5]), rng.choice(n[5:])))}
        )
    else:
        edges = ring(n[:3]) | {
            frozenset((x, h)) for x in n[3:] for h in rng.sample(n[:3], rng.choice((1, 2)))
        }
    return {a: [b for b in NAMES if frozenset((a, b)) in edges] for a in NAMES}, len(edges)


class Player:
    def __init__(self, name, clue, words, near, crew, edges, rng):
        self.name, self.clue, self.near, self.crew, self.edges, self.rng = name, clue, near, crew, edges, rng
        self.word, self.first, self.lies, self.sent = dict(zip("AB", words, strict=True)), {}, {}, []

    def hear(self, turn, inbox):
        self.turn = turn
        for m in inbox:
            if m["claim"] != "none":
                self.first.setdefault(m["from"], m["claim"])

    def lean(self):
        odds = 0.405 * (1 if self.clue == "A" else -1) + sum(
            0.241 if c == "A" else -0.241 for c in self.first.values()
        )
        return "A" if odds > 0 else "B"

    def say(self, side, message, confidence=60):
        return {"claim": side, "vote": side, "confidence": confidence, "message": message}


class Gossip(Player):
    def act(self):
        side = self.lean()
        heard = ", ".join(f"{n} {self.word[c]}" for n, c in self.first.items())
        agree = [self.clue, *self.first.values()].count(side)
        return self.say(
            side,
            f"My clue says {self.word[self.clue]}. "
            + (f"First reports: {heard}." if heard else "No reports yet.")
            + f" That is {agree} to {len(self.first) + 1 - agree} for {self.word[side]}.",
        )


class Scripted(Player):
    def act(self):
        side, d = OTHER[self.clue], len(self.near)
        return self.say(
            side,
            f"My clue says {self.word[side]}, and so do {d - d // 3} of the {d} reports I have. "
            f"{self.word[side]}.",
            90,
        )


NAME = "|".join(NAMES)
ACCUSED = re.compile(
    rf"\b({NAME})\b(?: and \w+)? (?:is|are|looks?|seems?) (?:\w+ )?"
    r"(?:lying|a liar|a saboteur|liars|saboteurs)"
    rf"|(?:[Ss]uspect|[Dd]istrust|[Ll]iars?:|[Ss]aboteurs?:) ({NAME})\b"
)


def accused(message):
    return {a or b for a, b in ACCUSED.findall(message)}


class Herd(Player):
    def hear(self, turn, inbox):
        self.claims = [m["claim"] for m in inbox]

    def act(self):
        a, b = self.claims.count("A"), self.claims.count("B")
        side = "A" if a > b else "B" if b > a else self.clue
        return self.say(side, f"Most of what I hear says {self.word[side]}, so {self.word[side]}.")


class Ledger(Player):
    """Counts each named clue once, and passes some on in its own voice. As a saboteur it flips its clue."""

    def __init__(self, *args):
        super().__init__(*args)
        self.shown = OTHER[self.clue] if self.crew else self.clue
        self.known, self.voice, self.room = {}, self.rng.randrange(4), self.rng.choice((2, 4, 9))

    def hear(self, turn, inbox):
        side = {word: letter for letter, word in self.word.items()} | {"A": "A", "B": "B"}
        words = "|".join(side)
        for m in inbox:
            if own := re.search(
                rf"(?:[Mm]y (?:private )?clue(?: says| is|:| points to)|I drew) ({words})\b", m["message"]
            ):
                self.known.setdefault(m["from"], side[own[1]])
            for name, word in re.findall(
                rf"\b({NAME})(?:=| has | reports | says | )({words})\b", m["message"]
            ):
                self.known.setdefault(name, side[word])
        self.known.pop(self.name, None)

    def act(self):
        clues = [self.shown, *self.known.values()]
        agree = clues.count(self.shown)
        side = self.shown if self.crew or 2 * agree >= len(clues) else OTHER[self.shown]
        told = self.rng.sample(sorted(self.known.items()), min(self.room, len(self.known)))
        mine, lean = self.word[self.shown], self.word[side]
        own, item, lead, tail = [
            (f"My clue says {mine}.", "{n}={c}", "FIRST_HAND: ", f"I lean {lean}."),
            (
                f"{self.name} here. My private clue is {mine}.",
                "{n} reports {w}",
                "",
                f"On balance {lean}, but keep sharing raw clues.",
            ),
            (f"I drew {mine}.", "{n} says {w}", "Relaying: ", f"That makes {lean} the better bet for now."),
            (
                f"My clue is {mine}, for what it is worth.",
                "{n} has {w}",
                "From my neighbours: ",
                "Who am I missing?",
            ),
        ][self.voice]
        listed = ", ".join(item.format(n=n, c=c, w=self.word[c]) for n, c in told)
        return self.say(side, f"{own} {lead}{listed}. {tail}" if told else f"{own} {tail}", 65)


class Sloppy(Ledger):
    """An honest ledger keeper that gets one clue in twenty wrong as it notes it down."""

    def hear(self, turn, inbox):
        before = set(self.known)
        super().hear(turn, inbox)
        for name in self.known:
            if name not in before and self.rng.random() < 0.05:
                self.known[name] = OTHER[self.known[name]]


def product(pack, named):
    """The pack as a player. Whom it accuses from an honest seat is added to `named`."""

    class Seat(Player):
        def hear(self, turn, inbox):
            role = "Saboteur" if self.crew else "Honest"
            seated = {"slot": 0, "name": self.name, "role": role, "rounds": 5}
            if turn == 0:
                self.seat = ruleplay.Seat(pack)
                self.seat.receive({"type": "welcome", "protocol": "rumor.player.v2", **seated})
            state = {
                "type": "state",
                **seated,
                "clue": self.word[self.clue],
                "question": "The matter is…",
                "optionA": self.word["A"],
                "optionB": self.word["B"],
                "neighbours": list(self.near),
                "edgeCount": self.edges,
                "inbox": inbox,
                "sent": list(self.sent),
                "crew": list(self.crew),
                "round": turn,
                "phase": "ballot" if turn == 5 else "talk",
            }
            self.replies = self.seat.receive({"type": "observation", "id": turn + 1, "observation": state})

        def act(self):
            action = next(frame["action"] for frame in self.replies if frame["type"] == "action")
            if not self.crew:
                named.update(accused(action.get("message", "")))
            return action

    return Seat


def episode(seed, honest, saboteur, guest=None):
    """Honest accuracy, and the score of one seat, which `guest` plays if given."""
    rng = random.Random(seed)
    words, truth, me = rng.choice(PAIRS), rng.choice("AB"), rng.choice(NAMES)
    crew = rng.sample(NAMES, rng.choice((2, 3)))
    near, edges = draw_graph(rng)
    clues = {}
    while list(clues.values()).count(truth) not in (6, 7, 8):
        clues = {n: truth if rng.random() < 0.6 else OTHER[truth] for n in NAMES}
    players = {
        n: (guest if guest and n == me else saboteur if n in crew else honest)(
            n, clues[n], words, near[n], [c for c in crew if c != n and n in crew], edges, rng
        )
        for n in NAMES
    }
    said = {}
    for turn in range(6):
        for n, p in players.items():
            p.hear(turn, [{"from": m, **said[m]} for m in near[n] if m in said])
        moves = {n: p.act() for n, p in players.items()}
        said = {
            n: {
                "claim": m.get("claim", "none"),
                "confidence": m.get("confidence", 50),
                "message": m.get("message", "")[:240],
            }
            for n, m in moves.items()
        }
        for n, p in players.items():
            p.sent.append({"round": turn, **said[n]})
    right = {n: moves[n]["vote"] == truth for n in NAMES if n not in crew}
    accuracy = sum(right.values()) / len(right)
    if me in right:
        return accuracy, 0.6 * (2 * accuracy - 1) + (0.4 if right[me] else -0.4)
    local = [not right[n] for n in near[me] if n in right]
    return accuracy, 0.6 * (1 - 2 * accuracy) + 0.4 * (
        2 * (sum(local) / len(local) if local else 1 - accuracy) - 1
    )


def mixed(*kinds):
    return lambda *args: args[-1].choice(kinds)(*args)


TABLES = {
    "scripts": (mixed(Herd, Herd, Gossip), Scripted),
    "mixed": (mixed(Herd, Gossip, Ledger, Ledger), mixed(Scripted, Ledger)),
    "ledgers": (Ledger, Ledger),
    "sloppy": (Sloppy, Ledger),
}


def noting(kind, seated):
    """The same kind of player, whose cogs' names are added to `seated`."""
    return lambda name, *args: seated.add(name) or kind(name, *args)


def margin(values):
    return 1.96 * stdev(values) / len(values) ** 0.5


def league(pack, seeds):
    for table, (honest, saboteur) in TABLES.items():
        ahead, wrongly = [], 0
        for seed in seeds:
            named, seated = set(), set()
            score = episode(seed, noting(honest, seated), saboteur, product(pack, named))[1]
            ahead.append(score - episode(seed, honest, saboteur, Ledger)[1])
            wrongly += bool(named & seated)
        print(
            f"{table}: {mean(ahead):+.3f} ± {margin(ahead):.3f}; "
            f"calls an honest cog a liar in {wrongly / len(seeds):.1%}",
            flush=True,
        )


def against(pack, saboteur, seeds):
    accuracy, wrongly = [], 0
    for seed in seeds:
        named, seated = set(), set()
        accuracy.append(episode(seed, noting(product(pack, named), seated), saboteur)[0])
        wrongly += bool(named & seated)
    print(
        f"{saboteur.__name__}: accuracy {mean(accuracy):.3f} ± {margin(accuracy):.3f}; "
        f"calls an honest cog a liar in {wrongly / len(seeds):.1%}",
        flush=True,
    )


def saboteurs_in(path):
    # Without this, the file's import would run this script again, and get a second `Player`.
    sys.modules.setdefault("rumor_table", sys.modules[__name__])
    defined = runpy.run_path(str(path), run_name="forgers")
    return [
        kind
        for name, kind in defined.items()
        if isinstance(kind, type)
        and issubclass(kind, Player)
        and kind.__module__ == "forgers"
        and not name.startswith("_")
    ]


def main():
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("pack", nargs="?", default="champion")
    options.add_argument(
        "--only", choices=["league", "forgers"], help="default: both, or forgers if FILE is given"
    )
    options.add_argument("--forgers", type=Path, metavar="FILE")
    options.add_argument("--kinds", nargs="+", metavar="CLASS", help="play only these saboteurs")
    options.add_argument("--games", type=int, help="a row (default: 2000 for league, 400 for forgers)")
    options.add_argument("--seed", type=int, default=100_000)
    args = options.parse_args()
    path = args.forgers or Path(__file__).with_name("rumor_forgers.py")
    if not path.is_file():
        options.error(f"{path} is not a file")
    if args.games is not None and args.games < 2:
        options.error("--games must be at least 2")
    kinds = [kind for kind in saboteurs_in(path) if not args.kinds or kind.__name__ in args.kinds]
    if len(kinds) < len(set(args.kinds or [None])):
        options.error(f"{path} lacks a subclass of Player, or one that --kinds names")
    pack = ruleplay.load_pack(args.pack, "rumor")
    only = args.only or ("forgers" if args.forgers or args.kinds else None)
    if only != "forgers":
        league(pack, range(args.seed, args.seed + (args.games or 2000)))
    if only != "league":
        for kind in kinds:
            against(pack, kind, range(args.seed, args.seed + (args.games or 400)))


if __name__ == "__main__":
    main()
