"""What the seed decides before anyone speaks: the question, the roles, the network and the clues."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random

from ruleplay.games.rumor.protocol.frames import CLUE_ACCURACY, COGS, RIGHT_CLUES, SABOTEURS

QUESTIONS = (
    ("The relay tower on Ash Hill is", "BROKEN", "SOUND"),
    ("The night shipment was", "STOLEN", "DELAYED"),
    ("The east gate was left", "OPEN", "BARRED"),
    ("The foreman's ledger is", "FORGED", "GENUINE"),
    ("The water in the cistern is", "FOULED", "CLEAN"),
    ("The signal fire on the ridge was", "LIT", "DARK"),
    ("The mine's lower gallery is", "FLOODED", "DRY"),
    ("The courier who left at dawn was", "FOLLOWED", "ALONE"),
)
SEATS = range(len(COGS))

Edge = tuple[int, int]


def _circle(places: Sequence[int], step: int = 1) -> list[Edge]:
    ends = zip(places, [*places[step:], *places[:step]], strict=True)
    return [(min(pair), max(pair)) for pair in ends]


def _missing(links: Sequence[Edge]) -> list[Edge]:
    return [link for link in combinations(SEATS, 2) if link not in links]


def _ring(random: Random) -> list[Edge]:
    links = _circle(SEATS)
    return links + random.sample(_missing(links), 3)


def _smallworld(random: Random) -> list[Edge]:
    # It takes four cuts to split this graph, so two rewirings leave it connected.
    links = _circle(SEATS) + _circle(SEATS, 2)
    for _ in range(2):
        links.remove(random.choice(links))
        links.append(random.choice(_missing(links)))
    return links


def _clusters(random: Random) -> list[Edge]:
    left, right = SEATS[:5], SEATS[5:]
    chords = [(left[0], left[2]), (right[0], right[2])]
    return [*_circle(left), *_circle(right), *chords, (random.choice(left), random.choice(right))]


def _hub(random: Random) -> list[Edge]:
    hubs = SEATS[:3]
    return _circle(hubs) + [
        (hub, cog) for cog in SEATS[3:] for hub in random.sample(hubs, random.randint(1, 2))
    ]


GRAPHS: dict[str, Callable[[Random], list[Edge]]] = {
    "ring": _ring,
    "smallworld": _smallworld,
    "clusters": _clusters,
    "hub": _hub,
}


@dataclass(frozen=True, slots=True)
class Deal:
    """Sequences have one entry a seat. Answers are the words, not the letters."""

    question: str
    options: tuple[str, str]
    truth: str
    names: Sequence[str]
    saboteurs: Sequence[int]
    clues: Sequence[str]
    graph: str
    neighbours: Sequence[Sequence[int]]

    @property
    def links(self) -> int:
        return sum(map(len, self.neighbours)) // 2

    def with_first(self, seat: int) -> "Deal":
        """The same game, in which that cog and the one in seat 0 have changed places."""
        moved = [{0: seat, seat: 0}.get(each, each) for each in SEATS]
        return replace(
            self,
            names=[self.names[each] for each in moved],
            clues=[self.clues[each] for each in moved],
            saboteurs=sorted(moved[each] for each in self.saboteurs),
            neighbours=[sorted(moved[other] for other in self.neighbours[each]) for each in moved],
        )


def deal(seed: int, graph: str = "any") -> Deal:
    """The network is drawn last, so that a seed keeps its roles and clues on every graph."""
    random = Random(f"rumor {seed}")
    question, a, b = random.choice(QUESTIONS)
    truth, falsehood = random.sample((a, b), 2)
    names = random.sample(COGS, len(COGS))
    saboteurs = sorted(random.sample(SEATS, random.choice(SABOTEURS)))
    clues: list[str] = []
    while clues.count(truth) not in RIGHT_CLUES:
        clues = [truth if random.random() < CLUE_ACCURACY else falsehood for _ in SEATS]

    seat_at = random.sample(SEATS, len(SEATS))
    if graph == "any":
        graph = random.choice(list(GRAPHS))
    neighbours: list[list[int]] = [[] for _ in SEATS]
    for one, other in GRAPHS[graph](random):
        neighbours[seat_at[one]].append(seat_at[other])
        neighbours[seat_at[other]].append(seat_at[one])
    return Deal(
        f"{question}…", (a, b), truth, names, saboteurs, clues, graph, [sorted(n) for n in neighbours]
    )
