"""Finds and reads the files of a pack: itself, the packs that it extends, and their grammars and ratings."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ruleplay.core.contract.plugins import game_home, game_names
from ruleplay.core.errors import PackError, Place, Problem, suggest
from ruleplay.core.loading.schema import ExampleSpec, PackSpec
from ruleplay.core.loading.validation import read_spec
from ruleplay.core.loading.yaml_reader import Text, ValueCount

MAX_BYTES = 1 << 20
MAX_RATINGS_BYTES = 4 << 20
MAX_CHAIN = 20
SUFFIXES = (".yaml", ".yml")
RATINGS_SUFFIXES = (".csv", ".tsv")
Gate = Callable[[Path], str | None]
"""Asked before a file is read. It may give a text to use in its place, or raise `PermissionError`."""


@dataclass(frozen=True, slots=True)
class SourceFile:
    name: str
    text: str


@dataclass(frozen=True, slots=True)
class PackSource:
    """All that a pack is made from. Logs store it, and workers are sent it."""

    name: str
    files: tuple[SourceFile, ...]
    """The pack that all the others extend comes first."""
    grammars: tuple[SourceFile, ...] = ()
    overrides: tuple[tuple[str, str], ...] = ()
    ratings: tuple[SourceFile, ...] = ()
    labels: tuple[SourceFile, ...] = ()

    @property
    def own_files(self) -> list[str]:
        """The pack's own file, `NAME.yaml`, and its parts: the packs that it extends from a folder `NAME`."""
        *extended, own = (Path(file.name) for file in self.files)
        # A pack may be named after its game or after a pack that it extends, whose files are no parts of it.
        others = {own.parent, *(Path("rules", game) for game in game_names())}
        others |= {path.with_suffix("") for path in extended}
        folders = {path.parent for path in extended if path.parent.name == own.stem} - others
        return [file.name for file in self.files if Path(file.name).parent in folders] + [self.files[-1].name]


@dataclass(slots=True)
class PackFiles:
    source: PackSource
    specs: list[PackSpec]
    paths: list[Path]
    """With links not followed, so that a watch on them sees a link that is repointed."""
    problems: list[Problem]


def own_examples(source: PackSource, specs: Sequence[PackSpec]) -> list[ExampleSpec]:
    """Those of the pack's own file, and then those of its parts. No others are inherited."""
    own = source.own_files
    return [each for spec in reversed(specs) for each in spec.examples if each.name.span.file in own]


def shipped_packs(game: str | None = None) -> list[Path]:
    """The packs that come with one installed game, or with all."""
    return [path for folder in _pack_folders(game) for path in sorted(folder.glob("*.yaml"))]


def is_shipped(path: Path) -> bool:
    folder = path.resolve().parent
    return any(folder == each.resolve() for each in _pack_folders(folder.name))


def is_installed(path: Path) -> bool:
    """A shipped pack, one of its parts, or any other file that came with them."""
    return any(path.resolve().is_relative_to(folder.resolve()) for folder in _pack_folders(None))


def _pack_folders(game: str | None) -> list[Path]:
    names = [name for name in sorted(game_names()) if game in (None, name)]
    return [home.rules / name for name in names if (home := game_home(name))]


def read_pack_files(reference: str, game: str | None, gate: Gate | None = None) -> PackFiles:
    """`reference` is a shipped name, `GAME/NAME`, or a path."""
    problems: list[Problem] = []
    chain: list[SourceFile] = []
    grammars: list[SourceFile] = []
    tables: dict[str, list[SourceFile]] = {"ratings": [], "labels": []}
    specs: list[PackSpec] = []
    paths: list[Path] = []
    place, folder, count, read = Place(reference), Path(), ValueCount(), partial(_read, gate=gate)
    while True:
        part = _shipped_part(reference) if chain else None
        path, label = part or _find(reference, folder, game, place)
        file = read(path, label, place, [*chain, *grammars])
        if path.resolve() in map(Path.resolve, paths):
            circle = " -> ".join([*(each.name for each in chain), label])
            raise PackError(
                Problem(place, f"these packs extend each other in a circle: {circle}", "remove this line")
            )
        if len(chain) == MAX_CHAIN:
            raise PackError(
                Problem(place, f"more than {MAX_CHAIN} packs extend one another", "merge some of them")
            )
        chain.append(file)
        specs.append(spec := read_spec(label, file.text, problems, count))
        paths.append(path.absolute())
        if spec.grammar:
            grammar = _own_path(spec.grammar, path.parent, "a grammar", "grammar", (".lark",))
            paths.append(path.absolute().parent / spec.grammar)
            name = str(Path(label).parent / spec.grammar)
            grammars.append(read(grammar, name, spec.grammar.span.place, [*chain, *grammars]))
        for key, named in (("ratings", spec.ratings), ("labels", spec.labels)):
            if named:
                table = _own_path(named, path.parent, f"a table of {key}", key, RATINGS_SUFFIXES)
                paths.append(path.absolute().parent / named)
                name = str(Path(label).parent / named)
                tables[key].append(read(table, name, named.span.place, tables[key], _check_ratings_size))
        if not spec.extends:
            name = Path(chain[0].name).stem
            ratings, labels = (tuple(each[::-1]) for each in tables.values())
            source = PackSource(name, tuple(chain[::-1]), tuple(grammars[::-1]), (), ratings, labels)
            return PackFiles(source, specs[::-1], paths, problems)
        if part:
            game = path.parents[1].name
        elif is_shipped(path):
            game = path.resolve().parent.name
        elif spec.game:
            game = spec.game.lower()
        reference, folder, place = spec.extends, path.parent, spec.extends.span.place


