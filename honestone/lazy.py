"""Libraries that are slow to import, and that many runs never use. Each is imported when a name in it is first read.

A file that names one of their types in a signature needs `from __future__ import annotations`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["faiss", "import_all", "sklearn", "sp", "special", "xlsxwriter"]


class _OnFirstUse:
    """importlib's `LazyLoader` is not safe between threads before Python 3.12."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("__") and attribute != "__version__":  # as `inspect` and doctest ask of any global
            raise AttributeError(attribute)
        return getattr(import_module(self.__name__), attribute)


if TYPE_CHECKING:
    import faiss
    import scipy.sparse as sp
    import sklearn
    import xlsxwriter
    from scipy import special
else:
    faiss = _OnFirstUse("faiss")
    sklearn = _OnFirstUse("sklearn")  # which imports its own modules on first use
    sp = _OnFirstUse("scipy.sparse")
    special = _OnFirstUse("scipy.special")
    xlsxwriter = _OnFirstUse("xlsxwriter")


def import_all() -> None:
    """For a process that will answer requests or fork, so that none of those has to wait.

    It leaves out scikit-learn, which only jobs need.
    """
    for module in (faiss, sp, special, xlsxwriter):
        import_module(module.__name__)
