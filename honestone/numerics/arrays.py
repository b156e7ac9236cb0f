"""Names for the arrays that pass between modules."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool_]


def chunks(length: int, size: int) -> Iterator[slice]:
    """Consecutive slices of at most `size` that cover `range(length)`."""
    return (slice(start, min(start + size, length)) for start in range(0, length, size))


def reciprocal(values: Floats) -> Floats:
    """1 / values, and 0 for 0."""
    return np.divide(1, values, out=np.zeros_like(values), where=values != 0)


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`range(start, start + length)` for each, end to end."""
    return np.arange(lengths.sum()) + (starts - np.cumsum(lengths) + lengths).repeat(lengths)  # type: ignore[no-any-return]


def unit_rows(values: Floats) -> Floats:
    """In place. A row of zeros, whose cosine with anything is undefined, becomes a constant one."""
    values[~values.any(axis=1)] = 1
    values /= np.sqrt(np.einsum("ij,ij->i", values, values))[:, None]
    return values
