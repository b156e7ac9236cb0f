"""A node's *profile* is its standardised log counts. `hone-role` sets it beside three means of its neighbours'.

Rows are in the census's order until they are projected. Dense work is cut into fixed ranges of nodes, which stay in
cache and run on every thread or worker, so no result depends on how many there are.
"""

import math
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from honestone.kernels import orbits, product
from honestone.kernels.lanes import LANES
from honestone.kernels.panels import gather_rows
from honestone.motifs.census import Census, Edges
from honestone.numerics.arrays import Array, Floats, Ints, chunks
from honestone.runtime.parts import Output, fill_parts, fill_rows, map_parts

DECAY = 0.5  # with each step away from the node
PANELS = 4  # the profiles, and their three diffusions
TASK_NODES, PIECE_NODES = 8192, 2048  # that a thread takes, and that it multiplies at once


@dataclass(frozen=True)
class Diffused:
    """The profiles; their means over one and two steps along edges; and their mean over one step along triangles."""

    panels: list[Floats]
    profile_width: int  # each panel's columns, less its padding
    rank: Ints  # each node's row

    def mean_and_covariance(self) -> tuple[Floats, Floats]:
        """Of the panels side by side, padding included."""
        width = PANELS * self.panels[0].shape[1]

        def moments(task: slice) -> Floats:
            """The Gram matrix, above a row of sums."""
            rows, total = np.arange(task.start, task.stop, dtype=np.int32), np.zeros((width + 1, width))
            for piece in chunks(len(rows), PIECE_NODES):
                values = self._gather(rows[piece])
                total[:-1] += values.T @ values
                total[-1] += np.ones(len(values), np.float32) @ values
            return total

        total: Floats = sum(map_parts(moments, len(self.rank), TASK_NODES)) / len(self.rank)  # type: ignore[assignment]
        return total[-1], total[:-1] - np.outer(total[-1], total[-1])

    def project(self, axes: Floats, shift: Floats) -> tuple[Floats, Floats]:
        """The vectors and the profiles, in the graph's order of nodes."""

        def fill(nodes: slice, vectors: Floats, profiles: Floats) -> None:
            for piece in chunks(nodes.stop - nodes.start, PIECE_NODES):
                values = self._gather(self.rank[nodes][piece])
                projected = np.matmul(values, axes, out=vectors[nodes][piece])
                projected += shift
                profiles[nodes][piece] = values[:, : self.profile_width]

        outputs = (Output((len(self.rank), width), np.float32) for width in (len(shift), self.profile_width))
        vectors, profiles = fill_parts(fill, len(self.rank), TASK_NODES, *outputs)
        return vectors, profiles

    def _gather(self, rows: Ints) -> Floats:
        width = self.panels[0].shape[1]
        values = np.empty((len(rows), PANELS * width), np.float32)
        for position, panel in enumerate(self.panels):
            gather_rows(panel, rows, values, position * width)
        return values


@dataclass(frozen=True)
class NodeCounts:
    """What profiles are made from. It holds half of a census, so that the rest can be freed."""

    edges: Edges
    order: Ints
    rank: Ints
    triangles: Ints  # on each edge
    sums: Floats  # as `Census.sums`
    traits: list[Array]  # further counts, in the graph's order of nodes

    @classmethod
    def of(cls, census: Census) -> Self:
        return cls(census.edges, census.order, census.rank, census.triangles, census.sums, [])

    def mean_and_deviation(self) -> tuple[Floats, Floats]:
        """Of each log count."""

        def moments(rows: slice) -> Floats:
            logs = self._logs(rows)
            return np.array([logs.sum(axis=1), np.einsum("ij,ij->i", logs, logs)])

        mean, mean_square = np.sum(map_parts(moments, len(self.rank), TASK_NODES), axis=0) / len(self.rank)
        return mean, np.sqrt((mean_square - mean**2).clip(0))

    def diffuse(self, mean: Floats, spread: Floats, features: Floats | None) -> Diffused:
        """`features` has further columns of the profiles, in the graph's order of nodes."""
        width = len(mean) + (0 if features is None else features.shape[1])
        panel = Output((len(self.rank), math.ceil(width / LANES) * LANES), np.float32)

        def standardise(rows: slice, profiles: Floats) -> None:
            logs = self._logs(rows)
            logs -= mean[:, None]
            logs /= spread[:, None]
            profiles[rows, : len(mean)] = logs.T
            if features is not None:
                profiles[rows, len(mean) : width] = features[self.order[rows]]

        (profiles,), edges = fill_parts(standardise, len(self.rank), TASK_NODES, panel), self.edges
        average = partial(fill_rows, edges.indptr, product.average, edges.indptr, edges.indices, edges.edge_of)
        alike, degrees = self.triangles[:0], self.sums[orbits.EDGE]
        (one_step,) = average(alike, degrees, DECAY, profiles, panel)
        (two_steps,) = average(alike, degrees, DECAY, one_step, panel)
        (along_triangles,) = average(self.triangles, self.sums[orbits.TRIANGLE], DECAY, profiles, panel)
        return Diffused([profiles, one_step, two_steps, along_triangles], width, self.rank)

    def _logs(self, rows: slice) -> Floats:
        """A row for each orbit or trait, and a column for each of these nodes."""
        counts = self.sums[:, rows]
        if self.traits:
            counts = np.vstack([counts, *(trait[self.order[rows]] for trait in self.traits)])
        return np.log1p(counts)
