"""An explanation in one screen of plain words."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from ruleplay.core.advice.restating import Restatement
from ruleplay.core.audit.explanation import (
    AdvisorExplanation,
    CandidateExplanation,
    Explanation,
    RuleExplanation,
)
from ruleplay.core.audit.log.stored_explanation import (
    MOST_BELIEFS,
    MOST_FACTS,
    MOST_REASONS,
    MOST_TABLES,
    MOST_VETOES,
)
from ruleplay.core.audit.number_format import USUAL_DECIMALS, as_shown, decimals_for_scores, faithful
from ruleplay.core.audit.value_layout import Grid
from ruleplay.core.contract.wire import encode_frame
from ruleplay.core.rules.beliefs.opinions import OpinionExplanation
from ruleplay.core.rules.rulebook import EPSILON, ONLY_CANDIDATE, TIE
from ruleplay.core.seat.played_moves import PlayedBy, PlayedMove, move_in_words
from ruleplay.core.shortening import abridged, clipped, cut, named

MOST_RESTATED = 2
WIDTH = 110
_INDENT = "    "
_WOULD = "The pack would have played"


def in_words(explanation: Explanation, *, everything: bool = False) -> str:
    sections: list[Iterable[str]] = [_outcome(explanation, everything), _advice(explanation, everything)]
    sections.append(_restated(explanation.restated, everything))
    sections.append(believed(explanation.beliefs, everything))
    if everything:
        sections.append(["Candidates:", *rows(explanation.candidates), *_left_out(explanation)])
        sections += [
            [_table_heading(name, explanation) + ":", *rows(table)]
            for name, table in explanation.tables.items()
        ]
        label = "Not sent" if explanation.played_by == "recording" else "Sent"
        sections.append(wrapped(f"{label}: {encode_frame(explanation.sent)}"))
    else:
        sections += [[*_runner_up(explanation), *_ruled_out(explanation)], _tables(explanation)]
    return "\n\n".join(filter(None, ("\n".join(section) for section in sections)))


def wrapped(text: str, indent: str = "") -> list[str]:
    wrapper = textwrap.TextWrapper(
        WIDTH, indent, indent + "  ", break_long_words=False, break_on_hyphens=False
    )
    return wrapper.wrap(" ".join(text.split()))


def facts_seen(
    saw: Mapping[str, str], grids: Mapping[str, Grid], meanings: Mapping[str, str], most: int | None
) -> Iterator[str]:
    told = set()
    for label, value in islice(saw.items(), most):
        line, meaning = f"{label} = {value}", meanings.get(label, "")
        aside = f"({meaning})" if meaning and meaning not in told else ""
        told.add(meaning)
        if len(together := f"{_INDENT}{line}  {aside}") <= WIDTH:
            yield together.rstrip()
        else:
            yield from [*wrapped(line, _INDENT), *wrapped(aside, _INDENT + "  ")]
        yield from _aligned(grids.get(label, []))


def _aligned(grid: Grid) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*grid, strict=False)]
    for row in grid:
        yield f"{_INDENT}  {'  '.join(map(str.ljust, row, widths))}".rstrip()


def real_move(played: PlayedMove | None, width: int = 300) -> str:
    """For a decision whose move was lost, or was not the pack's to make."""
    if not played:
        return "The log doesn't show what was really played."
    if not (names := played.differing):
        return "The move that was really played is the same."
    return f"Not played. Really played: {move_in_words(played.was, names, width)}"


def who_played(played_by: PlayedBy, differing: int, shown: int) -> str:
    """What stands above decisions that the pack did not play."""
    who = {
        "recording": "Imported: another player made the moves and earned the result.",
        "server": "The pack only gave advice: the server made the moves.",
    }
    count = f"{differing:,} of {shown:,} moves differ from what the pack would have played."
    return f"{who[played_by]} {count if shown else 'The log shows none of them.'}"


def signed(points: float, decimals: int = USUAL_DECIMALS) -> str:
    return "+" * (points >= 0) + faithful(points, decimals)


def decimals_among(candidates: Sequence[CandidateExplanation]) -> int:
    """Enough to tell each one's score from the next one's."""
    return decimals_for_scores(each.score for each in candidates)


def believed(opinions: Sequence[OpinionExplanation], everything: bool = False) -> Iterator[str]:
    yield from ["It believes:"] if opinions else ()
    explained = set()
    for each in opinions[: None if everything else MOST_BELIEFS]:
        yield from wrapped(f"{each.text.rstrip('.')}.", "  ")
        if each.because and (each.belief, each.kind) not in explained:
            explained.add((each.belief, each.kind))
            yield from wrapped(f"{each.kind}: {each.because}", "    ")
        if everything and each.chances:
            yield from wrapped(
                ", ".join(f"{kind} {chance:.0%}" for kind, chance in each.chances.items()), "    "
            )


def citing(rule: RuleExplanation) -> str:
    kind = "the never " * (rule.effect == "never")
    return f"{kind}{rule.id} ({rule.place})" + (f": {rule.because}" if rule.because else "")


