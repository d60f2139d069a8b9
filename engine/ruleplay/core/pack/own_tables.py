"""A pack's own tables about cards."""

from functools import lru_cache

from ruleplay.core.contract.game import Game
from ruleplay.core.contract.ratings import NO_RATINGS, RatedCards, Ratings
from ruleplay.core.errors import PackError, Place, Problem
from ruleplay.core.loading.files import PackSource, SourceFile
from ruleplay.core.loading.label_tables import read_labels
from ruleplay.core.loading.rating_tables import read_ratings


def own_tables(source: PackSource, game: Game) -> Ratings:
    """A pack's tables have the last word over those of the packs that it extends."""
    cards = game.rated_cards
    for key, tables, is_offered in (
        ("ratings", source.ratings, cards),
        ("labels", source.labels, cards and cards.labelling),
    ):
        if tables and not is_offered:
            message = f"{game.title} has no cards to {'rate' if key == 'ratings' else 'label'}"
            raise PackError(Problem(Place(tables[-1].name), message, f"remove the pack's `{key}:` line"))
    return (
        _merged(source.ratings, source.labels, cards)
        if cards and (source.ratings or source.labels)
        else NO_RATINGS
    )


# `tune` and `test` build one pack many times.
@lru_cache(maxsize=4)
def _merged(ratings: tuple[SourceFile, ...], labels: tuple[SourceFile, ...], cards: RatedCards) -> Ratings:
    return Ratings(
        {key: each for table in ratings for key, each in read_ratings(table, cards.key).items()},
        {
            key: each
            for table in labels
            if cards.labelling
            for key, each in read_labels(table, cards.labelling).items()
        },
    )
