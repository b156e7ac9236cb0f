"""Between the user's ids, of any type and in any order, and the sorted text that the methods work on."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa

from honestone.data.names import Names
from honestone.errors import InputError
from honestone.numerics.arrays import Ints


@dataclass(frozen=True)
class UserIds:
    names: Names
    given: pd.Index  # as the user knows them
    order: Ints  # the position of each among the names

    @classmethod
    def of(cls, names: Names, integers: bool = False, order: Ints | None = None) -> Self:
        """The names themselves, or the integers that they spell. Sorted, unless `order` is given."""
        given = names.to_arrow()
        with suppress(pa.ArrowInvalid):
            if integers and given.cast(pa.int64()).cast(given.type).equals(given):
                given = given.cast(pa.int64())
                order = np.argsort(given.to_numpy()) if order is None else order
        order = np.arange(len(names)) if order is None else order
        return cls(names, pd.Index(given.take(order).to_pandas()), order)

    @classmethod
    def listed(cls, names: Names, given: list[Hashable]) -> Self:
        """In the user's order, if those are all of the names."""
        order = names.find_all(_spelled(given))
        if len(order) != len(names) or (order < 0).any():
            return cls.of(names)
        return cls(names, pd.Index(given, tupleize_cols=False), order)

    def stored(self) -> dict[str, Any]:
        """For `of`. Ids that are neither integers nor text come back as their text."""
        return {"integers": self.given.dtype.kind in "iu", "order": self.order}

    def at(self, positions: Ints) -> Any:
        """Position -1 gives a missing value."""
        found = self.given.take(self._rows[positions])
        return found if (positions >= 0).all() else pd.Series(found).convert_dtypes().where(positions >= 0).array

    def locate(self, ids: Iterable[Hashable], what: str = "node") -> Ints:
        spelled = _spelled(ids)
        positions = self.names.find_all(spelled)
        if (positions < 0).any():
            raise InputError(f"There is no {what} {spelled[positions.argmin()]!r}. Ids are case-sensitive.")
        return positions

    def locate_pairs(self, pairs: Any, what: str = "node") -> Ints:
        rows = list(pairs.itertuples(index=False) if isinstance(pairs, pd.DataFrame) else pairs)
        if any(isinstance(row, str) or not hasattr(row, "__len__") or len(row) != 2 for row in rows):
            raise InputError(f"Give a list of pairs of {what}s, or a table with two columns.")
        return self.locate((end for row in rows for end in row), what).reshape(-1, 2)

    @cached_property
    def _rows(self) -> Ints:
        return np.argsort(self.order)


def _spelled(ids: Iterable[Hashable]) -> list[str]:
    return [str(own).strip() for own in ids]