def _outcome(explanation: Explanation, everything: bool) -> Iterator[str]:
    is_played, width = explanation.is_played, 2000 if everything else 300
    if not is_played:
        yield from wrapped(real_move(explanation.played, width))
    played, sent, chose = ("Played", "It sent", "Chose") if is_played else (_WOULD, "That is", _WOULD)
    if explanation.source == "fallback":
        yield from wrapped(f"{played} the game's fallback: {explanation.error}")
        yield f"  {sent} {cut(encode_frame(explanation.sent), WIDTH - 10)}"
        return
    yield from wrapped(f"{chose} {named(explanation.choice, width)}")
    yield from wrapped(what_decided(explanation), "  ")
    if explanation.because:
        yield from wrapped(f"Because: {explanation.because}", "  ")
    for plan in explanation.follows:
        made = f"decision {plan.n} ({plan.decision}), by {plan.rule}" + f": {plan.because}" * bool(
            plan.because
        )
        yield from wrapped(f"It follows `{plan.memory}`, last saved in {clipped(made, 240)}", "  ")
    for label, ids in (("Fired on it", explanation.fired), ("Vetoes", explanation.vetoes)):
        yield from wrapped(f"{label}: {', '.join(ids)}", "  ") if ids else ()
    if explanation.saw:
        yield "  It saw, on that rival:" if explanation.about else "  It saw:"
        most = None if everything else MOST_FACTS
        yield from facts_seen(explanation.saw, explanation.grids, explanation.meanings, most)


def what_decided(explanation: Explanation) -> str:
    rule, place = explanation.rule, explanation.place
    if explanation.source == "advisor":
        return "The advisor decided"
    if not place:
        causes = {
            TIE: "No rule told the best candidates apart, so the first won",
            ONLY_CANDIDATE: "It was the only candidate",
        }
        return causes.get(rule, f"Deciding rule: {rule}")
    if any(each.template == rule for each in explanation.candidates[:1]):
        rivals = explanation.counts.get("allowed")
        tie = "; it tied for the best score, and came first" if rivals else ""
        return f"Written by {rule} ({place}){tie}"
    return f"Deciding rule: {rule} ({place})" + (
        f", against {named(explanation.about, 160)}, which it held back" if explanation.about else ""
    )


def _advice(explanation: Explanation, everything: bool) -> Iterator[str]:
    if not (advisor := explanation.advisor):
        return
    yield from wrapped(
        f"The rules chose {named(advisor.rules_choice)}, {_verdict(advisor, explanation.choice)}"
    )
    if advisor.reason:
        yield from wrapped(f"In its words: {clipped(advisor.reason, 200)}", "  ")
    if everything:
        yield from wrapped(f"It was asked: {advisor.prompt}", "  ")
    if advisor.answer and (everything or advisor.verdict == "overruled"):
        yield from wrapped(f"It said: {clipped(advisor.answer, 4000 if everything else 200)}", "  ")


def _restated(restated: Sequence[Restatement], everything: bool) -> Iterator[str]:
    width = 4000 if everything else 320
    shown = restated if everything else restated[:MOST_RESTATED]
    for each in shown:
        yield from wrapped(f"The grammar was unsure of {named(each.text, width)}")
        if each.reading:
            yield from wrapped(f"The advisor restated it as {named(each.reading, width)}", "  ")
        verdicts = {"accepted": "The rules went by that", "refused": f"That was refused, as {each.detail}"}
        yield from wrapped(verdicts.get(each.verdict, f"The advisor gave no answer: {each.detail}"), "  ")
    if len(shown) < len(restated):
        yield "--all shows more texts that the advisor was asked about"


def _verdict(advisor: AdvisorExplanation, choice: str) -> str:
    return {
        "agreed": "and the advisor agreed" + (f": {advisor.detail}" if "dropped" in advisor.detail else ""),
        "swapped": f"the advisor swapped it for {named(choice)}, allowed by {advisor.detail}",
        "overruled": f"and the advisor was overruled: {advisor.detail}",
    }.get(advisor.verdict, f"and the advisor gave no answer: {advisor.detail}")


def _runner_up(explanation: Explanation) -> Iterator[str]:
    candidates = explanation.candidates
    if len(candidates) > 1 and (candidates[0].status, candidates[1].status) == ("chosen", "allowed"):
        yield from wrapped(
            f"Runner-up: {named(candidates[1].name, 160)}, {standing(candidates[0], candidates[1])}"
        )
        yield from comparison(candidates[0], candidates[1], "runner-up", told=explanation.rule)
    elif candidates and candidates[0].status == "chosen" and len(candidates) > 1:
        is_ahead = all(candidates[0].score > each.score + EPSILON for each in candidates[1:])
        yield "No runner-up: every other candidate was ruled out" + (
            ", and scored less too." if is_ahead else "."
        )


