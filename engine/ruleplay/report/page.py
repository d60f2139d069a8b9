"""Puts the report together. The page has no script, and its policy lets it load nothing."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ruleplay.core.errors import UserError
from ruleplay.core.language.runtime import formatted, show
from ruleplay.core.logs import DecisionRecord, LogFile
from ruleplay.core.wire import encode_frame
from ruleplay.explain import Explanation
from ruleplay.explain.words import cut
from ruleplay.report.survey import Survey, survey
from ruleplay.report.timeline import Timeline

OPENING = "<!doctype html>\n<!-- A ruleplay report -->"
# Control characters, marks that reorder a line, and halves of a character, which UTF-8 can't hold.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def report_page(
    path: Path,
    *,
    seat: int | None = None,
    episode: int | None = None,
    warn: Callable[[str], None] | None = None,
) -> str:
    """The page is about `seat`, or else the lowest seat in the log. What it leaves out goes to `warn` too."""
    notices: list[str] = []
    log = LogFile(path, notices.append)
    found = survey(log, episode)
    seats = sorted({number for span in found.last for number in span.packs})
    if seat is not None and seat not in seats:
        raise UserError(f"{path} has no seat {seat}; choose from {', '.join(map(str, seats[:20]))}")
    seat = seats[0] if seat is None else seat
    templates = _templates()

    def render(record: DecisionRecord, why: Explanation, as_logged: bool) -> str:
        template = templates.get_template("decision.html")
        return Markup(template.render(record=record, why=why, as_logged=as_logged))

    timeline = Timeline(log, found, seat, render)
    notices += _omissions(found, timeline)
    if warn:
        for notice in notices:
            warn(notice)
    own = next(span.packs[seat] for span in reversed(found.last) if seat in span.packs)
    packs = sorted(timeline.packs.items(), key=lambda item: (item[0] != own, item[0]))
    page = templates.get_template("page.html").render(
        name=path.name,
        seat=seat,
        pack=packs[0][1],
        survey=found,
        timeline=timeline,
        notices=notices,
        usage=[(pack, list(found.usage[number].groups(pack))) for number, pack in packs],
    )
    return OPENING + _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", page)


def _omissions(found: Survey, timeline: Timeline) -> Iterator[str]:
    if timeline.shown < found.decisions:
        numbers = [episode.number for episode in timeline.episodes] or [0]
        which = f"episodes {numbers[0]:,} to {numbers[-1]:,}" if numbers[1:] else f"episode {numbers[0]:,}"
        yield (
            f"The timeline shows {timeline.shown:,} of {found.decisions:,} decisions, from {which} of "
            f"{found.episodes:,}. For the rest use --episode N or --seat N, or `ruleplay why`."
        )
    if timeline.replayed < found.decisions:
        yield (
            f"{timeline.replayed:,} decisions were made again in full. In the others a rule counts as fired "
            "only if it decided, vetoed or fired on the choice, and tables and events are not counted."
        )
    if timeline.mismatches:
        yield (
            f"{timeline.mismatches:,} of the decisions no longer come out as they were logged, and show only "
            "what the log holds. The log was edited, or another version wrote it."
        )


def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("ruleplay.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= {
        "cut": cut,
        "number": show,
        "signed": lambda points: formatted(points, "+"),
        "thousands": "{:,}".format,
        "frame": encode_frame,
        "file_name": lambda place: PurePath(place).name,
    }
    return templates
