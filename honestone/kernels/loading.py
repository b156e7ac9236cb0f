"""Load kernels ahead of their use, but only those that are compiled already."""

from collections.abc import Callable

from numba.core import event


def load_if_compiled(work: Callable[[], object]) -> bool:
    """Run `work` up to the first kernel that the cache lacks. Returns whether it got to the end.

    Meanwhile no thread can compile, so this is for the start of a process.
    """
    try:
        with event.install_listener("numba:compile", _Refusal()):
            work()
    except _NotCompiled:
        return False
    return True


class _NotCompiled(BaseException):
    """Not an `Exception`, which numba or the work might catch."""


class _Refusal(event.Listener):  # type: ignore[misc]
    def on_start(self, event: object) -> None:
        raise _NotCompiled

    def on_end(self, event: object) -> None:
        pass
