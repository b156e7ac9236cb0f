"""What the benchmarks share: graphs in and out of arrays, a process's memory, and tables as Markdown."""

import argparse
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
import scipy.sparse as sp

from honestone.data.graph import Graph
from honestone.readers.load import load_file
from honestone.readers.options import ReadOptions


def data_arguments(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of data sets, laid out as docs/benchmarks.md says")
    return parser


def load(path: Path, **tables: Path) -> Graph:
    return load_file(path, ReadOptions(), **tables).graph


def adjacency_of(graph: Graph) -> sp.csr_array:
    return sp.csr_array((np.ones(len(graph.indices), np.float32), graph.indices, graph.indptr))


def anonymous_bytes(process: psutil.Process) -> int:
    with suppress(psutil.NoSuchProcess):
        return (memory := process.memory_info()).rss - memory.shared
    return 0


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], digits: int = 3) -> None:
    """Rows are printed as they come, since some take minutes."""
    print("\n| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        cells = (f"{cell:.{digits}f}" if isinstance(cell, float | np.floating) else str(cell) for cell in row)
        print("| " + " | ".join(cells) + " |", flush=True)
