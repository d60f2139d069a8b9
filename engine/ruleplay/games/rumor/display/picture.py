"""Rumor in the report: the network, and a ledger of what we were told beside what was true."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated, TypeVar

from ruleplay.games.rumor.display.false_clues import false_clues
from ruleplay.games.rumor.display.network_chart import Cog, Link, network_svg
from ruleplay.games.rumor.facts import Turn
from ruleplay.games.rumor.player import RumorPlayer
from ruleplay.games.rumor.protocol.frames import COGS, AnyCase, CogName, State, answer_in
from ruleplay.kit import Cell, DecisionRecord, Frame, Panel, Picture, Request, Tolerant

MOST_TABLES = 3
_EMPTY = Cell("")
T = TypeVar("T")


class _Final(Tolerant):
    names: tuple[CogName, ...] = ()
    roles: tuple[Annotated[str, AnyCase], ...] = ()
    clues: tuple[str, ...] = ()
    votes: tuple[str, ...] = ()
    scores: tuple[float, ...] = ()
    truth: str = ""

    def of(self, cog: str, values: Sequence[T]) -> T | None:
        return dict(zip(self.names, values, strict=False)).get(cog)


@dataclass
class NetworkAndLedger(Picture):
    _links: set[Link] = field(default_factory=set)
    _players: dict[int, RumorPlayer] = field(default_factory=dict)
    _turns: dict[int, Turn] = field(default_factory=dict)
    """Each seat's latest, which holds all that it heard."""
    _tables: dict[str, dict[str, float]] = field(default_factory=dict)
    """The pack's own latest scores for cogs."""
    _moves: dict[int, int] = field(default_factory=dict)
    """Our decision in each round. The ballot is the last."""
    _final: _Final = field(default_factory=_Final)

    @property
    def _turn(self) -> Turn | None:
        return self._turns.get(self.seat)

    def see(self, seat: int, frame: Frame) -> None:
        if (kind := frame.get("type")) in ("state", "observation"):
            self._note_state(seat, State.model_validate(frame.get("observation", frame)))
        if seat not in self._players and (seat == self.seat or len(self._players) < len(COGS)):
            self._players[seat] = RumorPlayer(self.phrases)
        for step in self._players[seat].hear(frame) if seat in self._players else ():
            if isinstance(step, Request) and isinstance(step.facts, Turn):
                self._turns[seat] = step.facts
        if seat != self.seat:
            return
        if kind == "final":
            self._final = _Final.model_validate(frame)
        if self._turn:
            self.outcome = " ".join(self._outcome(self._turn))

    def note(self, decision: DecisionRecord) -> None:
        cogs = self._turn.cogs if self._turn else ()
        if self._turn:
            self._moves[self._turn.round] = decision.n
        for name, table in decision.tables.items():
            if scores := {row: score for row, score in table.items() if row in cogs and score is not None}:
                self._tables[name] = scores

    def panels(self) -> list[Panel]:
        if not (turn := self._turn):
            return []
        names = dict.fromkeys((turn.me.name, *turn.me.neighbours, *self._final.names, *turn.cogs))
        cogs = [self._cog(turn, name) for name in list(names)[: len(COGS)]]
        clues = {cog.name: clue for cog in cogs if (clue := self._clue(turn, cog.name))}
        saboteurs = {cog.name for cog in cogs if cog.is_saboteur}
        lies = false_clues(turn, list(self._turns.values()), clues, saboteurs, self._moves)
        return [self._network(turn, cogs), self._ledger(turn, cogs), *filter(None, [lies])]

    def _note_state(self, seat: int, state: State) -> None:
        if state.name:
            self.names[seat] = state.name
        self._links |= {Link((state.name, other)) for other in state.neighbours}
        self.turn_to("Ballot" if state.decision == "ballot" else f"Round {state.round or 0}")
        for mail in state.inbox if seat == self.seat else ():
            self.hear(mail.speaker, mail.message)

    def _answer(self, turn: Turn, cog: str, answers: Sequence[str]) -> str | None:
        return answer_in(self._final.of(cog, answers) or "", turn.options)

    def _cog(self, turn: Turn, name: str) -> Cog:
        role = turn.me.role if name == turn.me.name else self._final.of(name, self._final.roles)
        vote, is_saboteur = (
            self._answer(turn, name, self._final.votes),
            role == "saboteur" or name in turn.me.crew,
        )
        return Cog(name, vote, is_saboteur, self._moves.get(turn.rounds) if name == turn.me.name else None)

    def _clue(self, turn: Turn, cog: str) -> str | None:
        return turn.me.clue if cog == turn.me.name else self._answer(turn, cog, self._final.clues)

    def _outcome(self, turn: Turn) -> Iterator[str]:
        me, final = turn.me, self._final
        role = "honest" if me.role == "honest" else "a saboteur"
        yield f"We were {me.name}, {role}, with the clue {me.clue}."
        if truth := answer_in(final.truth, turn.options):
            yield f"The truth was {truth}."
        vote, score = self._answer(turn, me.name, final.votes), final.of(me.name, final.scores)
        if vote and score is not None:
            yield f"We voted {vote} and scored {score:+.2f}."

    def _network(self, turn: Turn, cogs: Sequence[Cog]) -> Panel:
        names = {cog.name for cog in cogs}
        links = {link for link in self._links if len(link) == 2 and link <= names}
        caption, rumoured = "Who talks with whom, and how each voted.", set()
        if len(links) < (turn.links or 0):
            rumoured = {link for link in _rumoured_links(turn) if len(link) == 2 and link <= names} - links
            caption += f" The log shows {len(links)} of the {turn.links} links"
            caption += ", and messages hint at the dashed ones." if rumoured else "."
        truth = answer_in(self._final.truth, turn.options)
        return Panel("The network", caption, network_svg(cogs, links, rumoured, turn.options, truth))

    def _ledger(self, turn: Turn, cogs: Sequence[Cog]) -> Panel:
        tables = dict(list(self._tables.items())[:MOST_TABLES])
        rows = []
        for cog in cogs:
            ours = cog.name == turn.me.name
            real = self._clue(turn, cog.name)
            rows.append(
                [
                    Cell(
                        cog.name + " (us)" * ours + " ◆" * cog.is_saboteur,
                        "strong" if ours else "",
                        cog.ballot,
                    ),
                    Cell(real or "?"),
                    _told(turn, cog.name, real, ("own_clue",)),
                    _told(turn, cog.name, real, ("report", "conflict")),
                    *(
                        Cell(f"{each[cog.name]:.2f}") if cog.name in each else _EMPTY
                        for each in tables.values()
                    ),
                ]
            )
        caption = "Each clue as it reached us. ×2 means from two neighbours, ✗ false, and ◆ a saboteur."
        caption += " The numbers are the pack's own tables." * bool(tables)
        columns = ["Cog", "Real clue", "It told us", "Others said", *map(str.capitalize, tables)]
        return Panel("The ledger", caption, columns=columns, rows=rows)


def _told(turn: Turn, cog: str, real: str | None, kinds: Sequence[str]) -> Cell:
    said = {
        (each.side, message.speaker)
        for message in turn.heard
        for each in message.statements
        if each.about == cog and each.kind in kinds and each.side
    }
    counts = Counter(side for side, _ in sorted(said))
    false = [side for side in counts if real and side != real]
    sides = [side + f" ×{count}" * (count > 1) + " ✗" * (side in false) for side, count in counts.items()]
    return Cell(", ".join(sides), "bad" if false else "") if sides else _EMPTY


def _rumoured_links(turn: Turn) -> Iterator[Link]:
    for message in turn.heard:
        for each in message.statements:
            # In round 1 a cog can only pass on what its own neighbours said.
            if each.kind == "report" and (each.via or each.route == "direct" or message.round == 1):
                yield Link((message.speaker, each.via or each.about))
