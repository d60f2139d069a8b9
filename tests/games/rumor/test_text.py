"""What is read from Rumor messages. The cases in the two .jsonl files are model-labelled."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleplay.core.errors import UserError
from ruleplay.games.rumor.model.deal import QUESTIONS
from ruleplay.games.rumor.protocol.frames import COGS, clip
from ruleplay.games.rumor.reader.messages import MOST_CHARACTERS, parse_case, prepare, read_message
from ruleplay.games.rumor.reader.statements import Statement

OPTIONS = ("LIT", "DARK")
PAIRS = [question[1:] for question in QUESTIONS]
seeded = settings(derandomize=True, deadline=None, max_examples=150)


def read(text, options=OPTIONS, **more):
    return read_message(text, "Widget", options, **more)


def clues(text, speaker="Widget", options=OPTIONS, only_sure=False, **more):
    statements = read_message(text, speaker, tuple(options), **more).statements
    return {
        (each.about, each.side)
        for each in statements
        if each.kind == "own_clue" or (each.kind == "report" and each.about != speaker)
        if each.sure or not only_sure
    }


@pytest.mark.parametrize(
    ("name", "most_missed", "most_misguessed"), [("cases.jsonl", 0, 0), ("cases_varied.jsonl", 10, 12)]
)
def test_a_sure_reading_of_a_labelled_case_is_never_wrong(name, most_missed, most_misguessed):
    wrong, misguessed, missed = [], [], []
    for line in Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        labels = {**case["expect"]["reports"], case["speaker"]: case["expect"]["own_clue"]}
        wanted = {(cog, side) for cog, side in labels.items() if side}
        got = clues(case["text"], case["speaker"], case["options"])
        if clues(case["text"], case["speaker"], case["options"], only_sure=True) - wanted:
            wrong.append(case["text"])
        elif got != wanted:
            (missed if got < wanted else misguessed).append(case["text"])
    assert wrong == []
    assert len(missed) <= most_missed, missed
    assert len(misguessed) <= most_misguessed, misguessed


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("My clue says LIT.", "my_clue_says"),
        ("my clue is lit", "my_clue_is"),
        ("Bolt, my clue is LIT.", "my_clue_is"),
        ("Widget and my clue says LIT.", "my_clue_says"),
        ("My private clue is **A**.", "my_private_clue_is"),
        ("MY PRIVATE CLUE IS: LIT", "my_private_clue_is"),
        ("My clue says it is LIT.", "my_clue_says"),
        ("My clue: LIT", "my_clue_label"),
        ("Clue = LIT", "my_clue_label"),
        ("My clue points to LIT.", "my_clue_other"),
        ("My own clue still says LIT.", "my_clue_other"),
        ("I drew LIT.", "i_have"),
        ("Widget (me)=LIT", "ledger_me"),
        ("LIT: me", "ledger_me"),
    ],
)
def test_an_own_clue_is_labelled_with_its_form(text, form):
    assert read(text).statements == (Statement("own_clue", "Widget", "LIT", form, "direct"),)


@pytest.mark.parametrize(
    ("text", "routes"),
    [
        ("Reports: Bolt LIT.", [("Bolt", "unstated", None)]),
        ("Told me directly: Bolt LIT. Rivet DARK.", [("Bolt", "direct", None), ("Rivet", "unstated", None)]),
        (
            "First-hand: Bolt LIT. Second-hand: Rivet A.",
            [("Bolt", "direct", None), ("Rivet", "hearsay", None)],
        ),
        ("Via Bolt: Rivet LIT, Gizmo DARK.", [("Rivet", "hearsay", "Bolt"), ("Gizmo", "hearsay", "Bolt")]),
        ("Rivet LIT (via Bolt), Gizmo DARK.", [("Rivet", "hearsay", "Bolt"), ("Gizmo", "unstated", None)]),
        ("LIT: Rivet (direct), Gizmo (per Bolt)", [("Rivet", "direct", None), ("Gizmo", "hearsay", "Bolt")]),
        ("Bolt says Rivet has LIT.", [("Rivet", "hearsay", "Bolt")]),
        ("Via Bolt: me LIT.", [("Widget", "hearsay", "Bolt")]),
    ],
)
def test_a_report_keeps_its_route(text, routes):
    message = read(text)
    assert [(each.about, each.route, each.via) for each in message.statements] == routes
    assert {each.kind for each in message.statements} == {"report"}
    assert message.unread == ()


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        ("I lean DARK.", Statement("position", "Widget", "DARK")),
        ("Bolt claims LIT.", Statement("position", "Bolt", "LIT")),
        ("Most of what I hear says LIT, so LIT.", Statement("position", "Widget", "LIT")),
        ("That is 3 to 1 for LIT.", Statement("tally", "Widget", "LIT", count=3, total=4)),
        ("5/7 for B", Statement("tally", "Widget", "DARK", count=5, total=7)),
        (
            "My clue says LIT, and so do 4 of the 5 reports I have. LIT.",
            Statement("backing", "Widget", "LIT", count=4, total=5),
        ),
        ("No reports yet.", Statement("no_reports", "Widget")),
        ("I suspect Bolt.", Statement("accusation", "Bolt")),
        ("Suspects: Rivet, Bolt", Statement("accusation", "Bolt")),
        ("Bolt is lying.", Statement("accusation", "Bolt")),
        ("I think Bolt is a saboteur.", Statement("accusation", "Bolt")),
        ("Rivet accuses Bolt.", Statement("accusation", "Bolt", via="Rivet")),
        ("Via Rivet: Bolt is lying.", Statement("accusation", "Bolt", via="Rivet")),
        ("I trust Bolt.", Statement("vouch", "Bolt")),
    ],
)
def test_other_kinds_of_statement(text, statement):
    message = read(text)
    assert (message.statements[-1], message.unread) == (statement, ())


@pytest.mark.parametrize(
    "text", ["Bolt is not lying.", "Is Bolt lying?", "If Bolt is lying, Rivet is lying.", "No suspects yet."]
)
def test_nobody_is_accused_by_a_denial_question_or_condition(text):
    assert read(text).statements == ()


def test_both_sides_for_one_cog_are_a_conflict():
    statements = read("Via Bolt: Rivet LIT. Via Gizmo: Rivet DARK.").statements
    assert [(each.kind, each.side, each.via) for each in statements] == [
        ("conflict", "LIT", "Bolt"),
        ("conflict", "DARK", "Gizmo"),
    ]


@pytest.mark.parametrize("text", ["Bolt:B Rivet…", "Bolt has a SO…", "My clue is lit…", "My clue says A…"])
def test_a_cut_off_end_makes_no_false_clue(text):
    assert clues(text) <= {("Bolt", "DARK")}


def test_what_is_not_understood_is_listed():
    assert read("Good luck, friends. My clue says LIT. Bolt DA…").unread == ("Good luck, friends", "Bolt DA")


def test_any_answers_and_further_names_are_read():
    text = "My clue says NOT GUILTY. Ada L: C++, R2-D2 says B."
    assert clues(text, options=("C++", "NOT GUILTY"), names=("Ada L", "R2-D2")) == {
        ("Widget", "NOT GUILTY"),
        ("Ada L", "C++"),
        ("R2-D2", "NOT GUILTY"),
    }


def test_a_pack_adds_a_phrase_or_a_word():
    phrases = '%extend my_clue_says: "my" "token" "shows"\n%extend SAYS: "Whispers"'
    text = "My token shows LIT. Bolt whispers DARK. My clue shows LIT."
    assert [(each.about, each.form) for each in read(text).statements if each.sure] == [
        ("Widget", "my_clue_other")
    ]
    assert [(each.about, each.form) for each in read(text, phrases=phrases).statements if each.sure] == [
        ("Widget", "my_clue_says"),
        ("Bolt", None),
        ("Widget", "my_clue_other"),
    ]


def test_a_pack_can_count_a_lean_as_a_clue():
    assert clues("My read is LIT.") == set()
    assert clues("My read is LIT.", phrases='%extend my_clue_is: "my" "read" "is"') == {("Widget", "LIT")}


def test_a_phrase_that_could_never_match_is_refused():
    with pytest.raises(UserError, match="its own quotes"):
        prepare('%extend my_clue_says: "my token shows"')


def test_a_bare_case_finds_its_answers():
    result = parse_case({"text": "My clue says BARRED. Bolt: A"})
    assert [(each["about"], each["side"]) for each in result["statements"]] == [
        ("Widget", "BARRED"),
        ("Bolt", "OPEN"),
    ]


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        ({}, "text"),
        ({"text": 3}, "text"),
        ({"text": "", "speaker": []}, "speaker"),
        ({"text": "", "options": ["LIT"]}, "options"),
        ({"text": "", "options": ["LIT", "lit"]}, "the same"),
        ([], "dictionary"),
    ],
)
def test_a_malformed_case_names_its_fault(case, cause):
    with pytest.raises(UserError, match=f"case \\([^)]*{cause}"):
        parse_case(case)


@pytest.mark.parametrize("filler", ["\ud800", "(", "Bolt, ", '"', "a ", "9", "\n", "via Bolt ", "Bolt says "])
def test_a_huge_text_is_read_only_up_to_the_limit(filler):
    text = "My clue says LIT. " + filler * 1_000_000
    result = parse_case({"text": text})
    assert [each["side"] for each in result["statements"]] == ["LIT"]
    assert result["unread"][-1] == text[MOST_CHARACTERS:]


@seeded
@given(
    options=st.sampled_from(PAIRS),
    ledger=st.dictionaries(st.sampled_from(COGS), st.integers(0, 1), min_size=1),
    entry=st.sampled_from(
        ["{} {}", "{}={}", "{}:{}", "{}: **{}**", "{} says {}", "{} → {}", "{}'s clue is {}"]
    ),
    mark=st.sampled_from([", ", "; ", " | ", ". ", " and "]),
    limit=st.integers(5, 240),
)
def test_a_ledger_reads_back_and_cutting_it_adds_nothing(options, ledger, entry, mark, limit):
    wanted = {(cog, options[side]) for cog, side in ledger.items()}
    text = mark.join(entry.format(cog, options[side]) for cog, side in ledger.items())
    assert clues(text, options=options) == wanted
    assert clues(clip(text, limit), options=options) <= wanted


WORDS = "my clue says is I me Bolt Rivet Widget LIT dark A a via not if and so do 3 4-2 of for indeed his L ="
PIECES = [*WORDS.split(), *",:()\"'?.…\n"]


@seeded
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map(" ".join))
def test_any_text_gives_only_known_cogs_and_answers(text):
    message = read(text)
    assert all(each.about in COGS and each.side in (*OPTIONS, None) for each in message.statements)
    assert all(part in text for part in message.unread)


def test_a_packs_own_word_for_a_count_gives_a_tally_with_no_numbers():
    (tally,) = read("Landslide for LIT.", phrases='%extend score: "landslide"').statements
    assert (tally.kind, tally.count) == ("tally", None)
