"""Keeps the garbage collector from slowing our own processes. A program that imports us is left alone."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_YOUNG_OBJECTS = 5_000
"""How many objects pile up between collections: many more than Python's 700, but few enough to be in the
processor's cache still."""
_YOUNG_COLLECTIONS = 100
"""How many of those come before one that also looks at what outlived them, such as the packs."""


def collect_seldom() -> None:
    gc.set_threshold(_YOUNG_OBJECTS, _YOUNG_COLLECTIONS)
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
