"""Compile kernels into the cache on several cores, and keep the compiler's 240 MB out of the worker and its jobs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial

from honestone.kernels.interpreting import Specialisation, interpreted
from honestone.runtime.peak_memory import THREADS
from honestone_app.child import Child

MAX_PROCESSES = 4  # each compiles its own copy of what numba's NumPy needs, so more would gain little
MAX_SECONDS = 600


@contextmanager
def compiling_for(work: Callable[[], object]) -> Iterator[None]:
    """While the block runs, child processes compile the kernels of `work`, which is run as plain Python to find them.

    Whatever a child fails to do is done when the kernel is first called.
    """
    with interpreted() as called:
        work()
    kernels, processes = list(called), min(THREADS, MAX_PROCESSES)
    with ExitStack() as stack:
        children: list[Child[None, None]] = [
            stack.enter_context(Child("fork", partial(_compile, kernels[first::processes])))
            for first in range(processes)
        ]
        yield
        for child in children:
            child.wait(MAX_SECONDS)


def _compile(kernels: Sequence[Specialisation], send_update: object) -> None:
    for kernel, signature in kernels:
        kernel.compile(signature)
