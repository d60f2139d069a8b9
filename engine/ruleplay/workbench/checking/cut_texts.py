"""Finds words that YAML has taken for a comment, as in `because: we are #one`."""

import re
from collections.abc import Iterator

from ruleplay.core.errors import Problem
from ruleplay.core.loading.files import SourceFile
from ruleplay.core.loading.yaml_reader import Text, read_yaml

_PROSE_KEYS = ("about", "because", "called", "name", "prompt", "reason", "say", "says", "text")
# A comment that is meant has a space after its sign, or two before it.
_TAG = re.compile(r"(?<=\S) #[^\s#]")


def cut_texts(file: SourceFile) -> Iterator[Problem]:
    if not _TAG.search(file.text):
        return
    for text in _prose(read_yaml(file.name, file.text, [])):
        span = text.span
        if not text.quoted and _TAG.match(span.page.lines[span.last_line], span.end_column):
            yield Problem(
                span.page.place(span.last_line, span.end_column + 1),
                "YAML drops everything from the ` #` on",
                "put the whole text in quotes; if this is a comment, put a space after the `#`",
                "warning",
            )


def _prose(node: object, key: str = "") -> Iterator[Text]:
    if isinstance(node, Text) and key in _PROSE_KEYS:
        yield node
    elif isinstance(node, dict):
        for name, value in node.items():
            yield from _prose(value, name)
    elif isinstance(node, list):
        for item in node:
            yield from _prose(item, key)
