"""The one thing to do next, on the way from a lost game to a saved edit that is proven better."""

from typing import NamedTuple

from ruleplay.arena.summary import label
from ruleplay.studio.jobs.decisions import InGame
from ruleplay.studio.state.workspace import Workspace

_BLAME = "Test every rule", ("blame",)


class Step(NamedTuple):
    words: str
    button: str = ""
    action: tuple[str | int, ...] = ()


def next_step(work: Workspace) -> Step:
    editing, game = work.editing, work.game
    if editing.errors:
        return Step("The pack has an error.", "Show it", ("show", str(editing.errors[0].place)))
    if not game:
        return Step(editing.checked.error or "Loading the pack…")
    proof = work.proof.progress.value if work.proof.is_about(editing.draft, work.table) else None
    if proof and proof.leads_by and proof.finding != "better":
        # The measure is chosen after seeing these games, so it is proved on others.
        so_far = "" if proof.finding else " so far"
        words = f"It looks better by {label(proof.leads_by)}, but not by {label(work.table.metric)}{so_far}."
        return Step(words, f"Prove it by {label(proof.leads_by)}", ("prove", proof.leads_by))
    if work.proof.progress.is_busy or work.blame.progress.is_busy or work.watching.opening.is_busy:
        return Step("Playing…", "Stop", ("stop",))
    if not game.has_referee and not work.watching.games:
        return Step("This game has no referee. Open a log under Watch, or ask what if.")
    document = editing.document
    if game.has_referee and not editing.draft.plays_like(document.baseline):
        return _about_the_edit(work, proof.finding if proof else None)
    if document.is_edited:
        return Step("You have changes to save.", "Save them", ("save",))
    return _towards_an_edit(work)


def _about_the_edit(work: Workspace, finding: str | None) -> Step:
    document = work.editing.document
    side = f"with every {work.table.side} seat, " * bool(work.table.side)
    proven = f"proven better {side}against these opponents, by {label(work.table.metric)}"
    if finding == "better" and document.is_edited:
        return Step(f"The edit is {proven}.", "Save it", ("save",))
    if finding == "better":
        return Step(f"Saved, and {proven}.", "Find a lost game", ("play",))
    if finding == "worse":
        return Step("The edit does worse than the saved pack. Try another.", "Undo my edits", ("undo",))
    if finding:
        return Step("The edit does no better than the saved pack. Try another, or other opponents.")
    watching, changes = work.watching, ""
    if watching.flips.value and not watching.flips.is_busy:
        count = f"{watching.flipped or 'no'} decision{'s' * (watching.flipped > 1)}"
        changes = f"It changes {count} in the open games. "
    return Step(f"You have made an edit. {changes}Is it better?", "Prove it", ("prove",))


def _towards_an_edit(work: Workspace) -> Step:
    watching, told = work.watching, work.why.told.value
    if work.view.tab == "Blame" and (blamed := work.blame.progress.value) and blamed.finding:
        if blamed.finding == "hurts":
            return Step("Change or switch off the rule that hurts, and then prove the edit.")
        return Step("No rule is shown to hurt here. Try a slider, a rule of your own, or other opponents.")
    if not watching.shown:
        return Step("Start from a game that this pack loses.", "Find a lost game", ("play",))
    if told and isinstance(work.why.subject, InGame) and work.why.subject.game == watching.shown:
        return Step("Change a rule or a param that was wrong here. Not sure which?", *_BLAME)
    if (point := watching.hindsight.value) and point.n is not None:
        return Step("Another move would have done better.", "Open that decision", ("why", point.n))
    if watching.hindsight.is_busy:
        return Step(
            "Looking for the move that lost it. Meanwhile, choose any decision to see why it was made."
        )
    return Step("Choose a decision to see why it was made. Or see what each rule is worth.", *_BLAME)
