"""Plays the episodes of a log that holds no explanations again, to work them out."""

from contextlib import suppress
from functools import cache
from itertools import islice

from ruleplay.core.audit.log.records import DecisionRecord, OutcomeRecord
from ruleplay.core.audit.log.replay import replay
from ruleplay.core.errors import UserError
from ruleplay.core.pack.installed import rebuild_pack
from ruleplay.core.seat import Seat
from ruleplay.report.survey import MAX_FRAMES, Survey
from ruleplay.report.usage import fired_outside_decisions

MAX_REPLAYED = 2_000
MAX_PACKS = 12


def worked_out_again(survey: Survey) -> dict[int, DecisionRecord]:
    """By anchor, the fuller record of each decision that came out as it was logged.

    It adds to the survey's counts as it goes. The newest episodes come first.
    """
    records: dict[int, DecisionRecord] = {}
    pack_for, tried = cache(rebuild_pack), 0
    for span in (each for each in reversed(survey.last) if each.log.format.is_bare):
        if tried >= MAX_REPLAYED or pack_for.cache_info().currsize >= MAX_PACKS:
            break
        seats: dict[int, Seat] = {}
        with suppress(UserError):
            for step in islice(replay(span.log, lambda pack: pack_for(pack.source), span.start), MAX_FRAMES):
                is_ours = step.number in span.packs and seats.setdefault(step.number, step.seat) is step.seat
                if not is_ours or (step.logged and tried >= MAX_REPLAYED):
                    break
                usage, tried = survey.usage[span.packs[step.number].source], tried + len(step.logged)
                for pair in step.pairs:
                    if (logged := pair.logged) and pair.again and pair.same_ruling:
                        records[span.offset + logged.n] = pair.again.model_copy(update={"sent": logged.sent})
                        if survey.asked_seat in (None, step.number):
                            usage.fill_in(logged, pair.again)
                # Nothing in the log confirms these, so a rule that is not among them may still have fired.
                for outcome in (each for each in step.again if isinstance(each, OutcomeRecord)):
                    if survey.asked_seat in (None, step.number):
                        usage.fired.update(fired_outside_decisions(outcome))
    return records
