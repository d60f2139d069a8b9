import html
import re
import shlex

from ruleplay import AuditLog, Seat, load_pack, play_game
from ruleplay.arena.contest import Contest

HOSTILE = '<script>alert(1)</script><img src="x.png"> $\\zap{$ [red]a[/red] \x1b[2J \ud83d 語'
NAME = "<script>$^$"

FRAMES = {
    "nomic": [
        {"type": "lobby", "seat": 0},
        {"type": "turn_start", "turn": 2, "proposer": 1, "state": {"players": [{"points": 10}] * 3}},
        {"type": "debate_made", "turn": 2, "seat": 2, "text": HOSTILE},
        {"type": "vote_request", "turn": 2, "rid": 1, "proposal": {"proposer": 1, "text": HOSTILE}},
    ],
    "rumor": [
        {
            "type": "observation",
            "id": 1,
            "observation": {
                "name": "Bolt",
                "clue": "DRY",
                "optionA": "DRY",
                "optionB": NAME,
                "neighbours": [NAME, "Rivet"],
                "round": 1,
                "inbox": [{"from": NAME, "message": HOSTILE}],
            },
        }
    ],
    "cah": [{"type": "submit_request", "rid": 1, "round": 1, "black_card": "Why ____?", "hand": [HOSTILE]}],
}


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


def commands_on(page):
    """Each as its arguments."""
    return [shlex.split(html.unescape(each)) for each in re.findall(r">ruleplay (?!report ·)([^<]+)<", page)]


def played(path, game, *packs, episodes=1):
    lineup = [load_pack(pack, game) for pack in packs or [None]]
    with AuditLog.create(path) as log:
        for seed in range(episodes):
            play_game(lineup, seed, log=log)
    return path


def arena_log(path, pack, episodes):
    """Of Nomic, in which the pack moves from seat to seat."""
    contest = Contest.of([load_pack(pack, "nomic")], [load_pack("scribe", "nomic")])
    with AuditLog.create(path) as log:
        for episode in range(1, episodes + 1):
            contest.play(contest.packs[0], episode, log, kept="every game")
    return path


def heard(path, game, frames, pack=None, advisor=None):
    with AuditLog.create(path) as log:
        seat = Seat(load_pack(pack, game), log=log.seat(), advisor=advisor)
        for frame in frames:
            seat.receive(frame)
    return path
