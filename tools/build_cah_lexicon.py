"""Rebuilds the Cogs lexicon from WordNet 3.0, SCOWL and the all-MiniLM-L6-v2 sentence encoder.

    apt-get install wordnet-base wordnet-sense-index scowl
    pip install numpy onnxruntime "tokenizers<1" huggingface_hub
    python tools/build_cah_lexicon.py /usr/share/wordnet /usr/share/dict/scowl

A row is: word, SCOWL size, part of speech, WordNet file number, 1 for a name, 384 sign bits of meaning.
An irregular form's row is: form, base word.
"""

import base64
import sys
from collections import Counter, defaultdict
from pathlib import Path
from unicodedata import normalize

import numpy as np
from huggingface_hub import hf_hub_download
from onnxruntime import InferenceSession
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
PARTS = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
ANIMAL_AND_FOOD = (5, 13)
OUT = Path(__file__).parent.parent / "engine/ruleplay/games/cah/data/lexicon.tsv"


def scowl_sizes(folder):
    """The smallest SCOWL list that holds each spelling."""
    sizes = {}
    for size in (10, 20, 35, 40, 50):
        for variety in ("english", "american", "british"):
            for kind in ("words", "upper", "proper-names"):
                for path in folder.glob(f"{variety}-{kind}.{size}"):
                    for word in path.read_text(encoding="utf-8").split():
                        sizes.setdefault(normalize("NFD", word).encode("ascii", "ignore").decode(), size)
    return sizes


def main_senses(folder):
    """Each word's first sense in its most used part of speech: (part, file number, spelling, gloss)."""
    synsets = {}
    for part in set(PARTS.values()):
        for line in (folder / f"data.{part}").read_text(encoding="utf-8").splitlines():
            if not line.startswith(" "):
                head, gloss = line.split(" | ", 1)
                offset, topic, _, count, *rest = head.split()
                spellings = [word.split("(")[0] for word in rest[: 2 * int(count, 16) : 2]]
                synsets[part, offset] = (int(topic), spellings, gloss.split(";")[0])
    uses, senses = defaultdict(Counter), defaultdict(list)
    for line in (folder / "index.sense").read_text(encoding="utf-8").splitlines():
        key, offset, rank, tagged = line.split()
        word, kind = key.split("%")
        part = PARTS[kind[0]]
        uses[word][part] += int(tagged) + (part == "noun") + 0.1
        topic, spellings, gloss = synsets[part, offset]
        spelling = max(each for each in spellings if each.lower() == word)
        # An untagged name, such as Bacon, is less likely than any ordinary sense.
        senses[word, part].append(
            ((not spelling.islower() and tagged == "0", int(rank)), topic, spelling, gloss)
        )
    parts = {word: used.most_common(1)[0][0] for word, used in uses.items() if word.isalpha()}
    # On a card, "bear" and "duck" are animals, though they are verbs more often.
    parts |= {
        word: "noun" for word in parts if min(senses[word, "noun"], default=(0, 0))[1] in ANIMAL_AND_FOOD
    }
    return {word: (part, *min(senses[word, part])[1:]) for word, part in parts.items()}


def encode(texts, tokenizer, model):
    vectors = np.zeros((len(texts), 384), dtype=np.float32)
    by_length = defaultdict(list)
    for row, text in enumerate(texts):
        ids = tokenizer.encode(text).ids
        by_length[len(ids)].append((row, ids))
    for group in by_length.values():
        for start in range(0, len(group), 128):
            rows, ids = map(np.array, zip(*group[start : start + 128], strict=True))
            feed = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            vectors[rows] = model.run(None, feed)[0].mean(axis=1)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors - vectors.mean(axis=0)


def meanings(senses):
    """Words that the encoder would read as fragments are helped by the start of their definition."""
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.no_padding()
    model = InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))
    whole = [word for word in senses if len(tokenizer.encode(word).ids) == 3]
    split = [word for word in senses if len(tokenizer.encode(word).ids) > 3]
    defined = [f"{word}: {' '.join(senses[word][3].split()[:8])}" for word in split]
    vectors = np.vstack([encode(whole, tokenizer, model), encode(defined, tokenizer, model)])
    # The strongest directions hold part of speech and frequency, which would make unrelated words alike.
    strongest = np.linalg.svd(vectors, full_matrices=False)[2][:2]
    vectors -= vectors @ strongest.T @ strongest
    bits = np.packbits(vectors > 0, axis=1)
    return {word: base64.b64encode(row).decode() for word, row in zip(whole + split, bits, strict=True)}


def main(wordnet, scowl):
    sizes = scowl_sizes(scowl)
    senses = {
        word: sense
        for word, sense in main_senses(wordnet).items()
        if len(word) > 1 and (word in sizes or sense[2] in sizes)
    }
    irregular = {
        form: base
        for path in sorted(wordnet.glob("*.exc"))
        for form, base, *_ in map(str.split, path.read_text(encoding="utf-8").splitlines())
        if form in sizes and base in senses
    }
    for word in sizes:
        stems = (word[:-cut] + end for cut in (1, 2, 3) for end in ("", "e", "y"))
        inflected = word.endswith(("s", "ed", "ing", "er", "est", "ly", "men")) and any(
            map(senses.get, stems)
        )
        if word.isalpha() and word.islower() and len(word) > 3 and not inflected and word not in irregular:
            senses.setdefault(word, ("other", 0, word, ""))
    bits = meanings(senses)
    rows = {
        word: (sizes.get(spelling) or sizes[word], part, topic, int(not spelling.islower()), bits[word])
        for word, (part, topic, spelling, _) in senses.items()
    }
    rows = {form: (base,) for form, base in irregular.items()} | rows
    lines = sorted("\t".join(map(str, (word, *row))) for word, row in rows.items())
    OUT.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
