"""What a clause that joins cogs to an answer is worth as a clue."""

from ruleplay.games.rumor.reader.corrections import Worth
from ruleplay.games.rumor.reader.passages import Passage
from ruleplay.games.rumor.reader.referents import Topic
from ruleplay.games.rumor.reader.scope import Heading, Scope

_UNDER: dict[Heading, Worth | None] = {"clues": "plain", "unknown": "unsure", "views": "view", "struck": None}
_OF_OTHERS_SPEECH = frozenset({"SAYS", "SAMPLING", "THINKS", "CROWD"})


def worth_of(part: Passage, scope: Scope, topic: Topic | None) -> Worth | None:
    if _is_disowned(part, scope.cues) or _is_a_count(part, topic):
        return None
    if _is_anothers(part, scope.cues) or (scope.asks and not part.is_exact):
        return None
    names_the_clue = "CLUE" in part.terminals or part.form not in (None, "i_have")
    match part.kind:
        case "unowned":
            return "plain" if part.is_exact else "guess"
        case "lone_answer" if topic and topic.by == "name":
            return "either"
        case "echo" | "mention" | "predicate" | "lone_answer":
            return "guess"
    if names_the_clue:
        return "plain"
    if _is_no_answer(part) or _is_a_fragment(part, scope.cues):
        return None
    return "view" if _is_a_view(part, scope) else _by_its_verb(part, scope)


def _is_disowned(part: Passage, cues: frozenset[str]) -> bool:
    """As in "Bolt has DRY was a lie", or "Saboteurs will say my clue is DRY"."""
    if "STRUCK" in part.following:
        return True
    if cues.isdisjoint(_OF_OTHERS_SPEECH) or not part.is_first_person:
        return False
    return "I" not in cues or {"MODAL", "HAS"} <= cues


def _is_anothers(part: Passage, cues: frozenset[str]) -> bool:
    """An unread name may own the clue: "Bolt's note to me said DRY", "Rivet has DRY on Bolt's behalf"."""
    if part.is_first_person:
        return "COG" in cues and (part.has_gap or part.label in ("said", "listed"))
    return "ON" in part.next and "COG" in part.following


def _is_a_fragment(part: Passage, cues: frozenset[str]) -> bool:
    """With unread words on both sides it is part of a longer clause: "give Bolt DRY for argument's sake"."""
    return bool(cues and part.next) and part.label != "named" and "CLOSE" not in part.terminals


def _is_a_count(part: Passage, topic: Topic | None) -> bool:
    """One cog has one clue, so "Bolt's clues say DRY" is a count."""
    if "CLUES" not in part.classes or part.kind == "roster" or part.terminals & {"THEIR", "THEY"}:
        return False
    return len(topic.cogs if topic and not part.holders else part.holders) < 2


def _is_no_answer(part: Passage) -> bool:
    """As in "Bolt followed", "Bolt has DRY if…", "Bolt has a DRY streak" or "Bolt FORGED the list"."""
    if "DOUBTFUL" in part.classes and part.label in ("listed", "named"):
        return True
    is_an_adjective = "ARTICLE" in part.terminals and "LOOSE" in part.next
    is_a_verb = part.label == "listed" and not part.next.isdisjoint(("ARTICLE", "THAT"))
    return is_an_adjective or is_a_verb or "SUPPOSING" in part.following


def _is_a_view(part: Passage, scope: Scope) -> bool:
    if part.is_hedged or "STANCE" in scope.cues:
        return True
    if part.label == "leaned":
        return part.kind == "entry"
    # "With Bolt: DRY is best."
    return part.label == "listed" and "IS" in part.next and "CLOSE" not in part.terminals


def _by_its_verb(part: Passage, scope: Scope) -> Worth | None:
    match part.label:
        case "listed" if scope.last_view and not part.terminals.isdisjoint(("MINE", "THEIRS")):
            # "My vote is DRY, and Bolt's is FLOODED."
            return "view" if scope.last_view == "noun" else "unsure"
        case "listed":
            return _UNDER[scope.heading]
        case "claimed":
            return "either"
        case "held":
            # "Bolt still holds DRY" is as likely a view.
            return "either" if len(part.holders) == 1 and "FILLER" in part.classes else "guess"
    return "unsure" if "DOUBTFUL" in part.classes else "plain"
