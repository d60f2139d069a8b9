"""Runs the studio's jobs in other processes, so that the page stays alive while they work."""

import asyncio
import logging
import multiprocessing
import os
from collections.abc import AsyncGenerator, Callable, Generator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import aclosing, suppress
from dataclasses import dataclass, field, fields
from functools import partial
from itertools import count, islice
from typing import Any, Generic, TypeVar

from ruleplay.arena.workers import serve_parent
from ruleplay.core.errors import UserError, describe
from ruleplay.process.pools import stop_workers

T = TypeVar("T")
Job = Callable[[], Generator[T, None, None]]
"""It yields better and better answers, and can be dropped between any two."""

_numbers = count()
_under_way: dict[int, Generator[Any, None, None]] = {}


def _start(niceness: int) -> None:
    serve_parent()
    if hasattr(os, "nice"):
        os.nice(niceness)


def _step(number: int, job: Job[T] | None) -> list[T]:
    if job:
        _under_way[number] = job()
    return list(islice(_under_way[number], 1))


def _drop(number: int) -> None:
    if steps := _under_way.pop(number, None):
        steps.close()


class Lane:
    """One process, which is started when it is first needed and keeps its packs loaded."""

    def __init__(self, niceness: int = 0) -> None:
        self._niceness, self._is_stopped = niceness, False
        self._pool: ProcessPoolExecutor | None = None

    async def call(self, job: Callable[[], T]) -> T:
        """Whatever goes wrong is a `UserError`."""
        if self._is_stopped:
            raise UserError("the studio has stopped")
        spawn = multiprocessing.get_context("spawn")
        pool = self._pool = self._pool or ProcessPoolExecutor(1, spawn, _start, (self._niceness,))
        try:
            return await asyncio.wrap_future(pool.submit(job))
        except BrokenProcessPool:
            self._pool = None if self._pool is pool else self._pool
            raise UserError("the process that worked on this died; is there enough memory?") from None
        except UserError:
            raise
        except Exception as error:
            logging.getLogger(__name__).exception("A job failed")
            raise UserError(f"ruleplay failed: {describe(error)}. The terminal has the details") from None

    async def stream(self, job: Job[T]) -> AsyncGenerator[T, None]:
        number = next(_numbers)
        try:
            values = await self.call(partial(_step, number, job))
            while values:
                yield values[0]
                values = await self.call(partial(_step, number, None))
        finally:
            if self._pool:
                with suppress(RuntimeError):
                    self._pool.submit(_drop, number)

    def stop(self) -> None:
        self._is_stopped = True
        if self._pool:
            stop_workers(self._pool)
            # Its jobs must fail before the event loop cancels them, or Python 3.11 prints a traceback.
            self._pool.shutdown()


@dataclass(frozen=True, slots=True)
class Lanes:
    """No job waits behind one that is much slower."""

    checking: Lane = field(default_factory=Lane)
    deciding: Lane = field(default_factory=Lane)
    playing: Lane = field(default_factory=lambda: Lane(5))
    reviewing: Lane = field(default_factory=lambda: Lane(10))
    hindsight: Lane = field(default_factory=lambda: Lane(15))

    def stop(self) -> None:
        for each in fields(self):
            getattr(self, each.name).stop()


class Answer(Generic[T]):
    """The answer to the latest question. One that is asked while another is worked on takes its place."""

    def __init__(self, lane: Lane, changed: Callable[[], None]) -> None:
        self.value: T | None = None
        self.error = ""
        self._lane, self._changed = lane, changed
        self._wanted: Job[T] | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def is_busy(self) -> bool:
        """Then `value` may still answer an earlier question."""
        return self._wanted is not None

    def ask(self, job: Job[T]) -> None:
        self._wanted = job
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._work())

    def stop(self) -> None:
        self._wanted = None

    def clear(self) -> None:
        self._wanted, self.value, self.error = None, None, ""

    async def _work(self) -> None:
        while job := self._wanted:
            error = ""
            try:
                async with aclosing(self._lane.stream(job)) as values:
                    async for value in values:
                        if self._wanted is not job:
                            break
                        self.value, self.error = value, ""
                        self._changed()
            except UserError as failure:
                error = str(failure)
            if self._wanted is job:
                self._wanted, self.value, self.error = None, None if error else self.value, error
                self._changed()