def standing(chosen: CandidateExplanation, other: CandidateExplanation) -> str:
    if abs(chosen.score - other.score) <= EPSILON:
        return "level on score"
    decimals = decimals_among([chosen, other])
    gap = as_shown(chosen.score, decimals) - as_shown(other.score, decimals)
    return f"{faithful(abs(gap), decimals)} {'behind' if gap > 0 else 'ahead'}"


def comparison(
    chosen: CandidateExplanation, other: CandidateExplanation, heading: str, told: str = ""
) -> Iterator[str]:
    """The scores side by side, with the rules that differ most first. `told` has had its say."""
    ours, theirs = (
        {rule.id: rule for rule in each.rules if rule.effect == "score"} for each in (chosen, other)
    )

    decimals = decimals_among([chosen, other])

    def points(rules: Mapping[str, RuleExplanation], name: str) -> float:
        return as_shown(rules[name].points, decimals) if name in rules else 0

    names = sorted(theirs | ours, key=lambda name: -abs(points(ours, name) - points(theirs, name)))
    if not names:
        return
    table = [("", "choice", heading, "")]
    for name in names[:MOST_REASONS]:
        scores = (signed(side[name].points, decimals) if name in side else "" for side in (ours, theirs))
        because = "" if name == told else _weightier_reason(ours.get(name), theirs.get(name), heading)
        table.append((name, next(scores), next(scores), because))
    if rest := names[MOST_REASONS:]:
        sums = (signed(sum(points(side, name) for name in rest), decimals) for side in (ours, theirs))
        table.append((f"{len(rest)} more", next(sums), next(sums), ""))
    table.append(("total", faithful(chosen.score, decimals), faithful(other.score, decimals), ""))
    width = max(len(row[0]) for row in table)
    for name, left, right, because in table:
        line = f"  {name:<{width}}  {left:>8}  {right:>9}  "
        room = max(40, WIDTH - len(line))
        first, *more = textwrap.wrap(clipped(because, 3 * room), room, break_on_hyphens=False) or [""]
        yield from [(line + first).rstrip(), *(" " * len(line) + each for each in more)]


def _weightier_reason(ours: RuleExplanation | None, theirs: RuleExplanation | None, heading: str) -> str:
    """Told from the side that the rule moved more."""
    if not (ours and theirs):
        return next(each.because for each in (ours, theirs) if each)
    if theirs.because in ("", ours.because) or (ours.because and abs(ours.points) >= abs(theirs.points)):
        return ours.because
    return f"({heading}) {theirs.because}"


def _ruled_out(explanation: Explanation) -> Iterator[str]:
    examples: dict[str, tuple[CandidateExplanation, RuleExplanation]] = {}
    for candidate in explanation.candidates:
        if veto := candidate.veto:
            examples.setdefault(veto.id, (candidate, veto))
    if count := explanation.counts.get("vetoed", 0):
        yield f"Vetoed: {count} of {sum(explanation.counts.values())} candidates" + (
            ", such as" if count > min(len(examples), MOST_VETOES) else ""
        )
    for candidate, veto in list(examples.values())[:MOST_VETOES]:
        yield from wrapped(f"{named(candidate.name, 60)} by {clipped(citing(veto), 200)}", "  ")
    if passed_over := [each for each in explanation.candidates if each.status == "not required"]:
        more = explanation.counts["not required"] - 1
        yield from wrapped(
            f"Not required: {named(passed_over[0].name)}" + (f" and {more} more" if more else "")
        )
    for rule in explanation.overruled:
        yield from wrapped(
            f"Overruled: {citing(rule)} required a candidate that a veto or an earlier `require` had removed"
        )


def _tables(explanation: Explanation) -> Iterator[str]:
    for name, table in list(explanation.tables.items())[:MOST_TABLES]:
        cells = ", ".join(
            f"{abridged(row.name, 30)} {faithful(row.score) if row.status == 'allowed' else 'out'}"
            for row in table
        )
        more = explanation.table_sizes.get(name, 0) - len(table)
        listed = cells + f" and {more} more" * (more > 0) if cells else f"see --table {name}"
        yield from wrapped(f"{_table_heading(name, explanation)}: {listed}")


def _table_heading(name: str, explanation: Explanation) -> str:
    return f"Table {name}" + (f" ({meaning})" if (meaning := explanation.meanings.get(name)) else "")


def rows(candidates: Sequence[CandidateExplanation]) -> Iterator[str]:
    """Each candidate or table row, with every rule that fired on it."""
    decimals = decimals_among(candidates[:2])
    for candidate in candidates:
        status = "" if candidate.status == "allowed" else f", {candidate.status}"
        yield from wrapped(
            f"{named(candidate.name, 300)}: {faithful(candidate.score, decimals)}{status}", "  "
        )
        for rule in candidate.rules:
            effect = signed(rule.points, decimals) if rule.effect == "score" else rule.effect
            yield from wrapped(f"{effect} {citing(rule)}", "    ")


def _left_out(explanation: Explanation) -> list[str]:
    count = sum(explanation.counts.values()) - len(explanation.candidates)
    return [f"  and {count} more"] if count else []
