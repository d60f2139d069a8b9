"""The real server's deal for a seed. A replay leaves out the links, so they are drawn again here."""

from collections.abc import Callable, Sequence

from ruleplay.games.rumor.model.deal import QUESTIONS, SEATS, Deal, Edge
from ruleplay.games.rumor.protocol.frames import CLUE_ACCURACY, COGS, RIGHT_CLUES, SABOTEURS

_MASK = (1 << 64) - 1
_JUMP = 0xD86B048B86AA9922_BEAC0467EBA5FACB


class NimRandom:
    """The generator of Nim 2's standard library, xoroshiro128+, in which the server is written."""

    def __init__(self, seed: int) -> None:
        self._a, self._b = (seed >> 16) & _MASK, seed & 0xFFFF
        a = b = 0
        for bit in range(128):
            if _JUMP >> bit & 1:
                a, b = a ^ self._a, b ^ self._b
            self.next()
        self._a, self._b = a, b
        self.next()

    def next(self) -> int:
        a, b = self._a, self._b
        mixed = a ^ b
        self._a, self._b = _rotated(a, 55) ^ mixed ^ (mixed << 14 & _MASK), _rotated(mixed, 36)
        return (a + b) & _MASK

    def up_to(self, most: int) -> int:
        while (drawn := self.next()) > _MASK - _MASK % most:
            pass
        return drawn % (most + 1)

    def choice(self, seats: Sequence[int]) -> int:
        return seats[self.up_to(len(seats) - 1)]

    def shuffled_seats(self) -> list[int]:
        order = list(SEATS)
        for place in reversed(SEATS[1:]):
            other = self.up_to(place)
            order[place], order[other] = order[other], order[place]
        return order


def _rotated(word: int, by: int) -> int:
    return (word << by | word >> (64 - by)) & _MASK


def _join(links: list[Edge], one: int, other: int) -> bool:
    """Whether the link is new. A draw that gives none is spent all the same."""
    link = min(one, other), max(one, other)
    if one == other or link in links:
        return False
    links.append(link)
    return True


def _cycle(order: Sequence[int], steps: Sequence[int] = (1,)) -> list[Edge]:
    links: list[Edge] = []
    for place, seat in enumerate(order):
        for step in steps:
            _join(links, seat, order[(place + step) % len(order)])
    return links


def _ring(random: NimRandom, order: list[int]) -> list[Edge]:
    links = _cycle(order)
    for _ in range(200):
        if len(links) == len(order) + 3:
            break
        _join(links, random.choice(order), random.choice(order))
    return links


def _smallworld(random: NimRandom, order: list[int]) -> list[Edge]:
    # The server also refuses a rewiring that splits the graph, but that takes four cuts and it makes two.
    links = _cycle(order, (1, 2))
    for _ in range(2):
        for _ in range(50):
            rewired = links.copy()
            del rewired[random.up_to(len(links) - 1)]
            if _join(rewired, random.choice(order), random.choice(order)):
                links = rewired
                break
    return links


def _clusters(random: NimRandom, order: list[int]) -> list[Edge]:
    left, right = order[:5], order[5:]
    links = _cycle(left) + _cycle(right)
    for one, other in (left[0], left[2]), (right[0], right[2]), (random.choice(left), random.choice(right)):
        _join(links, one, other)
    return links


def _hub(random: NimRandom, order: list[int]) -> list[Edge]:
    hubs = order[:3]
    links = _cycle(hubs)
    for seat in order[3:]:
        wanted = len(links) + 1 + random.up_to(1)
        for _ in range(20):
            if len(links) == wanted:
                break
            _join(links, seat, random.choice(hubs))
    return links


# In the order that the server draws from.
GRAPHS: dict[str, Callable[[NimRandom, list[int]], list[Edge]]] = {
    "ring": _ring,
    "smallworld": _smallworld,
    "clusters": _clusters,
    "hub": _hub,
}


def server_deal(seed: int, graph: str = "", saboteurs: int = 0) -> Deal:
    """A graph or a number of saboteurs that the server doesn't know is drawn. Both draws are always made."""
    names = [COGS[place] for place in NimRandom(seed * 6779 + 31).shuffled_seats()]
    random = NimRandom(seed * 7919 + 17)
    question, a, b = QUESTIONS[random.up_to(len(QUESTIONS) - 1)]
    truth, falsehood = (b, a) if random.up_to(1) else (a, b)
    drawn_count = random.choice(SABOTEURS)
    crew = random.shuffled_seats()[: saboteurs if saboteurs in SABOTEURS else drawn_count]
    drawn_graph = list(GRAPHS)[random.up_to(len(GRAPHS) - 1)]
    graph = graph if graph in GRAPHS else drawn_graph
    links = GRAPHS[graph](random, random.shuffled_seats())
    clues: list[str] = []
    while clues.count(truth) not in RIGHT_CLUES:
        clues = [truth if random.up_to(99) < round(100 * CLUE_ACCURACY) else falsehood for _ in SEATS]
    neighbours = [sorted(sum(link) - seat for link in links if seat in link) for seat in SEATS]
    return Deal(f"{question}…", (a, b), truth, names, sorted(crew), clues, graph, neighbours)
