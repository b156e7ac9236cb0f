"""A result as a few lines for a person to read."""

import shutil
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from honestone.data.result import Result
from honestone_app.cli.flags import as_flags

BEST_LINKS = 10


def show(kind: str, reading: dict[str, Any], result: Result, written: list[str]) -> None:
    counts = (
        {"sessions": reading["sessions"]} if kind == "stitch" else {name: reading[name] for name in ("nodes", "edges")}
    )
    counts |= {"self-loops dropped": reading["self_loops_dropped"], "duplicates merged": reading["duplicates_merged"]}
    found = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)
    say(f"Read as {reading['read_as']['format']}: {found}.")
    print()
    {"embed": _embed, "motifs": _motifs, "roles": _roles, "links": _links, "stitch": _stitch}[kind](result)
    print(f"\nWrote {' and '.join(written)}." if written else "\nAdd -o FILE to keep the whole table.")


def say(text: str, indent: str = "") -> None:
    width = min(shutil.get_terminal_size((100, 0)).columns, 100)
    print(
        textwrap.fill(printable(text), width, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)
    )


def show_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    cells = [list(header), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def printable(text: str) -> str:
    """An id must not be able to send commands to the terminal."""
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return f"{value:,}" if isinstance(value, int) else "-" if value is None else printable(str(value))


def _embed(result: Result) -> None:
    say("Made {:,} vectors of {} dimensions.".format(*result.vectors.shape))
    if topics := result.summary.get("topics"):
        rows = ([own["topic"], own["share"], own["anchor"], ", ".join(own["typical_nodes"][:3])] for own in topics)
        show_table(["Topic", "Share", "Anchor walk", "Typical nodes"], rows)


def _motifs(result: Result) -> None:
    show_table(["Graphlet", "Count"], result.summary["graphlets"].items())


def _roles(result: Result) -> None:
    for role in result.summary["roles"]:
        say(f"Role {role['role']}: {role['size']:,} nodes, such as {', '.join(role['typical_nodes'][:3]) or 'none'}")
        say(role["description"], indent="  ")
    say(f"{result.summary['misfits']:,} nodes fit no role well.")


def _links(result: Result) -> None:
    summary, scores = result.summary, result.column("predictions", "score")
    figures = {"AUC": "auc", "Average precision": "average_precision", "MRR": "mrr", "Hits@10": "hits_at_10"}
    _compare(f"On {summary['held_out']['edges']:,} held-out edges", figures, summary)

    best: dict[frozenset[str], float] = {}  # a link may be listed from both of its ends
    for row in np.argsort(-scores, kind="stable")[: 2 * BEST_LINKS]:
        best.setdefault(
            frozenset(result.text("predictions", end, row) for end in ("source", "target")), float(scores[row])
        )
    print()
    show_table(
        ["Likeliest links", "", "Probability"], [[*sorted(ends), score] for ends, score in best.items()][:BEST_LINKS]
    )


def _stitch(result: Result) -> None:
    summary = result.summary
    say(f"{summary['sessions']:,} sessions became {summary['visitors']:,} visitors. {as_flags(summary['verdict'])}")
    if summary["baselines"]:
        print()
        _compare("On known people", {"Precision": "precision", "Recall": "recall"}, summary)
    print()
    rows = (
        [own["visitor"], own["sessions"], "yes" if own["known"] else "no"] for own in summary["largest_visitors"][:3]
    )
    show_table(["Largest visitors", "Sessions", "Logged in"], rows)


def _compare(title: str, figures: dict[str, str], summary: dict[str, Any]) -> None:
    rows = {"honestone": summary, **summary["baselines"]}.items()
    show_table([title, *figures], ([name.replace("_", " "), *map(own.get, figures.values())] for name, own in rows))
    if summary["beaten_by"]:
        say(f"These did better here: {', '.join(summary['beaten_by']).replace('_', ' ')}.")
