"""What a pack tells its advisor stays out of what the other players are told."""

import pytest

from core.toy import decided, toy_pack
from ruleplay import Seat
from ruleplay.core.advice import Answer

SECRETS = (
    "You mean to lull the foe and then turn on it. You win 34% of games and expect 27 points, or 2.5 more."
)
BOUNDS = f'{{draft: true, prompt: "{SECRETS} They said {{quote(word)}}"}}'
PACK = toy_pack(f"""
    decide:
      pick: {{reply: {{text: "{{reason}}"}}, advisor: {BOUNDS}}}
      speak: {{texts: [{{id: hello, say: Hello.}}], advisor: {BOUNDS}}}
""")
HEARD = "All of us would do well to pass this one at once, for 15 points, be it 33% or 34%."


@pytest.mark.parametrize(
    ("reason", "is_sent"),
    [
        ("You mean to lull the foe and then turn on it.", False),
        ("I MEAN TO LULL THE FOE, AND THEN turn", False),
        ("My odds are 34 percent", False),
        ("I can count on 27", False),
        ("It is worth 2.5 to me", False),
        ("The leader gains 15 points, and Seat 2 nothing", True),
        ("All of us would do well to pass this one", True),
    ],
)
def test_a_reason_that_repeats_the_prompts_own_words_or_figures_is_dropped(reason, is_sent):
    decision = decided(Seat(PACK, advisor=lambda question: Answer(0, reason=reason)), word=HEARD)
    assert (decision.frame["text"] == reason) is is_sent
    assert ("its prompt" in decision.advice.detail) is not is_sent


@pytest.mark.parametrize(
    ("draft", "is_sent"),
    [("lull the foe and then turn on", False), ("I win 34%.", False), ("Pay me 27.", True)],
)
def test_so_is_a_draft(draft, is_sent):
    seat = Seat(PACK, advisor=lambda question: Answer(0, draft=draft))
    assert (decided(seat, "speak", word=HEARD).source == "advisor") is is_sent
