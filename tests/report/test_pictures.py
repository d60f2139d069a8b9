"""Each game's picture says what the log shows, and no more."""

import json
import re

import pytest

from league.recorded import played as table
from report.logs import FRAMES, heard
from ruleplay import AuditLog, Seat, load_pack
from ruleplay.core.audit.explanation import explain
from ruleplay.core.audit.log.reader import LogFile
from ruleplay.core.audit.log.records import DecisionRecord, FrameRecord
from ruleplay.core.audit.log.replay import replay
from ruleplay.core.contract.plugins import get_game
from ruleplay.games.rumor.display import picture as rumor_picture
from ruleplay.games.rumor.referee import RumorOptions, RumorReferee

MEMORIES = {"immutable-clue": "first_hand", "gossip": "first_claim", "ledger-keeper": "known"}
BOLT = {"name": "Bolt", "clue": "DRY", "optionA": "DRY", "optionB": "WET", "neighbours": ["Gizmo", "Rivet"]}
FINAL = {
    "type": "final",
    "names": ["Bolt", "Gizmo", "Rivet", "Tinker"],
    "roles": ["Honest", "Saboteur", "Honest", "Honest"],
    "clues": ["DRY"] * 4,
    "votes": ["WET"] * 4,
    "scores": [-1, 1, -1, -1],
}


def drawn(log, game, seat=0, played_by="pack"):
    picture = get_game(game).picture()(seat)
    for _, record in LogFile(log).records():
        if isinstance(record, FrameRecord):
            picture.see(record.seat, record.frame)
        elif isinstance(record, DecisionRecord) and record.seat == seat:
            picture.note(record.model_copy(update={"played_by": played_by}))
    return picture


def panel(picture, title):
    return next(each for each in picture.panels() if each.title == title)


def rows(picture, title):
    """A cell that links to a decision ends with its number."""
    return [
        [cell.text + f" #{cell.decision}" * bool(cell.decision) for cell in row]
        for row in panel(picture, title).rows
    ]


def counted(picture):
    ledger = panel(picture, "The ledger")
    return {
        column.removeprefix("Counted in "): {
            row[0].text.split()[0]: row[at].text for row in ledger.rows if row[at].text
        }
        for at, column in enumerate(ledger.columns)
        if column.startswith("Counted")
    }


def talk(*inboxes, **more):
    """The frames of a game whose ballot follows these rounds of messages."""
    seen = BOLT | {"rounds": len(inboxes)} | more
    mails = [[{"from": cog, "message": text} for cog, text in each.items()] for each in ({}, *inboxes)]
    return [
        {"type": "observation", "id": at, "observation": seen | {"round": at, "inbox": inbox}}
        for at, inbox in enumerate(mails)
    ]


def test_the_counted_clues_are_those_that_the_pack_held(tmp_path, monkeypatch):
    monkeypatch.setattr(rumor_picture, "network_svg", lambda *_: "")
    packs = {name: load_pack(name, "rumor") for name in ("champion", *MEMORIES)}
    marks = dict.fromkeys(packs, 0)
    for seed in range(20):
        frames = table(RumorReferee(seed, RumorOptions()), [packs["gossip"], packs["ledger-keeper"]] * 5)[
            0
        ].got
        me, is_saboteur = frames[0]["name"], frames[0]["role"] == "Saboteur"
        for name in "champion", list(MEMORIES)[seed % 3]:
            pack = packs[name]
            with AuditLog.create(tmp_path / "log", overwrite=True) as log:
                seat = Seat(pack, log=log.seat())
                decisions = [each for frame in frames if seat.receive(frame) for each in seat.decisions]
            if name == "champion":
                # A reason of its own names the cogs on each side of its ledger.
                reason = explain(decisions[-1], pack).candidates[0].rules[1 if is_saboteur else 0].because
                pattern = r"^(\w+) is .*have it: (.*?)\. Said to have (\w+): (.*?)\."
                lead, ours, other, theirs = re.search(pattern, reason).groups()
                held = dict.fromkeys(ours.split(", "), lead) | dict.fromkeys(theirs.split(", "), other)
                held = {cog: side for cog, side in held.items() if cog not in (me, "nobody")}
            elif name == "ledger-keeper" and is_saboteur:
                held = {}  # It has a ledger, but votes without a look at it.
            else:
                held = {row.cog: row.side for row in seat.memory[MEMORIES[name]]}
            lists = counted(drawn(tmp_path / "log", "rumor"))
            assert list(lists) == [MEMORIES.get(name, "ledger")] * bool(held)
            shown = {cog: text for each in lists.values() for cog, text in each.items() if text != "left out"}
            assert {cog: text.split()[0] for cog, text in shown.items()} == held
            marks[name] += len(held)
    assert min(marks.values()) > 3


