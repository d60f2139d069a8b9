"""The neighbours' messages among a decision's facts, as the grammar read them."""

from collections.abc import Iterator

from ruleplay.games.rumor.facts import MessageHeard, Turn
from ruleplay.games.rumor.protocol.frames import COGS
from ruleplay.kit import Wording


def wording_in(facts: object) -> Iterator[Wording]:
    if isinstance(facts, Turn | MessageHeard):
        me = facts.me
        stand_ins = dict.fromkeys((*COGS, *me.neighbours), "COG")
        stand_ins |= dict.fromkeys((me.clue, me.opposite), "ANSWER")
        for each in facts.heard if isinstance(facts, Turn) else (facts.message,):
            message = each.read(each.text, each.speaker)
            places = message.unsure_at, message.unread_at
            yield Wording(each.text, message.unread, each.speaker, me.name, each.round, stand_ins, *places)
