import io
import json
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.toy import decided, toy_pack
from ruleplay import AuditLog, Seat
from ruleplay.core.audit.explanation import explain
from ruleplay.core.errors import PackError
from ruleplay.core.loading.merging import settable

COINS = """
params: {together: 0, others: 0}
beliefs:
  coin:
    each: owner in [1, 2, 3]
    called: Coin {owner}
    alike: together
    pooling: others
    traits:
      worth: {default: 0}
    kinds:
      fair: {prior: {value: 3, range: [1, 5]}, heads: 0.5, because: It has two sides}
      bent: {prior: 1, heads: 0.9, worth: owner * x}
    evidence:
      - id: weigh-toss
        event: heard
        when: owner == n
        chance: heads if flag else 1 - heads
        because: it fell {"heads" if flag else "tails"} at {word}
decide:
  pick:
    rules:
      - id: bet
        when: option == "b"
        score: coin[1].chance.bent - 0.5 + 0 * coin[1].worth
    reply:
      text: "{coin[1]}"
"""
PACK = toy_pack(COINS)


def after(tosses, pack=PACK, log=None):
    seat = Seat(pack, log=log)
    for index, (owner, heads) in enumerate(tosses):
        seat.receive({"type": "heard", "facts": {"n": owner, "flag": heads, "word": f"toss {index}"}})
    return decided(seat)


def chances(tosses, pack=PACK):
    return after(tosses, pack).opinions[0].chance


def saying(template, *changes):
    return toy_pack(COINS, *changes, f"decide:\n  pick:\n    reply:\n      text: '{template}'")


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.tuples(st.integers(1, 3), st.booleans()), max_size=12), st.sampled_from([0, 0.4, 1]))
def test_it_agrees_with_counting_every_world(tosses, alike):
    prior, heads = {"fair": 0.75, "bent": 0.25}, {"fair": 0.5, "bent": 0.9}
    odds = dict.fromkeys(prior, 0)
    for world in [(a, b, c) for a in prior for b in prior for c in prior]:
        chance = (1 - alike) * prod(map(prior.get, world)) + alike * prior[world[0]] * (len(set(world)) == 1)
        odds[world[0]] += chance * prod(
            heads[world[n - 1]] if up else 1 - heads[world[n - 1]] for n, up in tosses
        )
    got = chances(tosses, toy_pack(COINS, together=str(alike)))
    assert got["bent"] == pytest.approx(odds["bent"] / sum(odds.values()))


def test_pooled_evidence_counts_for_its_share():
    pooled = toy_pack(COINS, others="0.5")
    assert chances([(2, True), (3, True)], pooled) == pytest.approx(chances([(1, True)]))
    assert "going by Coin 2: it fell heads" in after([(2, True)] * 6, pooled).frame["text"]


def test_a_long_game_does_not_underflow_and_one_slip_is_not_final():
    assert chances([(1, False)] * 1000)["fair"] == 1
    certain = toy_pack(COINS, "beliefs: {coin: {kinds: {bent: {heads: 1}}}}")
    assert chances([(1, False), *[(1, True)] * 40], certain)["bent"] > 0.99


@pytest.mark.parametrize(
    ("tosses", "told"),
    [
        ([], "Coin 1 is probably fair (75%), as the priors have it"),
        (
            [(1, True), (2, True)] * 2 + [(1, False)] + [(1, True)] * 2,
            "Coin 1 is probably fair (59%), or else bent (41%): it fell heads at toss 6",
        ),
        ([(1, False), (1, True)], "Coin 1 is probably fair (89%): it fell tails at toss 0"),
        ([(1, True)] * 4, "Coin 1 is probably bent (78%): it fell heads at toss 3"),
    ],
)
def test_it_tells_the_evidence_that_speaks_most_for_the_kind(tosses, told):
    decision = after(tosses)
    assert decision.frame["text"] == explain(decision, PACK).beliefs[0].text == told


def test_the_log_keeps_the_sentence_and_lists_the_kinds():
    stream = io.BytesIO()
    after([(1, False)], log=AuditLog(stream).seat())
    records = {record["type"]: record for record in map(json.loads, stream.getvalue().splitlines())}
    assert records["decision"]["beliefs"] == [
        ["coin", "fair", "Coin 1 is probably fair (94%): it fell tails at toss 0"]
    ]
    assert records["pack"]["rules"]["belief"]["coin"][0][::3] == ["fair", "It has two sides"]


def test_what_an_opinion_holds():
    pack = saying(
        "{[c.owner for c in coin]} {coin[2].likeliest} {coin[2].seen} {coin[2].heads} {coin[2].worth}"
    )
    assert decided(pack, x=4.0).frame["text"] == "1, 2, 3 fair 0 0.6 2"


