"""The numbers that a result has for every node: its anomaly score, and each class, topic or motif."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import cast

import numpy as np

from honestone.data import int128
from honestone.data.result import Result
from honestone.data.tables import Coded
from honestone.errors import OptionError
from honestone.motifs.catalogue import NODE_ORBITS
from honestone.numerics.arrays import Floats, Ints
from honestone_app.store.jobs import Finished

Rows = Ints | slice


@dataclass(frozen=True)
class Measures:
    names: list[str]
    read: Callable[[int, Rows], Floats]  # one measure, by its position among the names, for these nodes
    known: Ints = field(default_factory=lambda: np.empty(0, int))  # the nodes whose answer the job was given

    def position_of(self, name: str | None) -> int:
        if name is None and len(self.names) == 1:
            return 0
        if name not in self.names:
            raise OptionError(f"`by` must be one of this job's measures: {', '.join(map(repr, self.names[:50]))}.")
        return self.names.index(name)

    def table(self, nodes: Ints) -> Floats:
        """A row for each node, and a column for each measure."""
        return np.column_stack([self.read(position, nodes) for position in range(len(self.names))])


def measures_of(finished: Finished) -> Measures:
    table, reader = READERS[finished.job.kind]
    if table not in finished.result.tables:
        raise OptionError(
            f"Job {finished.job.id} has no table `{table}`, so it has no measures of its nodes. "
            "Use an anomalies, classify or motifs job, or an embedding by graphstone."
        )
    return reader(finished.result)


def _anomalies(result: Result) -> Measures:
    scores = result.column("anomalies", "score")
    return Measures(["score"], lambda _, nodes: scores[nodes], np.flatnonzero(result.index.is_known))


def _classes(result: Result) -> Measures:
    """The table has as many rows for each node, likeliest first. A class that they leave out counts as 0."""
    classes, grounds = result.summary.classes, result.index
    labels = cast(Coded, result.tables["probabilities"]["label"])
    codes = labels.codes.reshape(len(grounds.ensemble_of), -1)
    probabilities = result.column("probabilities", "probability").reshape(codes.shape)

    def read(position: int, nodes: Rows) -> Floats:
        is_wanted = codes[nodes] == labels.names.find(classes[position])
        return cast(Floats, probabilities[nodes].sum(axis=1, where=is_wanted))

    return Measures(classes, read, grounds.examples.nodes) if grounds.examples else Measures(classes, read)


def _topics(result: Result) -> Measures:
    mixtures = result.column("topics", "mixture")
    return Measures(list(map(str, range(mixtures.shape[1]))), lambda topic, nodes: mixtures[nodes, topic])


def _motifs(result: Result) -> Measures:
    def read(position: int, nodes: Rows) -> Floats:
        return int128.as_floats(result.column("node_orbits", NODE_ORBITS[position])[nodes])

    return Measures(list(NODE_ORBITS), read)


READERS = {
    "anomalies": ("anomalies", _anomalies),
    "classify": ("probabilities", _classes),
    "embed": ("topics", _topics),
    "motifs": ("node_orbits", _motifs),
}
MEASURED_KINDS = tuple(READERS)
