"""The templates of a page, in which any text from a player or a pack stays text."""

import re
from pathlib import PurePath

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from ruleplay.core.audit.number_format import faithful
from ruleplay.core.contract.wire import encode_frame
from ruleplay.core.shortening import cut
from ruleplay.explain.words import real_move, signed, who_played

# Control characters, marks that reorder a line, and halves of a character, which UTF-8 can't hold.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable_page(html: str) -> str:
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", html)


def _percent(share: float) -> str:
    """Only none is 0%, and only all is 100%."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def page_templates(*packages: str) -> Environment:
    """The report's, and those of these packages."""
    templates = Environment(
        loader=ChoiceLoader([PackageLoader(name) for name in (*packages, "ruleplay.report")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= {
        "cut": cut,
        "number": faithful,
        "signed": signed,
        "thousands": "{:,}".format,
        "percent": _percent,
        "frame": encode_frame,
        "file_name": lambda place: PurePath(place).name,
    }
    templates.globals |= {"real_move": real_move, "who_played": who_played}
    return templates
