import json
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer
import yaml

from ruleplay.cli.options import GameArgument, JsonOption, pack_option
from ruleplay.cli.terminal import say, warn
from ruleplay.core.contract.game import Json
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.contract.wire import MAX_FRAME_BYTES, bounded_lines, decode_frame
from ruleplay.core.errors import UserError, describe
from ruleplay.core.pack.installed import load_pack


def parse(
    game: GameArgument,
    text: Annotated[
        str | None, typer.Argument(help="A proposal, a message or a black card", show_default="stdin")
    ] = None,
    jsonl: Annotated[
        bool, typer.Option("--jsonl", help="A case per line on stdin, a result per line")
    ] = False,
    speaker: Annotated[str | None, typer.Option(help="Rumor: who wrote it")] = None,
    options: Annotated[str | None, typer.Option(metavar="A,B", help="Rumor: the two answers")] = None,
    cards: Annotated[list[str] | None, typer.Option("--card", help="Cogs: a white card to fill in")] = None,
    pack: Annotated[str | None, pack_option("Use this pack's own phrases, topics and ratings too")] = None,
    as_json: JsonOption = False,
) -> None:
    """Show how a text is read.

    With `--jsonl`, a Rumor case holds `text`, and may hold `speaker`, `options`
    (the two answers) and `names` (cogs beyond the usual ten).

    In Nomic, `reads_as` gives each exact effect in plain words, `passed_over` has
    the words that order nothing, and `unsure` says what each other sentence could
    touch.
    """
    played = get_game(game)
    if not played.parse:
        raise UserError(f"{played.title} reads no text, so there is nothing to parse")
    own, parse_case = load_pack(pack, game) if pack else None, played.parse

    def read(case: Json) -> Json:
        if not own:
            return parse_case(case, "")
        return parse_case({**case, "params": own.params, "ratings": own.ratings}, own.phrases)

    if jsonl:
        _parse_lines(read)
        return
    # White cards can be looked at alone, so at a terminal there is no black card to wait for.
    if text is None and not (cards and sys.stdin.isatty()):
        text = sys.stdin.buffer.read(MAX_FRAME_BYTES + 1).decode("utf-8-sig", errors="replace").strip()
    case = {
        "text": text,
        "speaker": speaker,
        "options": options and options.replace(" ", "").split(","),
        "cards": cards,
    }
    try:
        result = read(
            decode_frame(json.dumps({key: value for key, value in case.items() if value is not None}))
        )
    except ValueError as error:
        raise UserError(f"this text can't be read: {describe(error)}") from None
    say(json.dumps(result) if as_json else _outline(result))


def _parse_lines(read: Callable[[Json], Json]) -> None:
    """A bad case gets an `error` in its place, so that results stay in step with cases."""
    any_failed = False
    for number, line in enumerate(bounded_lines(sys.stdin.buffer), 1):
        if line.isspace():
            continue
        try:
            result = read(decode_frame(line))
        except (ValueError, UserError) as error:
            any_failed, result = True, {"error": describe(error)}
            warn(f"line {number}: {describe(error)}")
        print(json.dumps(result), flush=True)
    if any_failed:
        raise typer.Exit(2)


def _outline(result: Json) -> str:
    def filled(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: filled(item) for key, item in value.items() if item is not None and item != ""}
        return [filled(item) for item in value] if isinstance(value, list | tuple) else value

    return yaml.safe_dump(filled(result), sort_keys=False, allow_unicode=True, width=110).strip()
