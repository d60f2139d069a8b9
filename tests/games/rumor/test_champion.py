import re
from dataclasses import replace
from itertools import combinations, product
from math import prod
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleplay.games.rumor.model.evidence import Assumptions, Charge, Report
from ruleplay.games.rumor.model.inference import weigh

OPTIONS = ("LIT", "DARK")
COGS = ("Bolt", "Rivet", "Gizmo", "Tinker")
ASSUME = Assumptions(0.68, 0.95, 0.5, 0.6, 0.9, 0.7, 0.15, 0.15, 0.3, 0.6)

cogs, sides = st.sampled_from(COGS), st.sampled_from(OPTIONS)
route = st.lists(cogs, max_size=2), st.integers(0, 2), st.floats(0.01, 0.9)


def by_brute_force(stated, reports, suspicion, charges, a):
    """The same model, summed over every team, habit, truth and set of stated clues."""
    truths, suspects = dict.fromkeys(OPTIONS, 0.0), dict.fromkeys(COGS, 0.0)
    teams = [(set(team), 1 / count) for size, count in ((1, 4), (2, 6)) for team in combinations(COGS, size)]
    for (team, prior), truth, aim, said in product(
        teams, OPTIONS, (None, *OPTIONS), product(OPTIONS, repeat=4)
    ):
        said = dict(zip(COGS, said, strict=True))
        if any(said[cog] != side for cog, side in stated.items()):
            continue
        p = prior * prod(2.718281828459045 ** suspicion[cog] for cog in team)
        p *= (
            a.team_forges * (1 - a.aims_wrong if aim == truth else a.aims_wrong) if aim else 1 - a.team_forges
        )
        for cog in COGS:
            flips = a.flips_clue * (cog in team)
            right = a.clue_is_right * (1 - flips) + (1 - a.clue_is_right) * flips
            p *= right if said[cog] == truth else 1 - right
        for report in reports:
            intact, drawn = 1 - report.error, 0.5
            if aim:
                intact *= (1 - a.forge_rate * bool(team & set(report.route))) * (
                    1 - a.unnamed_forges
                ) ** report.unnamed
                drawn = a.one_sided if report.side == aim else 1 - a.one_sided
            p *= intact * (report.side == said[report.cog]) + (1 - intact) * drawn
        false = [charge for charge in charges if charge.cog not in team]
        unowned = [charge for charge in false if not team & set(charge.route)]
        slandering = a.team_slanders * a.slander_rate ** len({charge.cog for charge in false})
        p *= (1 - a.team_slanders) * prod(charge.error for charge in false) + slandering * prod(
            1 - (1 - charge.error) * (1 - a.unnamed_slanders) ** charge.unnamed for charge in unowned
        )
        truths[truth] += p
        for cog in team:
            suspects[cog] += p
    total = sum(truths.values())
    return {side: p / total for side, p in truths.items()}, {cog: p / total for cog, p in suspects.items()}


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.dictionaries(cogs, sides),
    st.lists(st.builds(Report, cogs, sides, *route), max_size=5),
    st.fixed_dictionaries(dict.fromkeys(COGS, st.floats(-3, 3))),
    st.lists(st.builds(Charge, cogs, *route), max_size=3),
)
def test_weigh_agrees_with_brute_force(stated, reports, suspicion, charges):
    verdict = weigh(OPTIONS, stated, reports, suspicion, charges, (1, 2), ASSUME)
    chance, saboteur = by_brute_force(stated, reports, suspicion, charges, ASSUME)
    assert verdict.chance == pytest.approx(chance)
    assert verdict.saboteur == pytest.approx(saboteur)


def test_evidence_that_nothing_explains_gives_even_odds():
    impossible = [Report("Bolt", "DARK", (), 0, 0)]
    verdict = weigh(
        OPTIONS, {"Bolt": "LIT"}, impossible, {"Bolt": 0}, [], (1,), replace(ASSUME, team_forges=0)
    )
    assert verdict.chance == {"LIT": 0.5, "DARK": 0.5}


def test_weigh_refuses_unbounded_work():
    with pytest.raises(ValueError, match="at most 600"):
        weigh(OPTIONS, {}, [Report("Bolt", "DARK", (), 0, 0.1)] * 601, {"Bolt": 0}, [], (1,), ASSUME)
    with pytest.raises(ValueError, match="teams of 3"):
        weigh(OPTIONS, {}, [], {"Bolt": 0}, [], (5,), ASSUME)


