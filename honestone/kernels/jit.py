"""The ways that kernels are compiled.

All release the GIL, so that a job's heartbeat goes on while one runs.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def serial(function: Function) -> Function:
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def serial_in_any_order(function: Function) -> Function:
    """Floating-point sums may be regrouped, which lets them run as vectors."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy", fastmath={"reassoc"})(function))


def parallel(function: Function) -> Function:
    # Only explicit `prange` loops are parallel, which keeps compiling short.
    only_loops = dict.fromkeys(("comprehension", "fusion", "inplace_binop", "numpy", "reduction", "setitem"), False)
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy", parallel=only_loops)(function))


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], numba.extending.intrinsic(definition))


def thread_count() -> int:
    return int(numba.get_num_threads())
