from pathlib import Path
from typing import Annotated

import typer
import yaml

from ruleplay.cli.advisor_options import (
    NAME_OPTION,
    URL_OPTION,
    EffortOption,
    TokensOption,
    advisor_key,
    check_model,
)
from ruleplay.cli.options import out_option
from ruleplay.cli.outputs import claimed
from ruleplay.cli.terminal import complain, say, warn
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import RATINGS_SUFFIXES, read_ratings_file
from ruleplay.core.loading.label_tables import label_columns
from ruleplay.core.writing.claims import is_stream
from ruleplay.live.secrets import Secrets


def rate(
    deck: Annotated[Path, typer.Option("--deck", metavar="FILE", help="The cards to rate")],
    url: Annotated[str, URL_OPTION],
    model: Annotated[str, NAME_OPTION],
    out: Annotated[Path | None, out_option("The table to write or go on with", "DECK-ratings.csv")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Start the tables again")] = False,
    batch: Annotated[int, typer.Option(min=1, max=100, help="Cards for each call")] = 20,
    seconds: Annotated[float, typer.Option(min=0.1, max=3600, help="The longest wait for a call")] = 180,
    tokens: TokensOption = None,
    effort: EffortOption = None,
    ratings_only: Annotated[bool, typer.Option("--ratings-only", help="Make no table of labels")] = False,
    game: Annotated[str, typer.Option("--game", metavar="GAME", help="The deck's game")] = "cah",
) -> None:
    """Have a model rate and label the cards of a deck, and write tables that a pack can name.

    Each batch is saved as it comes. Run the command again to go on after a stop,
    or to rate cards that you have added. It only adds rows, so your edits stay.
    Labels take two calls for each blank, in which the model chooses among at most
    300 cards.

    It waits out a rate limit of up to ten minutes, and stops after six failed
    calls in a row. It exits 1 if a card is left unrated.
    """
    played = get_game(game)
    if not (rated_cards := played.rated_cards):
        raise UserError(f"{played.title} has no cards to rate")
    secrets = Secrets()
    key = advisor_key(secrets)
    check_model(url, model, key, secrets)
    # As the table will hold them, so that a later run knows them again.
    texts = (card.encode(errors="replace").decode() for card in rated_cards.in_deck(deck))
    cards = {name: card for card in texts if (name := rated_cards.key(card))}
    if not cards:
        raise UserError(f"the deck {deck} has no white card to rate")
    out = out or Path(f"{deck.stem}-ratings.csv")
    if out.suffix.lower() not in RATINGS_SUFFIXES:
        raise UserError(f"--out {out}: a table's name ends in {' or '.join(RATINGS_SUFFIXES)}")

    from ruleplay.cli.deck_tables import DeckTables
    from ruleplay_advisors.client import ModelClient
    from ruleplay_advisors.rating import Run

    labelling = None if ratings_only or is_stream(out) else rated_cards.labelling
    paths = {"ratings": out}
    if labelling:
        paths["labels"] = out.with_stem(f"{out.stem.removesuffix('-ratings')}-labels")
        # A file of that name may be anything, and the user has not named it.
        if paths["labels"].is_file() and paths["labels"].stat().st_size:
            label_columns(read_ratings_file(paths["labels"]))
    with claimed(list(paths.values()), overwrite, [deck], are_own=True) as outputs:
        client = ModelClient(url, model, key, tokens=tokens, effort=effort, secrets=secrets, warn=warn)
        tables = DeckTables(Run(client, seconds, complain), outputs, cards, batch, overwrite)
        ratings = tables.rate(out, rated_cards)
        if labelling and not tables.label(paths["labels"], labelling, ratings, deck):
            del paths["labels"]
    lines = yaml.safe_dump(
        {name: path.name for name, path in paths.items()}, allow_unicode=True, width=1000, sort_keys=False
    )
    if "labels" in paths:
        say(f"{out} rates all {len(cards):,} cards. Put it and {paths['labels']} beside a pack, and add:")
        say(lines.strip())
    else:
        say(f"{out} rates all {len(cards):,} cards. Put it beside a pack, and add the line: {lines.strip()}")