def _shipped_part(reference: str) -> tuple[Path, str] | None:
    """`GAME/PACK/PART`. A part is no bot on its own, so only `extends` may name one."""
    wanted = reference.lower()
    if wanted.count("/") == 2:
        for folder in _pack_folders(wanted.partition("/")[0]):
            for path in folder.glob("*/*.yaml"):
                if wanted == f"{folder.name}/{path.parent.name}/{path.stem}":
                    return path, f"rules/{wanted}.yaml"
    return None


def _find(reference: str, folder: Path, game: str | None, place: Place) -> tuple[Path, str]:
    if reference.lower().endswith(SUFFIXES):
        return folder / reference, str(folder / reference)
    names = {f"{path.parent.name}/{path.stem}": path for path in shipped_packs()}
    wanted = reference.lower()
    # A misspelt game gets its own error later.
    game = game if game in game_names() else None
    found = [
        name
        for name, path in names.items()
        if wanted == name or (wanted == path.stem and game in (None, path.parent.name))
    ]
    if len(found) > 1:
        raise PackError(Problem(place, f"several games have a `{reference}`", f"write {' or '.join(found)}"))
    if not found:
        elsewhere = [name for name, path in names.items() if wanted == path.stem]
        help = suggest(reference, [path.stem for path in shipped_packs(game)])
        help = f"{elsewhere[0]} is a pack of another game" if elsewhere else help
        help = (
            f"did you mean `{reference}.yaml`?"
            if f"{reference}.yaml" in (path.name for path in folder.glob("*.yaml"))
            else help
        )
        help = "; ".join(filter(None, [help, "a pack of your own is a path that ends in .yaml"]))
        raise PackError(Problem(place, f"there is no shipped pack named `{reference}`", help))
    return names[found[0]], f"rules/{found[0]}.yaml"


def _own_path(name: Text, folder: Path, what: str, key: str, suffixes: Sequence[str]) -> Path:
    """Links are followed first, so that none leads out of the folder."""
    path = Path(os.path.realpath(folder / name.replace("\0", " ")))
    if path.suffix.lower() not in suffixes or not path.is_relative_to(folder.resolve()):
        help = f"put the file beside the pack, and write `{key}: my{suffixes[0]}`"
        message = f"{what} is a {' or '.join(suffixes)} file in the pack's own folder"
        raise name.error(message, help)
    return path


def check_limits(source: PackSource) -> None:
    """Hold a pack out of a log to the limits of one that is read from files."""
    if not 0 < len(source.files) <= MAX_CHAIN:
        raise PackError(Problem(Place(source.name), f"a pack is made of 1 to {MAX_CHAIN} files"))
    _check_size(source.files[-1].name, sum(len(file.text) for file in (*source.files, *source.grammars)))
    for tables in (source.ratings, source.labels):
        _check_ratings_size(source.name, sum(len(file.text) for file in tables))


def _check_size(label: str, size: int) -> None:
    if size > MAX_BYTES:
        message = f"a pack, with its grammar and those it extends, may be at most {MAX_BYTES >> 20} MiB"
        raise PackError(Problem(Place(label), message, "shorten it"))


def _check_ratings_size(label: str, size: int) -> None:
    if size > MAX_RATINGS_BYTES:
        message = (
            f"a pack's ratings or labels, with inherited ones, may be at most {MAX_RATINGS_BYTES >> 20} MiB"
        )
        raise PackError(Problem(Place(label), message, "keep the cards that your league plays"))


def read_ratings_file(path: Path) -> SourceFile:
    return _read(path, str(path), Place(str(path)), (), _check_ratings_size)


def _read(
    path: Path,
    label: str,
    place: Place,
    earlier: Sequence[SourceFile],
    check_size: Callable[[str, int], None] = _check_size,
    gate: Gate | None = None,
) -> SourceFile:
    try:
        if gate and (text := gate(path)) is not None:
            check_size(label, len(text) + sum(len(file.text) for file in earlier))
            return SourceFile(label, text)
        if not path.is_file():
            help = "check its spelling; a path in a pack starts from that pack's folder"
            raise PackError(Problem(place, f"there is no file {label}", help if place.line else ""))
        check_size(label, path.stat().st_size + sum(len(file.text) for file in earlier))
        return SourceFile(label, path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise PackError(Problem(Place(label, line), "this file is not UTF-8", "save it as UTF-8")) from None
    except OSError as error:
        raise PackError(Problem(place, f"can't read {label}: {error.strerror}")) from None
