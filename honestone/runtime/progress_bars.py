"""Progress as a bar for each stage, on a terminal or in a notebook."""

from collections.abc import Iterator
from contextlib import contextmanager

from numba.core import event
from rich import progress as bars
from rich.console import Console

from honestone.runtime.progress import Progress, silent


@contextmanager
def progress_bars(wanted: bool = True) -> Iterator[Progress]:
    console = Console(stderr=True)
    if not (wanted and (console.is_terminal or console.is_jupyter)):
        yield silent
        return

    columns = bars.TextColumn("{task.description:<16}"), bars.BarColumn(), bars.TimeElapsedColumn()
    shown = bars.Progress(*columns, console=console, transient=True)
    with shown, event.install_listener("numba:compile", _CompileNotice(console)):

        def report(stage: str, done: float = 0.0, **figures: float) -> None:
            if not shown.tasks or shown.tasks[-1].description != stage:
                for earlier in shown.task_ids[-1:]:
                    shown.update(earlier, total=1, completed=1)
                shown.add_task(stage, total=None)
            if done:
                shown.update(shown.task_ids[-1], total=1, completed=done)

        yield report


class _CompileNotice(event.Listener):  # type: ignore[misc]
    def __init__(self, console: Console) -> None:
        self._console, self._said = console, False

    def on_start(self, event: object) -> None:
        if not self._said:
            self._said = True
            self._console.print("Compiling kernels for this machine. Later runs skip this.")

    def on_end(self, event: object) -> None:
        pass
