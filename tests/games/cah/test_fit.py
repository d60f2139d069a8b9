import json
from random import Random
from statistics import correlation

import pytest

import ruleplay
from ruleplay.core.audit.log.reader import LogFile
from ruleplay.games.cah.decks import bundled_deck
from ruleplay.games.cah.model.card_facts import read_card, read_prompt
from ruleplay.games.cah.model.fitting import fit_prior
from ruleplay.games.cah.model.jokes import Joke, weigh

CHAMPION = ruleplay.load_pack("champion", "cah")
STOCK = ruleplay.load_pack("stock", "cah")
# The champion assumes nothing of these, and that the ratings count.
PLANTED = {"food": 4, "economy": -4, "crudeness": -2}


def by_features(joke):
    return weigh(joke.features, PLANTED)


def write_log(path, rounds, appeal=by_features, cards=None):
    rng, deck = Random(1), bundled_deck()
    white = deck.white[:cards]
    with ruleplay.AuditLog.create(path) as log:
        seat = ruleplay.Seat(STOCK, log=log.seat(0))
        for number in range(1, rounds + 1):
            black, cards = rng.choice(deck.black)[0], rng.sample(white, 3)
            jokes = [Joke(read_prompt(black), (read_card(card),)) for card in cards]
            odds = [2.718 ** appeal(joke) for joke in jokes]
            entries = [{"entry": at, "cards": [card]} for at, card in enumerate(cards)]
            winner = rng.choices(range(3), odds)[0]
            seat.receive({"type": "round_start", "round": number, "black_card": {"text": black}})
            seat.receive(
                {"type": "round_result", "round": number, "winner_entry": winner, "entries": entries}
            )
    return path


def test_fit_recovers_a_planted_taste(tmp_path):
    log = write_log(tmp_path / "log.jsonl", 900)
    fit = fit_prior([LogFile(log), LogFile(log)], CHAMPION, spread=3)
    assert (fit.rounds, fit.held_out) == (900, 180)
    # Every prompt here is labelled, so these rounds say nothing of guesses.
    assert fit.after["guessed_fit"] == fit.before["guessed_fit"]
    strongest = sorted(fit.after.keys() - {"guessed_fit"}, key=lambda name: -abs(fit.after[name]))[:3]
    assert {name: fit.after[name] for name in strongest} == pytest.approx(PLANTED, abs=1)
    assert fit.accuracy.ci95[0] > max(fit.chance, fit.accuracy_before.value)


def test_the_command_writes_a_pack_that_extends_the_original_and_overwrites_nothing(run, tmp_path):
    write_log(tmp_path / "log.jsonl", 200)
    (tmp_path / "out").mkdir()
    (tmp_path / "mine.yaml").write_text("extends: cah/champion\nparams: {pooling: 0.9}\n")
    arguments = ["log.jsonl", "--pack", "mine.yaml", "--out", "out/new.yaml", "--spread", "5", "--json"]
    summary = json.loads(run("fit", *arguments).out)
    written = ruleplay.load_pack(tmp_path / "out/new.yaml")
    assert written.params["pooling"] == 0.9
    assert written.params["prior"]["food"] == round(summary["prior"]["food"], 2) > 1
    food = written.spec.params["prior"].parts["food"]
    assert food.range[1] == food.value > 3
    assert len(written.ratings.by_key) == summary["cards_rated"] > 200
    again = run("fit", *arguments)
    assert (again.code, "new.yaml and out/new-ratings.csv already exist" in again.err) == (2, True)


def test_fit_learns_the_ratings_of_a_taste_that_no_feature_sees(tmp_path):
    rng = Random(2)
    liked = {read_card(card).text: rng.uniform(1, 9) for card in bundled_deck().white[:40]}
    log = write_log(tmp_path / "log.jsonl", 500, lambda joke: 0.6 * liked[joke.answer], cards=40)
    fit = fit_prior([LogFile(log)], CHAMPION, spread=1.5)
    assert correlation(list(liked.values()), [fit.ratings[card] for card in liked]) > 0.7
    assert fit.accuracy.ci95[0] > max(fit.chance, fit.accuracy_before.value)


def test_fit_does_not_trust_ratings_that_it_learned_from_noise(tmp_path):
    fit = fit_prior([LogFile(write_log(tmp_path / "log.jsonl", 300, lambda joke: 0))], CHAMPION, spread=3)
    assert abs(fit.after["quality"]) < 1.5


def test_our_own_awards_are_no_evidence(tmp_path):
    with ruleplay.AuditLog.create(tmp_path / "log.jsonl") as log:
        seat = ruleplay.Seat(STOCK, log=log.seat(0))
        for number in range(1, 9):
            entries = [{"entry": 0, "cards": [f"Ham {number}."]}, {"entry": 1, "cards": ["Jam."]}]
            seat.receive({"type": "czar_request", "rid": number, "seat": 2, "entries": entries})
            seat.receive({"type": "round_result", "czar": 2, "winner_entry": 0, "entries": entries})
    with pytest.raises(ruleplay.UserError, match="hold 0 Cogs rounds"):
        fit_prior([LogFile(tmp_path / "log.jsonl")], CHAMPION, spread=1)


def test_a_pack_with_no_prior_is_refused():
    with pytest.raises(ruleplay.UserError, match="stock has no `prior`"):
        fit_prior([], STOCK, spread=1)
