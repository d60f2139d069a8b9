"""What `ruleplay parse nomic` shows of a reading."""

from dataclasses import fields

from ruleplay.games.nomic.model import payments
from ruleplay.games.nomic.model.effects import ALWAYS, Adjust, Effect, Gauge, Role, Seats, Win
from ruleplay.games.nomic.reader.plain_english import in_words
from ruleplay.games.nomic.reader.proposals import read_proposal
from ruleplay.games.nomic.reader.reading import Unsure
from ruleplay.kit import Json, UserError


def parse_case(case: Json, phrases: str = "") -> Json:
    text = case.get("text") if isinstance(case, dict) else None
    if not isinstance(text, str):
        raise UserError('a Nomic case needs a "text", such as {"text": "Seat 1 gains 2 points."}')
    reading = read_proposal(text, phrases)
    thresholds = [change for effect in reading.effects if (change := _threshold(effect))]
    others = [effect for effect in reading.effects if not _threshold(effect) and not _winners(effect)]
    return {
        "understood": reading.understood,
        "reads_as": [in_words(effect) for effect in reading.effects],
        "effects": [record for effect in others for record in _records(effect)],
        "threshold": thresholds[-1] if thresholds else None,
        "touches": list(reading.touches),
        "repeals": list(reading.repeals),
        "speech_duty": reading.speech_duty,
        "winners": [winner for effect in reading.effects for winner in _winners(effect)],
        "passed_over": list(reading.passed_over),
        "unread": list(reading.unread),
        "unsure": [_doubt(clause) for clause in reading.unsure],
    }


def _doubt(clause: Unsure) -> Json:
    facts = {name: getattr(clause, name) for name in ("size", "lasting", "takes", "drastic", "covered")}
    return {
        "text": clause.text,
        "guess": list(map(in_words, clause.guess)),
        "seats": list(clause.seats),
        **facts,
    }


def _is_outright(effect: Effect) -> bool:
    return (effect.moment, effect.condition, effect.window) == ("adoption", None, ALWAYS)


def _threshold(effect: Effect) -> Json | None:
    match effect.action:
        case Adjust(Gauge("threshold"), "set" | "add" | "subtract" as how, int(n)) if _is_outright(effect):
            return {"to": n} if how == "set" else {"by": n if how == "add" else -n}
    return None


def _winners(effect: Effect) -> list[str]:
    match effect.action:
        case Win(Seats(numbers)) if _is_outright(effect):
            return [f"seat:{seat}" for seat in numbers]
        case Win(Role("proposer")) if _is_outright(effect):
            return ["proposer"]
    return []


def _records(effect: Effect) -> list[Json]:
    """An effect that is more than a plain payment has the `who` "other", and its meaning under `rule`."""
    if plain := payments.plain_effects(effect):
        return list(map(_record, plain))
    when = payments.ROUGH_TIMINGS.get(effect.moment, "other")
    return [{"when": when, "who": "other", "points": 0, "rule": in_words(effect)}]


def _record(effect: payments.Effect) -> Json:
    who = {"seat": f"seat:{effect.seat}", "author": "proposer", "non_authors": "non_proposers"}
    left_out = ("seat", "group") if effect.dice else ("seat", "group", "dice", "sides")
    values = ((each.name, getattr(effect, each.name)) for each in fields(effect) if each.name not in left_out)
    details = {name: value for name, value in values if value not in (None, "", "all")}
    if effect.who in ("author", "non_authors"):
        details["of_this_rule"] = True
    return details | {"who": who.get(effect.who, effect.who)}
