from importlib import import_module
from types import ModuleType

from ruleplay.core.errors import UserError


def import_extra(module: str, extra: str, feature: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError:
        raise UserError(
            f'`{feature}` needs {module}; in ruleplay\'s source folder, run: pip install ".[{extra}]"'
        ) from None
