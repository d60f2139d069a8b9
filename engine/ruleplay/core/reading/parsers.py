"""Builds Lark parsers from a game's grammars and a pack's own phrases."""

import pickle
import re
from contextlib import suppress
from hashlib import sha256
from importlib import import_module
from importlib.util import cache_from_source
from io import BytesIO
from pathlib import Path
from types import ModuleType
from typing import Any, cast

import lark
from lark import Lark, LarkError
from lark.load_grammar import Grammar
from lark.parsers.lalr_analysis import Action

from ruleplay.core.contract.game_files import Home, home_of
from ruleplay.core.errors import Place, UserError
from ruleplay.core.shortening import clipped

_SEAL_BYTES = sha256().digest_size


def build_parser(module: str, name: str, phrases: str = "", more: str = "", **options: Any) -> Lark:
    """An LALR parser for `grammars/<name>.lark` beside `module`, with `more` rules and a pack's phrases."""
    home = home_of(module)
    source = f"{home.grammar(name)}\n{more}\n"
    # Building the tables can take seconds, so the parser is kept while it is current.
    # It is a pickle, so it lies with the game's bytecode, and never in a shared folder.
    kept = Path(cache_from_source(str(home.folder / f"{name}.py")) + ".lark")
    recipe = None if phrases else _recipe(source, options)
    if recipe and (parser := _load(kept, recipe)):
        return parser
    try:
        parser = Lark(f"{source}{phrases}\n", parser="lalr", **options)
    except (LarkError, re.error, OSError) as error:
        if phrases:
            # The caller knows where each phrase was written.
            raise
        raise _refusal(str(error), source, home, name) from None
    if recipe:
        _save(parser, kept, recipe)
    return parser


def _refusal(message: str, source: str, home: Home, name: str) -> UserError:
    """Lark counts lines through all the files, or else names only the rule."""
    line = 0
    if at := re.search(r",? at line (\d+),? col(?:umn)? \d+", message):
        line, message = int(at[1]), message.replace(at[0], "")
    elif named := re.match(r"(?:Rule|Terminal) '(\w+)'", message):
        use = re.search(rf"\b{named[1]}\b", code := re.sub("//.*", "", source))
        line = code.count("\n", 0, use.start()) + 1 if use else 0
    place = Place(str(home.grammars / f"{name}.lark"))
    for path in sorted(home.grammars.glob("*.lark")):
        before, text, _ = source.partition(home.grammar(path.stem) or "\0")
        if text and 0 < (own_line := line - before.count("\n")) <= text.count("\n") + 1:
            place = Place(str(path), own_line)
    return UserError(f"{place}: this grammar can't be read: {clipped(message, 500)}")


def _recipe(source: str, options: dict[str, Any]) -> bytes | None:
    """All that a parser is made from, or None if it holds code or files that could have changed since."""
    if options.keys() & {"transformer", "lexer_callbacks", "edit_terminals", "import_paths"}:
        return None
    return ascii([lark.__version__, source, options]).encode()


def _load(kept: Path, recipe: bytes) -> Lark | None:
    """The checksum covers the recipe too, so a stale parser is refused like a damaged one."""
    with suppress(OSError, ImportError, AttributeError):
        data = kept.read_bytes()
        if sha256(recipe + data[_SEAL_BYTES:]).digest() == data[:_SEAL_BYTES]:
            return cast(Lark, pickle.loads(data[_SEAL_BYTES:]))
    return None


def _save(parser: Lark, kept: Path, recipe: bytes) -> None:
    with suppress(OSError, pickle.PicklingError, AttributeError, TypeError):
        _ParserPickler(data := BytesIO()).dump(parser)
        kept.parent.mkdir(exist_ok=True)
        kept.write_bytes(sha256(recipe + data.getvalue()).digest() + data.getvalue())


class _ParserPickler(pickle.Pickler):
    """Lark's own cache takes three times as long to load, as it builds each rule again in Python."""

    def reducer_override(self, part: Any) -> Any:
        if isinstance(part, ModuleType):
            return import_module, (part.__name__,)
        if isinstance(part, Grammar):
            # The source's own syntax tree is a third of the whole, and parsing never looks at it.
            return tuple, ()
        # Lark tells its two actions apart by identity.
        return part.name if isinstance(part, Action) else NotImplemented
