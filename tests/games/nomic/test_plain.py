"""Each effect prints as plain rule English that reads back as the same effect."""

from hypothesis import given, settings
from hypothesis import strategies as st

from ruleplay.games.nomic.model import effects as tree
from ruleplay.games.nomic.model.effects import EVERYONE, SELF
from ruleplay.games.nomic.reader.plain_english import in_words
from ruleplay.games.nomic.reader.proposals import read_proposal

small = st.integers(1, 30)
seats = st.sampled_from([(0,), (1,), (2,), (0, 1), (0, 2), (1, 2)]).map(tree.Seats)
ranks = st.builds(
    tree.Rank,
    st.sampled_from(["first", "second", "last"]),
    st.sampled_from(["all", "none", "not_all", "lowest_seat"]),
    st.sampled_from([EVERYONE, tree.Seats((0, 2))]),
)
roles = st.sampled_from(["proposer", "aye_voters", "nay_voters"]).map(tree.Role)
relations = st.sampled_from(["<", "<=", "==", "!=", ">=", ">"])
own_score = st.builds(tree.Compare, st.just(tree.Score()), relations, small)
named = seats | ranks | roles
groups = st.one_of(
    named,
    st.just(EVERYONE),
    st.builds(tree.Except, st.just(EVERYONE) | ranks, ranks | st.just(tree.Role("proposer"))),
    st.builds(tree.Where, st.just(EVERYONE) | ranks, own_score),
)
measures = st.one_of(
    small,
    st.builds(tree.Score, st.just(EVERYONE), st.sampled_from(["highest", "lowest", "total"])),
    st.builds(tree.Score, st.sampled_from([tree.Seats((1,)), tree.Role("proposer")])),
    st.builds(tree.Count, named),
    st.sampled_from([tree.Gauge("turn"), tree.Gauge("age"), tree.Gauge("threshold")]),
)
dice = st.builds(tree.Dice, st.integers(1, 3), st.sampled_from([4, 6, 20]), st.booleans())
amounts = st.recursive(
    measures | dice | st.sampled_from([tree.Score(), tree.Key("gem", SELF)]),
    lambda inner: (
        st.builds(
            tree.Combined, inner, st.sampled_from(["plus", "minus", "times", "lesser", "greater"]), inner
        )
        | st.builds(
            tree.Share,
            inner,
            st.just(1),
            st.sampled_from([2, 100]),
            st.sampled_from(["down", "up", "nearest"]),
        )
    ),
    max_leaves=3,
)
claims = st.one_of(
    st.builds(tree.Compare, measures.filter(lambda each: not isinstance(each, int)), relations, small),
    st.builds(tree.Among, seats, ranks),
    st.builds(tree.Among, st.just(tree.Role("proposer")), seats),
)
conditions = st.one_of(
    st.none(),
    claims,
    st.builds(
        tree.Joined,
        st.sampled_from(["all", "any"]),
        st.lists(claims, min_size=2, max_size=3, unique=True).map(tuple),
    ),
    st.builds(tree.Joined, st.just("none"), st.tuples(claims)),
)
actions = st.one_of(
    st.builds(tree.Pay, groups, amounts, st.booleans()),
    st.builds(tree.Pay, seats.filter(lambda s: len(s.numbers) > 1), amounts, st.just(False), st.just(True)),
    st.builds(tree.Transfer, groups, named, amounts, st.booleans()),
    st.builds(
        tree.Adjust, st.builds(tree.Score, named), st.sampled_from(["set", "at_least", "at_most"]), small
    ),
    st.builds(
        tree.Adjust,
        st.sampled_from([tree.Gauge("threshold"), tree.Key("gem")]),
        st.sampled_from(["set", "add", "subtract"]),
        small,
    ),
    st.builds(tree.Swap, ranks, ranks),
    st.builds(tree.Win, groups),
)
windows = st.builds(
    tree.Window,
    st.sampled_from([0, 2]),
    st.none() | st.integers(3, 6),
    st.none() | st.integers(1, 5),
    st.none() | st.integers(6, 15),
    st.sampled_from([1, 2, 3]),
    times=st.none() | st.integers(1, 5),
)
terms = st.sampled_from(["proposer_points", "proposer_die", "aye_points", "failure_cost", "windfall_die"])
windfall_changes = st.builds(tree.Redirect, named) | st.builds(
    tree.Adjust, st.just(tree.Gauge("windfall")), st.sampled_from(["add", "at_least", "at_most"]), small
)
effects = st.one_of(
    st.builds(tree.Effect, st.sampled_from(["adoption", "game_end"]), actions, conditions),
    st.builds(
        tree.Effect,
        st.sampled_from(["turn_start", "vote", "turn_end"]),
        actions,
        conditions,
        windows,
        st.booleans(),
    ),
    st.builds(
        tree.Effect,
        st.just("vote"),
        actions,
        st.sampled_from(["passed", "failed", "unanimous"]).map(tree.VoteResult),
    ),
    st.builds(tree.Effect, st.just("windfall"), windfall_changes, conditions, windows),
    st.builds(
        tree.Effect, st.just("adoption"), st.builds(tree.Amend, terms, st.sampled_from(["set", "add"]), small)
    ),
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(effects)
def test_an_effect_reads_back_from_its_words(effect):
    words, voters = in_words(effect), {tree.Role("aye_voters"), tree.Role("nay_voters")}
    # At the end of the game, "each aye voter" does not say of which vote.
    is_vague = effect.moment == "game_end" and not voters.isdisjoint(tree.parts_of(effect))
    reading = read_proposal(words)
    assert (reading.likeliest, reading.unread) == ((effect,), (words,) * is_vague), words
