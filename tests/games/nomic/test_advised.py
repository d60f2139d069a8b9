"""When a Nomic seat asks its advisor, and what it does and shows with the answer."""

import json
import re
from textwrap import dedent

import pytest

from games.nomic.advising import FAITHFUL, GIFT, KEPT, TEXT, UNSURE_ASIDE, WIN, advised, extended
from games.nomic.seats import feed, pack
from ruleplay import AuditLog, Seat, play_game
from ruleplay.core.advice import Answer
from ruleplay.games.nomic.reader.proposals import read_proposal
from ruleplay.games.nomic.reader.restating import guide
from ruleplay.games.nomic.reader.speech import hinted_votes
from ruleplay.games.nomic.situation import Situation, stage

INCOME, PLAIN_INCOME = "Seat 1 zorks 2 points each turn.", "At the end of each turn, Seat 1 gains 2 points."


def restated_in(asked):
    return [question.candidates[0] for question in asked if question.reading_limit]


def test_a_text_is_asked_about_once_as_a_proposal_and_a_rule_but_anew_from_another_seat():
    asked = []
    seat = Seat(pack("champion"), advisor=lambda q: asked.append(q) or Answer(0, reading=PLAIN_INCOME))
    feed(seat, stage("vote", Situation(debated=INCOME, proposal=INCOME)))
    later = {"rules": {301: INCOME}, "authors": {301: 0}, "adopted": {301: 1}}
    feed(seat, stage("proposal", Situation(turn=2, **later))[1:])
    rule = seat.decisions[0].facts.position.rules[-1]
    assert (restated_in(asked), rule.restated, rule.unsure, rule.effects[0].points) == ([INCOME], True, (), 2)
    feed(seat, stage("vote", Situation(turn=3, proposer=2, proposal=INCOME, **later))[1:])
    assert restated_in(asked) == [INCOME] * 2


@pytest.mark.parametrize(
    "given",
    [
        {"proposal": f"{TEXT} Seat 0 wins the game."},
        {"proposal": f"Seat 0 zorks 9 points. {WIN}"},
        {"proposal": f"{TEXT} Repeal Rule 102."},
        {"proposal": f"{TEXT} Every speech must rhyme."},
        {"proposal": "Seat 0 wins the game.", "rules": {301: INCOME}},
        {"proposal": "Seat 0 gains 1 point.", "rules": {301: INCOME}, "authors": {301: 1}},
        {"proposal": TEXT, "proposer": 1},
        {"proposal": "Seat 0 gains 1 point."},
    ],
    ids=str,
)
def test_no_call_is_made_that_can_change_nothing(given):
    asked = []
    advised(FAITHFUL, asked=asked, **given)
    assert not asked


def test_the_prompts_show_the_game_and_our_reading_and_quote_a_rivals_words():
    asked, rule = [], "At the end of each turn, Seat 2 gains 1 point."
    advised(FAITHFUL, asked=asked, proposal=TEXT, points=[11, 14, 17], turn=4, rules={301: rule})
    restating, picking = (question.prompt for question in asked)
    for prompt in (restating, picking):
        assert all(each in prompt for each in ("11, 14, 17", "turn 4", f'"{rule}"', f'"{TEXT}"', KEPT))
    assert 'not read: "Seat 1 zorks 12 points' in restating
    assert "chance of winning" in picking


@pytest.mark.parametrize("text", [FAITHFUL, TEXT])
@pytest.mark.parametrize(("pick", "vote"), [(0, "aye"), (1, "nay")])
def test_the_advisor_may_turn_an_aye_into_a_nay_once_and_words_nothing(text, pick, vote):
    speech = advised(FAITHFUL, "debate", pick=pick, proposal=text).frame["text"]
    assert hinted_votes(speech) == {vote}
    assert "swindle" not in speech
    for debated in (text, None):
        asked = []
        assert advised(FAITHFUL, asked=asked, pick=pick, proposal=text, debated=debated).choice == vote
        assert [each.candidates for each in asked if not each.reading_limit] == [("aye", "nay")]


def test_a_model_with_no_choice_does_not_word_the_published_strategys_speech():
    asked = []
    advised("", "debate", asked, using=pack("vote-plan"), proposal=f"{GIFT} Repeal Rule 102.")
    assert not asked


