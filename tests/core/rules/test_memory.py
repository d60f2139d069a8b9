import pytest

from core.toy import decided, toy_pack
from ruleplay import Seat

PACK = """
memory:
  seen:
    fields: {{who: text, amount: number}}
    {options}
observe:
  heard:
    - id: note
      when: not flag
      remember:
        seen: {{who: word, amount: 6 / n}}
    - {{id: wipe, when: flag, forget: seen}}
decide:
  pick:
    reply:
      text: '{shown}'
"""


def after_hearing(options, shown, heard=(("a", 6), ("b", 3), ("a", 2), ("a", 1))):
    seat = Seat(toy_pack(PACK.format(options=options.replace("; ", "\n    "), shown=shown)))
    for word, n in heard:
        seat.receive({"type": "heard", "facts": {"word": word, "n": n}})
    return seat


@pytest.mark.parametrize(
    ("options", "shown", "expected"),
    [
        (
            "key: who; keep: first",
            '{seen["a"].amount} {seen["z"]} {count(seen)} {"b" in seen}',
            "1 nothing 2 true",
        ),
        ("key: who", "{[row.amount for row in seen]}", "6, 2"),
        ("key: who; keep: last 2", '{[row.amount for row in seen["a"]]}; {count(seen)}', "3, 6; 3"),
        ("key: who; keep: sum; default: {amount: 100}", '{seen["a"].amount} {seen["z"].amount}', "110 100"),
        ("key: [who, amount]", '{seen["a", 3].who} {seen["b", 3]}', "a nothing"),
        ("keep: last", "{seen.amount}", "6"),
        ("keep: last 3", "{[row.who for row in seen]}", "b, a, a"),
        ("keep: sum", "{seen.amount}", "12"),
    ],
)
def test_what_each_kind_of_memory_keeps(options, shown, expected):
    seat = after_hearing(options, shown)
    assert decided(seat).reply["text"] == expected
    memory = seat.pack.memories["seen"]
    rows = memory.rows(seat.memory["seen"])
    assert memory.rows(memory.holding(rows)) == rows


@pytest.mark.parametrize("ending", [{"type": "final"}, {"type": "heard", "facts": {"flag": True}}])
def test_memory_ends_with_the_episode_or_when_forgotten(ending):
    seat = after_hearing("key: who", "{count(seen)}")
    seat.receive(ending)
    assert decided(seat).reply["text"] == "0"


def test_an_observe_rule_that_fails_costs_only_that_event():
    assert decided(after_hearing("key: who", "{count(seen)}", [("a", 0), ("b", 1)])).reply["text"] == "1"


def test_a_repeated_request_gets_the_same_reply_and_writes_nothing():
    pack = toy_pack("""
        memory:
          asked: {fields: {times: number}, keep: sum}
        decide:
          pick:
            reply: {amount: asked.times}
            remember: {asked: {times: 1}}
    """)
    seat = Seat(pack)
    assert [seat.receive({"type": "pick", "id": rid})[0]["amount"] for rid in (1, 1, 2, 1, 3)] == [
        0,
        0,
        1,
        0,
        2,
    ]


def test_a_row_too_large_to_keep_is_refused():
    pack = toy_pack("""
        memory:
          hoard: {fields: {items: list of number}}
        decide:
          pick:
            remember: {hoard: {items: range(n)}}
    """)
    assert decided(pack, n=1000).source == "rules"
    assert "at most 1,000 items" in decided(pack, n=1001).error
