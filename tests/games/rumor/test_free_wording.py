"""Each kind of free wording, and how sure its reading is."""

import re

import pytest

from ruleplay.core.contract.game_files import home_of
from ruleplay.games.rumor.reader.messages import read_message
from ruleplay.games.rumor.reader.sentences import CLAUSES, GRAMMARS, LOOSE_ENDS

OPTIONS = ("BROKEN", "SOUND")


def read(text, phrases=""):
    return read_message(text, "Widget", OPTIONS, phrases)


def clues(text):
    """As "Bolt=S", with a `?` after a guess."""
    stated = (each for each in read(text).statements if each.kind in ("own_clue", "report"))
    return " ".join(sorted({f"{each.about}={each.side[0]}{'' if each.sure else '?'}" for each in stated}))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # A clue in free wording
        ("The clue I was handed says the tower is SOUND.", "Widget=S"),
        ("My dial shows SOUND.", "Widget=S?"),
        ("My clue could be off, but it does say SOUND.", "Widget=S?"),
        ("A bird sang one word to me, and it was SOUND. What's yours?", ""),
        ("Bolt leans BROKEN but drew SOUND.", "Bolt=S?"),
        ("Bolt finally coughed up a SOUND clue.", "Bolt=S?"),
        ("SOUND. That's my clue.", "Widget=S?"),
        ("Indeed", ""),
        # "Mine" and possessives
        ("Mine is SOUND, Bolt's is BROKEN.", "Bolt=B Widget=S"),
        ("Three SOUND clues: mine, Bolt's and Rivet's.", "Bolt=S Rivet=S Widget=S"),
        ("My vote is SOUND and Bolt's is BROKEN.", ""),
        # Lists after any lead-in
        ("Fresh off the wire: Bolt SOUND, Rivet BROKEN.", "Bolt=S? Rivet=B?"),
        ("Votes so far: Bolt SOUND, Rivet BROKEN.", ""),
        ("Bolt SOUND, Rivet BROKEN. Those are votes.", ""),
        ("Bolt and Rivet drew SOUND and BROKEN respectively.", "Bolt=S Rivet=B"),
        # The answer before its names
        ("SOUND x2: Bolt Rivet | BROKEN x1: Widget", "Bolt=S Rivet=S Widget=B"),
        ("SOUND from Bolt and Rivet, BROKEN from Gizmo.", "Bolt=S Gizmo=B Rivet=S"),
        ("SOUND: Bolt, Gizmo, Rivet keeps quiet.", "Bolt=S? Gizmo=S?"),
        ("Clues: Bolt, Rivet and me, all SOUND.", "Bolt=S? Rivet=S? Widget=S?"),
        ("Those reporting SOUND are Bolt and Rivet.", "Bolt=S Rivet=S"),
        ('{"clue": "SOUND", "broken": ["Bolt", "Rivet"]}', "Bolt=B Rivet=B Widget=S"),
        # Short forms
        ("X=SOUND, Z=BROKEN. Bolt X, Rivet Z.", "Bolt=S Rivet=B"),
        ("B: Bolt, Rivet. S: Gizmo.", "Bolt=B Gizmo=S Rivet=B"),
        ("B: Bolt, Rivet.", "Bolt=S Rivet=S"),
        ("Fly=SOUND, Spr=BROKEN", "Flywheel=S Sprocket=B"),
        # Lower case
        ("i got sound, bolt has broken", "Bolt=B Widget=S"),
        ("Bolt, that is sound advice.", ""),
        # Likeness
        ("Bolt drew SOUND, and so did I.", "Bolt=S Widget=S?"),
        ("Bolt's clue matches mine. I have SOUND.", "Bolt=S? Widget=S"),
        ("I have SOUND and Bolt has the opposite.", "Bolt=B? Widget=S"),
        ("Bolt, like me, drew SOUND.", "Bolt=S Widget=S"),
        ("Bolt: SOUND. Rivet: ditto.", "Bolt=S Rivet=S?"),
        ("SOUND has legs. Bolt drew it.", "Bolt=S?"),
        # Corrections and denials
        ("Bolt has BROKEN, sorry, I mean SOUND.", "Bolt=S?"),
        ("Bolt's clue is BROKEN. Sorry, no, SOUND.", "Bolt=S?"),
        ("I didn't get BROKEN, I got SOUND.", "Widget=S"),
        ("Rivet lists Bolt as BROKEN, but Bolt told me SOUND.", "Bolt=S?"),
        ("Rivet says Bolt has SOUND. False.", ""),
        # Who is spoken to, who is the witness, and whose clue it is
        ("Bolt, Rivet drew SOUND.", "Rivet=S"),
        ("Thanks Bolt, Rivet and Gizmo report SOUND.", "Gizmo=S Rivet=S"),
        ("Bolt, your clue was SOUND.", "Bolt=S"),
        ("Bolt heard SOUND from Rivet.", "Rivet=S"),
        ("Bolt and Rivet say their clues are SOUND.", "Bolt=S Rivet=S"),
        ('Bolt wrote "my clue says SOUND".', "Bolt=S"),
    ],
)
def test_each_kind_of_wording(text, expected):
    assert clues(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # The carrier and the speaker don't get a relayed clue
        ("Two versions of Bolt's clue, SOUND from Rivet and BROKEN from Gizmo.", ""),
        ("I have Bolt as SOUND from Rivet and as BROKEN from Gizmo.", ""),
        ("SOUND via Rivet.", ""),
        ("Bolt's clue, per Rivet: SOUND", "Bolt=S"),
        ("Bolt SOUND (Rivet's word)", "Bolt=S"),
        ("Rivet vouches for a SOUND clue from Bolt.", "Bolt=S?"),
        ("I credited a SOUND clue to Bolt.", ""),
        ("Both my neighbours drew SOUND.", ""),
        ("The majority around me says SOUND.", ""),
        # Two cogs could own it
        ("Bolt argued with Rivet, and he drew SOUND.", ""),
        ("Bolt had it from Rivet that he drew SOUND.", ""),
        ("Bolt flipped. Original clue: SOUND.", ""),
        ("Bolt says he drew SOUND.", "Bolt=S"),
        ("Bolt's note to me said SOUND.", ""),
        ("Rivet reports SOUND on Bolt's behalf.", ""),
        ("Two SOUND clues came in from Bolt's side.", ""),
        ("The SOUND clues belong to Bolt and Rivet, and I like both.", "Bolt=S? Rivet=S?"),
        ("Bolt, Rivet and Gizmo gave their clues. The first two had SOUND.", ""),
        ("I see Bolt, Rivet and Gizmo. Their clues are SOUND, BROKEN and BROKEN.", ""),
        # Part of a longer clause
        ("Entries that reached me as SOUND have changed.", ""),
        ("Leaning SOUND, and all I have against that is my own BROKEN.", ""),
        ("Leaning SOUND. I drew that conclusion early.", ""),
        # Opinions
        ("Bolt SOUND, Rivet SOUND: that's how they're voting.", ""),
        ("My gut says Bolt drew SOUND.", ""),
        ("Bolt's on SOUND, Rivet is saying BROKEN.", ""),
        ("Count me as SOUND.", ""),
        ("SOUND from me!", ""),
        ("Bolt went from SOUND to BROKEN.", ""),
        ("Bolt is SOUND, Rivet is SOUND. I mean votes.", ""),
        # Denials and questions
        ("Nothing in my clue suggests SOUND.", ""),
        ("Neither Bolt nor Rivet drew BROKEN; both drew SOUND.", "Bolt=S Rivet=S"),
        ("Did Bolt draw SOUND, or only agree with Rivet?", ""),
        ("I keep seeing SOUND from Bolt, but is that a clue?", ""),
        # Disputed reports
        ("Rivet says Bolt drew SOUND. I sit beside Bolt and saw no such thing.", ""),
        ("Word is Bolt drew SOUND. Bolt denies it.", ""),
        ("Bolt supposedly drew SOUND.", ""),
        ("Please delete Bolt=SOUND.", ""),
        ("Rivet says Bolt drew SOUND. I don't buy it.", ""),
        ("Rivet says Bolt drew SOUND, but the first message said BROKEN.", ""),
        ("Rivet says Bolt's clue is SOUND. Gizmo says it's BROKEN.", ""),
        ("Bolt SOUND, Rivet BROKEN. Leaving Bolt out.", "Rivet=B"),
        ("I wrote Bolt=SOUND, but Bolt's clue is BROKEN.", "Bolt=B"),
        ("My clue says SOUND, but I don't trust it.", "Widget=S"),
        # A dispute that is not understood leaves no report sure
        ("I drew SOUND. Bolt drew SOUND. Somebody swapped a name.", "Bolt=S? Widget=S"),
    ],
)
def test_the_reader_fails_closed(text, expected):
    assert clues(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "My clue says BROKEN. Sorry, I meant SOUND.",
        "Correction: my clue says SOUND.",
        "Sorry, I misspoke: my clue is SOUND.",
        "I misread it earlier. My clue is SOUND.",
    ],
)
def test_a_correction_is_marked_and_the_slip_is_not_stated(text):
    (statement,) = read(text).statements
    assert (statement.kind, statement.side, statement.corrected) == ("own_clue", "SOUND", True)


