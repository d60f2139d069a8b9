"""Loads the editor's text, and tells its mistakes or else all that it holds."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ruleplay.core.errors import PackError, Problem
from ruleplay.core.pack import Pack
from ruleplay.offline.playing import referee_options
from ruleplay.studio.jobs.draft import Draft
from ruleplay.workbench.entries import Entry, entries_of, with_facts_merged


@dataclass(frozen=True, slots=True)
class Contents:
    draft: Draft
    game: str
    entries: list[Entry]
    used: frozenset[str]
    """The names that some rule reads."""
    inherited: dict[str, str]
    """The text of each other file, by the name that places use."""
    paths: Sequence[Path]
    sides: list[str]


@dataclass(frozen=True, slots=True)
class Checked:
    draft: Draft
    errors: Sequence[Problem] = ()
    contents: Contents | None = None


def check(draft: Draft) -> Generator[Checked, None, None]:
    try:
        pack = draft.pack
    except PackError as error:
        yield Checked(draft, error.problems)
        return
    game, source = pack.game, pack.source
    inherited = {file.name: file.text for file in (*source.files[-2::-1], *source.grammars)}
    roles = game.referee_class()(0, referee_options(game, {})).roles if game.has_referee else ()
    sides = sorted(set(roles) - {""})
    entries = with_facts_merged(entries_of(pack))
    yield Checked(draft, (), Contents(draft, game.name, entries, pack.used, inherited, pack.paths, sides))


EntryEdit = Callable[[str, Pack, tuple[str, ...]], tuple[str, int]]
"""Gives the new text, and the line of the change."""


def edit_entry(draft: Draft, edit: EntryEdit, entry: Entry) -> tuple[str, int]:
    return edit(draft.text, draft.pack, entry.path)
