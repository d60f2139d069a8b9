"""Times Rumor's packs in CPU time, and works out the best accuracy that any bot can reach against `mimic`."""

from statistics import fmean, median
from time import process_time

import ruleplay
from ruleplay.core.game import Frame
from ruleplay.games.rumor.deal import SEATS, deal
from ruleplay.games.rumor.referee import RumorOptions, RumorReferee
from ruleplay.offline import LocalTable

GAMES = 100
DEALS = 100_000


class TimedSeat(ruleplay.Seat):
    """A turn is its `state`, in which the inbox is parsed and remembered, and its `observation`."""

    def __init__(self, pack: ruleplay.Pack, turns: list[float]) -> None:
        super().__init__(pack)
        self.turns = turns
        self.spent = 0.0

    def receive(self, frame: Frame) -> list[Frame]:
        start = process_time()
        replies = super().receive(frame)
        self.spent += process_time() - start
        if replies:
            self.turns.append(self.spent)
            self.spent = 0.0
        return replies


def time_pack(name: str) -> None:
    pack = ruleplay.load_pack(name, "rumor")
    ruleplay.play_game([pack, pack], GAMES)
    turns: list[float] = []
    start = process_time()
    for seed in range(GAMES):
        seats = {seat: TimedSeat(pack, turns) for seat in SEATS}
        LocalTable(RumorReferee(seed, RumorOptions()), seats).play()
    game = (process_time() - start) / GAMES
    print(f"{name}: {game * 1000:.0f} ms a ten-seat game, {median(turns) * 1000:.2f} ms a median turn")


def ceiling_against_mimic(seed: int) -> float:
    """Each honest cog is shown all ten stated clues, votes with most of them, and breaks a tie by its own."""
    dealt = deal(seed)
    clues = [1 if clue == dealt.truth else -1 for clue in dealt.clues]
    lead = sum(-clues[seat] if seat in dealt.saboteurs else clues[seat] for seat in SEATS)
    return fmean((lead or clues[seat]) > 0 for seat in SEATS if seat not in dealt.saboteurs)


if __name__ == "__main__":
    for name in ("gossip", "immutable-clue", "champion"):
        time_pack(name)
    print(
        f"ceiling against mimic: {fmean(map(ceiling_against_mimic, range(DEALS))):.3f} over {DEALS:,} deals"
    )
