"""Turns a draft into effects, once all of the text has had its say on the draft's timing."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from ruleplay.games.nomic.model.effects import (
    ALWAYS,
    EVERYONE,
    SELF,
    Action,
    Adjust,
    Amend,
    Among,
    Condition,
    Dice,
    Effect,
    Moment,
    Pay,
    Redirect,
    Score,
    Transfer,
    VoteResult,
    Where,
    Win,
    parts_of,
)
from ruleplay.games.nomic.reader import groups
from ruleplay.games.nomic.reader.amounts import WINDFALL
from ruleplay.games.nomic.reader.groups import AYE_VOTERS, LUCKY, NAY_VOTERS, PROPOSER
from ruleplay.games.nomic.reader.qualifiers import Draft
from ruleplay.games.nomic.reader.setting import Setting
from ruleplay.games.nomic.reader.timing import FAILED, PASSED, UNANIMOUS

_ALWAYS_SO = (Among(PROPOSER, EVERYONE), Among(LUCKY, EVERYONE), Among(PROPOSER, PROPOSER))


def effects_of(draft: Draft) -> Iterator[tuple[Effect, bool]]:
    """Each effect, and whether the words leave no doubt of it."""
    first = draft.setting
    yield _timed(draft.action, first)
    if first.again:
        yield _timed(draft.action, replace(first.again, provisos=first.provisos, not_at=first.not_at))


@lru_cache(maxsize=512)
def _timed(action: Action, setting: Setting) -> tuple[Effect, bool]:
    action, conditions = _narrowed(action, [*setting.triggers, *setting.provisos])
    if isinstance(action, Amend):
        return _amendment(action, conditions, setting)
    moment, sure = _moment(action, conditions, setting)
    window = ALWAYS if moment == "adoption" else setting.window(moment)
    if moment == "adoption":
        conditions = [each for each in conditions if each != PASSED]
        action = groups.rebuilt(action, lambda node: PROPOSER if node == groups.AUTHOR else None)
    is_on_a_vote = any(isinstance(each, VoteResult) for each in conditions)
    unclear = (
        groups.speaks_of_self(tuple(conditions))
        or (moment in setting.not_at and not is_on_a_vote)
        or (setting.needs_moment and not setting.moment)
        or (setting.could_be_lent and setting.firmness == 1 and setting.is_bounded and not setting.lasting)
        # "Once at the end of each turn" and "each turn, and then it expires" contradict themselves.
        or (
            setting.once and setting.recurs and (setting.lasting or setting.is_bounded) and setting.times != 1
        )
        or (setting.lapses and setting.recurs and not setting.is_bounded)
    )
    condition = groups.all_of(groups.about(tuple(conditions), PROPOSER))
    return Effect(moment, action, condition, window, setting.then, setting.phrasing), sure and not unclear


def _narrowed(action: Action, conditions: list[Condition]) -> tuple[Action, list[Condition]]:
    """A condition on "they" picks out some of the order's players."""
    kept = []
    for condition in conditions:
        subject = groups.subject_of(action)
        if subject and groups.speaks_of_self(condition) and not groups.is_one(subject):
            action = groups.with_subject(action, groups.overlap(subject, groups.those(condition)))
        elif subject and groups.speaks_of_self(condition):
            kept.append(groups.holds_of(subject, groups.those(condition)))
        elif not (subject and condition == groups.exists(subject)):
            kept.append(condition)
    kept = [
        UNANIMOUS if each == Among(EVERYONE, AYE_VOTERS) else each for each in kept if each not in _ALWAYS_SO
    ]
    return action, [each for each in kept if not (each == PASSED and UNANIMOUS in kept)]


def _moment(action: Action, conditions: list[Condition], setting: Setting) -> tuple[Moment, bool]:
    parts, moment, spread = list(parts_of((action, *conditions))), setting.moment, setting.is_spread
    results = [part for part in parts if isinstance(part, VoteResult)]
    on_vote = AYE_VOTERS in parts or NAY_VOTERS in parts or bool(results)
    if isinstance(action, Redirect) or getattr(action, "target", None) == WINDFALL:
        return "windfall", moment not in ("vote", "game_end", "turn_start")
    if (moment, setting.firmness) == ("adoption", 3):
        return "adoption", not spread and (not setting.lasting or conditions == [PASSED])
    if (WINDFALL in parts or LUCKY in parts) and setting.firmness < 3:
        return "windfall", moment != "vote" and (setting.lasting or setting.is_later or spread)
    if setting.firmness == 1 and results:
        return "vote", True
    if setting.firmness == 1 and Among(SELF, PROPOSER) in setting.triggers:
        return "turn_start", True
    if isinstance(action, Win) and not moment and (conditions or Score() in parts):
        return "turn_end", True
    if moment == "game_end":
        return moment, not (spread or on_vote)
    if moment and moment != "adoption":
        # "At the end of the turn, Seat 1 gains 2" may mean this turn or each one.
        return moment, not moment.startswith("turn") or setting.lasting or spread or setting.once
    if setting.lasting or spread:
        only_changes = isinstance(action, Adjust) and action.how == "set" and not (spread or conditions)
        return ("vote", True) if on_vote else ("adoption", True) if only_changes else ("turn_end", False)
    if moment or setting.once:
        return "adoption", True
    # "Aye voters gain 1 point" and "whoever has over 30 points loses 5" may apply now, or from now on.
    if on_vote:
        return "vote" if any(each != PASSED for each in results) else "adoption", False
    tests_scores = any(isinstance(part, Score) for part in parts_of(tuple(conditions)))
    return "adoption", not tests_scores and not (
        isinstance(action, Pay | Transfer) and any(isinstance(part, Where) for part in parts)
    )


def _amendment(amend: Amend, conditions: list[Condition], setting: Setting) -> tuple[Effect, bool]:
    """A number in Rule 202 or 204 changes for good. Another windfall for a while is a rule of its own."""
    moment: Moment = "windfall" if amend.term == "windfall_die" else "vote"
    window = replace(setting, once=False).window(moment)
    if moment == "windfall" and amend.how == "set" and (window != ALWAYS or conditions):
        action = Adjust(WINDFALL, "set", Dice(1, amend.number) if amend.number else 0)
        return Effect(moment, action, groups.all_of(conditions), window), setting.moment != "game_end"
    # "The bonus rises by 2 each turn" changes it again and again.
    is_once = not setting.is_later or (amend.how == "set" and setting.recurs)
    is_usual = {PASSED, FAILED if amend.term == "failure_cost" else PASSED}.issuperset(conditions)
    return Effect("adoption", amend), is_once and is_usual and window == ALWAYS
