"""A champion whose advisor restates a text as the test tells it to."""

from dataclasses import replace
from functools import cache

from games.nomic.seats import pack
from ruleplay import Seat
from ruleplay.core.advice import Answer
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.loading.files import SourceFile
from ruleplay.core.pack import build_pack
from ruleplay.games.nomic.situation import Situation, stage

TEXT = "Seat 0 gains 2 points. Seat 1 zorks 12 points."
KEPT = "Upon adoption, Seat 0 gains 2 points."
GIFT = "Upon adoption, Seat 1 gains 12 points."
FAITHFUL = f"{KEPT} {GIFT}"
WIN, UNSURE_ASIDE = "Seat 0 zorks to victory with 1 point.", "Seat 2 zorks 0 points."


OWN_BOUNDS = {
    "champion": "restate: {when: []}",
    "default": "restate: {when: [], worse: [], otherwise: [], may_pass_over: false}",
}


def extended(text):
    source = pack("champion").source
    return build_pack(replace(source, files=(*source.files, SourceFile("mine.yaml", text))), get_game)


@cache
def asking(bounds):
    """The champion, asking about every text, so that only the bounds stop a restatement."""
    return extended(OWN_BOUNDS[bounds])


def advised(reading, decision="vote", asked=None, log=None, using=None, pick=0, **situation):
    def advisor(question):
        (asked if asked is not None else []).append(question)
        return Answer(reading=reading, pick=pick, reason="It is a swindle")

    seat = Seat(using or pack("champion"), advisor=advisor, log=log)
    for frame in stage(decision, Situation(**situation)):
        seat.receive(frame)
    return seat.decisions[-1]
