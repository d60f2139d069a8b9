"""Keeps the garbage collector from slowing our own processes. A program that imports us is left alone."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_YOUNG_OBJECTS = 50_000
"""How many objects pile up between collections. At Python's 700, a quarter of a short run goes on them."""


def collect_seldom() -> None:
    gc.set_threshold(_YOUNG_OBJECTS)
    # Nor is there any need to look for garbage on the way out.
    atexit.register(gc.freeze)


@contextmanager
def without_collecting() -> Iterator[None]:
    """Loading makes many objects and little garbage, and looking for some delays the first move."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        # This makes them all old without a look at them, so the next collection is no larger than usual.
        gc.freeze()
        gc.unfreeze()
        if was_on:
            gc.enable()
