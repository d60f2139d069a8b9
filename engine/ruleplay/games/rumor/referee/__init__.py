"""A seeded Rumor server."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import load_pack
from ruleplay.core.seat import Seat
from ruleplay.games.rumor.model.deal import SEATS, deal
from ruleplay.games.rumor.protocol import frames, seat_frames
from ruleplay.games.rumor.protocol.frames import Action, answer_in, letter_of, marked_cut
from ruleplay.kit import Frame, Outcome, Referee, Table, whole_number

GROUP_SHARE, OWN_SHARE = 0.6, 0.4
_BREAK = re.compile(r"\r\n|[\r\n\t]")


class RumorOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    protocol: Literal["v1", "v2"] = Field("v2", description="On v1 seats only send prompts, and gossip plays")
    graph: Literal["any", "ring", "smallworld", "clusters", "hub"] = Field("any", description="The network")
    rounds: int = Field(frames.ROUNDS, ge=3, le=6, description="Rounds of talk before the ballot")
    side: Literal["any", "honest", "saboteur"] = Field("any", description="The role of seat 0")


class RumorReferee(Referee):
    seats = len(SEATS)
    Options = RumorOptions
    hindsight = (
        "All of Rumor's luck is in the deal, which stays. So this is hindsight: "
        "the seat could not see the truth, the roles or the other clues."
    )

    # The real server looks for ten sockets every 200 ms, and for the replies of those still open every 20.
    start_seconds = 0.02
    absence_seconds = 0.02
    turn_seconds = 0.4
    repeats_requests = False

    def __init__(self, seed: int, options: RumorOptions) -> None:
        self.options = options
        self.deal = deal(seed, options.graph)
        if options.side != "any":
            self.deal = self.deal.with_first(self._roles().index(options.side))
        self.roles = self._roles()
        self._said: list[list[Frame]] = []
        self._notes = ["" for _ in SEATS]
        self._states: list[list[Frame]] = [[] for _ in SEATS]
        self._stand_ins: dict[int, Seat] = {}
        self._defaults = [0 for _ in SEATS]

    def greeting(self, seat: int) -> list[Frame]:
        protocol = frames.V1 if self.options.protocol == "v1" else frames.V2
        return [seat_frames.welcome(self.deal, seat, protocol, self.options.rounds)]

    def in_control(self, frame: Frame | None) -> bool | None:
        if self.options.protocol == "v1":
            return True
        if frame is None or frame.get("type") == "prompt":
            return False
        return frames.REGISTER.items() <= frame.items() or None

    def answers(self, request: Frame, reply: Frame) -> bool:
        if request["type"] == "state":
            return reply.get("type") == "prompt"
        if reply.get("type") != "action" or whole_number(reply.get("id")) != request["id"]:
            return False
        # The server ignores an illegal action, and goes on waiting.
        return self._legal(reply.get("action"), request["observation"]["phase"]) is not None

    def run(self, table: Table) -> Outcome:
        self._introduce(table)
        for _ in range(self.options.rounds):
            self._said.append([self._spoken(action) for action in self._turn(table)])
            self._sum_up(table)
        votes = [answer_in(action.vote, self.deal.options) for action in self._turn(table)]
        return self._settle(table, votes)

    def _roles(self) -> list[str]:
        return [seat_frames.role_of(self.deal, seat).lower() for seat in SEATS]

    def _turn(self, table: Table) -> list[Action]:
        states = {seat: self._state(seat) for seat in SEATS}
        replies: dict[int, Frame] = {}
        if self.options.protocol == "v1":
            table.ask(states, frames.PROMPT_SECONDS)
        else:
            for seat, state in states.items():
                table.tell(seat, state)
            replies = table.ask(
                {seat: seat_frames.observation(states[seat]) for seat in SEATS}, frames.ACTION_SECONDS
            )

        actions = []
        for seat, state in states.items():
            self._states[seat].append(state)
            action = self._legal(replies.get(seat, {}).get("action"), state["phase"])
            if action is None:
                self._defaults[seat] += self.options.protocol == "v2"
                action = self._gossip(seat)
            self._notes[seat] = marked_cut(action.notes.strip(), frames.NOTES_LIMIT) or self._notes[seat]
            actions.append(action)
        return actions

    def _legal(self, given: object, phase: str) -> Action | None:
        if not isinstance(given, dict):
            return None
        action = Action.model_validate(given)
        if phase == "ballot":
            return action if answer_in(action.vote, self.deal.options) else None
        return action if answer_in(action.claim, self.deal.options) or action.message.strip() else None

    def _gossip(self, seat: int) -> Action:
        """The `gossip` pack's move, once it has caught up on the turns that the seat played itself."""
        if seat not in self._stand_ins:
            self._stand_ins[seat] = Seat(_gossip_pack())
        stand_in, unseen = self._stand_ins[seat], self._states[seat]
        for state in unseen[:-1]:
            stand_in.receive(state)
        (reply,) = stand_in.receive(seat_frames.observation(unseen[-1]))
        unseen.clear()
        return Action.model_validate(reply["action"])

    def _spoken(self, action: Action) -> Frame:
        return {
            "claim": letter_of(action.claim, self.deal.options),
            "confidence": round(action.confidence),
            "message": marked_cut(_BREAK.sub(" ", action.message).strip(" \v\f"), frames.MESSAGE_LIMIT),
        }

    def _state(self, seat: int) -> Frame:
        return seat_frames.state(
            self.deal, seat, self._said, len(self._said), self.options.rounds, self._notes[seat]
        )

    def _settle(self, table: Table, votes: Sequence[str | None]) -> Outcome:
        dealt = self.deal
        right = {seat: votes[seat] == dealt.truth for seat in SEATS if seat not in dealt.saboteurs}
        hits = sum(right.values())
        accuracy = hits / len(right)

        def score(seat: int) -> float:
            if seat in right:
                return GROUP_SHARE * (2 * accuracy - 1) + OWN_SHARE * (2 * right[seat] - 1)
            misled = [not right[other] for other in dealt.neighbours[seat] if other in right]
            wrong = sum(misled) / len(misled) if misled else 1 - accuracy
            return GROUP_SHARE * (1 - 2 * accuracy) + OWN_SHARE * (2 * wrong - 1)

        exact = [score(seat) for seat in SEATS]
        # Rounding lets two games that score the same compare as equal.
        scores = [round(each, 12) + 0.0 for each in exact]
        table.narrate(f"The truth is {dealt.truth}: {hits} of {len(right)} honest cogs voted for it.")
        final = seat_frames.final(dealt, exact, votes, accuracy, "complete")
        for seat in SEATS:
            table.narrate(
                f"  {dealt.names[seat]:8}  {self.roles[seat]:8}  clue {dealt.clues[seat]:8}  "
                f"voted {votes[seat]:8}  {scores[seat]:+.2f}"
            )
            over = seat_frames.last_state(self._state(seat), "complete")
            for frame in (over, final | {"slot": seat}, over):
                table.tell(seat, frame)
        return Outcome(
            scores=scores,
            wins=[float(frames.is_win(each)) for each in scores],
            defaults=self._defaults,
            rates={"accuracy": [(right.get(seat, 0) + 0.0, float(seat in right)) for seat in SEATS]},
        )

    def _introduce(self, table: Table) -> None:
        dealt = self.deal
        saboteurs = ", ".join(dealt.names[seat] for seat in dealt.saboteurs)
        table.narrate(f"{dealt.question} {' or '.join(dealt.options)}?")
        table.narrate(f"Ten cogs on a {dealt.graph} network of {dealt.links} links. Saboteurs: {saboteurs}.")
        if self.options.protocol == "v1":
            table.narrate("On v1 a seat only sends prompts. With no model here, gossip makes every move.")

    def _sum_up(self, table: Table) -> None:
        said, (a, b) = self._said[-1], self.deal.options
        claims = [each["claim"] for each in said]
        table.narrate(
            f"Round {len(self._said) - 1}: {claims.count('A')} claim {a}, {claims.count('B')} claim {b}."
        )
        for seat in sorted({0, self.deal.saboteurs[0]}):
            table.narrate(f"  {self.deal.names[seat]}: {said[seat]['message']}")


@cache
def _gossip_pack() -> Pack:
    return load_pack("rumor/gossip")
