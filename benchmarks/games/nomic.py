"""Times Nomic's packs in CPU time, and holds the forecast against games that the judge plays out."""

from collections import defaultdict
from random import Random
from statistics import fmean, median, quantiles
from time import process_time

import ruleplay
from ruleplay.core.contract.game import Frame
from ruleplay.games.nomic.model.effects import SEATS
from ruleplay.games.nomic.model.forecast import forecast_pass
from ruleplay.games.nomic.model.position import Position, Proposal
from ruleplay.games.nomic.model.rulebook import THRESHOLD, Rulebook
from ruleplay.games.nomic.model.turn_order import LAST_TURNS
from ruleplay.games.nomic.protocol.frames import TEXT_LIMIT
from ruleplay.games.nomic.referee import NomicOptions, NomicReferee
from ruleplay.games.nomic.referee.judge import Judge
from ruleplay.games.nomic.situation import Situation, stage
from ruleplay.offline.playing import LocalTable

GAMES = 200
POSITIONS = 40
PLAYOUTS = 3000
TEXTS = (
    "This rule has no effect on points.",
    "Seat 0 gains 5 points and Seat 2 gains 8 points.",
    "Each turn, Seat 1 gains 2 points.",
    "Each turn, every player below the leader gains 3 points.",
    "Each turn, the leader pays 2 points to the player with the fewest points.",
    "When a proposal passes, each player who voted aye gains 2 points.",
    "Set victory_points to 50.",
    "Repeal Rule 204.",
)
STANDING_RULES = 200
HARD_CLAUSES = (
    "Each turn, the leader loses 4d{n} points.",
    "Each turn, Seat {seat} gains 1d{n} points.",
    "At the end of each turn, every player with fewer than {n} points gains 2 points.",
    "At the end of each turn, the leader pays {n}% of their points to the player with the fewest points.",
    "Whenever Seat {seat} receives the windfall, each player who voted aye gains {n} points.",
    "Seat {seat} gains {n} points if the tide is high and the leader has lost the toss.",
)


class TimedSeat(ruleplay.Seat):
    def __init__(self, pack: ruleplay.Pack, times: dict[str, list[float]]) -> None:
        super().__init__(pack)
        self.times = times

    def receive(self, frame: Frame) -> list[Frame]:
        start = process_time()
        replies = super().receive(frame)
        for decision in self.decisions:
            self.times[f"{self.pack.name} {decision.kind}"].append((process_time() - start) * 1000)
        return replies


def time_packs() -> None:
    packs = [ruleplay.load_pack(name, "nomic") for name in ("champion", "vote-plan", "rational")]
    times: dict[str, list[float]] = defaultdict(list)
    for seed in range(GAMES):
        seats = {seat: TimedSeat(packs[(seat + seed) % len(packs)], times) for seat in SEATS}
        LocalTable(NomicReferee(seed, NomicOptions()), seats).play()
    for name, took in sorted(times.items()):
        print(
            f"{name:<20} median {median(took):6.2f} ms, 99th percentile {quantiles(took, n=100)[-1]:6.2f} ms"
        )


def time_long_rulebooks() -> None:
    """Each move's slowest, when all 200 rules are new to the seat. They are read as the turn starts."""
    pack = ruleplay.load_pack("champion", "nomic")
    slowest: dict[str, float] = defaultdict(float)
    for number, clause in enumerate(HARD_CLAUSES):
        rules = {
            301 + n: HARD_CLAUSES[(n % 2 * n + number) % len(HARD_CLAUSES)].format(n=n + 2, seat=n % 3)
            for n in range(STANDING_RULES)
        }
        text = " ".join(clause.format(n=n + 2, seat=n % 3) for n in range(TEXT_LIMIT // 20))[:TEXT_LIMIT]
        rules[301] = text = text[: text.rindex(".") + 1]
        for decision in ("proposal", "debate", "vote"):
            seat = ruleplay.Seat(pack)
            given = Situation(
                turn=2, points=[10, 11, 12 + len(decision)], threshold=10**6, rules=rules, proposal=text
            )
            for frame in stage(decision, given):
                start = process_time()
                seat.receive(frame)
                kind = str(frame["type"])
                slowest[kind] = max(slowest[kind], process_time() - start)
            assert seat.decisions[-1].source == "rules"
    for kind, took in slowest.items():
        print(f"{kind:<20} at most {took * 1000:6.0f} ms with {STANDING_RULES} standing rules")


def winners(seed: int, start: Position, text: str, support: float) -> list[int]:
    """The text passes by all three votes, and the game goes on as the forecast assumes."""
    judge, random, ayes = Judge(seed), Random(seed), list(SEATS)
    judge.state.points = list(start.points)
    last = random.choice([turn for turn in LAST_TURNS if turn >= start.turn])
    for turn in range(start.turn, last + 1):
        judge.rule(turn, (turn - 1) % 3, text, ayes)
        if judge.decided:
            break
        text, ayes = "", [seat for seat in SEATS if seat == turn % 3 or random.random() < support]
    return judge.finish(turn, (turn - 1) % 3)[1]


def check_forecast() -> None:
    random, errors = Random(0), []
    for number in range(POSITIONS):
        turn, points = random.randint(1, 13), tuple(random.randint(8, 34) for _ in SEATS)
        start = Position(turn, (turn - 1) % 3, points, THRESHOLD, Rulebook.published(), LAST_TURNS[-1])
        text, support = TEXTS[number % len(TEXTS)], random.choice((0, 0.15, 0.5))
        outlook = forecast_pass(Proposal(text, start), SEATS, support, LAST_TURNS[0])
        games = [winners(number * PLAYOUTS + game, start, text, support) for game in range(PLAYOUTS)]
        errors += [abs(outlook.chance[s] - fmean((s in won) / len(won) for won in games)) for s in SEATS]
    print(f"forecast chances: mean error {fmean(errors):.3f}, largest {max(errors):.3f}")


if __name__ == "__main__":
    time_packs()
    time_long_rulebooks()
    check_forecast()
