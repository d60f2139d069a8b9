"""A pack changes one key of what it extends, and inherits the others."""

import pytest

from core.toy import toy_pack
from ruleplay import PackError

BASE = """
params:
  bar: {value: 2, range: [0, 5], about: The bar}
  weights: {wit: {value: 1, range: [0, 2]}}
  name: Bolt
memory:
  seen: {fields: {who: text, times: number}, key: who, keep: sum, default: {times: 1}, about: Sightings}
beliefs:
  mood:
    alike: 0.5
    traits: {loud: {about: Noise, default: 0.5}}
    kinds: {calm: {prior: {value: 3, range: [1, 4]}, because: Calm}, wild: {prior: 1, loud: 0.9}}
tables:
  liking: {each: k in numbers, about: Liking, rules: [{id: big, score: k}]}
observe:
  heard: [{id: note, remember: {seen: {who: word}}}]
decide:
  pick:
    rules: [{id: a, when: word in seen, score: bar}]
    remember: {seen: {who: word, times: 1}}
    reply: {text: hi, amount: 1}
    advisor: {within: 1, shortlist: 3}
"""
NEVER = "never: [{id: no-repeats, decision: pick, when: option in seen and n > bar}]"


def flat(node, path=""):
    """Every value of a spec, by its path."""
    if isinstance(node, list) and node and not isinstance(node[0], str):
        node = dict(enumerate(node))
    elif hasattr(node, "model_fields_set"):
        node = {key: value for key, value in node if key != "written"}
    if not isinstance(node, dict):
        return {path[1:]: node}
    return {key: value for name, item in node.items() for key, value in flat(item, f"{path}.{name}").items()}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("memory: {seen: {about: Mine}}", {"memory.seen.about": "Mine"}),
        ("memory: {seen: {keep: last 3}}", {"memory.seen.keep": "last 3", "memory.seen.default.times": None}),
        ("memory: {seen: {default: {times: 2}}}", {"memory.seen.default.times": 2}),
        ("params: {bar: 3}", {"params.bar.value": 3}),
        ("params: {bar: {range: [1, 9]}}", {"params.bar.range": (1, 9)}),
        ("params: {bar: {step: 1}}", {"params.bar.step": 1}),
        ("params: {name: {about: Ours}}", {"params.name.about": "Ours"}),
        ("params: {weights: {wit: {range: [0, 9]}}}", {"params.weights.parts.wit.range": (0, 9)}),
        ("beliefs: {mood: {alike: 0.1}}", {"beliefs.mood.alike": "0.1"}),
        (
            "beliefs: {mood: {traits: {loud: {skip_under: 0.1}}}}",
            {"beliefs.mood.traits.loud.skip_under": 0.1},
        ),
        ("beliefs: {mood: {kinds: {calm: {because: Mine}}}}", {"beliefs.mood.kinds.calm.because": "Mine"}),
        (
            "beliefs: {mood: {kinds: {calm: {prior: {range: [0, 9]}}}}}",
            {"params.prior.parts.calm.range": (0, 9), "beliefs.mood.kinds.calm.numbers.prior.range": (0, 9)},
        ),
        ("tables: {liking: {about: Mine}}", {"tables.liking.about": "Mine"}),
        ("decide: {pick: {advisor: {shortlist: 2}}}", {"decide.pick.advisor.shortlist": 2}),
        ("decide: {pick: {reply: {amount: 2}}}", {"decide.pick.reply.amount.0.say": "2"}),
        ("decide: {pick: {remember: {seen: {times: 2}}}}", {"decide.pick.remember.seen.times.value": "2"}),
    ],
)
def test_one_key_changes_and_the_rest_stay(change, expected):
    old, new = flat(toy_pack(BASE).spec), flat(toy_pack(BASE, change).spec)
    assert {key: new.get(key) for key in old | new if old.get(key) != new.get(key)} == expected


def test_a_memory_that_gives_its_fields_is_a_new_one():
    base = "memory: {m: {fields: {a: text, b: text}, key: a, keep: first}}\ndecide: {pick: }"
    change = "memory: {m: {fields: {b: text}}}"
    assert flat(toy_pack(base, change).spec.memory) == flat(
        toy_pack(f"{change}\ndecide: {{pick: }}").spec.memory
    )


def test_a_memory_can_give_up_its_key():
    base = "memory: {m: {fields: {a: text}, key: a, keep: first}}\ndecide: {pick: }"
    memory = toy_pack(base, "memory: {m: {key: [], keep: last}}").memories["m"]
    assert (memory.key, memory.keep) == ((), "last")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("memory: {sen: {keep: first}}", "did you mean `seen`?"),
        ("memory: {other: {keep: first}}", "`other` has no `fields`"),
        ("params: {barr: {range: [0, 1]}}", "did you mean `bar`?"),
        ("params: {weights: {bite: {range: [0, 1]}}}", "no plain value"),
        ("params: {name: {range: [0, 1]}}", "does not fit"),
        ("beliefs: {mood: {kinds: {odd: {prior: {range: [0, 1]}}}}}", "no plain value"),
        ("memory: {seen: {keep: first}}", "depends on `seen`"),
        ("memory: {seen: {default: {times: 2}}}", "depends on `seen`"),
        ("params: {bar: {value: 9, range: [0, 9]}}", "must stay from 0 to 5"),
    ],
)
def test_a_change_that_cannot_stand_is_refused_on_its_own_line(change, words):
    with pytest.raises(PackError) as raised:
        toy_pack(BASE + NEVER, change)
    (problem,) = raised.value.problems
    assert str(problem.place) == "toy1.yaml:2" and words in f"{problem.message} {problem.help}"


def test_a_wider_range_does_not_loosen_a_never():
    wider = "params: {bar: {range: [0, 9]}}"
    assert toy_pack(BASE + NEVER, wider, bar="4").params["bar"] == 4
    with pytest.raises(Exception, match="must stay from 0 to 5"):
        toy_pack(BASE + NEVER, wider, bar="9")
