"""How much longer a decision takes over a loopback websocket than in the referee's own process."""

import argparse
import json
import statistics
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from time import perf_counter, sleep

from ruleplay import Seat, load_pack
from ruleplay.core.contract.frames import Frame
from ruleplay.core.contract.plugins import game_names, get_game
from ruleplay.core.contract.referee import Table
from ruleplay.live.server import Listener, SocketTable
from ruleplay.offline.playing import LocalTable, line_up, referee_options

# Long enough for the seat to digest the frames before a request, which are no part of the decision.
SETTLE_SECONDS = 0.02


@dataclass
class Stopwatch:
    """A table that asks seat 0 apart from the others, and times it from request to reply."""

    table: Table
    seconds: list[float] = field(default_factory=list)

    def tell(self, seat: int, frame: Frame) -> None:
        self.table.tell(seat, frame)

    def narrate(self, line: str) -> None:
        pass

    def ask(self, requests: Mapping[int, Frame], seconds: float) -> dict[int, Frame]:
        replies = dict(self.table.ask({seat: request for seat, request in requests.items() if seat}, seconds))
        if 0 in requests:
            sleep(SETTLE_SECONDS)
            start = perf_counter()
            replies |= self.table.ask({0: requests[0]}, seconds)
            self.seconds.append(perf_counter() - start)
        return replies


def timings(name: str, episodes: int, listener: Listener | None) -> list[float]:
    game, lineup, seconds = get_game(name), line_up([load_pack(None, name)]), []
    for seed in range(episodes):
        seats = {number: Seat(pack) for number, pack in enumerate(lineup) if number or not listener}
        local = LocalTable(game.referee()(seed, referee_options(game, {})), seats)
        run = local.referee.run
        local.referee.run = lambda table, run=run: run(Stopwatch(table, seconds))
        SocketTable(local, listener).play(SETTLE_SECONDS) if listener else local.play()
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=20)
    episodes = parser.parse_args().episodes
    for game in game_names():
        near, listener = timings(game, episodes, None), Listener([0], print)
        command = [sys.executable, "-m", "ruleplay", "connect", "--episodes", str(episodes)]
        with listener.opened(), subprocess.Popen([*command, listener.url(0)]):
            far = timings(game, episodes, listener)
        # The same seeds give the same decisions, so each is compared with itself.
        added = [over - here for over, here in zip(far, near, strict=True)]
        medians = {"in_process_ms": near, "socket_ms": far, "added_ms": added}
        row = {name: round(1000 * statistics.median(values), 2) for name, values in medians.items()}
        print(json.dumps({"game": game, "decisions": len(near), **row}), flush=True)


if __name__ == "__main__":
    main()
