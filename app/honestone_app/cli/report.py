"""Print a result as a few lines for a person to read."""

import shutil
import sys
from collections.abc import Iterable, Mapping
from typing import Any

from rich.console import Console
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from honestone.tasks.console import Grid, Line, Paragraph
from honestone_app.cli.flags import as_flags

MAX_WIDTH = 100


def show_job(reading: Mapping[str, Any], lines: Iterable[Line], written: list[str]) -> None:
    sizes = ("sessions",) if reading["sessions"] else ("nodes", "edges")
    counts = {name: reading[name] for name in sizes}
    counts |= {"events": reading["events"]} if reading["timed"] else {"duplicates merged": reading["duplicates_merged"]}
    counts["self-loops dropped"] = reading["self_loops_dropped"]
    listed = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)
    show([Paragraph(f"Read as {reading['read_as']['format']}: {listed}.")])
    print()
    show(lines)
    print(f"\nWrote {' and '.join(written)}." if written else "\nAdd -o FILE to keep the whole table.")


def show(lines: Iterable[Line]) -> None:
    """Everything is given to Rich as `Text`, so that no id is taken for its markup."""
    console = Console(width=min(shutil.get_terminal_size((MAX_WIDTH, 0)).columns, MAX_WIDTH))
    for position, line in enumerate(lines):
        if isinstance(line, Paragraph):
            text = Text(printable(as_flags(line.text)))
            console.print(Padding.indent(text, 2) if line.indented else text)
        else:
            console.line(1 if position else 0)
            console.print(_table(line))


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        print(f"Warning: {printable(as_flags(message))}", file=sys.stderr, flush=True)


def printable(text: str) -> str:
    """An id must not be able to send commands to the terminal."""
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def _table(grid: Grid) -> Table:
    columns = [
        Column(Text(heading), justify="right" if _is_numeric(grid, position) else "left", overflow="fold")
        for position, heading in enumerate(grid.header)
    ]
    table = Table(*columns, box=None, pad_edge=False)
    for row in grid.rows:
        table.add_row(*(Text(_cell(value)) for value in row))
    return table


def _is_numeric(grid: Grid, column: int) -> bool:
    return any(isinstance(row[column], int | float) for row in grid.rows)


def _cell(value: object) -> str:
    if isinstance(value, tuple):  # an interval
        return " to ".join(map(_cell, value))
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, int):
        return f"{value:,}"
    return "-" if value is None else printable(str(value))
