"""Hands episodes to workers in batches, and takes the results back in the episodes' own order."""

from collections import deque
from collections.abc import Callable, Iterator

from ruleplay.arena.contest import Contest, Played
from ruleplay.arena.workers import Workers

BATCH_SECONDS = 0.2
COLLECT_SECONDS = 0.03
"""Time allowed for fetching one batch. With many workers, batches grow so that fetching keeps up."""
BATCHES_PER_WORKER = 4
PATIENCE_SECONDS = 0.1


def results_of(
    contest: Contest, episodes: range, workers: Workers, stopped: Callable[[], bool] = lambda: False
) -> Iterator[tuple[int, list[Played]]]:
    """Each episode with every pack's result. Few batches are under way at once, so memory stays flat."""
    workers.load(contest)
    started: deque[range] = deque()
    size = 1
    while (episodes or started) and not stopped():
        room = BATCHES_PER_WORKER * workers.count
        while episodes and len(started) < room:
            # Batches shrink towards the end, so that the workers finish together.
            taken = max(1, min(size, len(episodes) // room))
            started.append(episodes[:taken])
            episodes = episodes[taken:]
            workers.start(started[-1])
        if batch := workers.collect(started[0], PATIENCE_SECONDS):
            done = started.popleft()
            seconds = max(BATCH_SECONDS, COLLECT_SECONDS * workers.count)
            size = min(4 * len(done), int(len(done) * seconds / max(batch.seconds, 1e-6)))
            yield from zip(done, batch.results, strict=True)
