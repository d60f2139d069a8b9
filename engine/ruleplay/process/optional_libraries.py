"""Features whose libraries a bare install leaves out."""

import os
import shlex
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from ruleplay.core.errors import UserError


def require_extra(module: str, extra: str, feature: str) -> None:
    """Imports nothing, so it costs a starting seat no time."""
    if not find_spec(module):
        raise UserError(f"{feature} needs ruleplay's `{extra}` extra. To add it, run: {_command(extra)}")


def import_extra(module: str, extra: str, feature: str) -> ModuleType:
    require_extra(module, extra, feature)
    return import_module(module)


def _command(extra: str) -> str:
    """It names the libraries, so it works wherever ruleplay came from, and keeps what else is installed."""
    from importlib.metadata import requires

    needs = (line.replace('"', "'").partition(";") for line in requires("ruleplay") or ())
    libraries = " ".join(f'"{library}"' for library, _, when in needs if f"extra == '{extra}'" in when)
    python = f'"{sys.executable}"' if os.name == "nt" else shlex.quote(sys.executable)
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return f"pipx inject {Path(sys.prefix).name} {libraries}"
    # uv puts no pip in the environments that it makes.
    installer = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
    return f"{installer} {libraries}"
