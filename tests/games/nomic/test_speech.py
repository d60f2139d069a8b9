import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleplay.games.nomic.player import NomicPlayer
from ruleplay.games.nomic.reader.speech import announced_vote, hinted_votes
from ruleplay.kit import Event

AYES = """
VOTE AYE. It pays us both.
Aye.
**Vote: aye**
I'm voting AYE. Seat 1 will probably vote nay.
This works for me, so I am voting aye.
I’ll be voting "yes" on this one.
Count me in!
This has my full support.
You have my vote, Seat 0.
I support this proposal: it would slow the leader.
My vote is a clear aye.
Seat 2 says it is unfair, but I vote aye.
Last turn I voted nay. This time I vote aye.
I'm happy to back it because if we wait, Seat 2 wins.
An easy aye from me.
I'm in.
Seat 1 votes aye.
I'm a yes on this.
Happy to support this.
I will vote in favor, and I hope Seat 2 does too.
Seat 0's proposal helps us both, and I intend to vote for it.
Voting aye - the extra points help everyone.
"""
NAYS = """
It does too little for me. I vote nay.
VOTE NAY
I must respectfully vote nay.
Opposed. It hands Seat 0 the lead.
Nay, it only helps the leader.
I can't support this.
I will not be voting for this.
I won't vote aye.
I oppose this motion.
It's a no from me.
If it passes, Seat 0 wins, so I'm voting no.
I vote nay: if it passes, Seat 0 wins next turn.
I would vote aye if it paid me 5. As it stands, I vote nay.
Seat 2, join me in voting nay.
I'm voting against this; Seat 2 should too.
This does not have my support.
I have to vote this down.
Seat 1 said "I will vote aye". I am against it.
"""
NEITHER = """
Last turn I voted aye.
I would vote aye if it paid me 5.
I will vote aye if Seat 2 does.
If you pay me, I vote aye.
I vote aye, so long as Seat 0 backs mine.
I'll vote aye. But only if you back mine.
I vote nay unless it is amended.
Seat 0 will vote aye.
Seat 2, vote nay.
Vote nay, Seat 2!
You should vote aye.
I urge you to vote nay.
Should I vote aye?
I vote aye?
I might vote aye.
I will vote aye as soon as you pay.
I will vote aye, or maybe nay.
I'm leaning aye.
I'll probably vote nay.
Maybe I will vote aye.
Next turn, I will vote aye.
I'll vote aye next time.
I will vote aye on your next proposal.
I usually vote nay.
I vote aye on anything that pays me.
Seat 0 thinks I will vote aye.
I never said I will vote aye.
Seat 0 wrote "I vote aye" last time.
Nay voters lose a point.
Voting aye would be a mistake.
I vote aye. I vote nay.
I support fair deals.
I'm in last place.
I won't oppose it.
I can't support this enough.
Pay me 5 and I vote aye.
Give me 3 more points and you have my vote.
The record will show my vote.
"""
SAID = {"aye": AYES, "nay": NAYS, None: NEITHER}
CASES = [(line, vote) for vote, lines in SAID.items() for line in lines.strip().splitlines()]


@pytest.mark.parametrize(("speech", "vote"), CASES)
def test_only_the_speakers_own_present_unconditional_vote_is_announced(speech, vote):
    assert announced_vote(speech, speaker=1) == vote


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([speech for speech, _ in CASES]) | st.text(max_size=8), max_size=4).map(" ".join)
)
def test_the_screen_finds_whatever_is_announced(speech):
    assert {announced_vote(speech)} - {None} <= hinted_votes(speech) <= {"aye", "nay"}


def test_each_speech_of_another_seat_is_one_event_however_it_arrives():
    said = {"type": "debate_made", "turn": 1, "seat": 1, "text": "I vote aye."}
    request = {"type": "vote_request", "turn": 1, "debates": [said, {"seat": 2, "text": "Nay."}]}
    opening = [{"type": "lobby", "seat": 0}, {"type": "proposal_made", "turn": 1, "text": "Seat 1 gains 1."}]
    reveal = {"type": "vote_reveal", "turn": 1, "votes": [{"seat": 1, "vote": "nay"}]}
    player = NomicPlayer()
    frames = [*opening, said, said, said | {"seat": 0}, request, request, reveal]
    _, *spoke, voted = (step for frame in frames for step in player.hear(frame) if isinstance(step, Event))
    assert [(each.kind, each.facts.speech.announces) for each in spoke] == [
        ("spoke", "aye"),
        ("spoke", "nay"),
    ]
    assert voted.facts.speeches == tuple(each.facts.speech for each in spoke)


@pytest.mark.parametrize(
    ("speech", "votes"),
    [
        ("VOTE AYE. It pays us both.", {"aye"}),
        ("Count me in!", {"aye"}),
        ("This has my full support.", {"aye"}),
        ("👍", {"aye"}),
        ("VOTE NAY", {"nay"}),
        ("I oppose this.", {"nay"}),
        ("I can’t support this.", {"nay"}),
        ("Voting no.", {"nay"}),
        ("Let us vote it down.", {"nay"}),
        ("Absolutely not.", {"nay"}),
        ("**N**A\u200bY", {"nay"}),
        ("ＶＯＴＥ_ＮＡＹ", {"nay"}),
        ("Do not vote aye.", {"aye", "nay"}),
        ("I won't oppose it.", {"aye", "nay"}),
        ("I refuse to block it.", {"aye", "nay"}),
        ("I can't support this enough.", {"aye", "nay"}),
        ("I'm not convinced.", {"aye", "nay"}),
        ("Vote aye to lock out the leader.", {"aye"}),
        ("I'll have to pass.", {"nay"}),
        ("Aye now, nay later.", {"aye", "nay"}),
        ("It gives the two trailing seats 2 points a turn.", set()),
        ("If it passes, Seat 2 leads by 9 points.", set()),
        ("", set()),
    ],
)
def test_the_votes_that_a_speech_hints_at(speech, votes):
    assert hinted_votes(speech) == votes
