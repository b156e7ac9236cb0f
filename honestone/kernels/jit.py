"""The decorators that compile kernels, and the cache on disk that keeps the compiled code.

Every kernel releases the GIL, so that a job's heartbeat goes on while one runs.

numba checks cached code against the function's own file only, but a kernel also holds the functions and constants
that it imports. So each cache file is named with a digest of that file and of those that it imports from this folder.
After an edit the old files are no longer found, and the next import deletes them. numba still chooses the folder, and
none of its settings changes, so `NUMBA_CACHE_DIR` and other numba code in the process work as usual.
"""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

_TAG_PREFIX = "sources_"
_IMPORT = re.compile(r"^(?:from|import) [^(\n]*(?:\([^)]*\))?", re.MULTILINE)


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
        name, source = function.__qualname__, Path(function.__code__.co_filename)
        function.__qualname__ = f"{name}.{_sources_tag(source)}"
        kernel.enable_caching()
        function.__qualname__ = name
        _delete_stale_files(Path(kernel.stats.cache_path), source)
    return cast(Function, kernel)


@cache
def _sources_tag(source: Path) -> str:
    """A digest of a kernel's source. It ignores the files' times, which a checkout changes."""
    digest = hashlib.sha256()
    for file in sorted(_with_its_imports(source)):
        digest.update(file.name.encode() + b"\0" + file.read_bytes() + b"\0")
    return _TAG_PREFIX + digest.hexdigest()[:16]


def _with_its_imports(source: Path) -> set[Path]:
    """The file, and every file of its folder that it imports, directly or through another."""
    found, waiting = {source}, [source]
    while waiting:
        imported = _imported_siblings(waiting.pop()) - found
        found |= imported
        waiting.extend(imported)
    return found


@cache
def _imported_siblings(source: Path) -> frozenset[Path]:
    words = re.findall(r"\w+", " ".join(_IMPORT.findall(source.read_text(encoding="utf-8"))))
    return frozenset(file for word in set(words) if (file := source.with_name(f"{word}.py")).is_file())


@cache
def _delete_stale_files(cache_folder: Path, source: Path) -> None:
    """Delete the code that was compiled from other sources. A process that still wants it compiles it again."""
    for cached in cache_folder.glob(f"{source.stem}.*.{_TAG_PREFIX}*.nb[ic]"):
        if _sources_tag(source) not in cached.name:
            with suppress(OSError):  # another process deleted it first, or another user owns it
                cached.unlink()
