import json
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Annotated

import typer

from ruleplay.cli.options import JsonOption, pack_option
from ruleplay.cli.terminal import say, say_line, warn
from ruleplay.core.audit.log.reader import log_files
from ruleplay.core.audit.log.records import PackRecord
from ruleplay.core.contract.game import Game, Json
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import PackSource
from ruleplay.core.pack.installed import load_pack, rebuild_pack
from ruleplay.core.shortening import cut
from ruleplay.league.unread import AlikeWording, UnreadSurvey

_SHOWN, _LOGS_SHOWN, _DECISIONS_SHOWN = 20, 3, 8


def unread(
    logs: Annotated[
        list[Path], typer.Argument(metavar="LOG...", help="Logs, their zips, or folders of them")
    ],
    pack: Annotated[str | None, pack_option("Read with this pack's own phrases", "each log's own")] = None,
    top: Annotated[
        int | None, typer.Option(min=1, help="List only this many", show_default=f"{_SHOWN}, or all in JSON")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List the wording that was not read exactly, commonest first.

    Texts that differ only in case, numbers (N), names (COG) or answers (ANSWER)
    are one entry. Small talk is listed too, and needs no phrase.

    With `--json`, each entry has `game`, `wording`, `count`, `example`, `text`
    and `decisions`.
    """
    phrases = _Phrases(pack)
    survey = UnreadSurvey(phrases.for_logged)
    for log in log_files(logs, warn):
        survey.add(log, str(log.path))
    phrases.report_misfits()
    groups = survey.commonest_first()
    if as_json:
        say(json.dumps([_as_json(group) for group in groups[:top]]))
        return
    shown = groups[: top or _SHOWN]
    for group in shown:
        for line in _in_words(group):
            say_line(line)
    if len(shown) < len(groups):
        say(f"These are the first {len(shown)} of {len(groups)}; --top {len(groups)} lists them all.")
    if not groups:
        say("No wording went unread.")


class _Phrases:
    """Chooses the phrases that each logged seat reads with."""

    def __init__(self, pack: str | None) -> None:
        self._pack = pack
        self._by_game: dict[str, str | UserError] = {}
        self._games: dict[str, Game] = {}

    def for_logged(self, logged: PackRecord) -> tuple[Game, str] | None:
        game = self._games[logged.game] = get_game(logged.game)
        if self._pack and game.name not in self._by_game:
            try:
                self._by_game[game.name] = load_pack(self._pack, game.name).phrases
            except UserError as error:
                self._by_game[game.name] = error
        phrases = self._by_game[game.name] if self._pack else _logged_phrases(logged.source)
        return (game, phrases) if game.wording and isinstance(phrases, str) else None

    def report_misfits(self) -> None:
        for game in self._games.values():
            if not game.wording:
                cause = f"{game.title} reads no text that other players write"
                if not any(each.wording for each in self._games.values()):
                    raise UserError(f"{cause}, so none can go unread")
                warn(f"{cause}, so its logs are left out")
        errors = {game: each for game, each in self._by_game.items() if isinstance(each, UserError)}
        for name, error in errors.items():
            if len(errors) == len(self._by_game):
                raise error
            warn(f"the {name} logs are left out, as {self._pack} is not a pack of that game")


@lru_cache(maxsize=64)
def _logged_phrases(source: PackSource) -> str:
    try:
        return rebuild_pack(source).phrases if source.grammars else ""
    except UserError:
        warn(f"the logged pack {source.name} no longer loads, so its own phrases are not used")
        return ""


def _as_json(group: AlikeWording) -> Json:
    return {
        "game": group.game,
        "wording": group.wording,
        "count": group.count,
        "example": group.example,
        "text": group.text,
        "decisions": [
            {"log": log, "n": n} for log, numbers in group.decisions.items() for n in sorted(numbers)
        ],
    }


def _in_words(group: AlikeWording) -> Iterator[str]:
    yield f"{group.count:>4}  {cut(group.wording, 110)}"
    start = max(0, group.text.find(group.example) - 30)
    yield f'      as in "{"..." * bool(start)}{cut(group.text[start:], 130)}"'
    for log, numbers in list(group.decisions.items())[:_LOGS_SHOWN]:
        listed, more = sorted(numbers)[:_DECISIONS_SHOWN], len(numbers) - _DECISIONS_SHOWN
        rest = f" and {more} more" if more > 0 else ""
        yield f"      {log}: decision{'s' * (len(numbers) > 1)} {', '.join(map(str, listed))}{rest}"
    if (more := len(group.decisions) - _LOGS_SHOWN) > 0:
        yield f"      and in {more} more log{'s' * (more > 1)}"
