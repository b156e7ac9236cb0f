"""Which columns of a log hold the address and the user agent, going by their names and by how their values look."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.readers.logs.cells import is_placeholder
from honestone.readers.logs.nested import holds_lists
from honestone.readers.tables.table import SAMPLE_ROWS, Table
from honestone.readers.tables.vocabulary import words

MIN_MATCHING_SHARE = 0.5  # of a column's sampled cells, for it to look like addresses or agents

_ADDRESS_WORDS = {"ip", "addr", "ipaddress", "clientip"}
_BROWSER_WORDS = {"agent", "useragent", "ua", "browser"}
_NOT_AN_ADDRESS_WORDS = {"version", "isp", "organization", "domain", "netspeed"}  # `120.0.0.0`, and lookups by IP
_ADDRESS = r"^((\d{1,3}\.){3}(\d{1,3}|x+)|([0-9a-fA-F]{1,4}:){7}[0-9a-fA-F]{1,4}|[0-9a-fA-F:]+::[0-9a-fA-F:]*)$"
_USER_AGENT = r"^Mozilla/\d"


def find_address(table: Table, positions: list[int]) -> int | None:
    positions = [at for at in positions if _NOT_AN_ADDRESS_WORDS.isdisjoint(words(table.label(at)))]
    return _find(table, positions, _ADDRESS_WORDS, _ADDRESS)


def find_browser(table: Table, positions: list[int]) -> int | None:
    positions = [at for at in positions if "id" not in words(table.label(at))]  # `browser_id` is an identifier
    return _find(table, positions, _BROWSER_WORDS, _USER_AGENT)


def share_matching(cells: pa.Array | pa.ChunkedArray, pattern: str) -> float:
    return float(pc.mean(pc.match_substring_regex(cells, pattern)).as_py() or 0)


def _find(table: Table, positions: list[int], name_words: set[str], pattern: str) -> int | None:
    """The first column that has both the name and the look; or else the look; or else the name and some value."""
    positions = [position for position in positions if not holds_lists(table.columns[position])]
    named = [position for position in positions if name_words & set(words(table.label(position)))]
    for position in named + [position for position in positions if position not in named]:
        if share_matching(_sample(table, position), pattern) >= MIN_MATCHING_SHARE:
            return position
    return next((position for position in named if not is_placeholder(table.text(position), []).all()), None)


def _sample(table: Table, position: int) -> pa.ChunkedArray:
    """Filled cells from all through the column."""
    column = table.columns[position]
    is_sampled = np.zeros(len(column), bool)  # for `filter`, since a slice with a step would join all the chunks
    is_sampled[:: max(1, len(column) // SAMPLE_ROWS)] = True
    cells = column.filter(is_sampled).cast(pa.string()).fill_null("")
    return cells.filter(~is_placeholder(cells, []))
