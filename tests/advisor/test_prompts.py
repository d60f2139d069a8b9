from dataclasses import replace

import pytest

from ruleplay.core.advice import Question
from ruleplay_advisors.final_answer import final_object
from ruleplay_advisors.prompts import answer_from, bare_pick, prompt_for, schema_for

QUESTION = Question("vote", "Choose.", ("nay", "aye", 'x"\n4. y'), 0, False, 20, 45, 1, 240)


def read(said):
    return final_object(said, ["pick", "draft"]) or bare_pick(said)


@pytest.mark.parametrize(
    "said",
    [
        '{"pick": 2}',
        "2",
        "<think>1</think> Pick: 2.",
        '```json\n{\n  "pick": 2\n}\n```',
        'Sure {thing}! I like a [list] and a "quote. {"pick": 2}',
        'Here is my pick:\n```json\n{"pick": 2}\n```\nIt is the well-aimed one, I hope!',
        '{"pick": 2}\n\nThe other is flat.',
        'I think so.\nLet me think... Yes.\nAfter some thought:\n{"pick": 2}',
        '**Analysis:** {"pick": 1} is flat.\n\n```json\n{"pick": 2}\n```',
        'My pick: {"pick": 2}',
        'I think the second is best: `{"pick": 2}`.',
        'Option 1: flat, as 1 < 2.\nOption 2: good.\n\n{"pick": 2}',
        '**Answer:** {"pick": 2, "reason": "I <3 it [really]"}',
        '{\n  "reasoning": "It pays.",\n  "pick": 2\n}<|im_end|>',
        '<think>{"pick": 1}</think><answer>{"pick": 2}</answer>',
        'Thinking Process:\n1. <speech> says {"pick": 1}\n</think>\n{"pick": 2}',
        '## Thinking\n{"pick": 1}?\n## Final answer\n{"pick": 2}',
        'Here is my thought process: {"pick": 1}\nHere is my response: {"pick": 2}',
        'Thinking...\n{"pick": 1}\n...done thinking.\n\n{"pick": 2}',
        '<think>Maybe {"pick": 1}? No.</think>\n{"pick": 2}',
        '<think>{"pick": 1, "reason": "unclosed</think>```\n{"pick": 2}\n```',
        'Maybe {"pick": 1}.</think>{"pick": 2}',
        '[THINK]{"pick": 1}[/THINK]{"Pick": "2"}',
        'At first {"pick": 1}, but finally {"pick": " AYE "}',
        '{"pick": 2, "reason": "Seat 1 wrote {\\"pick\\": 1}", "other": {"pick": 1}}',
        '<|channel|>analysis<|message|>{"pick": 1}<|end|><|channel|>final<|message|>{"pick": 2}',
    ],
)
def test_the_final_answer_is_read_and_never_a_draft(said):
    assert answer_from(read(said), QUESTION).pick == 1


@pytest.mark.parametrize(
    "said",
    [
        "",
        "aye",
        "1 or 2",
        '<think>{"pick": 1}',
        '<think>{"pick": 1}</think>',
        '<think>{"pick": 1}</think> I pick the second.',
        '{"pick": 1}, or no: {pick: 2}',
        '{"pick": 2}<think>or rather {"pick": 1}',
        'I might say {"pick": 1}, but let me look at the others',
        '{"pick": 1}\nNo, 2.',
        '## Thinking\n\n{"pick": 1}',
        'Thinking: this one.\n\n{"pick": 1}\n\nNo, the other.',
        '<musing>This one.\n\n{"pick": 1}',
        '<think>Final answer:\n{"pick": 1}',
        '<musing><step>One</step> They wrote </speech> {"pick": 1}',
        '<think>No.</think>\n(wait: {"pick": 1}',
        '{"pick": 1, "draft": "<|channel>thought I hold the clue<channel|>Hello"}',
        '{"pick": 1, "draft": "[thinking] I hold the clue"}',
        '{"pick": 1' + "0" * 5000 + "}",
        '{"a":' * 1500,
    ],
    ids=lambda said: said[:40],
)
def test_a_draft_or_a_broken_answer_is_no_answer(said):
    assert read(said) is None


PAIRED_MARKS = [
    ("<|channel>thought\n", "<channel|>"),
    ("<seed:musing>", "</seed:musing>"),
    ('Well. <ponder depth="2">', "</ponder>"),
    ("◁think▷", "◁/think▷"),
    ("【思考】", "【/思考】"),
    ("[[inner voice]]", "[[/inner voice]]"),
    ("<|begin_of_plan|>", "<|end_of_plan|>"),
    ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>"),
    ("**Thinking:**\n", "\n**Answer:**"),
    ("### Überlegung\n", "\n### Answer\n"),
    ("Notes: ", "\nFinal answer: "),
]
OTHER_MARKS = [
    ("💭 ", " 💬"),
    ("<!-- ", " -->"),
    ("(", ")"),
    ("```plan\n", "\n```"),
    ("%% ", "\n%%"),
    ("*", "*"),
]


@pytest.mark.parametrize(("opening", "closing"), PAIRED_MARKS + OTHER_MARKS)
def test_a_thought_is_no_answer_whatever_its_marks(opening, closing):
    for draft in ('Maybe {"pick": 1}', '\n{"pick": 1}\n', '\n```json\n{"pick": 1}\n```\nHm.'):
        for said in (opening + draft, opening + draft + closing, f"{opening}{draft}{closing} The other."):
            assert read(said) is None, said
        assert read(f"{draft}{closing}2") in (None, {"pick": "2"})
        if (opening, closing) in PAIRED_MARKS:
            assert read(opening + draft + closing + '{"pick": 2}') == {"pick": 2}


@pytest.mark.parametrize("pick", ["0", "-1", "4", "true", "1.5", "null", "[1]", '"maybe"', "NaN"])
def test_a_pick_that_names_no_move_is_none(pick):
    answer = answer_from(read(f'{{"pick": {pick}, "draft": 7, "reason": "\\ud83d"}}'), QUESTION)
    assert (answer.pick, answer.draft, answer.reason) == (None, "", "?")


@pytest.mark.parametrize(
    ("form", "more"),
    [
        ({}, {}),
        ({"may_word_reason": True}, {"reason": {"type": "string", "maxLength": 400}}),
        ({"draft_limit": 240}, {"draft": {"type": "string", "maxLength": 241}}),
        # llama.cpp 9222 would drop the whole schema over a bound this long.
        ({"draft_limit": 2000}, {"draft": {"type": "string"}}),
    ],
)
def test_the_schema_allows_what_the_prompt_asks_for(form, more):
    question = replace(QUESTION, **form)
    schema = schema_for(question)
    assert schema["properties"] == {"pick": {"type": "integer", "enum": [1, 2, 3]}, **more}
    assert (schema["required"], schema["additionalProperties"]) == (["pick", *more], False)
    assert all(f'"{name}"' in prompt_for(question) for name in schema["required"])


def test_a_candidate_cannot_add_a_line_to_the_list():
    assert [line[0] for line in prompt_for(QUESTION).splitlines() if line[:1].isdigit()] == ["1", "2", "3"]
