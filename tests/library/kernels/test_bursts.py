"""The kernels that find bursts, against loops over every event and every window."""

import numpy as np
import pytest

from honestone.kernels.bursts import first_times, sharpest_bursts
from tests.support.graphs import numbered

HISTORY, RESOLUTION = 100.0, 0.01
WINDOW_SIZES = (3, 4, 6, 9, 13, 19, 28)


def test_first_times():
    rng = np.random.default_rng(0)
    pairs = rng.integers(0, 20, (400, 2), dtype=np.int32)
    pairs = pairs[pairs[:, 0] != pairs[:, 1]]
    graph, times = numbered(pairs), np.sort(rng.random(len(pairs)))
    expected = [
        min(time for pair, time in zip(pairs, times, strict=True) if set(pair) == {node, neighbour})
        for node, neighbour in zip(graph.rows, graph.indices, strict=True)
    ]
    assert first_times(graph.indptr, graph.indices, *pairs.T.copy(), times).tolist() == expected


def slow_burst(times, credit):
    times, best = sorted(times), (0, np.nan, np.nan)
    for size in [*(size for size in WINDOW_SIZES if size < len(times)), len(times)] if len(times) >= 3 else []:
        for first, last in zip(times, times[size - 1 :], strict=False):
            share = size / len(times)
            evidence = credit[size] * share**0.5 * np.log(share * HISTORY / (last - first + RESOLUTION))
            best = (evidence, first, last) if evidence > best[0] else best
    return best


def test_sharpest_bursts():
    rng = np.random.default_rng(0)
    rows = [HISTORY * rng.random(size) ** power for size in range(30) for power in (1, 4)]
    indptr, credit = np.cumulative_sum(list(map(len, rows)), include_initial=True), np.sqrt(np.arange(30))
    found = sharpest_bursts(indptr, np.concatenate(rows), HISTORY, RESOLUTION, credit)
    assert np.column_stack(found) == pytest.approx(np.array([slow_burst(row, credit) for row in rows]), nan_ok=True)
