"""Finds and reads the files of a pack: itself, the packs that it extends, and their grammars."""

from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from ruleplay.core.errors import PackError, Place, Problem, suggest
from ruleplay.core.schema import PackSpec
from ruleplay.core.source import Text
from ruleplay.core.validation import read_spec

MAX_BYTES = 1 << 20
MAX_CHAIN = 10
SHIPPED = Path(str(files("ruleplay"))) / "rules"
_SUFFIXES = (".yaml", ".yml")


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


@dataclass(slots=True)
class Reading:
    source: PackSource
    specs: list[PackSpec]
    paths: list[Path]
    problems: list[Problem]


def shipped_packs(game: str | None = None) -> list[Path]:
    return sorted(path for path in SHIPPED.glob("*/*.yaml") if game in (None, path.parent.name))


def read_pack_files(reference: str, game: str | None) -> Reading:
    """`reference` is a shipped name, `GAME/NAME`, or a path."""
    problems: list[Problem] = []
    chain: list[SourceFile] = []
    grammars: list[SourceFile] = []
    specs: list[PackSpec] = []
    paths: list[Path] = []
    place, folder = Place(reference), Path()
    while True:
        path, label = _find(reference, folder, game, place)
        if path.is_file() and path.resolve() in paths:
            circle = " -> ".join([*(file.name for file in chain), label])
            raise PackError(Problem(place, f"these packs extend each other in a circle: {circle}"))
        if len(chain) == MAX_CHAIN:
            raise PackError(Problem(place, f"more than {MAX_CHAIN} packs extend one another"))
        room = MAX_BYTES - sum(len(file.text) for file in chain)
        chain.append(_read(path, label, room, place))
        specs.append(spec := read_spec(label, chain[-1].text, problems))
        paths.append(path.resolve())
        if spec.grammar:
            paths.append(grammar := _grammar_path(spec.grammar, path.parent))
            label = str(Path(label).parent / spec.grammar)
            grammars.append(_read(grammar, label, MAX_BYTES, spec.grammar.span.place))
        if not spec.extends:
            source = PackSource(Path(chain[0].name).stem, tuple(reversed(chain)), tuple(reversed(grammars)))
            return Reading(source, specs[::-1], paths, problems)
        game = path.parent.name if path.is_relative_to(SHIPPED) else spec.game or game
        reference, folder, place = spec.extends, path.parent, spec.extends.span.place


def _find(reference: str, folder: Path, game: str | None, place: Place) -> tuple[Path, str]:
    if reference.lower().endswith(_SUFFIXES):
        return folder / reference, str(folder / reference)
    names = {f"{path.parent.name}/{path.stem}": path for path in shipped_packs()}
    wanted = reference.lower()
    found = [
        name
        for name, path in names.items()
        if wanted == name or (wanted == path.stem and game in (None, path.parent.name))
    ]
    if len(found) > 1:
        raise PackError(Problem(place, f"several games have a `{reference}`", f"write {' or '.join(found)}"))
    if not found:
        help = suggest(reference, [path.stem for path in shipped_packs(game)])
        help = "; ".join(filter(None, [help, "a pack of your own is a path that ends in .yaml"]))
        raise PackError(Problem(place, f"there is no shipped pack named `{reference}`", help))
    return names[found[0]], f"rules/{found[0]}.yaml"


def _grammar_path(name: Text, folder: Path) -> Path:
    path = None if "\0" in name else (folder / name).resolve()
    if not path or path.suffix != ".lark" or not path.is_relative_to(folder.resolve()):
        raise PackError(Problem(name.span.place, "a pack's grammar is a .lark file in the pack's own folder"))
    return path


def _read(path: Path, label: str, room: int, place: Place) -> SourceFile:
    try:
        if not path.is_file():
            raise PackError(Problem(place, f"there is no file {label}"))
        if path.stat().st_size > room:
            raise PackError(
                Problem(Place(label), f"a pack, with those it extends, may be at most {MAX_BYTES >> 20} MiB")
            )
        return SourceFile(label, path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise PackError(Problem(Place(label, line), "this file is not UTF-8", "save it as UTF-8")) from None
    except OSError as error:
        raise PackError(Problem(place, f"can't read {label}: {error.strerror}")) from None
