"""Load an edge list of any size, in memory that does not grow with its rows.

The rows are parsed a piece at a time. Each id gets a code from one hash table, and the codes go to temporary files,
from which `large_graph` sorts them. Only sorting the ids takes memory for each node.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa

from honestone.data.graph import CHUNK_ENTRIES
from honestone.data.large_graph import large_graph
from honestone.data.names import Names
from honestone.data.numbering import Numbering
from honestone.numerics.arrays import chunks
from honestone.readers.detect import format_of
from honestone.readers.file_format import InputFile
from honestone.readers.files.source import unpacked
from honestone.readers.formats.edge_list import EDGE_LIST, delimited_pieces, edge_columns
from honestone.readers.formats.edge_pieces import EdgePieces
from honestone.readers.id_spelling import null_row_warnings, respelled_edges, respelled_tables
from honestone.readers.load import (
    Numbered,
    check_edge_options,
    check_has_edges,
    completed,
    edges_or_export_columns,
    listed_in,
    load_file,
    may_be_an_export,
    node_tables,
)
from honestone.readers.logs.analytics import export_with
from honestone.readers.options import NO_LIMITS, ReadLimits, ReadOptions
from honestone.readers.parsed import Loaded, Parsed, no_ids, typed
from honestone.readers.report import ReadAs
from honestone.readers.tables.columnar import PARQUET, parquet_pieces
from honestone.readers.tables.parquet_parts import ParquetParts
from honestone.readers.tables.table import Table
from honestone.runtime.progress import Progress, silent
from honestone.runtime.spool import Spool, roomy_zeros

PIECE_BYTES = 1 << 24
LARGE_BYTES = 1 << 29  # as stored


def load_own_file(
    path: Path, options: ReadOptions, name: str | None = None, progress: Progress = silent, **parts: Path | Table
) -> Loaded:
    """For the library and the commands: with no limits, and in pieces if it is large."""
    if sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file()) < LARGE_BYTES:
        return load_file(path, options, name, NO_LIMITS, **parts)
    return load_large_file(path, options, name, NO_LIMITS, progress, **parts)


def load_large_file(
    path: Path,
    options: ReadOptions,
    name: str | None = None,
    limits: ReadLimits | None = None,
    progress: Progress = silent,
    **parts: Path | Table,
) -> Loaded:
    """As `load_file`, which reads anything but a long edge list in delimited text or Parquet."""
    limits = limits or ReadLimits()
    progress("reading")
    if not options.is_log and options.format in (None, EDGE_LIST.name, PARQUET.name):
        with unpacked(path, name or path.name, limits) as source:
            coded = _read_pieces(InputFile(source, options), parts, progress)
        if coded:  # and the unpacked copies are gone, which leaves the disk room for sorting
            tables = respelled_tables(node_tables(parts, options.encoding, limits), options, sides=[])
            return coded.load(tables, progress)
    return load_file(path, options, name, limits, **parts)


class _CodedEdges:
    """The rows so far, with a code in place of each id."""

    def __init__(self, options: ReadOptions) -> None:
        self.described = Parsed(no_ids(), no_ids(), ReadAs())  # all but the rows
        self._options = options
        self._numbering = Numbering(roomy_zeros)
        self._sources, self._targets, self._lone_nodes = (Spool(np.int32) for _ in range(3))
        self._weights, self._times = Spool(np.float64), Spool(np.float64)
        self._null_rows = 0

    def add(self, rows: Parsed) -> None:
        edges, codes = respelled_edges(rows, self._options), self._numbering.codes
        self._null_rows += len(rows.sources) - len(edges.sources)
        self._sources.append(codes(typed(edges.sources, self._options.source_type)))
        self._targets.append(codes(typed(edges.targets, self._options.target_type)))
        self._lone_nodes.append(codes(edges.nodes))
        for spool, column in ((self._weights, edges.weights), (self._times, edges.times)):
            if column is not None:
                spool.append(column)

    def load(self, tables: Mapping[str, Table], progress: Progress) -> Loaded:
        check_has_edges(len(self._sources))
        progress("sorting ids")
        numbered = self._numbered(listed_in(tables))
        weights, times = (spool.array() if len(spool) else None for spool in (self._weights, self._times))
        ids, directed = numbered.ids, self._options.directed
        graph = large_graph(ids, numbered.sources, numbered.targets, directed, weights, times, progress)
        warnings = [*self.described.warnings, *null_row_warnings(self._null_rows)]
        parsed = replace(self.described, weights=weights, times=times, warnings=warnings)
        return completed(graph, numbered, parsed, self._options, tables)

    def _numbered(self, listed_ids: pa.ChunkedArray) -> Numbered:
        listed = self._numbering.codes(listed_ids)
        ids, position = Names.sorted_on_disk(self._numbering)
        del self._numbering
        sources, targets, lone_nodes = self._sources.array(), self._targets.array(), self._lone_nodes.array()
        for codes in (sources, targets, lone_nodes, listed):
            for rows in chunks(len(codes), CHUNK_ENTRIES):
                codes[rows] = position[codes[rows]]
        return Numbered(ids, sources, targets, listed, np.concatenate([lone_nodes, listed]))


def _read_pieces(file: InputFile, parts: Collection[str], progress: Progress) -> _CodedEdges | None:
    """None if the file is no edge list, or is a single piece."""
    options, file_format = file.options, format_of(file)
    may_be_export = may_be_an_export(options, parts)
    if file_format is PARQUET:
        pieces, row_count = parquet_pieces(file.source, PIECE_BYTES), ParquetParts(file.source).row_count
    elif file_format is EDGE_LIST and file.text.path.stat().st_size > PIECE_BYTES:
        expected = edges_or_export_columns(options) if may_be_export else edge_columns(options)
        pieces = delimited_pieces(file, expected, PIECE_BYTES)
        row_count = sum(block.count(b"\n") for block in file.text.blocks()) + 1
    else:
        return None

    first, second = next(pieces), next(pieces, None)
    may_be_matrix = len(first.lines) <= len(first.columns)
    if second is None or may_be_matrix or (may_be_export and export_with(first.labels)):
        return None
    check_edge_options(options)
    edges, coded = EdgePieces(first, options), _CodedEdges(options)
    coded.add(edges.first)
    for table in chain([second], pieces):
        progress("reading", int(table.lines[0]) / row_count)
        coded.add(edges.read(table))
    edges.finish()
    coded.described = replace(edges.first, sources=no_ids(), targets=no_ids(), warnings=edges.warnings)
    return coded
