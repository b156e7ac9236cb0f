"""Progress as a bar for each stage, on a terminal or in a notebook."""

from collections.abc import Iterator
from contextlib import contextmanager

from numba.core import event
from rich import progress as bars
from rich.console import Console

from honestone.runtime.progress import Progress, silent


@contextmanager
def progress_bars(wanted: bool = True) -> Iterator[Progress]:
    """A `Progress` that draws on stderr. It is silent if not `wanted`, or if stderr is a file or a pipe."""
    console = Console(stderr=True)
    if not (wanted and (console.is_terminal or console.is_jupyter)):
        yield silent
        return

    columns = bars.TextColumn("{task.description:<16}"), bars.BarColumn(), bars.TimeElapsedColumn()
    display = bars.Progress(*columns, console=console, transient=True)
    with display, event.install_listener("numba:compile", _CompileNotice(console)):

        def report(stage: str, done: float = 0.0, **figures: float) -> None:
            if not display.tasks or display.tasks[-1].description != stage:
                if display.tasks:  # a new stage means that the previous one has finished
                    display.update(display.task_ids[-1], total=1, completed=1)
                display.add_task(stage, total=None)
            if done:
                display.update(display.task_ids[-1], total=1, completed=done)

        yield report


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Explains the wait, the first time that numba compiles anything."""

    def __init__(self, console: Console) -> None:
        self._console, self._has_printed = console, False

    def on_start(self, event: object) -> None:
        if not self._has_printed:
            self._has_printed = True
            self._console.print("Compiling kernels for this machine. Later runs skip this.")

    def on_end(self, event: object) -> None:
        pass
