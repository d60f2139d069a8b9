"""Runs work that might never end, so that its caller can stop waiting for it."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

T = TypeVar("T")


def in_background(work: Callable[[], T], *, daemon: bool = True) -> Future[T]:
    """An executor's threads are joined at exit, so one hung call there would keep the process alive."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=daemon).start()
    return future
