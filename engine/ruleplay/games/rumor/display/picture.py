"""Rumor in the report: the network, and a ledger of what we were told beside what was true."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, TypeVar

from ruleplay.games.rumor.display.false_clues import LoggedCog, false_clues
from ruleplay.games.rumor.display.ledger import cog_tables, ledger
from ruleplay.games.rumor.display.network_chart import Cog, Link, network_svg
from ruleplay.games.rumor.facts import Heard, Turn
from ruleplay.games.rumor.player import RumorPlayer
from ruleplay.games.rumor.protocol.frames import COGS, AnyCase, CogName, Mail, RoundNumber, State, answer_in
from ruleplay.games.rumor.reader.messages import read_message
from ruleplay.kit import DecisionRecord, Frame, Panel, Picture, Request, Tolerant

T = TypeVar("T")


class _Sent(Mail):
    round: RoundNumber | None = None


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
    _logged: dict[int, LoggedCog] = field(default_factory=dict)
    _moves: dict[int, int] = field(default_factory=dict)
    """Our decision in each round. The ballot is the last."""
    _ballot: DecisionRecord | None = None
    _final: _Final = field(default_factory=_Final)

    @property
    def _turn(self) -> Turn | None:
        return self._logged[self.seat].turn if self.seat in self._logged else None

    def see(self, seat: int, frame: Frame) -> None:
        kind, state = frame.get("type"), State.model_validate({})
        if kind in ("state", "observation"):
            self._note_state(seat, state := State.model_validate(frame.get("observation", frame)))
        if seat not in self._players and (seat == self.seat or len(self._players) < len(COGS)):
            self._players[seat] = RumorPlayer(self.phrases)
        for step in self._players[seat].hear(frame) if seat in self._players else ():
            if isinstance(step, Request) and isinstance(step.facts, Turn):
                self._note_turn(seat, step.facts, state)
        if seat != self.seat:
            return
        if kind == "final":
            self._final = _Final.model_validate(frame)
        if self._turn:
            self.outcome = " ".join(self._outcome(self._turn))

    def note(self, decision: DecisionRecord) -> None:
        super().note(decision)
        if self._turn:
            self._moves[self._turn.round] = decision.n
            self._ballot = decision if decision.decision == "ballot" else self._ballot
            self.outcome = " ".join(self._outcome(self._turn))

    def panels(self) -> list[Panel]:
        if not (turn := self._turn):
            return []
        names = dict.fromkeys((turn.me.name, *turn.me.neighbours, *self._final.names, *turn.cogs))
        cogs = [self._cog(turn, name) for name in list(names)[: len(COGS)]]
        clues = {cog.name: clue for cog in cogs if (clue := self._clue(turn, cog.name))}
        saboteurs = {cog.name for cog in cogs if cog.is_saboteur}

        def named(cog: str) -> str:
            return cog + self.our_mark * (cog == turn.me.name) + " ◆" * (cog in saboteurs)

        listed = [cog.name for cog in cogs]
        told, tables = (
            ledger(turn, listed, clues, named, self._ballot),
            cog_tables(listed, named, self._ballot),
        )
        lies = false_clues(turn, self._logged.values(), clues, named, self._moves)
        return [self._network(turn, cogs), told, *filter(None, [tables, lies])]

    def _note_turn(self, seat: int, turn: Turn, state: State) -> None:
        logged = self._logged.setdefault(seat, LoggedCog(turn))
        logged.turn = turn
        logged.rounds.add(turn.round)
        names = tuple(cog for cog in turn.cogs if cog and cog not in COGS)
        read = partial(read_message, options=state.options, phrases=self.phrases, names=names)
        for place, sent in enumerate(map(_Sent.model_validate, state.sent)):
            number = place if sent.round is None else sent.round
            logged.sent[number] = Heard(sent.message, turn.me.name, read, number, None, sent.confidence)

    def _note_state(self, seat: int, state: State) -> None:
        if state.name:
            self.names[seat] = state.name
        self._links |= {Link((state.name, other)) for other in state.neighbours}
        self.turn_to("Ballot" if state.decision == "ballot" else f"Round {state.round or len(state.sent)}")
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
        ballot = self._ballot if name == turn.me.name and not self._unplayed(turn) else None
        return Cog(name, vote, is_saboteur, ballot.n if ballot else None)

    def _unplayed(self, turn: Turn) -> str:
        """The pack's ballot in a sentence, unless it is the vote that was cast."""
        if not (ballot := self._ballot):
            return ""
        action = ballot.sent.get("action")
        chosen = answer_in(
            str(action.get("vote")) if isinstance(action, dict) else ballot.choice, turn.options
        )
        vote = self._answer(turn, turn.me.name, self._final.votes)
        if ballot.played_by == "pack" and (vote == chosen or not self._final.votes):
            return ""
        return f"The pack would have voted {chosen}{' too' * (vote == chosen)}." if chosen else ""

    def _clue(self, turn: Turn, cog: str) -> str | None:
        return turn.me.clue if cog == turn.me.name else self._answer(turn, cog, self._final.clues)

    def _outcome(self, turn: Turn) -> Iterator[str]:
        me, final = turn.me, self._final
        role = "honest" if me.role == "honest" else "a saboteur"
        yield f"{self.we} {'was' if self.is_recorded else 'were'} {me.name}, {role}, with the clue {me.clue}."
        if truth := answer_in(final.truth, turn.options):
            yield f"The truth was {truth}."
        vote, score = self._answer(turn, me.name, final.votes), final.of(me.name, final.scores)
        unplayed = self._unplayed(turn)
        if vote and score is not None:
            if self._ballot and self._ballot.played_by == "server":
                yield f"The server's model voted {vote} for us, and we scored {score:+.2f}."
            else:
                voter = "The seat" if unplayed or self.is_recorded else "We"
                yield f"{voter} voted {vote} and scored {score:+.2f}."
        if unplayed:
            yield unplayed

    def _network(self, turn: Turn, cogs: Sequence[Cog]) -> Panel:
        names = {cog.name for cog in cogs}
        links = {link for link in self._links if len(link) == 2 and link <= names}
        caption, rumoured = "Who talks with whom, and how each voted.", set()
        if not self._final.votes:
            caption = "Who talks with whom. The log has no result, so it may not show every saboteur."
        if len(links) < (turn.links or 0):
            rumoured = {link for link in _rumoured_links(turn) if len(link) == 2 and link <= names} - links
            caption += f" The log shows {len(links)} of the {turn.links} links"
            caption += ", and messages hint at the dashed ones." if rumoured else "."
        truth = answer_in(self._final.truth, turn.options)
        caption = f"{caption} {self._unplayed(turn)}".strip()
        chart = network_svg(cogs, links, rumoured, turn.options, truth, self.our_mark)
        return Panel("The network", caption, chart)


def _rumoured_links(turn: Turn) -> Iterator[Link]:
    for message in turn.heard:
        for each in message.statements:
            # In round 1 a cog can only pass on what its own neighbours said.
            if each.kind == "report" and (each.via or each.route == "direct" or message.round == 1):
                yield Link((message.speaker, each.via or each.about))
