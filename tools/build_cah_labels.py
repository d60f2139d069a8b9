"""Rebuilds the shipped Cogs labels, and the word model that guesses at what no table knows.

    python tools/build_cah_labels.py --base-set base-labels.csv

The Base Set's table is as `ruleplay rate` writes it, and only digests of its cards are shipped. The tables
of this project's own decks are in cah_decks/: the bundled one, and others that only teach the word model.
"""

import argparse
import csv
import json
from pathlib import Path

import numpy as np

from ruleplay.core.loading.files import read_ratings_file
from ruleplay.core.loading.label_tables import read_labels
from ruleplay.core.loading.rating_tables import read_ratings
from ruleplay.games.cah.data_files import TAGS
from ruleplay.games.cah.model.card_keys import SHORT_DIGEST, card_key, digest
from ruleplay.games.cah.model.labels import LABELLING
from ruleplay.games.cah.model.ratings import shipped_table
from ruleplay.games.cah.model.word_model import blank_shape, card_shape
from ruleplay.games.cah.reader.card_words import read_words
from ruleplay.games.cah.reader.cards import read_black
from ruleplay.games.cah.reader.lexicon import BITS

DECKS = Path(__file__).with_name("cah_decks")
DATA = Path(__file__).parent.parent / "engine/ruleplay/games/cah/data"
# How hard the weights of the shape and of the meaning are held to 0.
PENALTIES = {"rating": (20, 5000), "tags": (10, 3000), "wants": (30, 1500)}
PATTERNS, FOLDS = 4, 10
# A list is smoothed by this many tastes that prompts share, and then holds this share of its deck.
TASTES, SMOOTHING, LISTED = 30, 2, 0.25


def read_deck(path):
    """Each row's text, blank and labels."""
    table = read_ratings_file(path)
    labels = read_labels(table, LABELLING)
    rows = ((row["card"], int(row["blank"] or 0)) for row in csv.DictReader(table.text.splitlines(True)))
    return [(text, blank, labels[LABELLING.key(text, blank), blank]) for text, blank in rows]


def smoothed_lists(deck):
    """A labeller misses apt cards. Those that are listed for prompts like this one make up for that."""
    cards = list(dict.fromkeys(card_key(text) for text, blank, _ in deck if not blank))
    lists, places = (
        [labels.best for _, blank, labels in deck if blank],
        {key: n for n, key in enumerate(cards)},
    )
    grades = np.zeros((len(lists), len(cards)))
    for row, best in zip(grades, lists, strict=True):
        row[[places[key] for key in best]] = np.linspace(1, 0.15, len(best))
    usual = grades.mean(axis=0)
    left, sizes, right = np.linalg.svd(grades - usual, full_matrices=False)
    tastes = min(TASTES, len(lists) // 5)
    scores = grades + SMOOTHING * (usual + left[:, :tastes] * sizes[:tastes] @ right[:tastes])
    return [[cards[n] for n in np.argsort(-row, kind="stable")[: int(LISTED * len(cards))]] for row in scores]


def shipped_rows(deck):
    lists = iter(smoothed_lists(deck))
    for text, blank, labels in deck:
        tags = (f"{tag}{weight:+.0f}" if blank else tag for tag, weight in labels.tags.items())
        best = (digest(key)[:SHORT_DIGEST] for key in (next(lists) if blank else ()))
        yield f"{digest(LABELLING.key(text, blank))},{blank},{' '.join(tags)},{' '.join(best)}\n"


def meaning_of(text):
    signs = [[2 * int(bit) - 1 for bit in f"{each:0{BITS}b}"] for each in read_words(text).meanings]
    return np.sum(signs, axis=0) / len(signs) ** 0.5 if signs else np.zeros(BITS)


def ridge(inputs, outputs, penalties):
    """The intercepts and the weights."""
    centred = inputs - inputs.mean(axis=0)
    held = np.r_[penalties[0] * (inputs[:, :-BITS].var(axis=0) + 1e-3), np.full(BITS, penalties[1])]
    weights = np.linalg.solve(centred.T @ centred + np.diag(held), centred.T @ outputs)
    return outputs.mean(axis=0) - inputs.mean(axis=0) @ weights, weights


def as_patterns(weights):
    """Each is the signs of what the ones before it left over."""
    for _ in range(PATTERNS):
        size, signs = abs(weights).mean(), weights >= 0
        weights = weights - np.where(signs, size, -size)
        yield round(size, 6), np.packbits(signs).tobytes().hex()


def fitted(name, examples):
    """`examples` are each a text, its shape, and what is to be guessed, by name."""
    texts, shapes, answers = zip(*examples, strict=True)
    names = [name] if name == "rating" else list(TAGS)
    inputs = np.c_[[list(each.values()) for each in shapes], list(map(meaning_of, texts))]
    outputs = np.array([[each.get(tag, 0) for tag in names] for each in answers], dtype=float)
    folds, guesses = np.random.default_rng(0).integers(FOLDS, size=len(texts)), np.zeros_like(outputs)
    for fold in range(FOLDS):
        bases, weights = ridge(inputs[folds != fold], outputs[folds != fold], PENALTIES[name])
        guesses[folds == fold] = bases + inputs[folds == fold] @ weights
    gaps = [(each - outputs.mean(axis=0)).ravel() for each in (guesses, outputs)]
    print(f"{name}: {len(texts):,} examples; held-out correlation {np.corrcoef(*gaps)[0, 1]:.2f}")
    bases, weights = ridge(inputs, outputs, PENALTIES[name])
    each_output = {
        tag: {
            "usual": round(usual, 4),
            "base": round(base, 4),
            "weights": own[:-BITS].round(4).tolist(),
            "meaning": list(as_patterns(own[-BITS:])),
        }
        for tag, usual, base, own in zip(names, outputs.mean(axis=0), bases, weights.T, strict=True)
    }
    return {"inputs": list(shapes[0]), "outputs": each_output}


def word_model(rows):
    ratings = dict(shipped_table("ratings.csv"))
    for path in sorted(DECKS.glob("*-ratings.csv")):
        ratings |= read_ratings(read_ratings_file(path), card_key)
    white = [(text, card_shape(text), labels.tags) for text, blank, labels in rows if not blank]
    rated = [
        (
            text,
            shape,
            {"rating": ratings.get(key := card_key(text)) or shipped_table("base_set.csv")[digest(key)]},
        )
        for text, shape, _ in white
    ]
    blanks = [(text, blank_shape(read_black(text), n), labels.tags) for text, n, labels in rows if n]
    return {
        name: fitted(name, each) for name, each in (("rating", rated), ("tags", white), ("wants", blanks))
    }


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--base-set", type=Path, required=True, metavar="TABLE")
    decks = {path.stem: read_deck(path) for path in sorted(DECKS.glob("*-labels.csv"))}
    decks["base"] = read_deck(options.parse_args().base_set)
    lines = sorted({*shipped_rows(decks["bundled-labels"]), *shipped_rows(decks["base"])})
    (DATA / "labels.csv").write_text("digest,blank,tags,best\n" + "".join(lines), encoding="utf-8")
    model = word_model([row for deck in decks.values() for row in deck])
    (DATA / "word_model.json").write_text(json.dumps(model) + "\n", encoding="utf-8")
