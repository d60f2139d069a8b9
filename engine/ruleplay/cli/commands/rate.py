from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from ruleplay.cli.advisor_options import (
    NAME_OPTION,
    URL_OPTION,
    EffortOption,
    TokensOption,
    advisor_key,
    check_model,
)
from ruleplay.cli.options import out_option
from ruleplay.cli.outputs import check_output, write_output
from ruleplay.cli.terminal import INTERRUPTED, complain, say, warn
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import RATINGS_SUFFIXES, SourceFile, read_ratings_file
from ruleplay.core.loading.rating_tables import HEADER, columns_of, read_ratings
from ruleplay.live.secrets import Secrets

ENOUGH_TO_JUDGE, MOST_ALIKE = 20, 0.6
_RESUME = "To go on, run it again without --overwrite."


def rate(
    deck: Annotated[Path, typer.Option("--deck", metavar="FILE", help="The cards to rate")],
    url: Annotated[str, URL_OPTION],
    model: Annotated[str, NAME_OPTION],
    out: Annotated[Path | None, out_option("The table to write or go on with", "DECK-ratings.csv")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Start the table again")] = False,
    batch: Annotated[int, typer.Option(min=1, max=100, help="Cards for each call")] = 20,
    seconds: Annotated[float, typer.Option(min=0.1, max=3600, help="The longest wait for a call")] = 180,
    tokens: TokensOption = None,
    effort: EffortOption = None,
    game: Annotated[str, typer.Option("--game", metavar="GAME", help="The deck's game")] = "cah",
) -> None:
    """Have a model rate each white card of a deck, and write a table that a pack can name."""
    played = get_game(game)
    if not (rated_cards := played.rated_cards):
        raise UserError(f"{played.title} has no cards to rate")
    secrets = Secrets()
    key = advisor_key(secrets)
    check_model(url, model, key, secrets)
    cards = {name: card for card in rated_cards.in_deck(deck) if (name := rated_cards.key(card))}
    if not cards:
        raise UserError(f"the deck {deck} has no white card to rate")
    out = out or Path(f"{deck.stem}-ratings.csv")
    if out.suffix.lower() not in RATINGS_SUFFIXES:
        raise UserError(f"--out {out}: a table's name ends in {' or '.join(RATINGS_SUFFIXES)}")
    check_output(out, True, [deck])
    resumed = not overwrite and out.is_file() and out.stat().st_size > 0
    header = HEADER.replace(",", "\t") if out.suffix.lower() == ".tsv" else HEADER
    table = read_ratings_file(out) if resumed else SourceFile(str(out), header)
    columns, known = columns_of(table), read_ratings(table, rated_cards.key)
    waiting = [card for name, card in cards.items() if name not in known]
    done, lead_in = len(cards) - len(waiting), "" if table.text.endswith("\n") else "\n"
    if done:
        complain(f"{out} already rates {done:,} of the {len(cards):,} cards.")

    from ruleplay_advisors.client import ModelClient
    from ruleplay_advisors.rating import RatingRun

    client = ModelClient(url, model, key, tokens=tokens, effort=effort, secrets=secrets, warn=warn)
    run, given = RatingRun(client, rated_cards.task, seconds, complain), Counter[float]()
    try:
        for ratings in run.batches(waiting, batch):
            # An old table is replaced only once there is something to put in its place.
            if resumed or given:
                _append(out, lead_in + columns.rows(ratings))
            else:
                write_output(out, header + columns.rows(ratings), overwrite=True)
            done, lead_in = done + len(ratings), ""
            given.update(ratings.values())
            complain(f"Rated {done:,} of {len(cards):,} cards.")
    except KeyboardInterrupt:
        complain(f"Stopped with {done:,} of {len(cards):,} cards rated. {_RESUME}")
        raise typer.Exit(INTERRUPTED) from None
    if done < len(cards):
        complain(
            f"error: {len(cards) - done:,} of {len(cards):,} cards are not rated: {run.trouble}. {_RESUME}"
        )
        raise typer.Exit(1)
    if len(waiting) >= ENOUGH_TO_JUDGE and (alike := max(given.values()) / len(waiting)) > MOST_ALIKE:
        warn(f"the model gave {alike:.0%} of the cards one rating, which says little; try a larger model")
    say(f"{out} rates all {len(cards):,} cards. Put it beside a pack, and add the line: ratings: {out.name}")


def _append(path: Path, rows: str) -> None:
    try:
        with path.open("a", encoding="utf-8", errors="replace") as stream:
            stream.write(rows)
    except OSError as error:
        raise UserError(f"can't write {path}: {error.strerror}") from None
