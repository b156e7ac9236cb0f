"""Run kernels as plain Python, which on a tiny graph is over long before they could be compiled.

NumPy's scalars keep their types where numba widens them, so not every kernel means the same in Python. Those of
`hone-role` and of exact motif counts give the same bits, and a test holds them to it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numba
import numpy as np
from numba.core.registry import CPUDispatcher

from honestone.kernels import intrinsics, lanes, rows
from honestone.kernels.lanes import LANES
from honestone.numerics.arrays import Array, Floats

Signature = tuple[Any, ...]  # numba's types for a kernel's arguments
Specialisation = tuple[Any, Signature]  # a kernel, and one signature


@contextmanager
def interpreted() -> Iterator[dict[Specialisation, None]]:
    """No kernel is compiled or loaded. Yields those that would have been, which fill in as they are called.

    It changes numba for the whole process. So it is for the commands and the workers, and not for a user's program.
    """
    called: dict[Specialisation, None] = {}

    def in_place_of_compiling(kernel: Any, *arguments: Any) -> Any:
        called[kernel, tuple(map(kernel.typeof_pyval, arguments))] = None
        return np.errstate(all="ignore")(_plain_function(kernel.py_func))  # hashes overflow on purpose

    CPUDispatcher._compile_for_args = in_place_of_compiling  # numba calls what this returns
    try:
        yield called
    finally:
        del CPUDispatcher._compile_for_args


@cache
def _plain_function(function: FunctionType) -> Callable[..., Any]:
    """A copy, whose helpers and intrinsics are plain Python too."""
    scope = function.__globals__
    used = {name: _plain(scope[name]) for name in function.__code__.co_names if name in scope}
    return FunctionType(function.__code__, scope | used, argdefs=function.__defaults__)


def _plain(value: Any) -> Any:
    if isinstance(value, CPUDispatcher):
        return _plain_function(value.py_func)
    if isinstance(value, ModuleType) and value.__package__ == __package__:
        return SimpleNamespace(**{name: _plain(member) for name, member in vars(value).items()})
    return _PLAIN_INTRINSICS.get(value, value) if callable(value) else value


def _add(array: Array, index: int, amount: int) -> None:
    array.flat[index] += amount


def _store(array: Array, index: int, values: Floats) -> None:
    array.flat[index : index + LANES] = values


_PLAIN_INTRINSICS: dict[Any, Callable[..., Any]] = {
    numba.prange: range,
    intrinsics.atomic_add: _add,
    intrinsics.count_bits: lambda word: np.uint64(word).bit_count(),
    intrinsics.prefetch: lambda array, index: None,
    intrinsics.prefetch_to_l1: lambda array, index: None,
    rows.look_ahead: lambda values, position, distance: values[min(position + distance, len(values) - 1)],
    lanes.zeros: lambda: np.zeros(LANES),
    lanes.load: lambda array, index: array.flat[index : index + LANES].astype(np.float64),
    lanes.store: _store,
    lanes.add_scaled: lambda total, factor, values: total + factor * values,
}
