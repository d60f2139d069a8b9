"""Scores a Cogs pack on hands of seven in which a model ranked the best three cards.

    python benchmarks/league/cah_hands.py [--pack PACK] [--base-set DECK]

The figure is the chance that the card played beats two others from its hand, and a guess gets a third. A
hand of the Base Set names its cards by digest, so those sets need your own copy of that deck. The sets named
`fitted` gave the champion its weights.
"""

import argparse
import json
from pathlib import Path
from statistics import mean, stdev

from ruleplay import Seat, load_pack
from ruleplay.games.cah.decks import load_deck
from ruleplay.games.cah.model.card_keys import card_key, digest
from ruleplay.games.cah.model.labels import label_key

BEATS_TWO_OTHERS, UNRANKED = [1, 10 / 15, 6 / 15], 1 / 15


def award(pack, hand, texts):
    black, *cards = (texts.get(each, each) for each in [hand["black"], *hand["hand"]])
    seat = Seat(pack)
    seat.receive({"type": "submit_request", "rid": 1, "pick": 1, "black_card": black, "hand": cards})
    (played,) = seat.decisions[0].frame["card_indices"]
    return BEATS_TWO_OTHERS[hand["top"].index(played)] if played in hand["top"] else UNRANKED


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--pack", default="champion")
    options.add_argument("--base-set", type=Path, metavar="DECK")
    given = options.parse_args()
    pack, texts = load_pack(given.pack, "cah"), {}
    if given.base_set:
        deck = load_deck(given.base_set)
        texts = {digest(card_key(text)): text for text in deck.white}
        texts |= {digest(label_key(text, 1)): text for text, _ in deck.black}
    for path in sorted(Path(__file__).with_name("cah_hands").glob("*.jsonl")):
        hands = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
        if path.stem.startswith("base"):
            hands = [each for each in hands if {each["black"], *each["hand"]} <= texts.keys()]
        if hands:
            got = [award(pack, each, texts) for each in hands]
            margin = 1.96 * stdev(got) / len(got) ** 0.5
            print(f"{path.stem:16} {mean(got):.3f} ± {margin:.3f}, {len(got)} hands")


if __name__ == "__main__":
    main()