MINE = """
game: rumor
memory:
  told: {fields: {who: text, answer: text}, key: who}
  unused: {fields: {who: text, answer: text}, key: who}
observe:
  statement:
    - id: note
      when: statement.side
      remember:
        told: {who: statement.about, answer: statement.side}
        unused: {who: statement.about, answer: me.clue}
let:
  kept: {from: row in told, where: row.who != "Gizmo"%s}
tables:
  sides: {each: side in options, rules: [{id: tally, score: %s}]}
decide:
  ballot:
    rules: [{id: most, score: "sides[option]"}]
    reply: {belief: count(unused)}
"""


@pytest.mark.parametrize(
    ("form", "score"),
    [
        ("", "count(row for row in kept if row.answer == side)"),
        (", key: row.who, select: row.answer", '"count(cog for cog in kept if kept[cog] == side)"'),
    ],
)
def test_a_users_own_list_is_shown_and_not_what_it_was_made_from(tmp_path, form, score):
    (tmp_path / "mine.yaml").write_text(MINE % (form, score), encoding="utf-8")
    frames = [*talk({"Gizmo": "My clue is WET.", "Rivet": "My clue is DRY. Tinker's clue is WET."}), FINAL]
    picture = drawn(heard(tmp_path / "log", "rumor", frames, tmp_path / "mine.yaml"), "rumor")
    assert counted(picture) == {"kept": {"Gizmo": "left out", "Rivet": "DRY", "Tinker": "WET ✗"}}


def test_nothing_is_marked_where_the_log_does_not_show_it(tmp_path):
    frames = talk({"Gizmo": "I got WET."})
    for pack, said in {"herd": "does not show which", "immutable-clue": "had no row in first_hand"}.items():
        picture = drawn(heard(tmp_path / pack, "rumor", frames, pack), "rumor")
        assert counted(picture) == {} and said in panel(picture, "The ledger").caption


def test_a_log_from_before_lists_were_kept_still_replays_and_an_edited_list_does_not(tmp_path):
    log, pack = heard(tmp_path / "log", "rumor", talk({"Gizmo": "My clue is WET."})), load_pack(None, "rumor")
    *earlier, ballot, outcome = map(json.loads, log.read_text(encoding="utf-8").splitlines())
    assert ballot.pop("lists")["ledger"][1][:3] == ["Gizmo", "WET", "Gizmo"]
    for edit, differences in ({}, []), ({"lists": {}}, ["lists"]):
        lines = [f"{json.dumps(each)}\n" for each in (*earlier, ballot | edit, outcome)]
        log.write_text("".join(lines), encoding="utf-8")
        pairs = [pair for step in replay(LogFile(log), lambda _: pack) for pair in step.pairs]
        assert pairs[-1].differences == differences
        assert "does not show which" in panel(drawn(log, "rumor"), "The ledger").caption


def test_a_false_clue_has_an_origin_only_where_the_log_shows_one(tmp_path):
    inboxes = [
        {"Gizmo": "My clue is WET."},
        {"Rivet": "Gizmo's clue is WET. Tinker's clue is WET."},
        {"Gizmo": "Rivet's clue is WET."},
    ]
    sent = [{"round": 1, "message": "Rivet's clue is WET. Gizmo's clue is WET."}]
    picture = drawn(heard(tmp_path / "log", "rumor", [*talk(*inboxes, sent=sent), FINAL], "gossip"), "rumor")
    assert rows(picture, "False clues") == [
        ["Gizmo ◆", "WET ✗", "Round 0: Gizmo ◆.", "Round 0: Gizmo ◆. #2", "Round 1: Bolt (us), Rivet."],
        ["Rivet", "WET ✗", "Round 1: Bolt (us).", "Round 2: Gizmo ◆. #4", ""],
        ["Tinker", "WET ✗", "unknown", "Round 1: Rivet. #3", ""],
    ]


@pytest.mark.parametrize(
    ("played_by", "were", "voted"),
    [
        ("pack", "We were", "The seat voted WET and scored"),
        ("recording", "The recorded player was", "The seat voted WET and scored"),
        ("server", "We were", "The server's model voted WET for us, and we scored"),
    ],
)
def test_a_ballot_that_was_not_cast_is_only_what_the_pack_would_have_voted(tmp_path, played_by, were, voted):
    picture = drawn(heard(tmp_path / "log", "rumor", [*talk({}), FINAL], "gossip"), "rumor", 0, played_by)
    assert (
        picture.outcome
        == f"{were} Bolt, honest, with the clue DRY. {voted} -1.00. The pack would have voted DRY."
    )
    chart = panel(picture, "The network").svg
    assert "Bolt, voted WET" in chart and "href" not in chart