def test_what_others_say_of_the_speakers_clue_is_not_echoed():
    statements = read("Rivet claims I drew SOUND. I did not. Bolt's clue and mine are identical.").statements
    assert [(each.kind, each.about) for each in statements] == [("report", "Widget")]


def test_chatter_is_unread_but_not_unsure():
    message = read("Lovely weather, friends. My clue says SOUND. Bolt smells of oil.")
    assert message.unread == ("Lovely weather, friends", "Bolt smells of oil")
    assert message.unsure == ("Bolt smells of oil.",)


def test_a_word_of_a_packs_own_breaks_no_rule():
    rules = re.findall(r"^([a-z_]+):", "".join(map(home_of("ruleplay.games.rumor").grammar, GRAMMARS)), re.M)
    assert {*CLAUSES, *LOOSE_ENDS} < set(rules)
    words = {rule: "zz" + rule.replace("_", "") for rule in rules}
    phrases = "\n".join(f'%extend {rule}: "{word}"' for rule, word in words.items())
    for word in words.values():
        for text in (
            word,
            f"Bolt {word} SOUND",
            f"{word} SOUND",
            f"Bolt says SOUND, {word}",
            f"my clue is {word}",
        ):
            assert all(each.side in (*OPTIONS, None) for each in read(text, phrases).statements)


@pytest.mark.parametrize(
    ("phrase", "text", "kind"),
    [
        ('_says: "swears" "by"', "Bolt swears by SOUND", "report"),
        ('TITLE: "scoreboard"', "Scoreboard: Bolt SOUND", "report"),
        ('dispute: "pull" "the" "other" "one"', "Rivet says Bolt has SOUND. Pull the other one", "conflict"),
    ],
)
def test_the_manuals_phrases_are_read_exactly(phrase, text, kind):
    message = read(text, f"%extend {phrase}")
    assert ([each.kind for each in message.statements], message.unsure) == ([kind], ())
