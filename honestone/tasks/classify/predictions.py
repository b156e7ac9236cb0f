"""Score every node, and make the two tables."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from honestone.data.names import Names
from honestone.data.tables import Coded, Table
from honestone.numerics.arrays import Array, Flags, Floats, Ints, inverse_permutation
from honestone.runtime.parts import Output, fill_parts
from honestone.runtime.peak_memory import FLOAT32, FLOAT64, INT32, THREADS
from honestone.runtime.threads import one_blas_thread
from honestone.tasks.classify.examples import Classes
from honestone.tasks.classify.model import Grounds

MAX_LISTED = 20  # classes for each node
CHUNK_ROWS, CHUNK_CELLS = 4096, 500_000  # the most that a thread scores at once: nodes, and nodes by classes


def chunk_rows(classes: int) -> int:
    return min(CHUNK_ROWS, math.ceil(CHUNK_CELLS / classes))


def predicting_bytes(nodes: int, width: int, classes: int, exclusive: bool) -> float:
    """The peak of `Predictions.of` and of its `tables`, for inputs of this many columns."""
    listed = min(classes, MAX_LISTED)
    kept = (2 + FLOAT64 + 2) * nodes * (listed if exclusive else classes)  # a class, its probability and two flags
    rows = min(nodes, THREADS * chunk_rows(classes))
    inputs = 4 * FLOAT32 * rows * width  # taken out, joined, and two steps of squashing
    scores = 5 * FLOAT64 * rows * classes  # each model's, blended, as probabilities, negated and ranked
    table = (2 * INT32 + FLOAT64) * nodes * listed
    return kept + max(inputs + scores, table)


def probabilities_of(grounds: Grounds, classes: Classes, nodes: Ints) -> Floats:
    """A row for each of these nodes, from the ensemble that is its own."""
    values, ensemble_of = np.hstack([block.values[nodes] for block in grounds.blocks]), grounds.ensemble_of[nodes]
    scores = np.empty((len(nodes), len(classes.output_names)))
    for number in np.unique(ensemble_of):
        rows = ensemble_of == number
        scores[rows] = grounds.ensembles[number].scores(values if rows.all() else values[rows])
    return classes.probabilities(scores)


@dataclass(frozen=True)
class Predictions:
    """Each node's likeliest classes, best first."""

    classes: Classes
    best: Ints
    probabilities: Floats

    @classmethod
    def of(cls, grounds: Grounds, classes: Classes) -> Self:
        # Any number of classes may be likelier than not, unless they are exclusive.
        shape = (
            len(grounds.ensemble_of),
            min(len(classes.names), MAX_LISTED) if classes.exclusive else len(classes.names),
        )
        by_ensemble = np.argsort(grounds.ensemble_of, kind="stable")

        def predict(rows: slice, best: Ints, probabilities: Floats) -> None:
            found = probabilities_of(grounds, classes, by_ensemble[rows])
            best[rows] = np.argsort(-found, axis=1, kind="stable")[:, : shape[1]]
            probabilities[rows] = np.take_along_axis(found, best[rows], axis=1)

        outputs = Output(shape, np.int16), Output(shape, np.float64)
        with one_blas_thread():
            best, probabilities = fill_parts(predict, shape[0], chunk_rows(len(classes.names)), *outputs)
        row_of_node = inverse_permutation(by_ensemble)
        return cls(classes, best[row_of_node], probabilities[row_of_node])

    def tables(self, ids: Names, is_predicted: Flags) -> dict[str, Table]:
        """`predictions` has each class that is likelier than not, and always a node's likeliest."""
        is_listed = self.probabilities > 0.5
        is_listed[:, 0] = True
        nodes, ranks = np.nonzero(is_listed & is_predicted[:, None])
        best, probabilities = self.best[:, :MAX_LISTED], self.probabilities[:, :MAX_LISTED]
        every_node = np.arange(len(ids), dtype=np.int32).repeat(best.shape[1])
        return {
            "predictions": self._table(Coded(nodes, ids), self.best[nodes, ranks], self.probabilities[nodes, ranks]),
            "probabilities": self._table(Coded(every_node, ids), best.ravel(), probabilities.ravel()),
        }

    def _table(self, nodes: Coded, classes: Ints, probabilities: Array) -> Table:
        names, (code_of,) = Names.encode(pa.chunked_array([self.classes.names]))
        return {"node": nodes, "label": Coded(code_of[classes], names), "probability": probabilities}
