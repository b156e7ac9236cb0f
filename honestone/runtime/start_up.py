"""Keep Python's garbage collector, and libraries that will not be used, out of a program's start."""

import gc
import sys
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


@contextmanager
def as_if_absent(*libraries: str) -> Iterator[None]:
    """Those that are not imported yet cannot be, so a library that only looks for them goes without.

    That library then lacks its support for them. So this is for a command's own process, before it has threads.
    """

    class Refusing:
        @staticmethod
        def find_spec(name: str, *where: object) -> None:
            if name in libraries:
                raise ModuleNotFoundError(name=name)

    sys.meta_path.insert(0, Refusing)
    try:
        yield
    finally:
        sys.meta_path.remove(Refusing)