def test_a_kind_is_added_changed_or_removed_in_one_place():
    added = "beliefs: {coin: {kinds: {trick: {prior: 4, heads: 1}}}}"
    assert chances([], toy_pack(COINS, added)) == pytest.approx(
        {"fair": 3 / 8, "bent": 1 / 8, "trick": 1 / 2}
    )
    removed = "beliefs: {coin: {kinds: {fair: {off: true}, bent: {prior: 2 + 2}}}}"
    assert chances([], toy_pack(COINS, added, removed)) == {"bent": 0.5, "trick": 0.5}


def test_a_plain_number_is_a_param():
    changed = toy_pack(COINS, "beliefs: {coin: {kinds: {fair: {prior: 1}}}}")
    assert settable(changed.spec.params)["prior.fair"].range == (1, 5)
    for pack in (
        changed,
        toy_pack(COINS, "params: {prior: {fair: 1}}"),
        toy_pack(COINS, **{"prior.fair": "1"}),
    ):
        assert chances([], pack)["fair"] == 0.5
    assert "coin_prior.fair" in settable(toy_pack("params: {prior: 7}", COINS).spec.params)


@pytest.mark.parametrize(
    "change",
    [
        "beliefs: {coin: {evidence: [{id: weigh-toss, off: true}]}}",
        "observe: {heard: [{id: weigh-toss, off: true}]}",
        "beliefs: {coin: {evidence: [{id: weigh-toss, event: heard, chance: 0}]}}",
        "beliefs: {coin: {evidence: [{id: weigh-toss, event: heard, chance: maybe}]}}",
        "observe: {heard: [{id: start-over, forget: coin}]}",
    ],
)
def test_evidence_that_is_off_forgotten_or_says_nothing_changes_nothing(change):
    assert chances([(1, True)], toy_pack(COINS, change)) == pytest.approx({"fair": 0.75, "bent": 0.25})


@pytest.mark.parametrize(
    ("belief", "message"),
    [
        ("kinds: {trick: {heads: 1}}", "`trick` has no `prior`"),
        ("kinds: {trick: {prior: 1}}", "`trick` has no `heads`"),
        ("kinds: {trick: {prior: 1, heads: 1, wroth: 2}}", "did you mean `worth`"),
        ("kinds: {fair: {prior: -1}}", "the prior of `fair` is -1"),
        ("kinds: {fair: {heads: word}}", "a number or a condition is needed"),
        ("kinds: {fair: {heads: 'coin[2].heads'}}", "is defined by itself"),
        ("kinds: {fair: {prior: 'coin[2].seen'}}", "is defined by itself"),
        ("kinds: {fiar: {off: true}}", "did you mean `fair`"),
        ("kinds: {fair: {off: true}}", "from 2 to 100 kinds"),
        ("kinds: {fair: {heads: whose}}", "`coin` is about `owner`"),
        ("trick: {prior: 1}", "a kind goes under `kinds`"),
        ("alike: 2", "must be 0 to 1"),
        ("each: 'owner in [rival]'", "a number or a text is needed"),
        ("evidence: [{id: e, event: herd, chance: 1}]", "did you mean `heard`"),
        ("evidence: [{id: e, event: heard}]", "`e` has no `chance`"),
        ("evidence: [{id: e, event: heard, chance: 'kind == \"fare\"'}]", "did you mean `fair`"),
    ],
)
def test_a_mistake_is_named_at_load(belief, message):
    with pytest.raises(PackError, match=message):
        toy_pack(COINS, f"beliefs:\n  coin:\n    {belief}")


@pytest.mark.parametrize(
    "change",
    ["beliefs: {coin: {kinds: {bent: {prior: 0}}}}", "observe: {heard: [{id: weigh-toss, off: true}]}"],
)
def test_a_belief_that_a_never_reads_is_out_of_reach(change):
    never = "never:\n  - {id: no-bets, when: 'option == \"b\" and coin[1].chance.bent > 0.2'}\n"
    with pytest.raises(PackError, match="no-bets"):
        toy_pack(COINS + never, change)


def test_an_empty_heading_adds_no_belief_and_removes_none():
    pack = toy_pack(COINS, "beliefs:\n  coin:\n    kinds:\n  gone:\n    kinds:")
    assert list(pack.spec.beliefs) == ["coin"]
    assert chances([(1, True)], pack) == chances([(1, True)])


def test_a_prior_for_no_kind_is_refused():
    with pytest.raises(PackError, match="`coin` has no kind `trick`"):
        toy_pack(COINS, "params: {prior: {trick: 1}}")


def test_beliefs_spend_from_the_step_budget():
    pack = toy_pack(
        COINS, "beliefs: {coin: {kinds: {bent: {worth: 'sum(a for a in range(999) for b in range(n))'}}}}"
    )
    assert "steps" in decided(pack, n=999).error
