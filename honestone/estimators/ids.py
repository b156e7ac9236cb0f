"""Between the user's ids, of any type and in any order, and the sorted text that the methods work on."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa

from honestone.data.names import Names
from honestone.errors import InputError
from honestone.numerics.arrays import Floats, Ints


@dataclass(frozen=True)
class IdOrder:
    """What is saved of `UserIds`. Ids that are neither integers nor text come back as their text."""

    integers: bool
    order: Ints


@dataclass(frozen=True)
class UserIds:
    names: Names  # the ids as text, in the graph's order
    index: pd.Index  # the ids as the user knows them, in the user's order
    order: Ints  # for each of those, its position among the names

    @classmethod
    def of(cls, names: Names, integers: bool = False, order: Ints | None = None) -> Self:
        """The names themselves, or the integers that they spell. Sorted, unless `order` is given."""
        ids = names.to_arrow()
        with suppress(pa.ArrowInvalid):
            if integers and ids.cast(pa.int64()).cast(ids.type).equals(ids):
                ids = ids.cast(pa.int64())
                order = np.argsort(ids.to_numpy()) if order is None else order
        order = np.arange(len(names)) if order is None else order
        return cls(names, pd.Index(ids.take(order).to_pandas()), order)

    @classmethod
    def listed(cls, names: Names, ids: list[Hashable]) -> Self:
        """In the user's order, if those are all of the names."""
        order = names.find_all(_as_text(ids))
        if len(order) != len(names) or (order < 0).any():
            return cls.of(names)
        return cls(names, pd.Index(ids, tupleize_cols=False), order)

    def extended_to(self, names: Names) -> Self:
        """For a version of the graph. Ids that are neither integers nor text become their text."""
        return self.of(names, integers=self.index.dtype.kind in "iu")

    def to_order(self) -> IdOrder:
        return IdOrder(self.index.dtype.kind in "iu", self.order)

    def at(self, positions: Ints) -> Any:
        """The user's ids of these nodes. Position -1 gives a missing value."""
        ids = self.index.take(self._rows[positions])
        return ids if (positions >= 0).all() else pd.Series(ids).convert_dtypes().where(positions >= 0).array

    def sorter(self, positions: Ints) -> Ints:
        """The indices that would put these nodes in the user's order."""
        return np.argsort(self._rows[positions], kind="stable")

    def locate(self, ids: Iterable[Hashable], what: str = "node") -> Ints:
        texts = _as_text(ids)
        positions = self.names.find_all(texts)
        if (positions < 0).any():
            raise InputError(f"There is no {what} {texts[positions.argmin()]!r}. Ids are case-sensitive.")
        return positions

    def locate_pairs(self, pairs: Any, what: str = "node") -> Ints:
        return self.locate(_ends_of(pairs, what), what).reshape(-1, 2)

    def score_pairs(
        self, score: Callable[[Ints], Floats], pairs: Any, skip_unknown: bool, what: str = "node"
    ) -> Floats:
        """`score` takes pairs of positions. With `skip_unknown`, a pair with an unknown id gets NaN, and no error."""
        if not skip_unknown:
            return score(self.locate_pairs(pairs, what))
        positions = self.names.find_all(_as_text(_ends_of(pairs, what))).reshape(-1, 2)
        is_known, scores = (positions >= 0).all(axis=1), np.full(len(positions), np.nan)
        scores[is_known] = score(positions[is_known])
        return scores

    @cached_property
    def _rows(self) -> Ints:
        return np.argsort(self.order)


def _ends_of(pairs: Any, what: str) -> list[Hashable]:
    rows = list(pairs.itertuples(index=False) if isinstance(pairs, pd.DataFrame) else pairs)
    if any(isinstance(row, str) or not hasattr(row, "__len__") or len(row) != 2 for row in rows):
        raise InputError(f"Give a list of pairs of {what}s, or a table with two columns.")
    return [end for row in rows for end in row]


def _as_text(ids: Iterable[Hashable]) -> list[str]:
    return [str(node).strip() for node in ids]
