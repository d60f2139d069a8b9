"""Tags and wants: the shipped table, a pack's own, guesses, and `rate`."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from live.rig import web_server
from ruleplay import PackError, Seat, load_pack
from ruleplay.core.audit.explanation import explain
from ruleplay.core.contract.ratings import WHITE, Labels
from ruleplay.core.loading.files import SourceFile
from ruleplay.core.loading.label_tables import LABEL_HEADINGS, label_row, read_labels
from ruleplay.core.loading.tables import Columns
from ruleplay.games.cah.data_files import FORMS, TAGS
from ruleplay.games.cah.decks import bundled_deck
from ruleplay.games.cah.model.card_facts import read_card, read_prompt
from ruleplay.games.cah.model.jokes import FEATURES, Joke
from ruleplay.games.cah.model.labels import LABELLING, blanks_of
from ruleplay.games.cah.model.ratings import RATED_CARDS
from ruleplay_advisors import rating

CLEAN = """\
card,tags,blank,best
Lint.,thing home mundane,,
A comet.,thing fantasy grand,,
I swapped ____ for ____.,grand+3 mundane-2,1,A comet.
I swapped ____ for ____.,mundane+3 grand-1.5,2,"Lint.
Soup."
"""
MINE = "extends: cah/champion\nlabels: mine.csv\n"


def table(text):
    return read_labels(SourceFile("mine.csv", text), LABELLING)


def submitted(pack, black, hand, pick=1):
    seat = Seat(pack)
    seat.receive({"type": "submit_request", "rid": 1, "black_card": black, "hand": hand, "pick": pick})
    return explain(seat.decisions[0], pack)


def test_every_bundled_card_and_blank_is_labelled():
    deck = bundled_deck()
    for card in map(read_card, deck.white):
        assert card.labelled_by == "shipped" and len(set(card.tags) & set(FORMS)) == 1
    for blank in (each for text, pick in deck.black for each in blanks_of(text, pick)):
        wanted = read_prompt(blank.prompt).blank(blank.number)
        assert wanted.source == "shipped" and wanted.weights and wanted.best


def test_one_hand_gets_other_cards_for_other_prompts():
    rng, deck, pack = Random(1), bundled_deck(), load_pack("cah/champion")
    prompts = [text for text, _ in deck.black if text.count("____") == 1]
    changes = 0
    for _ in range(60):
        hand = rng.sample(deck.white, 7)
        played = {str(submitted(pack, each, hand).sent["card_indices"]) for each in rng.sample(prompts, 2)}
        changes += len(played) == 2
    assert changes > 25


def test_what_no_table_knows_is_guessed_from_its_words_and_said_to_be():
    assert {"action", "food"} <= set(read_card("Microwaving soup at the office.").tags)
    who, addicted = read_prompt("Who stole my stapler?"), read_prompt("Gerald was arrested for ____.")
    assert who.wants["person"] > addicted.wants["person"] and addicted.wants["action"] > who.wants["action"]
    why = submitted(load_pack("cah/champion"), "Who stole my stapler?", ["Yodelling.", "A jealous dentist."])
    assert any("seems to want" in rule.because for rule in why.candidates[0].rules)


def test_a_topic_is_the_same_as_a_tag_and_as_a_feature():
    for card in map(read_card, [*bundled_deck().white, "A nun's ferret eating soup."]):
        assert set(card.topics) <= set(card.tags)
        assert card.features["food"] == ("food" in card.topics)
        assert card.features["action"] == ("action" in card.tags)


def test_a_packs_table_labels_each_blank_and_why_says_what_is_wanted(write):
    write(CLEAN, "mine.csv")
    why = submitted(
        load_pack(write(MINE)), "I swapped _ for _. (PICK 2)", ["A comet.", "Lint.", "A comet!?"], 2
    )
    assert (why.choice, why.rule) == ("I swapped a comet for lint.", "fits-the-prompt")
    assert why.because.startswith("This prompt wants something grand. A model lists")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", ";").replace("1.5", "1,5"),
        CLEAN.replace(",", "\t"),
        f"My labels\n\n{CLEAN.upper()}\n,,,\n",
        CLEAN.replace("thing home mundane", '"thing, home; mundane"').replace("+3", " + 3"),
        CLEAN.replace("____", "_").replace(",1,", ",1.0,") + "card,tags,blank,best\nSoup.,,,\n",
    ],
)
def test_a_table_reads_the_same_however_it_is_saved(text):
    assert table(text) == table(CLEAN)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("Soup.,mundnae,,", "did you mean `mundane`"),
        ("Soup.,food+2,,", "only a prompt's tags have weights"),
        ("Why ____?,food+4,1,", "weighs too much"),
        ("Why ____?,food,first,", "not a blank's number"),
        ("Soup.,food,,Lint.", "only a prompt has best cards"),
        ("LINT,food,,", "an earlier row"),
        (",food,,", "have no card"),
    ],
)
def test_a_mistake_names_its_line(row, words):
    with pytest.raises(PackError, match=rf"(?s)mine.csv:7: .*{re.escape(words)}"):
        table(f"{CLEAN}{row}\n")


def test_what_is_written_is_read_back():
    rng = Random(2)
    for separator in ",;\t":
        cards = [f'{rng.choice("=@-a")} "{n}", x; y' for n in range(20)]
        labels = {card: Labels(dict.fromkeys(rng.sample(list(TAGS), 3), 1.0)) for card in cards}
        wants = Labels({tag: rng.choice([-3, -1.5, 2]) for tag in rng.sample(list(TAGS), 5)}, tuple(cards))
        rows = [*(label_row(card, WHITE, each) for card, each in labels.items()), label_row("+ _", 2, wants)]
        found = table(Columns.of(LABEL_HEADINGS, separator).table(rows))
        assert found.pop(("+", 2)) == wants._replace(best=tuple(map(RATED_CARDS.key, cards)))
        assert list(found.values()) == list(labels.values())


@pytest.mark.parametrize(
    ("condition", "refused"),
    [
        ("joke.rating < 3", {"ratings"}),
        ("any(card.rating < 3 for card in joke.cards)", {"ratings"}),
        ('joke.features["quality"] < 0.3', {"ratings"}),
        ("is_poor", {"ratings"}),
        ("'\"gross\" in joke.tags'", {"labels"}),
        ("joke.aptness == 0", {"labels"}),
        ("weigh(joke.features, weights) < 0", {"ratings", "labels"}),
        ('joke.features["animals"] > 0', set()),
        ("joke.topics.religion", set()),
    ],
)
def test_a_packs_table_cannot_lift_an_inherited_never(write, condition, refused):
    never = f"never:\n  - id: no\n    decision: submit\n    when: {condition}\n"
    base = (
        "extends: cah/champion\nparams: {weights: {quality: 1}}\nlet: {is_poor: joke.quality < 0.3}\n" + never
    )
    write(CLEAN, "labels.csv"), write("card,rating\nLint.,9\n", "ratings.csv")
    for key in ("ratings", "labels"):
        assert load_pack(write(f"{base}{key}: {key}.csv\n"))
        child = write(f"extends: {write(base, 'base.yaml')}\n{key}: {key}.csv\n")
        if key in refused:
            with pytest.raises(PackError, match=r"(?s)mine.yaml:2: .*the never `no`.*can't bring a table"):
                load_pack(child)
        else:
            assert load_pack(child)


def test_all_that_a_packs_tables_change_is_kept_from_a_never(write):
    rows = [label_row(card, WHITE, Labels(dict.fromkeys(TAGS, 1.0))) for card in ("Custard.", "Lint.")]
    rows.append(label_row("I fear ____.", 1, Labels({"food": 3}, ("Custard.",))))
    write(Columns.of(LABEL_HEADINGS).table(rows), "labels.csv")
    write("Custard.,9\nLint.,1\n", "ratings.csv")

    def seen(tables):
        prompt, cards = (
            read_prompt("I fear _.", "", tables),
            [read_card(c, "", tables) for c in ("Custard.", "Lint.")],
        )
        joke = Joke(prompt, tuple(cards))
        facts = {f'.features["{name}"]': joke.features[name] for name in FEATURES}
        for each in (joke, prompt, *cards):
            names = {"topics", "tags", "wants", "wanted", "labelled_by", "rating", "rated_by", *FEATURES}
            facts |= {
                f".{name} {id(type(each))}": getattr(each, name) for name in names if hasattr(each, name)
            }
        return facts

    plain = seen(load_pack("cah/champion").ratings)
    for key, fields in RATED_CARDS.fields.items():
        own = seen(load_pack(write(f"extends: cah/champion\n{key}: {key}.csv\n")).ratings)
        changed = {name.split()[0] for name in plain if plain[name] != own[name]}
        assert changed and changed <= set(fields)


def labeller(call):
    prompt = json.loads(call.body)["messages"][0]["content"]
    socks = {name: int(sock) for name, sock in re.findall(r'(?m)^(\d+)\. "Sock (\d+)', prompt)}
    if '"wants"' in prompt:
        wanted = "grand" if "[THIS CARD] for" in prompt else "mundane"
        answer = {
            "wants": [{"tag": wanted, "weight": 3}, {"tag": "odd", "weight": 1}, {"tag": [], "weight": 9}]
        }
    elif '"best"' in prompt:
        answer = {"best": [4, 4, 99, "x", [], 2]}
    elif "Tag each" in prompt:
        answer = {name: ["thing", "grand" if sock % 2 else "mundane", "odd"] for name, sock in socks.items()}
    else:
        answer = {name: sock * 4 % 9 + 1 for name, sock in socks.items()}
    call.say(json.dumps(answer))


@pytest.fixture
def rate(run, write, monkeypatch):
    monkeypatch.setattr(rating, "FIRST_BACK_OFF", 0)
    deck = {"black": ["I swapped _ for _.", "Why?"], "white": [f"Sock {number}." for number in range(12)]}
    write(json.dumps(deck), "deck.json")

    def rate(behave, *more):
        with web_server(behave) as server:
            result = run("rate", "--deck", "deck.json", "--advisor", server.url, "--model", "m", *more)
            return result, len(server.calls)

    return rate


def test_rate_labels_a_deck_and_goes_on_where_it_was(rate, write):
    result, _ = rate(lambda call: labeller(call) if len(call.server.calls) < 5 else call.respond(401, {}))
    assert result.code == 0 and "2 of 3 blanks are not labelled" in result.err
    result, calls = rate(labeller)
    assert (result.code, calls) == (0, 4)
    labels = load_pack(write("extends: cah/champion\n" + result.out.partition("\n")[2])).ratings.labels
    assert labels["sock 1", WHITE] == Labels({"thing": 1, "grand": 1})
    assert labels["i swapped for", 1] == Labels({"grand": 3}, ("sock 3", "sock 1"))
    assert labels["i swapped for", 2].tags == labels["why?", 1].tags == {"mundane": 3}
    assert rate(labeller)[1] == 0


def test_a_model_that_only_rates_leaves_ratings_and_a_warning(rate):
    result, _ = rate(lambda call: call.say(json.dumps({str(n): n * 4 % 9 + 1 for n in range(1, 13)})))
    assert result.code == 0 and "12 of 12 cards are not tagged" in result.err
    assert "labels" not in result.out and not Path("deck-labels.csv").exists()


def test_another_file_with_the_tables_name_is_not_replaced(rate, write):
    write("Address labels\nAnn, 1 High Street\n", "deck-labels.csv")
    result, calls = rate(labeller, "--overwrite")
    assert (result.code, calls) == (2, 0) and "deck-labels.csv" in result.err
    assert "High Street" in Path("deck-labels.csv").read_text()
