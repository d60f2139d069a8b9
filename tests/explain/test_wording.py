"""`why` speaks the author's words, from the log's record alone."""

import random
import re
from pathlib import Path

import pytest

from command import records
from core.toy import decided, picking, toy_pack
from ruleplay.core.audit.value_layout import Layout
from ruleplay.core.language.runtime import Row, rounded
from ruleplay.core.pack.fixed_words import FixedWords
from ruleplay.explain import explain, in_words

PACK = """
game: rumor
params:
  bar: {value: 2, about: The crowd that we need}
let:
  crowd:
    about: Who sits beside us
    from: cog in cogs
    select: {record: {cog: cog, letters: length(cog)}}
decide:
  talk:
    texts:
      - {id: hello, when: round >= 0, say: "My clue says {me.clue}."}
  ballot:
    rules:
      - id: big-crowd
        when: bar < count(crowd) and option == options[1]
        score: 1
        because: A crowd as large as {count(crowd)} is never wrong
"""


def test_each_value_comes_with_its_about_and_a_long_one_as_a_table(run, write):
    run("play", "rumor", write(PACK), "--log", "game.jsonl")
    logged = Path("game.jsonl").read_text(encoding="utf-8")
    assert not [each for each in records(logged) if each["type"] == "decision" and "beside" in str(each)]
    for more in ([], ["--all"], ["--rule", "big-crowd"]):
        said = run("why", "game.jsonl", *more).out
        assert "A crowd as large as 10 is never wrong" in said
        assert said.index("(Who sits beside us)") < said.index("bar = 2  (The crowd that we need)")
        assert re.search(r"cog +letters\n +\w+ +\d\n", said)
    assert "A crowd as large as 10 is never wrong" in run("why", "game.jsonl", "--list", "--json").out
    assert "Because: Its condition holds: `round >= 0`" in run("why", "game.jsonl", "1").out
    run("report", "game.jsonl")
    page = Path("game.html").read_text(encoding="utf-8")
    assert "Who sits beside us" in page
    assert "<th>letters</th>" in page


def test_a_penalty_on_both_is_told_of_the_rival_that_it_held_back():
    pack = picking(
        """{id: liking, when: 'option == "a"', score: 1}""",
        """{id: cost, score: '-1 if option == "b" else -5', because: "{option} is too dear"}""",
    )
    why = explain(decided(pack), pack)
    assert (why.choice, why.rule, why.about, why.because) == ("b", "cost", "a", "a is too dear")


def test_a_text_that_no_rule_chose_gives_its_own_reason():
    pack = toy_pack("""
    decide:
      speak:
        texts:
          - {id: count, each: k in numbers, say: "I have {k}", because: "{k} came first"}
    """)
    assert "Because: 7 came first" in in_words(explain(decided(pack, "speak", numbers=(7, 8)), pack))


@pytest.mark.parametrize("seed", range(20))
def test_no_value_is_cut_in_mid_word_and_a_reason_is_restored_whole(seed):
    dice, vocabulary = random.Random(seed), ["saboteur", "honest", "neighbourly", "clue"]
    words = dice.choices(vocabulary, k=dice.randrange(1, 60))
    rows = tuple(Row(clue=word, honest=" ".join(words)) for word in words)
    for value in (" ".join(words), tuple(words), rows, rows[0], dict(enumerate(words)), (tuple(words),)):
        text, grid = Layout(rounded, 60, 3).of(value)
        shown = " ".join([text, *(cell for row in grid for cell in row)])
        assert set(re.findall(r"(\w+)\.\.\.", shown)) <= set(vocabulary)
        assert len(text) < 100
    wording = FixedWords(phrases=["honest clue", " clue honest clue "])
    assert wording.restored(wording.squeezed(" ".join(words))) == " ".join(words)