def talks(history):
    return [decision for _, _, made in history for decision in made if decision.kind == "talk"]


@pytest.mark.parametrize("saboteur", ["gossip", "one-lie", "forger", "mimic", "accuser", "champion"])
def test_honest_champions_are_understood_truthful_and_accuse_only_saboteurs(played, saboteur):
    for seed in range(5):
        referee, _, histories = played(seed, "champion", saboteur)
        dealt = referee.deal
        for seat in set(range(10)) - set(dealt.saboteurs):
            for message in (talk.winner.value for talk in talks(histories[seat])):
                assert not message.unsure
                assert message.statements[0].side == dealt.clues[seat]
                accused = [s.about for s in message.statements if s.kind == "accusation" and not s.via]
                assert all(dealt.names.index(cog) in dealt.saboteurs for cog in accused)


def test_clues_cross_the_whole_network(played):
    for graph in ("ring", "smallworld", "clusters", "hub"):
        referee, _, histories = played(0, "champion", "mimic", graph=graph)
        for history in histories:
            facts = history[-2][2][0].facts
            named = {s.about for message in facts.heard for s in message.statements}
            assert named | {facts.me.name} == set(referee.deal.names)


def test_it_is_far_more_accurate_than_gossip(played):
    def accuracy(name):
        return fmean(played(seed, name, "gossip")[2][0][-1][0]["accuracy"] for seed in range(20))

    assert accuracy("champion") > accuracy("gossip") + 0.15


def test_beside_a_script_it_claims_once_it_has_heard_the_first_reports(staged):
    def claims(opening):
        seats = [staged("champion", "talk", ("Bolt", opening, 0, "STOLEN"), round=now) for now in (1, 2)]
        return [seat.decisions[0].frame["action"]["claim"] for seat in seats]

    assert claims("My clue says STOLEN. No reports yet. That is 1 to 0 for STOLEN.") == ["none", "A"]
    assert claims("My clue says STOLEN. No reports yet.") == ["A", "A"]


def test_at_the_home_table_it_accuses_no_honest_cog(played):
    for seed in range(12):
        referee, _, histories = played(seed, "ledger-keeper", first="champion", side="honest")
        dealt = referee.deal
        for talk in talks(histories[0])[1:]:
            said = talk.winner.value.statements
            assert all(dealt.names.index(s.about) in dealt.saboteurs for s in said if s.kind == "accusation")


@pytest.mark.parametrize("saboteur", ["gossip", "forger", "mimic", "accuser", "champion"])
def test_its_words_agree_with_its_own_list(played, saboteur):
    for seed in range(8):
        referee, _, histories = played(seed, "champion", saboteur)
        for role, history in zip(referee.roles, histories, strict=True):
            for talk in talks(history) if role == "honest" or saboteur == "champion" else ():
                text, said = talk.choice, talk.winner.value.statements
                clues = [s.side for s in said if s.kind in ("own_clue", "report")]
                assert all(s.sure for s in said), text
                for s in said:
                    if s.kind == "tally":
                        assert (s.count, s.total) == (clues.count(s.side), len(clues)), text
                        assert 2 * s.count > s.total, text
                    elif s.kind == "position":
                        assert 2 * clues.count(s.side) >= len(clues), text
                    elif s.kind == "accusation":
                        assert f"{s.about} is lying: it " in text
                        plain = re.sub(r"Read liars backwards\. Reversed clues: [^.]*", "", text)
                        assert not re.search(rf"{s.about} [A-Z]{{3}}", plain), text
                assert ("Reversed" in text) == bool(re.search(r"(backwards|clash|slanted)\. Reversed", text))


@pytest.mark.parametrize("saboteur", ["gossip", "forger", "one-lie"])
def test_no_reason_doubles_an_answer_with_a_word_of_its_own(played, saboteur):
    answers = re.compile(r"\b(broken|sound|stolen|open|forged|genuine|clean|dark|dry|followed|alone)\b")
    for seed in range(8):
        for history in played(seed, "champion", saboteur)[2]:
            for decision in (each for _, _, made in history for each in made):
                if decision.facts.me.role == "honest":
                    assert not answers.search(f"{decision.reason} {decision.choice}")


