"""Stops a pool of processes without waiting for their jobs."""

from concurrent.futures import ProcessPoolExecutor
from typing import Any


def stop_workers(pool: ProcessPoolExecutor) -> None:
    """Its unfinished jobs fail. The pool has no public way to do this."""
    inner: Any = pool
    if inner._processes is None:  # It is shut down already.
        return
    for process in list(inner._processes.values()):
        process.terminate()
    # The pool would wait for ever for the rest of a half-sent result, as it holds this end of the pipe too.
    inner._result_queue._writer.close()
