"""Rebuilds the shipped Cogs ratings, and the word model that estimates the rest.

    python tools/build_cah_ratings.py --bundled a.csv b.csv --base-set c.csv d.csv

Each file is one rater's table, as `ruleplay rate` writes it, and a card gets the mean of its raters.
Of the Base Set only digests are written. The word model has no vocabulary, so it holds none of its words.
"""

import argparse
import csv
import json
from collections import defaultdict
from pathlib import Path
from statistics import mean

import numpy as np

from ruleplay.core.loading.rating_tables import HEADER, Columns
from ruleplay.games.cah.model.features import card_features
from ruleplay.games.cah.model.ratings import card_key, digest, shape
from ruleplay.games.cah.reader.card_words import read_words
from ruleplay.games.cah.reader.cards import read_white
from ruleplay.games.cah.reader.lexicon import BITS

DATA = Path(__file__).parent.parent / "engine/ruleplay/games/cah/data"
# How hard the weights are held to 0. Chosen by the cross-validation that this prints.
SHAPE_PENALTY, MEANING_PENALTY, FOLDS = 20, 5000, 10


def mean_ratings(tables):
    """By each card's first spelling."""
    spellings, ratings = {}, defaultdict(list)
    for path in tables:
        with path.open(encoding="utf-8-sig", newline="") as stream:
            for row in csv.DictReader(stream):
                text = read_white(row["card"])
                ratings[spellings.setdefault(card_key(text), text)].append(float(row["rating"]))
    return {text: mean(each) for text, each in ratings.items()}


def measured(text):
    words = read_words(text)
    signs = [[2 * int(bit) - 1 for bit in f"{meaning:0{BITS}b}"] for meaning in words.meanings]
    meaning = np.sum(signs, axis=0) / len(signs) ** 0.5 if signs else np.zeros(BITS)
    return shape(text, words, card_features(text)), meaning


def ridge(inputs, ratings):
    """The intercept and the weights."""
    centred = inputs - inputs.mean(axis=0)
    penalties = np.r_[SHAPE_PENALTY * inputs[:, :-BITS].var(axis=0), np.full(BITS, MEANING_PENALTY)]
    weights = np.linalg.solve(centred.T @ centred + np.diag(penalties), centred.T @ ratings)
    return ratings.mean() - inputs.mean(axis=0) @ weights, weights


def fit_word_model(rated):
    shapes, meanings = zip(*map(measured, rated), strict=True)
    inputs = np.c_[[list(each.values()) for each in shapes], meanings]
    ratings = np.array(list(rated.values()))
    folds, guesses = np.random.default_rng(0).integers(FOLDS, size=len(rated)), np.zeros(len(rated))
    for fold in range(FOLDS):
        base, weights = ridge(inputs[folds != fold], ratings[folds != fold])
        guesses[folds == fold] = base + inputs[folds == fold] @ weights
    print(f"{len(rated):,} cards; held-out correlation {np.corrcoef(guesses, ratings)[0, 1]:.2f}")
    base, weights = ridge(inputs, ratings)
    weights = weights.round(4).tolist()
    named = dict(zip(shapes[0], weights[:-BITS], strict=True))
    return {"base": round(base, 4), "shape": named, "meaning": weights[-BITS:]}


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    for name in ("--bundled", "--base-set"):
        options.add_argument(name, type=Path, nargs="+", required=True, metavar="TABLE")
    given = options.parse_args()
    bundled, base_set = mean_ratings(given.bundled), mean_ratings(given.base_set)
    digests = dict(sorted((digest(card_key(text)), rating) for text, rating in base_set.items()))
    for name, text in {
        "ratings.csv": HEADER + Columns().rows(bundled),
        "base_set.csv": "digest,rating\n" + Columns().rows(digests),
        "word_model.json": json.dumps(fit_word_model(base_set | bundled)) + "\n",
    }.items():
        (DATA / name).write_text(text, encoding="utf-8")
