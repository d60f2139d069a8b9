"""An example's `given:`, and the frames that set it up."""

from typing import Annotated

from pydantic import Field

from ruleplay.games.nomic.facts import DebateFacts, TurnFacts
from ruleplay.games.nomic.model.effects import SEATS
from ruleplay.games.nomic.model.evaluation import GameState, KeyName
from ruleplay.games.nomic.model.rulebook import IMMUTABLE, PUBLISHED, START_POINTS, THRESHOLD
from ruleplay.games.nomic.model.turn_order import LAST_TURNS
from ruleplay.games.nomic.protocol.frames import WINDOWS, Points, SeatNumber, state_field
from ruleplay.kit import Frame, SituationModel

Scores = Annotated[list[Points], Field(min_length=len(SEATS), max_length=len(SEATS))]


class PastTurn(SituationModel):
    proposal: str = Field(default="", description="What was proposed")
    ayes: list[SeatNumber] = Field(default=[], description="The seats that voted aye")
    speeches: dict[SeatNumber, str] = Field(default={}, description="What other seats said about it")
    points: Scores = Field(
        default=[START_POINTS] * len(SEATS), description="Each seat's points as that turn began"
    )


class Situation(SituationModel):
    seat: SeatNumber = Field(default=1, description="Our seat")
    turn: int = Field(default=1, description="The turn's number")
    turns_max: int = Field(default=LAST_TURNS[-1], ge=1, description="The latest that the last turn can be")
    # A situation's `repr` seeds a pack's random choices. These stay out of it, so that logs replay.
    turns_min: int | None = Field(default=None, ge=1, repr=False, description="The earliest that it can be")
    in_doubt: bool = Field(default=False, repr=False, description="The server's state was not all read")
    proposer: SeatNumber = Field(default=0, description="Whose proposal is debated or voted on")
    points: Scores = Field(default=[START_POINTS] * len(SEATS), description="Each seat's points")
    threshold: Points = Field(default=THRESHOLD, description="The points that win at once")
    rules: dict[int, str] = Field(
        default={}, description="Rules that are new, or differ from the starting ones"
    )
    repealed: list[int] = Field(default=[], description="Starting rules that are gone")
    immutable: list[int] = Field(default=list(IMMUTABLE), description="The rules that can't be changed")
    authors: dict[int, SeatNumber] = Field(default={}, description="Who proposed each new rule")
    adopted: dict[int, int] = Field(
        default={}, repr=False, description="The turn in which each new rule passed, if not the last one"
    )
    common_keys: dict[str, Points] = Field(default={}, repr=False, description="State that rules have added")
    seat_keys: dict[SeatNumber, dict[str, Points]] = Field(
        default={}, repr=False, description="The same, for each seat"
    )
    proposal: str = Field(default="", description="The text to debate or vote on")
    speeches: dict[SeatNumber, str] = Field(default={}, description="What other seats have said about it")
    debated: str | None = Field(
        default=None, description="A text that we were asked to debate earlier this turn"
    )
    earlier: list[PastTurn] = Field(default=[], description="The turns just before this one, oldest first")

    @classmethod
    def of(cls, facts: TurnFacts) -> "Situation":
        position, book = facts.position, facts.position.book
        debate = facts if isinstance(facts, DebateFacts) else None
        return cls(
            seat=facts.own_seat,
            turn=position.turn,
            turns_max=position.turns_max,
            turns_min=position.turns_min,
            in_doubt=position.in_doubt,
            proposer=position.proposer,
            points=list(position.points),
            threshold=position.threshold,
            rules={number: text for number, text in book.texts.items() if PUBLISHED.get(number) != text},
            repealed=[number for number in PUBLISHED if number not in book.texts],
            immutable=sorted(book.immutable),
            authors={rule.id: rule.author for rule in book.rules if rule.author is not None},
            adopted={rule.id: rule.since for rule in book.rules if rule.since not in (0, position.turn - 1)},
            common_keys={name: value for (name, seat), value in position.keys if seat is None},
            seat_keys={
                owner: {name: value for (name, seat), value in position.keys if seat == owner}
                for (_, owner), _ in position.keys
                if owner is not None
            },
            proposal=debate.proposal.text if debate else "",
            speeches={speech.seat: speech.text for speech in debate.speeches} if debate else {},
        )


def stage(decision: str, given: Situation) -> list[Frame]:
    proposer = given.seat if decision == "proposal" else given.proposer
    rules = [
        {"id": n, "text": text, "mutable": n not in given.immutable, "author": given.authors.get(n)}
        | {"since": given.adopted.get(n)}
        for n, text in (PUBLISHED | given.rules).items()
        if n not in given.repealed
    ]

    keys: dict[KeyName, int] = {(name, None): value for name, value in given.common_keys.items()}
    keys |= {(name, seat): value for seat, own in given.seat_keys.items() for name, value in own.items()}

    def frame(kind: str, ago: int = 0, **fields: object) -> Frame:
        return {"type": kind, "turn": given.turn - ago, **fields}

    def opening(ago: int, points: list[int]) -> Frame:
        state = state_field(GameState(points, given.threshold, keys))
        return frame("turn_start", ago, proposer=(proposer - ago) % len(SEATS), rules=rules, state=state)

    def request(kind: str, text: str) -> Frame:
        debates = [{"seat": seat, "text": said} for seat, said in given.speeches.items()]
        about = {} if kind == "proposal" else {"proposal": text, "debates": debates}
        return frame(f"{kind}_request", 0, rid=kind, timeout_s=WINDOWS[kind], **about)

    limits = {"turns_min": given.turns_min, "turns_max": given.turns_max}
    frames: list[Frame] = [{"type": "game_start", "you": {"seat": given.seat}, "session": {"limits": limits}}]
    results = [*(past.points for past in given.earlier[1:]), given.points]
    for ago, past, result in zip(range(len(given.earlier), 0, -1), given.earlier, results, strict=False):
        votes = [{"seat": seat, "vote": "aye" if seat in past.ayes else "nay"} for seat in SEATS]
        frames += [
            opening(ago, past.points),
            frame("proposal_made", ago, text=past.proposal),
            *(frame("debate_made", ago, seat=seat, text=said) for seat, said in past.speeches.items()),
            frame("vote_reveal", ago, votes=votes),
            frame("judge_ruling", ago, state=state_field(GameState(result, given.threshold, keys))),
        ]
    frames.append(opening(0, given.points) | {"in_doubt": given.in_doubt})
    if given.debated is not None:
        frames.append(request("debate", given.debated))
    return [*frames, request(decision, given.proposal)]
