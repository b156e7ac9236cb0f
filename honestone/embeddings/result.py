"""Vectors as a result."""

from typing import TypeVar

import numpy as np

from honestone.data.names import Names
from honestone.data.result import Result
from honestone.data.tables import Coded, Table
from honestone.numerics.arrays import Floats
from honestone.search.query import SearchData

SummaryT = TypeVar("SummaryT")
ModelT = TypeVar("ModelT")


def vector_result(
    ids: Names, vectors: Floats, summary: SummaryT, model: ModelT, **more_tables: Table
) -> Result[SummaryT, SearchData, ModelT]:
    norms = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    table: Table = {"node": Coded.each_of(ids), "vector": vectors}
    return Result(summary, {"embeddings": table, **more_tables}, SearchData(norms), model)