def test_it_gains_from_forgers_what_it_cannot_from_mimics(played):
    def accuracy(saboteur):
        return fmean(played(seed, "champion", saboteur)[2][0][-1][0]["accuracy"] for seed in range(40))

    assert accuracy("forger") > max(0.8, accuracy("mimic"))


def overriding(tmp_path, sabotaging):
    (path := tmp_path / "mine.yaml").write_text(
        f"extends: rumor/champion\nlet: {{sabotaging: {sabotaging}}}\n"
    )
    return str(path)


@pytest.mark.parametrize(
    ("let", "dealt", "plays"), [("true", "honest", "saboteur"), ("false", "saboteur", "honest")]
)
def test_one_let_decides_its_side(staged, tmp_path, let, dealt, plays):
    heard = ("Bolt", "My clue says STOLEN."), ("Bolt", "First-hand: Gizmo DELAYED, Tinker STOLEN.", 1)
    for decision, messages in (("briefing", ()), ("talk", heard), ("ballot", heard)):
        forced = staged(overriding(tmp_path, let), decision, *messages, role=dealt)
        real = staged("champion", decision, *messages, role=plays, crew=[])
        assert forced.decisions[0].frame == real.decisions[0].frame


HONEST_TALK = [
    "",
    "What a tangle this is!",
    "First-hand: Piston STOLEN, Gizmo DELAYED.",
    "Piston also reports STOLEN.",
    "Widget is lying. I suspect Tinker.",
    "My clue says STOLEN, and so do 2 of the 3 reports I have.",
    "Correction: my clue says DELAYED.",
    "Widget says DELAYED.",
]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.sampled_from(HONEST_TALK), min_size=3, max_size=3), st.booleans())
def test_nothing_that_an_honest_model_might_write_is_called_a_lie(staged, later, opens):
    opening = ("Bolt", "My clue says STOLEN." * opens, 0)
    heard = [("Bolt", text, now) for now, text in enumerate(sorted(later, key=HONEST_TALK.index), 1)]
    assert "lying" not in staged("champion", "talk", opening, *heard).decisions[0].choice


@pytest.mark.parametrize("from_rivet", range(4))
@pytest.mark.parametrize("now", [1, 3])
def test_seven_to_three_with_no_clash_is_followed_however_the_lists_fall(staged, from_rivet, now):
    far = [f"{cog} DELAYED" for cog in ("Gizmo", "Tinker", "Piston", "Gasket", "Ratchet", "Flywheel")]
    heard = [("Bolt", "My clue says DELAYED."), ("Rivet", "My clue says STOLEN.")]
    heard.append(("Bolt", f"Reports: {', '.join(far[from_rivet:])}.", now, "DELAYED"))
    heard.append(("Rivet", f"Reports: {', '.join([*far[:from_rivet], 'Sprocket STOLEN'])}.", now, "DELAYED"))
    assert staged("champion", "ballot", *heard, clue="STOLEN").decisions[0].choice == "DELAYED"


@pytest.mark.parametrize("sprocket", ["STOLEN", "DELAYED"], ids=["accounts clash", "they agree"])
def test_a_one_sided_list_gets_a_clue_reversed_only_after_a_clash_and_never_an_accusation(staged, sprocket):
    far = ", ".join(
        f"{cog} DELAYED" for cog in ("Sprocket", "Gizmo", "Tinker", "Piston", "Gasket", "Ratchet")
    )
    heard = [("Bolt", "My clue says STOLEN."), ("Rivet", "My clue says DELAYED.")]
    heard += [("Bolt", f"First-hand: Sprocket {sprocket}.", 1), ("Rivet", f"Reports: {far}.", 2, "DELAYED")]
    said = staged("champion", "talk", *heard).decisions[0].choice
    assert ("Reversed clues: Rivet STOLEN" in said) == (sprocket == "STOLEN")
    assert "lying" not in said


def test_prose_around_a_clue_costs_no_trust(staged):
    def belief(text):
        return staged("champion", "ballot", ("Bolt", text)).decisions[0].frame["action"]["belief"]

    assert belief("Well met, friends! My clue says DELAYED. Isn't this fun?") == belief(
        "My clue says DELAYED."
    )


