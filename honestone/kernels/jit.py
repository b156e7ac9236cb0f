"""The decorators that compile kernels, and the cache on disk that keeps the compiled code.

Every kernel releases the GIL, so that a job's heartbeat goes on while one runs.

numba checks cached code against the function's own file only, but a kernel also holds the functions and constants
that it imports. So each cache file is named with a digest of every source file in this folder. After any edit the old
files are no longer found, and the next import deletes them. numba still chooses the folder, and none of its settings
changes, so `NUMBA_CACHE_DIR` and other numba code in the process work as usual.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

_TAG_PREFIX = "sources_"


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
    """Compile with `prange` loops on several threads. Array expressions stay serial, which keeps compiling short."""
    automatic_passes = ("comprehension", "fusion", "inplace_binop", "numpy", "reduction", "setitem")
    return _compiled(function, parallel=dict.fromkeys(automatic_passes, False))


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    """numba's decorator of the same name, with a type that mypy accepts."""
    return cast(Callable[..., Any], numba.extending.intrinsic(definition))


def thread_count() -> int:
    """How many threads a parallel kernel would use if it were called now."""
    return int(numba.get_num_threads())


def _compiled(function: Function, **options: Any) -> Function:
    kernel = numba.njit(nogil=True, error_model="numpy", **options)(function)
    if numba.extending.is_jitted(kernel):  # it is a plain function under NUMBA_DISABLE_JIT
        # numba names the cache files after the `__qualname__` that the function has when caching is enabled.
        name = function.__qualname__
        function.__qualname__ = f"{name}.{_sources_tag()}"
        kernel.enable_caching()
        function.__qualname__ = name
        _delete_stale_files(Path(kernel.stats.cache_path))
    return cast(Function, kernel)


@cache
def _sources_tag() -> str:
    """A digest of the kernels' source. It ignores the files' times, which a checkout changes."""
    digest = hashlib.sha256()
    for source in sorted(Path(__file__).parent.rglob("[!.]*.py")):  # an editor's lock files begin with a dot
        digest.update(source.name.encode() + b"\0" + source.read_bytes() + b"\0")
    return _TAG_PREFIX + digest.hexdigest()[:16]


@cache
def _delete_stale_files(cache_folder: Path) -> None:
    """Delete the code that was compiled from other sources. A process that still wants it compiles it again."""
    for cached in cache_folder.glob(f"*.{_TAG_PREFIX}*.nb[ic]"):
        if _sources_tag() not in cached.name:
            with suppress(OSError):  # another process deleted it first, or another user owns it
                cached.unlink()
