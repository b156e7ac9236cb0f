"""Vectors as a result."""

from typing import TypeVar

import numpy as np

from honestone.data.names import Names
from honestone.data.result import Result
from honestone.data.tables import Coded, Packed, Table
from honestone.numerics.arrays import Floats
from honestone.runtime.parts import Output, fill_parts
from honestone.search.query import SearchData

CHUNK_ROWS = 2**15

SummaryT = TypeVar("SummaryT")
ModelT = TypeVar("ModelT")


def vector_result(
    ids: Names, vectors: Floats | Packed, summary: SummaryT, model: ModelT, **more_tables: Table
) -> Result[SummaryT, SearchData, ModelT]:
    values = vectors.values if isinstance(vectors, Packed) else vectors

    def measure(rows: slice, norms: Floats) -> None:
        norms[rows] = np.sqrt(np.einsum("ij,ij->i", values[rows], values[rows]))

    (norms,) = fill_parts(measure, len(values), CHUNK_ROWS, Output((len(values),), values.dtype))
    table: Table = {"node": Coded.each_of(ids), "vector": vectors}
    return Result(summary, {"embeddings": table, **more_tables}, SearchData(norms), model)
