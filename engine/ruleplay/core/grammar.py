"""Builds Lark parsers from the shipped grammars and a pack's own phrases."""

from importlib.resources import files
from typing import Any

from lark import Lark


def shipped_grammar(name: str) -> str:
    return (files("ruleplay") / "grammars" / f"{name}.lark").read_text(encoding="utf-8")


def build_parser(name: str, phrases: str = "", **options: Any) -> Lark:
    """An LALR parser for `grammars/<name>.lark`, with a pack's `%extend` lines after it."""
    return Lark(f"{shipped_grammar(name)}\n{phrases}\n", parser="lalr", **options)
