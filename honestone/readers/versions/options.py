"""The options that a version's changes are read with: the parent's, unless the upload says otherwise."""

from collections.abc import Mapping
from typing import Any

import pyarrow.compute as pc

from honestone.data.graph import Graph
from honestone.data.origin import Origin
from honestone.errors import InputError, OptionError
from honestone.readers.id_spelling import by_value
from honestone.readers.options import LOG_ONLY_OPTIONS, GraphOptions, ReadOptions
from honestone.readers.tables.dates import DATE_ORDERS
from honestone.readers.tables.edge_times import UNITS

_FIXED_OPTIONS = GraphOptions.model_fields.keys() - {"numeric_ids", "null_ids"}  # a later export may first need these
_BINARY_FORMATS = ("parquet", "xlsx", "npz")  # a file shows these by itself, so the next one need not share them


def origin_of(parent: Graph) -> Origin:
    if parent.log is not None:
        raise InputError(
            "The parent is a web log, which has no versions. "
            "Upload the next log alone, and give its stitch job the last one as `previous`."
        )
    if parent.origin is None:
        raise InputError(
            "The parent was stored by an earlier release, which did not record how it was read or which nodes were "
            "listed. Upload it whole once more, and use that graph as the parent."
        )
    return parent.origin


def inherited_options(parent: Graph, given: Mapping[str, Any]) -> ReadOptions:
    """An upload may say how its own files are laid out. What the edges mean is fixed by the parent."""
    inherited = dict(origin_of(parent).options)
    if inherited.get("format") in _BINARY_FORMATS:
        del inherited["format"]
    given = {name: value for name, value in given.items() if value is not None}
    of_parent = ReadOptions(**inherited)
    for name, value in given.items():
        if name in LOG_ONLY_OPTIONS:
            raise OptionError(f"`{name}` is for web logs, which have no versions. Leave it out.")
        if name == "numeric_ids" and value and not of_parent.numeric_ids:
            _check_numbers_are_plain(parent, of_parent.types or parent.sides)
        if name in _FIXED_OPTIONS and value != getattr(of_parent, name):
            raise OptionError(
                f"A version keeps its parent's `{name}`, which is {getattr(of_parent, name) or 'not set'}. "
                "Leave it out, or upload the graph whole."
            )
    for name, noun in (("weight_column", "weights"), ("time_column", "times")):
        if name in given and name not in inherited:
            raise OptionError(f"The parent has no {noun}. Leave `{name}` out, or upload the graph whole.")
    return ReadOptions(**inherited | given)


def _check_numbers_are_plain(parent: Graph, types: list[str]) -> None:
    """Otherwise the changes could no longer name some of the parent's nodes."""
    ids = parent.ids.to_arrow()
    if len(others := ids.filter(pc.not_equal(by_value(ids, types), ids))):
        raise OptionError(
            f"The parent was read without `numeric_ids`, and has the id {others[0].as_py()!r}. "
            "Leave the option out, or upload the graph whole with it."
        )


def time_format_for(are_numbers: bool, options: ReadOptions, origin: Origin) -> str | None:
    """A day's rows may be too few to show the unit, or the order of day and month, that the parent's rows settled."""
    if options.time_format:
        return options.time_format
    inferred = origin.time_format or ""
    if inferred in UNITS or inferred.startswith("%Y%m"):  # such as 20260314
        return inferred if are_numbers else None
    return inferred if not are_numbers and (inferred in DATE_ORDERS or "%" in inferred) else None
