"""Type names for the arrays that pass between modules, and small helpers for them."""

import math
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array: TypeAlias = NDArray[Any]
Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool_]

CACHE_LINE = 64  # bytes


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """An array that starts on a cache line."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    return np.ndarray(shape, dtype, memory, -memory.ctypes.data % CACHE_LINE)


def chunks(length: int, size: int) -> Iterator[slice]:
    """Consecutive slices of at most `size` that cover `range(length)`."""
    return (slice(start, min(start + size, length)) for start in range(0, length, size))


def reciprocal(values: Floats) -> Floats:
    """`1 / values`, with 0 where a value is 0."""
    return np.divide(1, values, out=np.zeros_like(values), where=values != 0)


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """Every `range(start, start + length)`, concatenated into one array."""
    starts_in_output = np.cumsum(lengths) - lengths
    return np.arange(lengths.sum()) + (starts - starts_in_output).repeat(lengths)


def positions_in(rising: Ints, values: Ints) -> Ints:
    """Where each value is in a sorted array, or -1."""
    if len(rising) == 0:
        return np.full(len(values), -1)
    positions = np.searchsorted(rising, values)
    return np.where(rising.take(positions, mode="clip") == values, positions, -1)


def stable_order(keys: Ints) -> Ints:
    """A stable `argsort` of keys that fit in int32. NumPy vectorises `sort`, so this is several times faster."""
    return np.sort(keys.astype(np.int64) << 32 | np.arange(len(keys))) & 0xFFFFFFFF


def inverse_permutation(order: Ints) -> Ints:
    """Where each number is in `order`, as int32."""
    positions = np.empty(len(order), np.int32)
    positions[order] = np.arange(len(order), dtype=np.int32)
    return positions


def highest(scores: Array, count: int) -> Ints:
    """The positions of at most `count` of the highest scores, best first. A tie goes to the lower position."""
    if count >= len(scores):
        return np.argsort(-scores, kind="stable")
    contenders = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    return contenders[np.argsort(-scores[contenders], kind="stable")[:count]]


def column_lengths(values: Floats) -> Floats:
    return np.sqrt(np.einsum("ij,ij->j", values, values, dtype=np.float64))  # type: ignore[no-any-return]


def unit_columns(values: Floats, noise: Floats | float = 0) -> Floats:
    """Scale each column to length 1 in place, or to zero if it is no longer than `noise`."""
    lengths = column_lengths(values)
    values *= reciprocal(lengths * (lengths > noise))
    return values


def unit_rows(values: Floats) -> Floats:
    """Scale each row to length 1, in place. A row of zeros has no direction, so it is first filled with ones."""
    values[~values.any(axis=1)] = 1
    values /= np.sqrt(np.einsum("ij,ij->i", values, values))[:, None]
    return values


def round_at_random(values: Floats, rng: np.random.Generator) -> Floats:
    """Round each value up or down, with the chances that leave its mean as it was."""
    whole = np.floor(values)
    return whole + (rng.random(values.shape) < values - whole)
