import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from time import sleep

from ruleplay.process.pools import stop_workers


def test_a_worker_that_is_stopped_with_its_result_half_sent_holds_nothing_up():
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    small, larger_than_the_pipe = pool.submit(sleep, 0.2), pool.submit(bytes, 10_000_000)

    # A callback runs in the thread that reads results, so the next one stalls midway.
    @small.add_done_callback
    def stop_midway(_):
        pool._result_queue._reader.poll(30)
        stop_workers(pool)

    assert isinstance(larger_than_the_pipe.exception(30), BrokenProcessPool)
    pool.shutdown()
    stop_workers(pool)
