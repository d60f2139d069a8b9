"""Rebuilds the shipped Cogs ratings.

    python tools/build_cah_ratings.py --bundled a.csv b.csv --base-set c.csv d.csv

Each file is one rater's table, as `ruleplay rate` writes it, and a card gets the mean of its raters.
Of the Base Set only digests are written. Then run build_cah_labels.py, whose word model learns from these.
"""

import argparse
import csv
from collections import defaultdict
from pathlib import Path
from statistics import mean

from ruleplay.core.loading.rating_tables import ratings_table
from ruleplay.games.cah.model.card_keys import card_key, digest
from ruleplay.games.cah.reader.cards import read_white

DATA = Path(__file__).parent.parent / "engine/ruleplay/games/cah/data"


def mean_ratings(tables):
    """By each card's first spelling."""
    spellings, ratings = {}, defaultdict(list)
    for path in tables:
        with path.open(encoding="utf-8-sig", newline="") as stream:
            for row in csv.DictReader(stream):
                text = read_white(row["card"])
                ratings[spellings.setdefault(card_key(text), text)].append(float(row["rating"]))
    return {text: mean(each) for text, each in ratings.items()}


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    for name in ("--bundled", "--base-set"):
        options.add_argument(name, type=Path, nargs="+", required=True, metavar="TABLE")
    given = options.parse_args()
    bundled, base_set = mean_ratings(given.bundled), mean_ratings(given.base_set)
    digests = dict(sorted((digest(card_key(text)), rating) for text, rating in base_set.items()))
    (DATA / "ratings.csv").write_text(ratings_table(bundled), encoding="utf-8")
    (DATA / "base_set.csv").write_text(ratings_table(digests).replace("card", "digest", 1), encoding="utf-8")
