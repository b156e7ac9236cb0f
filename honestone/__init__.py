"""Find the nodes that play the same role in a network, predict missing links, and join web sessions.

Only the names in `__all__` are public. The modules below may change between releases.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from honestone.errors import InputError

if TYPE_CHECKING:
    from honestone.estimators import (
        HONE,
        AnomalyDetector,
        Classifier,
        GraphSTONE,
        HONERole,
        LinkPredictor,
        Roles,
        Stitcher,
        count_motifs,
        example_log,
        load,
        read_graph,
    )

__all__ = [
    "HONE",
    "AnomalyDetector",
    "Classifier",
    "GraphSTONE",
    "HONERole",
    "InputError",
    "LinkPredictor",
    "Roles",
    "Stitcher",
    "__version__",
    "count_motifs",
    "example_log",
    "load",
    "read_graph",
]
__version__ = "0.1.0"

if not TYPE_CHECKING:

    def __getattr__(name):
        """On first use, so that commands start quickly, and can set their threads before NumPy loads."""
        if name not in __all__:
            raise AttributeError(f"module 'honestone' has no attribute {name!r}")
        return getattr(import_module("honestone.estimators"), name)

    def __dir__():
        return __all__
