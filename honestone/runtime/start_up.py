"""Keep Python's garbage collector out of a program's start."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def starting_up() -> Iterator[None]:
    """For imports, whose objects last as long as the process. Not for compiling kernels, which leaves much garbage.

    They make several hundred thousand objects, which the collector would search again and again: while they are being
    made, in each forked child, and at the exit. So it is paused, and then told to ignore them.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
