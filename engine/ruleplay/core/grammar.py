"""Builds Lark parsers from the shipped grammars and a pack's own phrases."""

from importlib.resources import files
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any

from lark import Lark


def shipped_grammar(name: str) -> str:
    return (files("ruleplay") / "grammars" / f"{name}.lark").read_text(encoding="utf-8")


def build_parser(name: str, phrases: str = "", **options: Any) -> Lark:
    """An LALR parser for `grammars/<name>.lark`, with a pack's `%extend` lines after it."""
    # Building the tables takes a third of a seat's start, so Lark keeps them while they are current.
    # They are a pickle, so they lie with this package's bytecode, and never in a shared folder.
    tables = not phrases and cache_from_source(str(Path(__file__).with_name(f"{name}.py"))) + ".lark"
    return Lark(f"{shipped_grammar(name)}\n{phrases}\n", parser="lalr", cache=tables, **options)
