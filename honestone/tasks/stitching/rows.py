"""The table with a row for each of the log's own, which lets a user join back with no row lost."""

import numpy as np

from honestone.data.tables import Coded, Table
from honestone.data.weblog import Rows


def table_of_rows(rows: Rows, visitors: Table) -> Table:
    """Each column of `visitors`, spread over the rows. A row with no session has no visitor, and false flags."""
    table: Table = {"row": np.arange(1, len(rows.lines) + 1, dtype=np.uint32), "line": rows.lines}
    has_session = rows.sessions >= 0
    for name, column in visitors.items():
        if isinstance(column, Coded):
            table[name] = Coded(np.where(has_session, column.codes[rows.sessions], -1), column.names)
        else:
            table[name] = np.asarray(column)[rows.sessions] & has_session
    return table
