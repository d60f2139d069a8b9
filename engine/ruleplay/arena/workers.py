"""Where episodes are played: in this process, or in others on this machine."""

import multiprocessing
import os
import pickle
import signal
import threading
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import lru_cache
from time import perf_counter

from ruleplay.arena.contest import Contest, Played
from ruleplay.core.errors import UserError
from ruleplay.process.garbage_collector import collect_seldom
from ruleplay.process.pools import stop_workers

MAX_RESTARTS = 3
GAMES_WORTH_A_PROCESS = 50
# A Dask worker runs tasks in threads, which would share packs and gain nothing.
_ONE_AT_A_TIME = threading.Lock()


class WorkersLostError(UserError):
    """No more episodes can be played. Those played so far still stand."""


@dataclass(frozen=True, slots=True)
class Batch:
    results: list[list[Played]]
    """By episode, then by pack."""
    seconds: float


@lru_cache(maxsize=2)
def _unpacked(packed_contest: bytes) -> Contest:
    contest: Contest = pickle.loads(zlib.decompress(packed_contest))
    return contest


def play_batch(packed_contest: bytes, episodes: range) -> Batch:
    with _ONE_AT_A_TIME:
        contest, start = _unpacked(packed_contest), perf_counter()
        results = [contest.results(episode) for episode in episodes]
        return Batch(results, perf_counter() - start)


class Workers(ABC):
    """Plays the batches of one contest at a time."""

    count = 1

    def load(self, contest: Contest) -> None:
        self._contest = zlib.compress(pickle.dumps(contest))

    @abstractmethod
    def start(self, episodes: range) -> None: ...

    @abstractmethod
    def collect(self, episodes: range, seconds: float) -> Batch | None:
        """A batch that was started, or None if it is not ready in time."""

    @abstractmethod
    def close(self) -> None: ...


class InProcess(Workers):
    def start(self, episodes: range) -> None:
        """The work is done when it is collected."""

    def collect(self, episodes: range, seconds: float) -> Batch:
        return play_batch(self._contest, episodes)

    def close(self) -> None:
        """There is nothing to release."""


class Processes(Workers):
    """If one of them dies, all are started afresh and the unfinished batches are played again."""

    def __init__(self, count: int, warn: Callable[[str], None]) -> None:
        self.count, self._warn = count, warn
        self._futures: dict[range, Future[Batch]] = {}
        self._restarts, self._has_model = 0, False
        self._pool = self._started_pool()

    def load(self, contest: Contest) -> None:
        super().load(contest)
        self._has_model = contest.advising is not None

    def start(self, episodes: range) -> None:
        try:
            self._futures[episodes] = self._pool.submit(play_batch, self._contest, episodes)
        except BrokenProcessPool as error:
            self._futures[episodes] = Future()
            self._futures[episodes].set_exception(error)

    def collect(self, episodes: range, seconds: float) -> Batch | None:
        try:
            batch = self._futures[episodes].result(seconds)
        except TimeoutError:
            return None
        except BrokenProcessPool:
            self._restart(episodes)
            return None
        del self._futures[episodes]
        self._restarts = 0
        return batch

    def close(self) -> None:
        # A batch that nobody wants any more could go on asking a model for minutes.
        if self._has_model:
            stop_workers(self._pool)
        self._pool.shutdown(cancel_futures=True)

    def _restart(self, awaited: range) -> None:
        self._restarts += 1
        if self._restarts > MAX_RESTARTS:
            raise WorkersLostError(f"workers keep dying at episode {awaited.start}; is there enough memory?")
        self._warn("a worker died; its episodes are played again")
        self.close()
        self._pool = self._started_pool()
        for episodes in list(self._futures):
            self.start(episodes)

    def _started_pool(self) -> ProcessPoolExecutor:
        pool = ProcessPoolExecutor(self.count, multiprocessing.get_context("spawn"), serve_parent)
        # Ctrl-C reaches the workers too. One that starts while it is ignored goes on ignoring it.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for _ in range(self.count):
                pool.submit(int)
        finally:
            signal.signal(signal.SIGINT, handler)
        return pool


def local_workers(games: int, asked: int | None, warn: Callable[[str], None]) -> Workers:
    """One a core unless a number is asked for, and no more than the games are worth."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    count = min(asked, games) if asked else min(cores, games // GAMES_WORTH_A_PROCESS)
    return Processes(count, warn) if count > 1 else InProcess()


def serve_parent() -> None:
    """Starts a worker, which leaves Ctrl-C to its parent and ends with it."""

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()
