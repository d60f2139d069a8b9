"""Writes YAML that a pack reads back as the same values."""

import math
from typing import Any

import yaml

from ruleplay.core.loading.schema.values import NEARLY_NUMBER, scalar


class PackDumper(yaml.SafeDumper):
    """YAML leaves `1e3` and `50%` bare, which a pack would not read as texts."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        is_plain = scalar(text) == text and text.isprintable() and not NEARLY_NUMBER.fullmatch(text)
        return self.represent_scalar("tag:yaml.org,2002:str", text, None if is_plain else '"')


PackDumper.add_representer(str, PackDumper.represent_text)


def one_line(value: object) -> str:
    """It may stand after a key, and also within brackets."""
    listed = yaml.dump(
        [value], Dumper=PackDumper, default_flow_style=True, allow_unicode=True, width=math.inf
    )
    return listed.removeprefix("[").removesuffix("]\n")
