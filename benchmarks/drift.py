"""When drift warns, on real graphs and logs, and what it costs: python -m benchmarks.drift DATA"""

import time
import warnings
from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.common import data_arguments, load, print_table
from benchmarks.generated import random_edges
from honestone import read_graph
from honestone.data.events import DAY
from honestone.data.graph import Graph
from honestone.tasks.drift.compare import drift_from, profile_of
from honestone.tasks.drift.figures import figures_of
from honestone.tasks.stitching.figures import session_figures
from tests.support.graphs import numbered
from tests.support.jobs import run_job

# Each history's options, and the days in its moving window.
HISTORIES = {"college-messages": ({}, 56), "bitcoin-otc": ({"weight_column": "rating"}, 365)}
FIRST_CUT, CUTS = 14, 24  # the day of the first fit, and how many are spread from there to the end
NETWORKS = ("hone/*.mtx", "hone/*.edges", "roles/*airports.edgelist", "large/*", "graphstone/*/edges.csv")
LOG_DAYS = 14

Case = tuple[str, Graph, Graph]  # its name, the graph of the fit, and the graph that the model is applied to


def history_cases(path: Path, options: dict[str, Any], window: int) -> Iterator[Case]:
    events = pd.read_csv(path)
    days = (events["time"] - events["time"].min()) / DAY

    def between(start: float, stop: float, **more: str) -> Graph:
        part = events[days.between(start, stop, inclusive="left")]
        return read_graph(part, time_column="time", directed=True, **options, **more).graph

    for cut in np.linspace(FIRST_CUT, days.max() - 7, CUTS):
        whole, recent = between(0, cut), between(cut - window, cut)
        yield "A day of growth", whole, between(0, cut + 1)
        yield "A week of growth", whole, between(0, cut + 7)
        yield "A moving window, a week later", recent, between(cut - window + 7, cut + 7)
        yield "Only the week's new edges", whole, between(cut, cut + 7)
        yield "Source and target swapped", whole, between(0, cut + 1, source_column="target", target_column="source")


def network_cases(data: Path) -> Iterator[Case]:
    graphs = [load(path) for pattern in NETWORKS for path in sorted(data.glob(pattern))]
    return ((f"Another of {len(graphs)} public networks", *pair) for pair in permutations(graphs, 2))


def feature_cases(data: Path) -> Iterator[Case]:
    for folder in (data / "graphstone" / "cora", data / "graphstone" / "pubmed"):
        features = pd.read_parquet(folder / "features.parquet")
        zeroed = features.assign(**dict.fromkeys(features.columns[1:], 0))
        whole, *spoilt = (
            read_graph(folder / "edges.csv", features=table).graph for table in (features, features[::2], zeroed, None)
        )
        yield from (("Features halved, zeroed or left out", whole, graph) for graph in spoilt)


def log_cases(data: Path) -> Iterator[Case]:
    """A model of all the sessions before the median one's day, and each later day's log."""
    for path in sorted(data.glob("stitching/*/events.csv.gz")):
        events = pd.read_csv(path)
        unit = "s" if pd.api.types.is_numeric_dtype(events["timestamp"]) else None
        days = pd.to_datetime(events["timestamp"], unit=unit).groupby(events["session"]).transform("min").dt.normalize()
        cut = days.median().normalize()
        earlier = read_graph(events[days < cut], session_column="session").graph
        for day in sorted(set(days[days >= cut]))[:LOG_DAYS]:
            yield "A later day's web log", earlier, read_graph(events[days == day], session_column="session").graph


def rows(source: str, cases: Iterator[Case]) -> Iterator[list[object]]:
    largest_moves = defaultdict(list)
    for name, fitted, graph in cases:
        figures = session_figures if graph.log else figures_of
        drift = drift_from(profile_of(fitted, figures(fitted)), graph, figures(graph))
        largest_moves[name].append(drift.measures[0].moved)
    for name, moves in largest_moves.items():
        warned = sum(moved > 1 for moved in moves)
        yield [name, source, f"{warned} of {len(moves)}", min(moves), np.median(moves), max(moves)]


def all_rows(data: Path) -> Iterator[list[object]]:
    for name, (options, window) in HISTORIES.items():
        yield from rows(name, history_cases(data / "time" / f"{name}.csv.gz", options, window))
    for cases in (network_cases, feature_cases, log_cases):
        yield from rows("", cases(data))


def cost_row(nodes: int = 1_000_000) -> list[object]:
    graph, started = numbered(random_edges(nodes)), time.process_time()
    result, fitted = run_job("embed", graph), time.process_time()
    drift_from(result.fitted_on, graph, figures_of(graph))
    return [f"{nodes:,}", time.process_time() - fitted, fitted - started]


if __name__ == "__main__":
    warnings.simplefilter("ignore", UserWarning)
    cases = all_rows(data_arguments(__doc__).parse_args().data)
    print_table(["Applied to", "Data", "Warned", "Least `moved`", "Median", "Most"], cases, digits=2)
    print_table(["Nodes", "CPU seconds for drift", "For `hone-role`"], [cost_row()], digits=2)
