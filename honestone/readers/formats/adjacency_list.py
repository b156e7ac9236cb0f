"""Adjacency lists: on each line a node, then its neighbours."""

import numpy as np
import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.readers.files.text import Text
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import Parsed
from honestone.readers.tables.table import Table

_COMMENT = r"^\s*(#|%)"


def is_adjacency_list(sample: list[str]) -> bool:
    """Lines of many lengths, each led by another node, that go on to name the nodes that lead other lines."""
    lines = [line for line in sample if line.strip()[:1] not in ("", "#", "%")]
    if any("," in line or ";" in line for line in sample[-5:]) or len({len(line.split()) for line in lines}) < 3:
        return False
    leaders, others = {line.split()[0] for line in lines}, [cell for line in lines for cell in line.split()[1:]]
    return len(leaders) == len(lines) and sum(cell in leaders for cell in others) > 0.9 * len(others)


def read_adjacency_list(text: Text, options: ReadOptions) -> Parsed:
    if options.weight_column:
        raise InputError("An adjacency list has no weights. Leave `weight_column` out.")
    lines = text.lines()
    numbers = np.flatnonzero(~pc.match_substring_regex(lines, _COMMENT).to_numpy())
    numbers = numbers[numbers >= (options.skip_lines or 0)]
    lines = pc.replace_substring_regex(lines.take(numbers), r"^(\s*\S+):(\s|$)", r"\1" + (options.separator or " "))
    marks = [mark for mark in ",;" if pc.any(pc.match_substring(lines, mark)).as_py()]
    separator = options.separator or " "
    if marks and not options.separator:
        raise InputError(f"The lines hold {marks[0]!r}, which may or may not set nodes apart. Set `separator`.")
    rows = pc.ascii_split_whitespace(lines) if separator == " " else pc.split_pattern(lines, separator)
    cells = pc.utf8_trim_whitespace(pc.list_flatten(rows))
    filled = pc.not_equal(cells, "").to_numpy()
    row_of = np.arange(len(rows)).repeat(pc.list_value_length(rows).to_numpy())[filled]
    ids = Table(["node"], [cells.filter(filled)], numbers[row_of] + 1, [], {}, []).ids(0)
    leads = np.diff(row_of, prepend=-1) > 0
    leader = np.flatnonzero(leads)[np.cumsum(leads) - 1]
    return Parsed(ids.take(leader[~leads]), ids.filter(~leads), text.read_as, nodes=ids.filter(leads))