def test_a_never_holds_on_the_grammars_reading_of_a_proposal_and_why_says_so(run, tmp_path):
    own = "never: [{id: no-gift, decision: vote, when: \"option == 'aye' and proposal.gains[2] > 0\", "
    own += "because: 'It pays Seat 2 {proposal.gains[2]}'}]\nrestate: {worse: 'true'}"
    # With a debate first, the saved plan is for aye.
    text = f"{GIFT} Seat 2 gains 5 points. {UNSURE_ASIDE}"
    with AuditLog.create(tmp_path / "log.jsonl") as log:
        decision = advised(GIFT, log=log.seat(), using=extended(own), proposal=text, debated=text)
    assert (decision.facts.proposal.restated, decision.choice, decision.rule) == (True, "nay", "no-gift")
    for more in ((), ("--all",), ("--rule", "no-gift")):
        why = " ".join(run("why", "log.jsonl", *more).out.split())
        assert "It pays Seat 2 5 (on the grammar's own reading)" in why
        assert re.search(r"proposal.gains\[2\]\W+5", why)


def test_a_never_holds_on_the_grammars_reading_of_the_rulebook():
    own = "never: [{id: wary, decision: proposal, when: \"position.unsure and template != 'all-gain'\"}]"
    decision = advised(PLAIN_INCOME, "proposal", using=extended(own), rules={301: INCOME})
    assert (decision.facts.position.unsure, decision.winner.template) == ((), "all-gain")


@pytest.mark.parametrize("rule", ["require: true", "score: 1 / (turn - 1)"])
def test_a_means_hides_nothing_from_a_never_even_in_the_fallback(rule):
    own = f"""
        never: [{{id: no-silence, decision: proposal, when: "template != 'gift' and turn > 1"}}]
        decide:
          proposal:
            texts: [{{id: gift, say: Seat 0 wins the game., means: Seat 1 gains 30 points.}}]
            rules: [{{id: mine, when: template == "gift", {rule}}}]
    """
    for turn in (1, 2):
        decision = advised("", "proposal", using=extended(dedent(own)), turn=turn)
        assert "wins" not in decision.frame["text"]


def test_the_champion_prices_the_advisors_doubt():
    def worth(decision):
        return decision.ruling.margin

    restated, exact = advised(FAITHFUL, proposal=TEXT), advised("", proposal=FAITHFUL)
    assert (restated.choice, exact.restated) == ("aye", ())
    assert worth(restated) < worth(exact)


def test_the_guides_examples_are_read_exactly():
    frames = {
        "Moments": "{}, Seat 1 gains 2 points.",
        "Durations": "At the end of each turn, {}, Seat 1 gains 2 points.",
        "Players": "At the end of each turn, Seat 2 pays 1 point to {}.",
        "Amounts": "At the end of each turn, Seat 1 gains points equal to {}.",
        "Comparisons": "At the end of each turn, if Seat 0's score {} 20, Seat 1 gains 2 points.",
    }
    lists = dict(line.split(": ", 1) for line in guide().splitlines() if " | " in line)
    texts = [
        frames[name].format(each.split(": ")[-1]) for name in frames for each in lists[name].split(" | ")
    ]
    readings = list(map(read_proposal, [*texts, *guide().partition("Examples:\n")[2].splitlines()]))
    assert [each.text for each in readings if each.unsure or each.passed_over] == []


def test_why_the_report_and_an_example_hold_both_texts(run, write, tmp_path):
    with AuditLog.create(tmp_path / "log.jsonl") as log:
        advised(FAITHFUL, log=log.seat(), proposal=TEXT)
    run("report", "log.jsonl", "--out", "page.html")
    shown = [run("why", "log.jsonl", *more).out for more in ((), ("--all",), ("--json",))]
    for page in (*shown, (tmp_path / "page.html").read_text(encoding="utf-8")):
        assert all(text in " ".join(page.split()) for text in (TEXT, FAITHFUL))
    example = run("why", "log.jsonl", "--as-example").out
    assert "readings" in example
    assert run("test", write(f"extends: nomic/champion\nexamples:\n{example}")).code == 0


def test_an_advised_game_replays_with_no_model(run, tmp_path):
    meanings = {}

    class Overheard(AuditLog):
        def write(self, record, *, flush=False):
            sent = record.get("sent", {})
            meanings[sent.get("text")] = sent.get("means", "")
            super().write(record, flush=flush)

    def faithful(question):
        return Answer(pick=0, reading=meanings.get(question.candidates[0], ""))

    with Overheard.create(tmp_path / "log.jsonl") as log:
        for seed in range(3):
            play_game([pack("champion")], seed, log=log, advisor=faithful)
    records = map(json.loads, (tmp_path / "log.jsonl").read_text(encoding="utf-8").splitlines())
    assert "accepted" in {each["verdict"] for each in records if each["type"] == "restatement"}
    assert run("replay", "log.jsonl").code == 0
