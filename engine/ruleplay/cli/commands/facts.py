import json
import shutil
import textwrap
from collections.abc import Iterator
from typing import Annotated

import typer

from ruleplay.cli.options import GameArgument, JsonOption
from ruleplay.cli.terminal import say
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.errors import UserError, suggest
from ruleplay.workbench.catalogue import Definition, Section, catalogue, narrowed

_NAME_WIDTH = 18


def facts(
    game: GameArgument,
    topic: Annotated[
        str | None,
        typer.Argument(help="A decision, event or record; functions, given or options; or any word"),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List all that a game's rules can see, with types, meanings and examples."""
    everything = catalogue(get_game(game))
    sections = narrowed(everything, topic) if topic else everything
    if not sections:
        names = [each.name or each.kind for each in everything]
        names += [entry.name for each in everything for entry in each.entries]
        raise UserError(f"no fact of {game} mentions `{topic}`; {suggest(topic or '', names)}")
    if as_json:
        say(json.dumps([_as_json(section) for section in sections]))
        return
    width = max(60, min(shutil.get_terminal_size((110, 0)).columns, 130))
    say("\n\n".join("\n".join(_lines(section, width)) for section in sections if section.entries))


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
        )


def _description(entry: Definition) -> str:
    pieces = entry.type, entry.meaning.rstrip("."), entry.example and f"Example: {entry.example}"
    return ". ".join(filter(None, pieces))
