import json
import shutil
import textwrap
from collections.abc import Iterable, Iterator
from typing import Annotated

import typer

from ruleplay.cli.commands.facts.game_listing import about_topic, overview
from ruleplay.cli.commands.facts.pack_listing import chosen_entries, in_full, sections_of
from ruleplay.cli.options import JsonOption, pack_option
from ruleplay.cli.terminal import say, warn
from ruleplay.core.contract.plugins import get_game, installed_games
from ruleplay.core.errors import UserError, suggest
from ruleplay.core.loading.files import shipped_packs
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import load_pack
from ruleplay.workbench.catalogue import Definition, Section, catalogue, matching, records_of

_NAME_WIDTH = 18


def facts(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help="Leave it out to list the games and their packs")
    ] = None,
    topic: Annotated[
        str | None,
        typer.Argument(
            help="A decision, event or record; functions, given or options; or any word. With --pack, a name"
        ),
    ] = None,
    pack: Annotated[str | None, pack_option("List what this pack has and inherits", False)] = None,
    as_json: JsonOption = False,
) -> None:
    """List what a game's rules can see, or all that a pack has, with meanings and examples."""
    if pack is not None:
        say(_of_pack(load_pack(pack, game), topic, as_json))
    elif game is not None:
        say(_of_game(game, topic, as_json))
    else:
        say(_installed(as_json))


def _of_game(game: str, topic: str | None, as_json: bool) -> str:
    everything = catalogue(get_game(game))
    sections = matching(everything, topic) if topic else everything
    if not sections:
        names = [each.name or each.kind for each in everything]
        names += [entry.name for each in everything for entry in each.entries]
        raise UserError(f"no fact of {game} mentions `{topic}`; {suggest(topic or '', names)}")
    if as_json:
        return json.dumps([_as_json(section) for section in (*sections, *records_of(sections))])
    return _laid_out(about_topic(game, everything, topic) if topic else overview(game, everything))


def _of_pack(pack: Pack, name: str | None, as_json: bool) -> str:
    entries = chosen_entries(pack, name)
    if as_json:
        return json.dumps([vars(each) for each in entries], default=str)
    if name is None:
        return _laid_out(sections_of(entries))
    return "\n\n".join("\n".join(in_full(each, pack)) for each in entries)


def _installed(as_json: bool) -> str:
    packs = {game.name: [path.stem for path in shipped_packs(game.name)] for game in installed_games(warn)}
    if as_json:
        return json.dumps(packs)
    games = tuple(Definition(game, "", ", ".join(names) or "no packs") for game, names in packs.items())
    return _laid_out([Section("games", "", "Those that are installed, with their packs", games)])


def _laid_out(sections: Iterable[Section]) -> str:
    width = max(60, min(shutil.get_terminal_size((110, 0)).columns, 130))
    return "\n\n".join("\n".join(_lines(section, width)) for section in sections if section.entries)


def _as_json(section: Section) -> object:
    keys = ("name", "type", "meaning", "example")
    entries = [{key: getattr(entry, key) for key in keys} for entry in section.entries]
    return {"kind": section.kind, "name": section.name, "about": section.about, "entries": entries}


def _lines(section: Section, width: int) -> Iterator[str]:
    title = f"{section.kind.upper()} {section.name}".strip()
    yield textwrap.fill(f"{title}: {section.about}" if section.about else title, width)
    for entry in section.entries:
        yield textwrap.fill(
            _description(entry),
            width,
            initial_indent=f"  {entry.name:{_NAME_WIDTH}} ",
            subsequent_indent=" " * (_NAME_WIDTH + 3),
            break_on_hyphens=False,
        )


def _description(entry: Definition) -> str:
    pieces = entry.type, entry.meaning.rstrip("."), entry.example and f"Example: {entry.example}"
    return ". ".join(filter(None, pieces))
