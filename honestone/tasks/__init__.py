"""The kinds of job. Each has a folder here, whose `__init__.py` declares it as `KIND`.

The service's request models, the worker, the commands and the estimators are all made from these declarations.
Importing them loads nothing heavy.
"""

from importlib import import_module

from honestone.tasks.kind import Kind

FOLDERS = [
    "embed",
    "motifs",
    "roles",
    "links",
    "classify",
    "anomalies",
    "stitching",
]

KINDS: dict[str, Kind] = {kind.name: kind for kind in (import_module(f"{__name__}.{name}").KIND for name in FOLDERS)}
