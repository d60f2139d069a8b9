"""Rebuilds the Cogs topic table from data/topics.yaml and WordNet 3.0.

    apt-get install wordnet-base
    python tools/build_cah_topics.py /usr/share/wordnet

A row is a word or phrase, and its topics. A phrase such as "baseball bat" hides those of its words.
"""

import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

import yaml

from ruleplay.games.cah.reader.lexicon import is_function_word, look_up
from ruleplay.games.cah.reader.word_forms import bases

DATA = Path(__file__).parent.parent / "engine/ruleplay/games/cah/data"
# A holy war is about religion and war, but a hot dog is no dog: only these topics are lost in a phrase.
LITERAL = {"animals", "food"}
LONGEST = 3


def read_wordnet(folder):
    """Each noun's senses, commonest first, and each sense's parents and spellings."""
    senses, parents, spellings = {}, {}, {}
    for line in (folder / "index.noun").read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            word, _, count, *rest = line.split()
            senses[word] = rest[-int(count) :]
    for line in (folder / "data.noun").read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            fields = line.partition(" | ")[0].split()
            parents[fields[0]] = [fields[at + 1] for at, mark in enumerate(fields) if mark in ("@", "@i")]
            spellings[fields[0]] = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
    return senses, parents, spellings


def is_everyday(words):
    """A phrase of known words, a word that is mostly a noun, or a long word that the lexicon lacks."""
    entries = [look_up(word) for word in words]
    if len(words) == 1:
        noun = entries[0].part == "noun" and len(words[0]) > 2
        return entries[0].base == words[0] and (noun or (not entries[0].part and len(words[0]) > 5))
    opens_plainly = not is_function_word(words[0])
    return len(words) <= LONGEST and opens_plainly and all(entry.part for entry in entries)


def main(folder):
    senses, parents, spellings = read_wordnet(folder)
    topics = yaml.safe_load((DATA / "topics.yaml").read_text(encoding="utf-8"))
    roots = defaultdict(set)
    for topic, lists in topics.items():
        for word, number in (kind.split(".") for kind in lists["kinds"].split()):
            roots[senses[word][int(number) - 1]].add(topic)

    @cache
    def topics_of(sense):
        return frozenset(roots[sense]).union(*map(topics_of, parents[sense]))

    table = defaultdict(set)
    for noun, meanings in senses.items():
        words = tuple(noun.replace("-", "_").split("_"))
        if all(map(str.isalpha, words)) and is_everyday(words):
            usual = next((each for each in meanings if noun in spellings[each]), meanings[0])
            # A lone name, such as Mars or Nike, seldom means the god.
            if len(words) > 1 or noun in spellings[usual]:
                table[words] |= topics_of(usual)
            # A blueberry is first of all a bush to WordNet.
            if len(words) == 1 and look_up(noun).topic == "nature" and "food" in topics_of(meanings[:2][-1]):
                table[words].add("food")
    written = {
        key: [(topic, tuple(term.split("-"))) for topic in topics for term in topics[topic][key].split()]
        for key in ("words", "except")
    }
    for topic, words in written["words"]:
        table[words].add(topic)
    for topic, words in written["except"]:
        table[words].discard(topic)
    rows = []
    for words, own in sorted(table.items()):
        inner = set().union(*(table.get((base,), ()) for word in words for base in bases(word)))
        kept = own | {each for each in inner - LITERAL if (each, words) not in written["except"]}
        if kept != inner or (len(words) == 1 and kept):
            rows.append(f"{' '.join(words)}\t{' '.join(sorted(kept))}\n")
    (DATA / "topics.tsv").write_text("".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
