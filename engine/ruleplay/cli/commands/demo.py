from pathlib import Path
from tempfile import TemporaryDirectory

from ruleplay.cli.options import SeedOption
from ruleplay.cli.terminal import say, say_line, warn
from ruleplay.core.audit.log.reader import LogFile
from ruleplay.core.audit.log.writer import AuditLog
from ruleplay.core.command_line import command_line, unused_name
from ruleplay.core.contract.plugins import installed_games
from ruleplay.core.errors import UserError
from ruleplay.core.pack.installed import load_pack
from ruleplay.explain import in_words
from ruleplay.explain.log_search import Filter, find_entry
from ruleplay.explain.logged import Logged
from ruleplay.offline.playing import line_up, play_game

_OPENING_LINES, _CLOSING_LINES = 5, 11


def demo(seed: SeedOption = 1) -> None:
    """Play one game of each offline, and explain a decision."""
    faults = []
    with TemporaryDirectory() as folder:
        for game in installed_games(warn):
            try:
                _show(game.name, seed, Path(folder) / f"{game.name}.jsonl")
            except UserError as error:
                faults.append(f"{game.name} was left out: {error}")
    for fault in faults:
        warn(fault)
    log = unused_name("game.jsonl")
    say(f"Next: `{command_line('play', 'rumor', '--log', log)}`, then `{command_line('why', log)}`.")
    say(f"Start a bot of your own with `{command_line('new', '--help')}`.")


def _show(game: str, seed: int, path: Path) -> None:
    lineup = line_up([load_pack(game=game)])
    mine, *others = lineup
    rivals = ", ".join(dict.fromkeys(pack.name for pack in others))
    say(f"== {mine.game.title}: {mine.name} against {rivals} ==")
    story: list[str] = []
    with AuditLog.create(path) as audit:
        play_game(lineup, seed, log=audit, narrate=story.append, warn=warn)
    if len(story) > _OPENING_LINES + _CLOSING_LINES + 1:
        whole = command_line("play", game, "--seed", seed)
        story[_OPENING_LINES:-_CLOSING_LINES] = [f"  ... (`{whole}` shows it all)"]
    for line in story:
        say_line(line)
    logged = Logged(find_entry(LogFile(path), None, Filter()))
    say(f"\n{logged.title}\n{in_words(logged.explanation())}\n")
