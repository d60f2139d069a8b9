import pickle
from random import Random

import pytest

import ruleplay
from ruleplay.arena.contest import Contest
from ruleplay.games.cah.data_files import data_file
from ruleplay.games.cah.decks import bundled_deck
from ruleplay.games.cah.model.card_facts import read_card, read_prompt
from ruleplay.games.cah.model.jokes import Joke
from ruleplay.games.cah.referee.czars import ModelCzar, model_appeal

STOCK, CRUDE = (ruleplay.load_pack(name, "cah") for name in ("stock", "short-and-crude"))


def czar(folder, score, decision="judge"):
    path = folder / "czar.yaml"
    path.write_text(
        f"game: cah\ndecide:\n  {decision}:\n    rules:\n      - id: mine\n        score: {score}\n"
    )
    return str(path)


def own_deck(folder):
    (folder / "deck.txt").write_text(data_file("deck.txt"), encoding="utf-8")
    return folder / "deck.txt"


@pytest.mark.parametrize(("score", "wins"), [("joke.economy", True), ("-joke.economy", False)])
def test_a_pack_may_be_the_czar_and_a_worker_needs_no_file(tmp_path, score, wins):
    contest = Contest.of([CRUDE], [STOCK], options={"czars": czar(tmp_path, score)})
    (tmp_path / "czar.yaml").unlink()
    options = dict(pickle.loads(pickle.dumps(contest)).options)
    outcomes = [ruleplay.play_game([CRUDE, STOCK], seed, options=options) for seed in range(8)]
    won, tried = map(sum, zip(*(outcome.rates["award"][0] for outcome in outcomes), strict=True))
    assert won / tried > 0.5 if wins else won / tried < 0.2


@pytest.mark.parametrize(
    ("score", "decision", "error"),
    [("1", "submit", "no rules under `decide: judge:`"), ("1 / (round - 1)", "judge", "could not judge")],
)
def test_a_czar_that_cannot_judge_is_an_error_and_no_taste(tmp_path, score, decision, error):
    with pytest.raises(ruleplay.UserError, match=error):
        ruleplay.play_game([STOCK], options={"czars": czar(tmp_path, score, decision)})


def test_the_model_czar_knows_every_card_and_15_picks_for_every_prompt():
    cards = [read_card(card) for card in bundled_deck().white]
    alone = [model_appeal(Joke(read_prompt(""), (card,))) for card in cards]
    for text, _ in bundled_deck().black:
        jokes = [Joke(read_prompt(text), (card,)) for card in cards]
        assert sum(model_appeal(joke) > base for joke, base in zip(jokes, alone, strict=True)) == 15


def test_the_model_czar_looks_at_no_feature():
    jokes = [Joke(read_prompt("I fear _."), (read_card(card),)) for card in bundled_deck().white[:3]]
    assert ModelCzar(Random(0)).choose(jokes, {}) in jokes
    assert not any("features" in vars(joke) for joke in jokes)


def test_the_model_czar_judges_only_the_bundled_deck(tmp_path):
    assert str(Contest.of([STOCK], options={"deck": own_deck(tmp_path)}).options.czars) == "mixed"
    with pytest.raises(ruleplay.UserError, match="knows only the bundled deck"):
        Contest.of([STOCK], options={"deck": own_deck(tmp_path), "czars": "model"})
