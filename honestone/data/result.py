"""What every method gives back."""

from dataclasses import dataclass, field
from typing import Any, Generic, Self

import numpy as np
from typing_extensions import TypeVar

from honestone.data.names import Names
from honestone.data.tables import Coded, Table
from honestone.numerics.arrays import Array, Floats

SummaryT = TypeVar("SummaryT", default=Any, covariant=True)
IndexT = TypeVar("IndexT", default=Any, covariant=True)
ModelT = TypeVar("ModelT", default=Any, covariant=True)


@dataclass(frozen=True)
class Result(Generic[SummaryT, IndexT, ModelT]):
    summary: SummaryT  # figures for people
    tables: dict[str, Table]  # what users download
    index: IndexT = field(default_factory=dict)  # what queries need besides
    model: ModelT = field(default_factory=dict)  # what applying the fit to another graph needs

    @classmethod
    def of_vectors(cls, ids: Names, vectors: Floats, summary: dict[str, Any], **model: Any) -> Self:
        norms = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
        return cls(summary, {"embeddings": {"node": Coded.each_of(ids), "vector": vectors}}, {"norms": norms}, model)

    @property
    def vectors(self) -> Floats:
        return self.column("embeddings", "vector")

    def column(self, table: str, name: str) -> Array:
        """A column's values; for strings, their codes."""
        column = self.tables[table][name]
        return column.codes if isinstance(column, Coded) else column

    def text(self, table: str, name: str, row: int) -> str:
        column = self.tables[table][name]
        return column.names[column.codes[row]] if isinstance(column, Coded) else str(column[row])
