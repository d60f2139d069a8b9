"""The shared reader, on a small grammar of its own."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lark import Lark

from ruleplay.core.reading.reader import LONGEST_CLAUSE
from ruleplay.kit import Piece, Reader, UserError

GRAMMAR = r"""
%declare NAME
order: PEOPLE WANT GOODS
people: NAME ("and" NAME)*
goods: COUNT? DISH | "goods"
time: "at" COUNT
link: "and" | STOP
BREAK: /[.,]/
WANT: "want" | "order" | "take"
DISH: "egg" | "roll" | "order"
COUNT: /\d+/
STOP: /[.!]/
FILLER: "the" | "please"
ENDING: "s" | "ing"
WORD: /\w+|\S/
"""
KINDS = ("order", "time", "link")
NAMES = {"Ann": ["NAME"], "Mary Lou": ["NAME"]}


@pytest.fixture(scope="module")
def make(tmp_path_factory):
    home = tmp_path_factory.mktemp("cafe")
    (home / "grammars").mkdir()
    (home / "grammars/cafe.lark").write_text(GRAMMAR)
    (home / "prose_cafe.py").write_text("")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(home)
        yield lambda phrases="": Reader("prose_cafe", ["cafe"], KINDS, phrases)


@pytest.fixture(scope="module")
def reader(make):
    return make()


def read(reader, text, kinds=KINDS):
    return reader.read(reader.vocabulary.words(text, NAMES), kinds)


@pytest.mark.parametrize(
    ("text", "unread", "kinds"),
    [
        ("Ann and Mary Lou want 2 eggs at 9.", (), ["order", "time", "link"]),
        ("Ann orders the order and Mary Lou taking rolls please", (), ["order", "link", "order"]),
        ("What a morning!", (0, 1, 2), ["link"]),
        ("Ann wants eggs unless it rains", (3, 4, 5), ["order"]),
        ("Ann badly wants eggs", (0, 1, 2, 3), []),
    ],
)
def test_a_clause_names_the_words_that_its_phrases_leave_out(reader, text, unread, kinds):
    clause = read(reader, text)
    assert (clause.unread, [span.kind for span in clause.spans]) == (unread, kinds)


def test_a_phrase_inside_another_is_its_subtree(reader):
    people, _, goods = read(reader, "Ann and mary lou want 2 eggs").spans[0].tree.children
    assert (people.data, people.children) == ("people", ["Ann", "and", "mary lou"])
    assert [(token.type, token.start_pos) for token in goods.children] == [("COUNT", 4), ("DISH", 5)]


@pytest.mark.parametrize(
    ("text", "found"), [("at 9", 1), ("zog, the at 9.", 1), ("zog at 9", 0), ("at 9 zog", 0)]
)
def test_a_piece_may_need_a_break_on_each_side(reader, text, found):
    assert len(read(reader, text, [Piece("time", opens=True, closes=True)]).spans) == found


@pytest.mark.parametrize(("text", "kinds"), [("and", ["link"]), ("at 9 and", ["time", "link"])])
def test_some_kinds_are_looked_for_only_at_need(reader, text, kinds):
    clause = reader.read(reader.vocabulary.words(text), ["link"], at_need=["time"])
    assert (clause.unread, [span.kind for span in clause.spans]) == ((), kinds)


@pytest.mark.parametrize("text", ["x", "x x y", "y z", "z z z x", "w"])
def test_a_tree_is_the_one_that_lark_would_build(make, text):
    rules = """
    ?lone: _pair | "x" | "w" -> named
    _pair: "y" "z"?
    many: (lone | "z" nothing)+
    nothing:
    """
    tree = read(make(f"%extend time: many\n{rules}"), text).spans[0].tree
    lark = Lark(f'time: many\n{rules}\n%ignore " "', start="time", parser="lalr", keep_all_tokens=True)
    assert tree == lark.parse(text)


def test_clauses_end_after_their_stops(reader):
    clauses = reader.clauses(reader.vocabulary.words("Eggs!! Rolls. Tea"))
    assert [len(words) for words in clauses] == [3, 2, 1]


def test_the_longest_phrase_at_a_word(reader):
    words = reader.vocabulary.words("Well Ann wants 2 eggs now", NAMES)
    span = reader.longest(words, KINDS, 1)
    assert (span.kind, span.start, span.end) == ("order", 1, 5)
    assert reader.longest(words, KINDS) is reader.longest(words, KINDS, 6) is None


def test_a_pack_adds_phrases(make):
    assert read(make('%extend goods: "hot" "toast"'), "Ann wants hot toast").unread == ()
    with pytest.raises(UserError, match="its own quotes"):
        make('%extend goods: "hot toast"')


def test_an_endless_clause_is_not_read_to_its_end(reader):
    assert read(reader, "and " * (LONGEST_CLAUSE + 1)).unread == (LONGEST_CLAUSE,)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.sampled_from(["Ann", "and", "order", "2", "the", "at", "zog", "."])))
def test_every_word_is_read_once_or_reported(reader, words):
    clause = read(reader, " ".join(words))
    tokens = [token.start_pos for span in clause.spans for token in span.tree.scan_values(bool)]
    assert sorted([*tokens, *clause.unread]) == [n for n, word in enumerate(words) if word != "the"]
