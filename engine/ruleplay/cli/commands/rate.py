from collections import Counter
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
from ruleplay.cli.growing_table import GrowingTable
from ruleplay.cli.options import out_option
from ruleplay.cli.outputs import claimed
from ruleplay.cli.terminal import INTERRUPTED, complain, say, warn
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import RATINGS_SUFFIXES
from ruleplay.live.secrets import Secrets

ENOUGH_TO_JUDGE, MOST_ALIKE = 20, 0.6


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
    # As the table will hold them, so that a later run knows them again.
    texts = (card.encode(errors="replace").decode() for card in rated_cards.in_deck(deck))
    cards = {name: card for card in texts if (name := rated_cards.key(card))}
    if not cards:
        raise UserError(f"the deck {deck} has no white card to rate")
    out = out or Path(f"{deck.stem}-ratings.csv")
    if out.suffix.lower() not in RATINGS_SUFFIXES:
        raise UserError(f"--out {out}: a table's name ends in {' or '.join(RATINGS_SUFFIXES)}")

    from ruleplay_advisors.client import ModelClient
    from ruleplay_advisors.rating import RatingRun

    with claimed([out], overwrite, [deck], are_own=True) as outputs:
        table = GrowingTable(out, outputs, rated_cards.key, start_again=overwrite)
        waiting = [card for name, card in cards.items() if name not in table.known]
        if done := len(cards) - len(waiting):
            complain(f"{out} already rates {done:,} of the {len(cards):,} cards.")
        client = ModelClient(url, model, key, tokens=tokens, effort=effort, secrets=secrets, warn=warn)
        run = RatingRun(client, rated_cards.task, seconds, complain)
        resume = "To go on, run it again."
        try:
            for ratings in run.batches(waiting, batch):
                table.add(ratings)
                done += len(ratings)
                resume = "To go on, run it again without --overwrite." if overwrite else resume
                complain(f"Rated {done:,} of {len(cards):,} cards.")
        except KeyboardInterrupt:
            complain(f"Stopped with {done:,} of {len(cards):,} cards rated. {resume}")
            raise typer.Exit(INTERRUPTED) from None
    if done < len(cards):
        complain(
            f"error: {len(cards) - done:,} of {len(cards):,} cards are not rated: {run.trouble}. {resume}"
        )
        raise typer.Exit(1)
    given = Counter(table.rated.values())
    if len(waiting) >= ENOUGH_TO_JUDGE and (alike := max(given.values()) / len(waiting)) > MOST_ALIKE:
        warn(f"the model gave {alike:.0%} of the cards one rating, which says little; try a larger model")
    line = yaml.safe_dump({"ratings": out.name}, allow_unicode=True, width=1000).strip()
    say(f"{out} rates all {len(cards):,} cards. Put it beside a pack, and add the line: {line}")
