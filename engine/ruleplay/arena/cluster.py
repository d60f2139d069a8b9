"""Plays episodes on a Dask cluster, which itself runs again the work of any worker that is lost."""

import logging
from collections.abc import Callable
from typing import Any

from ruleplay.arena.contest import Contest
from ruleplay.arena.extras import import_extra
from ruleplay.arena.workers import Batch, Workers, WorkersLostError, play_batch
from ruleplay.core.errors import UserError, describe

CONNECT_SECONDS = 10


class Cluster(Workers):
    def __init__(self, address: str, warn: Callable[[str], None]) -> None:
        distributed = import_extra("distributed", "cluster", "--scheduler")
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        try:
            self._client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise UserError(f"can't reach a Dask scheduler at {address}: {describe(error)}") from None
        self._warn = warn
        self._futures: dict[range, Any] = {}

    def load(self, contest: Contest) -> None:
        super().load(contest)
        self.count = max(1, len(self._client.nthreads()))
        self._shared = self._client.submit(bytes, self._contest)

    def start(self, episodes: range) -> None:
        self._futures[episodes] = self._client.submit(play_batch, self._shared, episodes, pure=False)

    def collect(self, episodes: range, seconds: float) -> Batch | None:
        try:
            batch: Batch = self._futures[episodes].result(seconds)
        except TimeoutError:
            return None
        except Exception as error:
            raise WorkersLostError(f"the cluster failed: {describe(error)}") from None
        del self._futures[episodes]
        return batch

    def close(self) -> None:
        self._client.close()
