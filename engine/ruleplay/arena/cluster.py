"""Plays episodes on a Dask cluster, which itself runs again the work of any worker that is lost."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from ruleplay.arena.advised import AdvisorLostError
from ruleplay.arena.cluster_relay import Relay
from ruleplay.arena.contest import Contest
from ruleplay.arena.workers import Batch, Workers, WorkersLostError, play_batch
from ruleplay.core.contract.game_files import digest_of_files, engine_code
from ruleplay.core.contract.plugins import game_home, game_names
from ruleplay.core.errors import UserError, describe
from ruleplay.process.optional_libraries import import_extra

CONNECT_SECONDS = 10


class Cluster(Workers):
    def __init__(self, address: str, warn: Callable[[str], None]) -> None:
        distributed = import_extra("distributed", "cluster", "`--scheduler`")
        # Its failures are reported here in one line, and not as its tracebacks.
        for name in ("distributed", "distributed.client"):
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)
        self._warn, self._wait = warn, distributed.wait
        self._futures: dict[range, Any] = {}
        self._is_empty = self._is_mixed = False
        self._version = fingerprint()
        self._relays: list[Relay] = []
        try:
            # A client that is given a malformed address hangs as it is cleaned up.
            distributed.comm.resolve_address(address)
            self._client = distributed.Client(address, timeout=CONNECT_SECONDS)
        except Exception as error:
            raise UserError(f"can't reach a Dask scheduler at {address}: {describe(error)}") from None
        try:
            versions = {self._client.run_on_scheduler(fingerprint), *self._client.run(fingerprint).values()}
            self._count_workers()
        except Exception as error:
            self.close()
            raise UserError(
                f"the scheduler and every worker need ruleplay installed: {describe(error)}"
            ) from None
        self._check_versions(versions)

    def load(self, contest: Contest) -> None:
        if contest.advising:
            self._relays.append(relay := Relay(self._client, contest.advising.advisor))
            contest = replace(contest, advising=replace(contest.advising, advisor=relay.stand_in))
        super().load(contest)

    def start(self, episodes: range) -> None:
        # A worker may join at any time, so each batch says which version played it.
        # A local function is sent whole, and so runs on a version that lacks it.
        def play(contest: bytes, episodes: range) -> tuple[str, Batch]:
            return fingerprint(), play_batch(contest, episodes)

        try:
            self._futures[episodes] = self._client.submit(play, self._contest, episodes, pure=False)
        except Exception as error:
            raise _lost(error) from None

    def collect(self, episodes: range, seconds: float) -> Batch | None:
        try:
            try:
                if not (future := self._futures[episodes]).done():
                    self._wait(future, seconds)
                # Fetching a result from far away may take longer than we wait for one to be ready.
                played: tuple[str, Batch] = future.result(CONNECT_SECONDS)
            except TimeoutError:
                self._count_workers()
                return None
        except AdvisorLostError:
            raise
        except Exception as error:
            raise _lost(error) from None
        del self._futures[episodes]
        version, batch = played
        self._check_versions({version})
        return batch

    def close(self) -> None:
        for relay in self._relays:
            relay.close()
        self._client.close()

    def _check_versions(self, versions: set[str]) -> None:
        if versions != {self._version} and not self._is_mixed:
            self._is_mixed = True
            self._warn("the cluster has another version of ruleplay or of a game, so its results may differ")

    def _count_workers(self) -> None:
        """Workers may join and leave at any time."""
        present = len(self._client.nthreads())
        if not present and not self._is_empty:
            self._warn("the cluster has no worker; waiting for one to join")
        self.count, self._is_empty = max(1, present), not present


@cache
def fingerprint() -> str:
    paths = engine_code()
    for home in filter(None, map(game_home, game_names())):
        paths += [*home.code(), *home.data(), *sorted(home.grammars.glob("*.lark"))]
    return digest_of_files(paths)


def _lost(error: Exception) -> WorkersLostError:
    return WorkersLostError(f"the cluster stopped working: {' '.join(describe(error).split())}")