def cogs_round(number, winner, *entries, czar=1):
    entries = [{"entry": at, "seat": seat, "cards": [card]} for at, (seat, card) in enumerate(entries)]
    return {"type": "round_result", "round": number, "czar": czar, "winner_entry": winner, "entries": entries}


@pytest.fixture
def cogs(tmp_path):
    ask = {"type": "submit_request", "seat": 0, "black_card": "Why ____?", "hand": ["Tea.", "Rain."]}
    answers = [{"entry": 0, "cards": ["Soup."]}, {"entry": 1, "cards": ["Jam."]}]
    frames = [
        ask | {"rid": 1, "round": 1},
        cogs_round(1, 1, (2, "Soup."), (0, "Tea.")),
        ask | {"rid": 2, "round": 2},
        cogs_round(2, 0, (None, "Rain."), (None, "Jam.")),
        {"type": "czar_request", "rid": 3, "round": 3, "black_card": "Why ____?", "entries": answers},
        cogs_round(3, 1, (2, "Soup."), (3, "Jam."), czar=0),
        cogs_round(4, 0, (2, "Pie."), czar=0),
        {"type": "final", "awards": [2, 0, 1, 1]},
    ]
    rules = '{rules: [{id: first, when: \'"ea" in joke.answer or "oup" in joke.answer\', score: 1}]}'
    (tmp_path / "tea.yaml").write_text(
        f"game: cah\ndecide: {{submit: {rules}, judge: {rules}}}", encoding="utf-8"
    )
    return heard(tmp_path / "log", "cah", frames, tmp_path / "tea.yaml")


def test_a_cogs_round_names_its_czar_its_winner_and_every_entry(cogs):
    picture = drawn(cogs, "cah")
    assert rows(picture, "The rounds") == [
        ["1", "Seat 1", "Seat 0 (us)", "Why tea? #1", "", "1.00"],
        ["2", "Seat 1", "Seat 0 (us)", "Why rain?", "Why tea? #2", "1.00"],
        ["3", "Seat 0 (us)", "Seat 3", "As czar: Why jam?", "As czar: Why soup? #3", ""],
        ["4", "Seat 0", "Seat 2", "no request logged", "", ""],
    ]
    assert rows(picture, "Every entry")[:4] == [
        ["1", "Seat 0 (us)", "Why tea? #1", "won"],
        ["1", "Seat 2", "Why soup?", ""],
        ["2", "Seat 0 (us)", "Why rain?", "won"],
        ["2", "not named", "Why jam?", ""],
    ]
    assert picture.outcome.startswith("We won as seat 0.")


def test_an_imported_cogs_game_is_the_recorded_players(cogs):
    picture = drawn(cogs, "cah", 0, "recording")
    assert [row[2:5] for row in rows(picture, "The rounds")[:2]] == [
        ["Seat 0 (recorded)", "Why tea?", "the same #1"],
        ["Seat 0 (recorded)", "Why rain?", "Why tea? #2"],
    ]
    assert picture.outcome.startswith("The recorded player won as seat 0.")
    assert re.findall(r'series (\w+) strong"><a href="#decision-(\d)', picture.panels()[0].svg) == [
        ("orange", "2"),
        ("green", "1"),
    ]


@pytest.mark.parametrize(
    ("played_by", "vote", "cell", "outcome"),
    [
        ("pack", "nay", "nay #1", "We were seat 0. We won"),
        ("pack", "aye", "aye", "We were seat 0. We won"),
        ("recording", "aye", "aye", "The recorded player was seat 0. Seat 0 won"),
        ("recording", "nay", "nay", "The recorded player was seat 0. Seat 0 won"),
    ],
)
def test_nomic_keeps_the_packs_vote_apart_from_the_one_cast(tmp_path, played_by, vote, cell, outcome):
    votes = [{"seat": 0, "vote": vote}, {"seat": 1, "vote": "aye"}]
    frames = [
        *FRAMES["nomic"],
        {"type": "vote_reveal", "turn": 2, "votes": votes, "passed": False},
        {"type": "game_over", "winner": 0, "scores": [20, 10, 10]},
    ]
    rules = "game: nomic\ndecide: {vote: {rules: [{id: nay, when: option == 'nay', score: 1}]}}"
    (tmp_path / "nay.yaml").write_text(rules, encoding="utf-8")
    picture = drawn(heard(tmp_path / "log", "nomic", frames, tmp_path / "nay.yaml"), "nomic", 0, played_by)
    assert rows(picture, "Proposals")[0][3] == cell and picture.outcome.startswith(outcome)
    unplayed = [row for each in picture.panels()[2:] for row in rows(picture, each.title)]
    assert unplayed == [["2", "vote", "aye", "nay #1"]] * (vote == "aye")
