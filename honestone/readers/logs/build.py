"""From a table of events to a graph that links each session to its values, and an account of each column."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.graph import Graph
from honestone.data.names import Names
from honestone.data.tables import Coded
from honestone.data.weblog import ANONYMOUS, SESSION, Log
from honestone.errors import InputError
from honestone.numerics.arrays import Floats, Ints
from honestone.readers.logs.attributes import Attribute
from honestone.readers.logs.cells import Cells, is_placeholder
from honestone.readers.logs.columns import Columns, listed
from honestone.readers.logs.sessions import cut_sessions, logins, only_used, spans
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import FIRST_EDGES, Loaded, typed
from honestone.readers.tables.header import Purpose
from honestone.readers.tables.table import MAX_ID_BYTES, Table
from honestone.readers.tables.times import read_times
from honestone.readers.tables.vocabulary import words

MOST_ATTRIBUTES = 32


def log_purpose(options: ReadOptions) -> Purpose:
    given = [*listed(options.session_column), *listed(options.session_by), *listed(options.time_column)]
    names = ["".join(words(name)) for name in given if not name.isdigit()]

    def recognises(cells: Sequence[str]) -> bool:
        return len(cells) > 1 and any("".join(words(cell)) in names for cell in cells)

    return Purpose(recognises, least_columns=2, needs_header=bool(names))


def load_log(table: Table, options: ReadOptions) -> Loaded:
    columns, warnings, placeholders = Columns.find(table, options), [*table.warnings], listed(options.placeholders)

    def cells(position: int) -> Cells:
        return Cells.read(_one_line(table.text(position)), placeholders)

    times, time_format = _times(table, columns.time, placeholders, options.time_format)
    keys = {table.label(position): cells(position) for position in columns.keys}
    sessions = cut_sessions(list(keys.values()), times, options.session_gap_minutes) if keys else cells(columns.session)
    rows = sessions.codes >= 0
    if not rows.any():
        raise InputError("No row of the log has a session.")
    if not rows.all():
        first = f"{table.unit.lower()} {table.lines[rows.argmin()]}"
        warnings.append(f"{np.count_nonzero(~rows)} rows have no session, and were skipped. The first is {first}.")
    sessions, times = only_used(Coded(sessions.codes[rows], sessions.names)), times[rows]
    count = len(sessions.names)

    people = Coded(np.full(count, ANONYMOUS, np.int32), Names.encode()[0])
    if columns.user is not None:
        people = logins(sessions, cells(columns.user).of_rows(rows), warnings)
    starts, ends = spans(sessions, times)
    days = np.nan_to_num(np.fmax.reduce(ends) - np.fmin.reduce(starts)) / 86400
    found = {
        name: Attribute.of(cells(position).of_rows(rows), sessions) for name, position in columns.attributes.items()
    }
    attributes, account = _useful(found, columns, people.codes, days)
    warnings += columns.doubts + _omissions(account)

    graph, visits = _link(sessions.names, attributes)
    any_row = np.empty(count, int)
    any_row[sessions.codes] = np.flatnonzero(rows)
    log = Log(
        ids=sessions.names,
        starts=starts,
        ends=ends,
        events=np.bincount(sessions.codes).astype(np.int32),
        people=people,
        visits=visits,
        attributes=list(attributes),
        left_out=[name for name in found if name not in attributes],
        meanings={meaning: name for meaning, name in columns.meanings.items() if name in attributes},
        keys={name: Coded(key.codes[any_row], key.names) for name, key in keys.items()},
    )
    read_as = {"format": "table"} | table.read_as | {"time_format": time_format, "columns": columns.account(account)}
    first_entries = graph.indptr[graph.of_type(SESSION).start] + np.arange(min(FIRST_EDGES, graph.edge_count))
    first_edges = np.column_stack(
        [np.searchsorted(graph.indptr, first_entries, "right") - 1, graph.indices[first_entries]]
    )
    return Loaded.of(
        replace(graph, log=log),
        first_edges,
        read_as=read_as,
        warnings=warnings,
        self_loops_dropped=0,
        duplicates_merged=0,
    )


def _one_line(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """One endless or broken referrer is no reason to refuse a log, so such values are cut to be fit for ids."""
    too_long = pc.greater(pc.binary_length(cells), MAX_ID_BYTES - 64)
    if pc.any(too_long).as_py():
        cells = pc.if_else(too_long, pc.utf8_slice_codeunits(cells, 0, MAX_ID_BYTES // 4 - 16), cells)
    return pc.replace_substring(cells, "\n", " ")


def _times(
    table: Table, positions: list[int], placeholders: list[str], time_format: str | None
) -> tuple[Floats, str | None]:
    if not positions:
        return np.full(len(table.lines), np.nan), None
    cells = [table.text(position) for position in positions]
    joined = replace(table, names=[table.label(positions[0])], columns=[pc.binary_join_element_wise(*cells, " ")])
    missing = is_placeholder(cells[0], placeholders)
    return (np.full(len(missing), np.nan), None) if missing.all() else read_times(joined, 0, missing, time_format)


def _useful(
    found: dict[str, Attribute], columns: Columns, people: Ints, days: float
) -> tuple[dict[str, Attribute], dict[str, dict[str, Any]]]:
    """The attributes that are kept, and what became of each."""
    kept, account = {}, {}
    if identifier := found.get(columns.meanings.get("identifier", "")):
        identifier.drop(identifier.shared_by_strangers(people, found.get(columns.meanings.get("browser", "")), days))
    for name, attribute in found.items():
        attribute.drop(attribute.in_most_sessions())
        reason = None
        if attribute.gives_away_logins(people):
            reason = "it is filled only on logged-in rows, which would leak the answer"
        # In a small log every cookie may be new, and yet return tomorrow.
        elif attribute.is_unique_to_each_event() and name not in columns.meanings.values():
            reason = "it is unique to each event"
        if reason is None or columns.chosen_by_user:
            kept[name] = attribute
        account[name] = {
            "became": "attribute" if name in kept else "left out",
            "reason": reason,
            "values": int(np.count_nonzero(attribute.sessions_with)),
            "placeholders": attribute.placeholders,
            "too_common": attribute.too_common,
        }
    if len(kept) > MOST_ATTRIBUTES:
        raise InputError(
            f"The log has {len(kept)} attributes. Choose at most {MOST_ATTRIBUTES} with `attribute_columns`."
        )
    return kept, account


def _omissions(account: dict[str, dict[str, Any]]) -> list[str]:
    warnings = []
    for name, own in account.items():
        if own["reason"]:
            verdict = "was left out, since" if own["became"] == "left out" else "was kept as you asked, although"
            warnings.append(f"Column {name!r} {verdict} {own['reason']}.")
        if common := [f"{entry['value'][:80]!r} ({entry['sessions']} sessions)" for entry in own["too_common"]]:
            warnings.append(
                f"In column {name!r}, these are too common to tell anything, and were left out: {', '.join(common)}."
            )
        if placeholders := [repr(value) for value in own["placeholders"] if value]:
            warnings.append(f"In column {name!r}, these placeholders were left out: {', '.join(placeholders)}.")
    return warnings


def _link(sessions: Names, attributes: dict[str, Attribute]) -> tuple[Graph, Ints]:
    """The graph, and the events behind each edge of the sessions' rows."""
    used = [np.flatnonzero(attribute.sessions_with) for attribute in attributes.values()]
    values = [
        typed(pa.chunked_array([own.values.to_arrow().take(kept)]), name)
        for (name, own), kept in zip(attributes.items(), used, strict=True)
    ]
    ids, (session_nodes, *value_nodes) = Names.encode(typed(pa.chunked_array([sessions.to_arrow()]), SESSION), *values)
    parts = [np.empty((3, 0), np.int32)]
    for attribute, kept, nodes in zip(attributes.values(), used, value_nodes, strict=True):
        entries = attribute.visits[:, kept].tocoo()
        parts.append(np.stack([session_nodes[entries.row], nodes[entries.col], entries.data]))
    sources, targets, visits = np.hstack(parts)
    return Graph.from_edges(ids, sources, targets), visits[np.argsort(sources * np.int64(len(ids)) + targets)]
