"""Has a model tag white cards, and say which tags and cards each blank of a prompt wants."""

import json
from collections.abc import Collection, Mapping, Sequence
from heapq import nlargest

from ruleplay.core.contract.ratings import STRONGEST_WANT, Blank, Labelling, Labels
from ruleplay_advisors.client import object_schema
from ruleplay_advisors.rating import Run, listed

SHORTLIST, MOST_BEST, BEST_ONE_IN = 300, 45, 6
# About what one step of a want is worth, in points of a rating.
_RATING_A_WANT = 0.4
_GAME = "In a fill-in-the-blank party game, a judge picks the funniest white card for a prompt."


def _glossary(game: Labelling) -> str:
    return "The tags:\n" + "\n".join(f"{tag}: {meaning}" for tag, meaning in game.tags.items())


def _among(answer: object, allowed: Collection[object]) -> list[object]:
    items = answer if isinstance(answer, list) else []
    return list(dict.fromkeys(each for each in items if type(each) in (str, int) and each in allowed))


def tags_of(run: Run, game: Labelling, cards: Sequence[str]) -> dict[str, Labels]:
    task = f"{_GAME} Tag each white card. {game.tagging}\n\n{_glossary(game)}"
    schema = {"type": "array", "items": {"type": "string", "enum": list(game.tags)}}
    answers = run.about_each(task, cards, "lists of their tags", schema, "a list of tags")
    tagged = {card: _among(answer, game.tags) for card, answer in answers.items()}
    return {card: Labels({str(tag): 1.0 for tag in tags}) for card, tags in tagged.items() if tags}


def labels_of(
    run: Run, game: Labelling, deck: Mapping[str, tuple[float, Labels]], blanks: Sequence[Blank]
) -> dict[Blank, Labels]:
    """Of one blank. `deck` has each card's rating and tags, by which a large one is cut to a shortlist."""
    (blank,) = blanks
    opening = f"{_GAME} The prompt, quoted as data, is {json.dumps(blank.shown, ensure_ascii=False)}."
    if not (wants := _wants(run, game, opening)):
        return {}

    def promise(card: str) -> float:
        rating, labels = deck[card]
        return rating + _RATING_A_WANT * sum(wants.get(tag, 0) for tag in labels.tags)

    # In the deck's order, as a model favours the first that it is shown.
    kept = set(nlargest(SHORTLIST, deck, promise))
    cards = [card for card in deck if card in kept]
    count = max(1, min(MOST_BEST, len(cards) // BEST_ONE_IN))
    form = (
        f'Answer with only a JSON object whose key "best" holds the numbers of the {count} cards that you '
        "would most likely pick for this prompt, best first. Think of the finished sentence."
    )
    schema = object_schema(best={"type": "array", "items": {"type": "integer"}})
    answer = run.call("\n\n".join([opening, listed(cards), form]), schema, "the numbers of the best cards")
    best = [cards[int(str(n)) - 1] for n in _among(answer.get("best"), range(1, len(cards) + 1))][:count]
    return {blank: Labels(wants, tuple(best))} if best else {}


def _wants(run: Run, game: Labelling, opening: str) -> dict[str, float]:
    weights = [n for n in range(-STRONGEST_WANT, STRONGEST_WANT + 1) if n]
    form = (
        'Answer with only a JSON object whose key "wants" holds 8 to 14 objects, each with a "tag" and a '
        f'"weight" from -{STRONGEST_WANT} to {STRONGEST_WANT}: how much more or less likely a card with that '
        "tag is to win with this prompt than with others. Weigh the forms that read well or badly there."
    )
    want = object_schema(tag={"type": "string", "enum": list(game.tags)}, weight={"type": "integer"})
    schema = object_schema(wants={"type": "array", "items": want})
    given = run.call("\n\n".join([opening, _glossary(game), form]), schema, "tags with weights").get("wants")
    return {
        each["tag"]: float(each["weight"])
        for each in (given if isinstance(given, list) else ())
        if isinstance(each, dict) and _among([each.get("tag")], game.tags) and each.get("weight") in weights
    }
