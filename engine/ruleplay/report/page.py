"""Puts the report together. The page has no script, and its policy lets it load nothing."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from markupsafe import Markup

from ruleplay.core.audit.log.reader import LogFile, log_files
from ruleplay.core.audit.log.records import DecisionRecord
from ruleplay.core.audit.log.stored_explanation import as_recorded
from ruleplay.core.command_line import command_line
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.loading.files import PackSource
from ruleplay.core.shortening import cut
from ruleplay.explain.logged import what_changed
from ruleplay.explain.words import decimals_among
from ruleplay.report.blame_command import blame_command, unusual_options
from ruleplay.report.episodes import EpisodeSpan
from ruleplay.report.rendering import page_templates, printable_page
from ruleplay.report.survey import Survey, survey
from ruleplay.report.timeline import Timeline, featured
from ruleplay.report.where_lost import where_lost
from ruleplay.report.worked_out_again import MAX_PACKS, worked_out_again

OPENING = "<!doctype html>\n<!-- A ruleplay report {}-->"
_LINK = re.compile(r' href="#decision-(\d{1,30})"')
# Compiling the templates takes longer than filling most pages.
_templates = cache(page_templates)


def report_page(
    path: Path,
    *,
    seat: int | None = None,
    episode: int | None = None,
    replays: int | None = 0,
    warn: Callable[[str], None] | None = None,
    label: str = "",
) -> str:
    """A page of one log, or of a folder of them. What it leaves out goes to `warn` too.

    It is about `seat`, or else each episode's lowest. `replays` are for `where_lost`.
    `label` goes in its opening comment, where a later report can tell whose page it is.
    """
    notices: list[str] = []
    logs = log_files([path], notices.append)
    found = survey(path, logs, seat, episode)
    templates, is_bare = _templates(), any(usage.bare_decisions for usage in found.usage.values())
    fuller = worked_out_again(found) if is_bare else {}
    name, pack_names = path.resolve().name if path.is_dir() else path.name, _pack_names(found)

    def name_of(log: LogFile | str) -> str:
        file = Path(log if isinstance(log, str) else log.path)
        return file.relative_to(path).as_posix() if path.is_dir() else name

    def player_of(span: EpisodeSpan) -> str:
        return "the recorded player" if span.played_by == "recording" else pack_names[span.pack.source]

    def render(record: DecisionRecord, span: EpisodeSpan) -> str:
        why, played = as_recorded(record, span.packs[record.seat]), span.played(record.seat).get(record.n)
        return Markup(
            templates.get_template("decision.html").render(
                record=record,
                why=replace(why, worked_out_again=span.offset + record.n in fuller, played=played),
                decimals=decimals_among(why.candidates[:2]),
                command=command_line("why", span.log.path, record.n, "--all"),
                offset=span.offset,
            )
        )

    timeline = Timeline(featured(found), render, fuller)
    first, entrants = timeline.episodes[0].span, list(found.results.values())
    notices += _omissions(found, timeline, len(fuller) if is_bare else None)
    if changed := what_changed(first.log, first.pack):
        notices.append(f"The pictures' readings of texts are worked out again, as {changed}.")
    if warn:
        for notice in notices:
            warn(notice)
    others = (each.source for span in found.last for each in span.packs.values()) if seat is None else ()
    ours = dict.fromkeys(each.entrant.pack for each in entrants)
    sources = list(dict.fromkeys([*ours, *others]))[:MAX_PACKS]
    cards = [(each, unusual_options(each)) for each in entrants[:MAX_PACKS]]
    page = templates.get_template("page.html").render(
        name=name,
        name_of=name_of,
        is_folder=len(logs) > 1,
        titles={each.entrant.game: get_game(each.entrant.game).title for each in entrants},
        pack_names=pack_names,
        player_of=player_of,
        entrants=[(each, options, blame_command(each, options)) for each, options in cards],
        own_packs=len(ours),
        survey=found,
        timeline=timeline,
        loss=where_lost(first, replays) if first.has_lost_seat else None,
        notices=notices,
        rules=[(found.usage[source], found.usage[source].groups()) for source in sources],
    )
    page = _without_dead_links(page, timeline.anchors)
    return OPENING.format(label) + printable_page(page)


def _pack_names(found: Survey) -> dict[PackSource, str]:
    """Versions of a pack are told apart by their `--set` values, or else by a number."""
    names, versions = {}, defaultdict[tuple[str, str], list[PackSource]](list)
    for source, usage in found.usage.items():
        settings = [f"{name}={value}" for name, value in source.overrides]
        versions[usage.pack.game, ":".join([source.name, *settings])].append(source)
    for (_, name), sources in versions.items():
        for number, source in enumerate(sources, 1):
            names[source] = cut(name, 80) + f" (version {number})" * (len(sources) > 1)
    return names


def _without_dead_links(page: str, anchors: Container[int]) -> str:
    """A picture can't know which decisions had room. No player's text matches, as its quotes are escaped."""
    return _LINK.sub(lambda link: link[0] if int(link[1]) in anchors else "", page)


def _omissions(found: Survey, timeline: Timeline, filled_in: int | None) -> Iterator[str]:
    if timeline.shown < found.every_seats_decisions:
        yield (
            f"The timeline shows {timeline.shown:,} of {found.every_seats_decisions:,} decisions, from "
            f"{len(timeline.episodes)} of {found.games:,} episodes. "
            "For the rest, make a page with --episode or --seat."
        )
    if (left_out := len(found.results) - MAX_PACKS) > 0:
        yield f"The results of {left_out:,} more packs or settings are left out. Make a page of fewer logs."
    if filled_in is not None:
        yield (
            f"This log's format holds no explanations. For {filled_in:,} of {found.every_seats_decisions:,} "
            "decisions they are worked out again, and so are the counts of rules that fired on other "
            "candidates, in tables and on events. Any other decision shows only what the log holds."
        )
