"""What every kind of job gives back."""

from dataclasses import dataclass
from typing import Any, Generic

from typing_extensions import TypeVar

from honestone.data.profile import Profile
from honestone.data.tables import Coded, Packed, Table
from honestone.numerics.arrays import Array, Floats

SummaryT = TypeVar("SummaryT", default=Any, covariant=True)
IndexT = TypeVar("IndexT", default=Any, covariant=True)
ModelT = TypeVar("ModelT", default=Any, covariant=True)


@dataclass(frozen=True)
class Empty:
    """The index or the model of a result that needs none."""


@dataclass(frozen=True)
class Result(Generic[SummaryT, IndexT, ModelT]):
    summary: SummaryT  # the figures that people read
    tables: dict[str, Table]  # what users download
    index: IndexT  # whatever else queries need
    model: ModelT  # what applying this fit to another graph needs
    fitted_on: Profile | None = None  # the graph of the fit, however often the model has been applied since

    @property
    def vectors(self) -> Floats:
        """An embedding's row for each node, to compute with. What a user sees must go through `unpack`."""
        return self.column("embeddings", "vector")

    @property
    def dimensions(self) -> int:
        """The length of a vector as a user sees it."""
        column = self.tables["embeddings"]["vector"]
        return column.dimensions if isinstance(column, Packed) else self.vectors.shape[1]

    def unpack(self, vectors: Floats) -> Floats:
        """One or more vectors like the rows of `vectors`, with the zeros that are not stored."""
        column = self.tables["embeddings"]["vector"]
        return column.unpack(vectors) if isinstance(column, Packed) else vectors

    def pack(self, vector: Floats) -> Floats:
        """A user's vector, as one that can be compared with `vectors`."""
        column = self.tables["embeddings"]["vector"]
        return column.pack(vector) if isinstance(column, Packed) else vector

    def column(self, table: str, name: str) -> Array:
        """A column's values. A column of strings gives their codes."""
        column = self.tables[table][name]
        if isinstance(column, Packed):
            return column.values
        return column.codes if isinstance(column, Coded) else column

    def text(self, table: str, name: str, row: int) -> str:
        column = self.tables[table][name]
        return column.names[column.codes[row]] if isinstance(column, Coded) else str(self.column(table, name)[row])
