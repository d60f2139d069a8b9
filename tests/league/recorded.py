"""Writes the files that a league player would bring, from games that are played here."""

import json

from ruleplay import Seat
from ruleplay.core.pack.installed import load_pack
from ruleplay.games.rumor.protocol.server_deal import server_deal
from ruleplay.games.rumor.referee import RumorOptions, RumorReferee
from ruleplay.offline.playing import LocalTable, line_up, referee_options


class Tapped(Seat):
    def __init__(self, pack):
        super().__init__(pack)
        self.got, self.traffic = [], []

    def receive(self, frame):
        replies = super().receive(frame)
        self.got.append(frame)
        self.traffic += [frame, *replies]
        return replies


def played(referee, packs):
    seats = dict(enumerate(map(Tapped, packs)))
    LocalTable(referee, seats, None).play()
    return seats


def table_of(game, pack, seed=1, **options):
    packs = line_up([load_pack(pack, game)])
    game = packs[0].game
    return played(game.referee()(seed, referee_options(game, options)), packs)


def lines(frames):
    return "".join(json.dumps(frame) + "\n" for frame in frames)


def league_game(seed=7, graph="hub"):
    """A replay as the server writes it, and its seats: `gossip` in the even ones and `herd` in the odd."""
    referee = RumorReferee(seed, RumorOptions())
    dealt = referee.deal = server_deal(seed, graph, 2)
    seats = played(referee, [load_pack("rumor/gossip"), load_pack("rumor/herd")] * 5)
    actions = [
        [each["action"] for each in seat.traffic if each["type"] == "action"] for seat in seats.values()
    ]
    events = [{"kind": "start"}]
    for now in range(6):
        events.append({"kind": "round", "round": now})
        for seat, own in enumerate(actions):
            fields = {"text" if name == "message" else name: value for name, value in own[now].items()}
            events.append({"kind": "say" if now < 5 else "vote", "round": now, "seat": seat, **fields})
    results = {
        name: value for name, value in seats[0].got[-2].items() if name not in ("type", "slot", "done")
    }
    replay = {
        "protocol": "rumor.replay.v1",
        "names": dealt.names,
        "policyNames": [f"bot-{seat}" for seat in seats],
        "config": {"rounds": 5, "seed": seed, "topology": graph, "saboteurs": 2},
        "events": [*events, {"kind": "end", "round": 5}],
        "results": results | {"edgeCount": dealt.links},
    }
    return replay, seats


def say(replay, now, seat):
    return next(each for each in replay["events"] if (each.get("round"), each.get("seat")) == (now, seat))
