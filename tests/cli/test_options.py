import subprocess
import sys
from pkgutil import iter_modules

import pytest
from typer.main import get_command

from ruleplay.cli import COMMANDS, build_app, commands

MODEL = ["--advisor", "--model", "--advisor-for", "--advisor-cache", "--advisor-tokens", "--advisor-effort"]


def test_the_commands_folder_holds_the_commands_and_nothing_else():
    modules = {each.name.rstrip("_") for each in iter_modules(commands.__path__)}
    assert modules == {name for names in COMMANDS.values() for name in names}


def test_only_the_command_that_is_asked_for_is_imported():
    script = "import sys; from ruleplay.cli import build_app; build_app(['decide']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8").split()
    assert [name for name in loaded if ".cli.commands." in name] == ["ruleplay.cli.commands.decide"]


@pytest.mark.parametrize(
    ("name", "left_out"),
    [("arena", []), ("play", ["--advisor-cache"]), ("decide", ["--advisor-for", "--advisor-cache"])],
)
def test_a_command_offers_its_share_of_a_group_of_options_in_order(name, left_out):
    offered = [each.opts[0] for each in get_command(build_app([name])).commands[name].params]
    assert [each for each in offered if each in MODEL] == [each for each in MODEL if each not in left_out]