@pytest.mark.parametrize("saboteur", ["gossip", "forger", "ledger-keeper"])
def test_its_mind_changes_only_with_a_cause(played, saboteur):
    changes = 0
    for seed in range(5):
        referee, _, histories = played(seed, "champion", saboteur)
        for seat in set(range(10)) - set(referee.deal.saboteurs):
            made = [decision for _, _, decisions in histories[seat] for decision in decisions]
            beliefs = [each.frame["action"]["belief"] for each in made[1:]]
            if 50 in beliefs:
                continue
            changed = (beliefs[-2] > 50) != (beliefs[-1] > 50)
            assert ("changed our mind, as" in made[-1].reason) == changed
            changes += min(beliefs) < 50 < max(beliefs)
    assert changes


def test_with_no_news_it_votes_as_it_last_spoke(staged):
    heard = [(cog, f"My clue says {side}.") for cog, side in (("Bolt", "DELAYED"), ("Rivet", "STOLEN"))]
    heard.append(("Bolt", "First-hand: Gizmo DELAYED, Tinker STOLEN, Piston DELAYED, Gasket DELAYED.", 1))
    moves = [staged("champion", "talk", *heard, round=now) for now in (2, 3, 4)]
    moves.append(staged("champion", "ballot", *heard))
    assert len({seat.decisions[0].frame["action"]["belief"] for seat in moves}) == 1


def test_the_published_strategy_takes_its_clue_as_first_hand(staged):
    said = staged("champion", "talk", ("Bolt", "My clue says STOLEN."), clue="DELAYED").decisions[0].choice
    heard = ("Rivet", said, 1), ("Gizmo", said, 1)
    assert staged("immutable-clue", "ballot", *heard, clue="STOLEN").decisions[0].choice == "DELAYED"


def test_ledger_keepers_have_several_voices_in_which_every_clue_is_read(played):
    voices = set()
    for seed in range(3):
        referee, _, histories = played(seed, "ledger-keeper")
        for seat, history in enumerate(histories):
            voices |= {talk.rule for talk in talks(history)}
            assert len({talk.rule for talk in talks(history)}) == 1
            for talk in talks(history):
                own = talk.winner.value.statements[0]
                assert own.kind == "own_clue"
                assert (own.side == referee.deal.clues[seat]) == (referee.roles[seat] == "honest")
    assert len(voices) == 5


@pytest.mark.parametrize(("name", "per_round"), [("one-lie", 1), ("forger", 2)])
def test_forgers_invent_far_off_clues_at_their_rate(played, name, per_round):
    referee, _, histories = played(1, "gossip", name, graph="ring")
    dealt = referee.deal
    for seat in dealt.saboteurs:
        far = set(dealt.names) - {dealt.names[other] for other in (seat, *dealt.neighbours[seat])}
        forged = set()
        for now, talk in enumerate(talks(histories[seat])):
            own, *rest = talk.winner.value.statements
            forged |= {s.about for s in rest} & far
            assert own.side != dealt.clues[seat]
            assert len(forged) == min(len(far), now * per_round)


def test_a_mimic_is_an_honest_champion_with_the_other_clue(staged):
    heard = ("Bolt", "My clue says STOLEN."), ("Bolt", "Told me directly: Widget DELAYED, Gizmo STOLEN.", 1)
    mimic = staged("mimic", "talk", *heard, role="saboteur", crew=["Gizmo"], clue="STOLEN")
    assert mimic.decisions[0].frame == staged("champion", "talk", *heard, clue="DELAYED").decisions[0].frame


@pytest.mark.parametrize("rounds", [range(5), [4]], ids=["terse all game", "heard only at the end"])
def test_it_follows_three_neighbours_who_only_give_their_clue(staged, rounds):
    heard = [(cog, "My clue says DELAYED.", now) for now in rounds for cog in ("Bolt", "Rivet", "Gizmo")]
    seat = staged("champion", "ballot", *heard, clue="STOLEN", neighbours=["Bolt", "Rivet", "Gizmo"])
    assert seat.decisions[0].choice == "DELAYED"
    assert "Lying" not in seat.decisions[0].reason
