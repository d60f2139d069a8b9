"""Times Rumor's packs in CPU time, and works out the best accuracy that any bot can reach against `mimic`."""

from statistics import fmean
from time import process_time

import ruleplay
from ruleplay.games.rumor.model.deal import SEATS, deal

GAMES = 100
DEALS = 100_000


def time_pack(name: str) -> None:
    pack = ruleplay.load_pack(name, "rumor")
    ruleplay.play_game([pack, pack], GAMES)
    start = process_time()
    for seed in range(GAMES):
        ruleplay.play_game([pack, pack], seed)
    print(f"{name}: {(process_time() - start) / GAMES * 1000:.0f} ms a ten-seat game")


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
