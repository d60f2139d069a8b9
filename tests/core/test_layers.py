import ast
from pathlib import Path

import ruleplay.core

NETWORK = {"socket", "ssl", "http", "urllib", "websockets", "openai", "ruleplay_advisors"}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield "." * node.level + (node.module or "")


def test_core_imports_no_game_and_no_network():
    names = {name for path in Path(ruleplay.core.__file__).parent.rglob("*.py") for name in imports_of(path)}
    outside = {name for name in names if not name.startswith("ruleplay.core")}
    assert "yaml" in outside
    assert not {name for name in outside if name.split(".")[0] in {"", "ruleplay", *NETWORK}}
