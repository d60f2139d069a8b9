"""Rebuilds the Cogs lists of moods and of swear words, from the two packages that publish them.

    pip install vaderSentiment==3.3.2 better-profanity==0.7.0
    python tools/build_cah_word_lists.py

Only single words in lower case are kept, as a card is looked up by nothing else.
"""

from importlib.resources import files
from pathlib import Path

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from ruleplay.games.cah.reader.lexicon import WORD

DATA = Path(__file__).parent.parent / "engine/ruleplay/games/cah/data"


def single_words(entries):
    return sorted({entry for entry in entries if WORD.fullmatch(entry) and entry == entry.lower()})


if __name__ == "__main__":
    moods = SentimentIntensityAnalyzer().lexicon
    swearing = (files("better_profanity") / "profanity_wordlist.txt").read_text(encoding="utf-8")
    for name, rows in {
        "moods.tsv": [f"{word}\t{moods[word]}" for word in single_words(moods)],
        "swear_words.txt": single_words(swearing.splitlines()),
    }.items():
        (DATA / name).write_text("\n".join(rows) + "\n", encoding="utf-8")
