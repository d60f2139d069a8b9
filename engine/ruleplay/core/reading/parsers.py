"""Builds Lark parsers from a game's grammars and a pack's own phrases."""

import re
import sys
from collections.abc import Callable
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any, TypeVar, cast

import lark
from lark import Lark, LarkError

from ruleplay.core.contract.game_files import Home, home_of
from ruleplay.core.errors import Place, UserError
from ruleplay.core.reading import parser_cache
from ruleplay.core.reading.lark_internals import table_of
from ruleplay.core.reading.parse_table import ParseTable, Reduction, Terminal
from ruleplay.core.shortening import clipped

Kept = TypeVar("Kept")


def build_parser(module: str, name: str, phrases: str = "", more: str = "", **options: Any) -> Lark:
    """An LALR parser for `grammars/<name>.lark` beside `module`, with `more` rules and a pack's phrases."""
    return _build(module, name, phrases, more, options, lambda parser: parser)


def build_table(module: str, name: str, phrases: str, more: str, **options: Any) -> ParseTable:
    """The same parser's table, for a caller that feeds it by hand."""
    layout = [each._fields for each in (ParseTable, Reduction, Terminal)]
    return _build(module, name, phrases, more, options, table_of, layout)


def _build(
    module: str,
    name: str,
    phrases: str,
    more: str,
    options: dict[str, Any],
    keep: Callable[[Lark], Kept],
    layout: object = None,
) -> Kept:
    """What `keep` takes from the parser. A copy on disk is used only if it has the same `layout`."""
    home = home_of(module)
    source = f"{home.grammar(name)}\n{more}\n"
    beside_code = None if phrases else Path(cache_from_source(str(home.folder / f"{name}.py")) + ".lark")
    recipe = _recipe(source + phrases, options, layout)
    if recipe and (saved := parser_cache.load(recipe, beside_code)):
        return cast(Kept, saved)
    try:
        parser = Lark(f"{source}{phrases}\n", parser="lalr", **options)
    except (LarkError, re.error, OSError) as error:
        if phrases:
            # The caller knows where each phrase was written.
            raise
        raise _refusal(str(error), source, home, name) from None
    kept = keep(parser)
    if recipe:
        parser_cache.save(kept, recipe, beside_code)
    return kept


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


def _recipe(source: str, options: dict[str, Any], layout: object) -> bytes | None:
    """All that a parser is made from, or None if it holds code or files that could have changed since."""
    if options.keys() & {"transformer", "lexer_callbacks", "edit_terminals", "import_paths"}:
        return None
    return ascii([lark.__version__, sys.version, source, options, layout]).encode()
