"""The decorators that compile kernels.

Every kernel releases the GIL, so that a job's heartbeat goes on while one runs.

On Linux numba would run parallel kernels on GNU OpenMP, which ends any forked process that uses it after its parent
has. So unless the user has chosen a threading layer, one that survives a fork is asked for. That is usually numba's
own `workqueue`, which aborts if two threads enter it at once, so parallel kernels take turns. Each uses every core.
"""

import os
import sys
import threading
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import numba

from honestone.kernels.caching import enable_caching

Function = TypeVar("Function", bound=Callable[..., Any])

if numba.config.THREADING_LAYER == "default":
    numba.config.THREADING_LAYER = "forksafe"


def _drop_shared_lock() -> None:
    """numba shares one lock with every forked process, and takes it for each `thread_count`.

    A child that was killed while it held that lock would block its parent's later children for ever.
    """
    numba.np.ufunc.parallel._backend_init_process_lock = None  # numba makes another when it next needs one


_turn = threading.RLock()
if sys.platform != "win32":  # a child must not inherit a turn from a thread that it does not have
    os.register_at_fork(before=_turn.acquire, after_in_parent=_turn.release, after_in_child=_turn.release)
    os.register_at_fork(after_in_child=_drop_shared_lock)


def serial(function: Function) -> Function:
    """Compile for one thread."""
    return _compiled(function)


def serial_borrowing(function: Function) -> Function:
    """Compile for one thread, without counting references to arrays. The function cannot make or return an array.

    Where a hot loop passes arrays to a helper that has branches, those counts can take most of the time.
    """
    return _compiled(function, _nrt=False, forceinline=True)


def serial_reassociating(function: Function) -> Function:
    """Compile for one thread, and let LLVM regroup floating-point sums so that it can vectorise them."""
    return _compiled(function, fastmath={"reassoc"})


def parallel(function: Function) -> Function:
    """Compile with `prange` loops on several threads. Array expressions stay serial, which keeps compiling short.

    Only Python can call the result, and not another kernel.
    """
    automatic_passes = ("comprehension", "fusion", "inplace_binop", "numpy", "reduction", "setitem")
    kernel = _compiled(function, parallel=dict.fromkeys(automatic_passes, False))

    @wraps(function)
    def run_in_turn(*arguments: Any, **keywords: Any) -> Any:
        with _turn:
            return kernel(*arguments, **keywords)

    return cast(Function, run_in_turn)


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    """numba's decorator of the same name, with a type that mypy accepts."""
    return cast(Callable[..., Any], numba.extending.intrinsic(definition))


def thread_count() -> int:
    """How many threads a parallel kernel would use if it were called now."""
    return int(numba.get_num_threads())


def _compiled(function: Function, **options: Any) -> Function:
    kernel = numba.njit(nogil=True, error_model="numpy", **options)(function)
    if numba.extending.is_jitted(kernel):  # it is a plain function under NUMBA_DISABLE_JIT
        enable_caching(kernel)
    return cast(Function, kernel)
