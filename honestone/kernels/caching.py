"""The cache on disk that keeps compiled kernels.

numba checks cached code against the function's own file only, but a kernel also holds the functions and constants
that it imports. So each cache file is named with a digest of that file and of those that it imports from this folder.
After an edit the old files are no longer found, and the next import deletes them. numba still chooses the folder, so
`NUMBA_CACHE_DIR` works as usual.

numba numbers a function's files and lists them in an index, so two processes that save different signatures at once can
take the same number. Here each file is named after its signature, and there is no index.

numba refuses to run if it can write to no folder, as in a read-only container. Here the kernels are then read from
where an installation would have left them, and any others are compiled in memory.
"""

import hashlib
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import caching

_TAG_PREFIX = "sources_"
_IMPORT = re.compile(r"^(?:from|import) [^(\n]*(?:\([^)]*\))?", re.MULTILINE)


def enable_caching(kernel: Any) -> None:
    # numba names the cache files after the `__qualname__` that the function has when its cache is made.
    function = kernel.py_func
    name, source = function.__qualname__, Path(function.__code__.co_filename)
    function.__qualname__ = f"{name}.{_sources_tag(source)}"
    kernel._cache = _Cache(function)
    function.__qualname__ = name
    _delete_stale_files(Path(kernel.stats.cache_path), source)


class _MayBeReadOnly:
    def ensure_cache_path(self) -> None:
        """numba's would make the folder, and try writing to it."""


class _ReadOnlyChosenFolder(_MayBeReadOnly, caching.UserProvidedCacheLocator):  # type: ignore[misc]
    """`NUMBA_CACHE_DIR`, if it is set."""


class _ReadOnlyPackageFolder(_MayBeReadOnly, caching.InTreeCacheLocator):  # type: ignore[misc]
    """The `__pycache__` beside the kernels."""


class _Folders(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (*caching.CacheImpl._locator_classes, _ReadOnlyChosenFolder, _ReadOnlyPackageFolder)


class _FilePerSignature(caching.IndexDataCacheFile):  # type: ignore[misc]
    def load(self, key: object) -> object:
        return self._load_data(self._name_of(key))

    def save(self, key: object, data: object) -> None:
        self._save_data(self._name_of(key), data)

    def _name_of(self, key: object) -> str:
        """The key has the types of the arguments, and the processor."""
        digest = hashlib.sha256(repr((key, numba.__version__)).encode()).hexdigest()
        return f"{Path(self._index_name).stem}.{digest[:16]}.nbc"


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """A cache that is unreadable, read-only or on a full disk costs only time."""

    _impl_class = _Folders

    def __init__(self, function: object) -> None:
        super().__init__(function)
        self._cache_file = _FilePerSignature(self.cache_path, self._impl.filename_base, source_stamp=None)

    def load_overload(self, signature: object, context: object) -> object:
        with suppress(OSError):
            return super().load_overload(signature, context)
        return None

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)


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
