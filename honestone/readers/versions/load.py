"""Load changes to a graph as a new graph, which shares nothing that its parent's deletion could take away."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np

from honestone.data.graph import Graph
from honestone.data.origin import Origin
from honestone.data.splicing import renumbered
from honestone.errors import InputError, NoRowsError, OptionError
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.readers.id_checks import id_warnings
from honestone.readers.id_spelling import respelled_edges, respelled_tables
from honestone.readers.load import check_feature_options, errors_about, node_tables, number_nodes, with_sides
from honestone.readers.look_alikes import look_alike_warnings
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import PREVIEW_EDGES, Loaded, Parsed, iso_time, no_ids, recorded_options, typed
from honestone.readers.report import ChangeReport, ReadAs
from honestone.readers.tables.features import kinds_read_as, read_features
from honestone.readers.tables.labels import read_labels
from honestone.readers.tables.node_tables import read_nodes
from honestone.readers.tables.table import Table
from honestone.readers.versions import node_data
from honestone.readers.versions.changes import Changes, read_added, read_removed, read_since, with_rows
from honestone.readers.versions.edges import Rows, change_edges, has_edges
from honestone.readers.versions.node_data import Carrier
from honestone.readers.versions.options import inherited_options, origin_of


@dataclass(frozen=True)
class _Read:
    """The changes, before they meet the parent's nodes."""

    options: ReadOptions
    added: Parsed
    removed: Parsed
    since: float | None
    tables: dict[str, Table]
    warnings: list[str]


def load_version(parent: Graph, changes: Changes) -> Loaded:
    origin, read = origin_of(parent), _read(parent, changes)

    # The edges are changed among the nodes of both the parent and the changes.
    with errors_about("nodes"):
        listed_ids = read_nodes(read.tables["nodes"]) if "nodes" in read.tables else no_ids()
    new = number_nodes(read.added, read.options, listed_ids)
    ids, of_old, of_new = parent.ids.union(new.ids)
    graph = renumbered(parent, ids, of_old)
    added = Rows(of_new[new.sources], of_new[new.targets], read.added.weights, read.added.times)
    loops = Rows(of_old[origin.loop_nodes], of_old[origin.loop_nodes], times=origin.loop_times)
    removed = _pairs_to_remove(graph, loops, read)
    changed = change_edges(graph, added, removed[removed.sources != removed.targets], read.since)
    if changed.graph.edge_count == 0:
        raise InputError(f"The changes leave no edge.{_span_of_times(graph, added, read.since)}")
    loop_nodes, loop_times = _changed_loops(loops, added, removed, read.since)

    # Then the nodes that nothing keeps are dropped.
    is_listed = np.zeros(len(ids), bool)
    is_listed[of_old[origin.listed_nodes]] = is_listed[of_new[new.all_listed]] = True
    stays = is_listed | (changed.graph.degrees > 0)
    stays[loop_nodes] = True
    final_number = np.where(stays, stays.cumsum(dtype=np.int32) - 1, np.int32(-1))
    graph = with_sides(renumbered(changed.graph, ids.filter(stays), final_number), parent.sides)

    old_number = np.full(len(ids), -1, np.int32)
    old_number[of_old] = np.arange(parent.node_count, dtype=np.int32)
    carrier = Carrier(graph.ids, old_number[stays])
    graph = _with_node_data(graph, parent, carrier, final_number[of_new[new.listed]], read)

    added_count = int(np.count_nonzero(added.sources != added.targets))
    row_count = origin.duplicates_merged + parent.arc_count + added_count - changed.removed - changed.expired
    new_origin = Origin(
        options=recorded_options(read.options, read.added.read_as),
        time_format=origin.time_format,
        listed_nodes=final_number[is_listed],
        loop_nodes=final_number[loop_nodes],
        loop_times=loop_times,
        duplicates_merged=row_count - graph.arc_count,
    )
    dropped, gained = np.flatnonzero(~stays[of_old]), np.flatnonzero(carrier.old_number < 0)
    report = ChangeReport(
        added=added_count,
        removed=changed.removed,
        expired=changed.expired,
        since=None if read.since is None else iso_time(read.since),
        new_nodes=len(gained),
        dropped_nodes=len(dropped),
    )
    first_edges = final_number[np.column_stack([added.sources[:PREVIEW_EDGES], added.targets[:PREVIEW_EDGES]])]
    return Loaded.of(
        replace(graph, origin=new_origin),
        first_edges[(first_edges >= 0).all(axis=1)],
        read_as=_read_as(graph, read),
        warnings=[*_warnings_about_input(parent, graph, read), *_warnings_about_nodes(parent, graph, dropped, gained)],
        self_loops_dropped=len(loop_nodes),
        duplicates_merged=new_origin.duplicates_merged,
        changes=report,
    )


def _read(parent: Graph, changes: Changes) -> _Read:
    if changes.edges is None and changes.remove is None and changes.since is None and not changes.tables:
        raise OptionError("There are no changes. Give new edges, `remove`, `since`, `nodes`, `features` or `labels`.")
    if changes.since is not None and parent.events is None:
        raise OptionError("`since` needs a parent with times. Leave it out, or upload the graph with `time_column`.")
    origin, options = origin_of(parent), inherited_options(parent, changes.options)
    warnings: list[str] = []

    @contextmanager
    def may_be_empty(subject: str) -> Iterator[None]:
        """On a quiet day, an export has only its header."""
        try:
            yield
        except NoRowsError:
            warnings.append(f"{subject} has no rows, so it changed nothing.")

    added = removed = None
    tables: dict[str, Table] = {}
    with may_be_empty("The table of new edges"):
        added = read_added(changes, options, origin)
    with may_be_empty("`remove`"), errors_about("remove"):
        removed = None if changes.remove is None else read_removed(changes.remove, options, changes.limits)
    for part, table in changes.tables.items():
        with may_be_empty(f"`{part}`"):
            tables |= node_tables({part: with_rows(table)}, options.encoding, changes.limits)
    if "features" not in changes.tables:
        check_feature_options(ReadOptions.model_construct(**changes.options))

    nothing = Parsed(no_ids(), no_ids(), ReadAs())
    added, tables = respelled_edges(added or nothing, options), respelled_tables(tables, options, parent.sides)
    removed = respelled_edges(removed or nothing, options.model_copy(update={"null_ids": None}))  # it may name NULL
    if len(added.sources) == 0:
        weights, times = (None if column is None else np.empty(0) for column in (parent.weights, parent.events))
        added = replace(added, weights=weights, times=times)
    since = None if changes.since is None else read_since(changes.since, options, origin)
    return _Read(options, added, removed, since, tables, warnings)


def _pairs_to_remove(graph: Graph, loops: Rows, read: _Read) -> Rows:
    """Those that the parent has, as edges or as self-loops. The others are counted in a warning."""
    source_ids = typed(read.removed.sources, read.options.source_type)
    target_ids = typed(read.removed.targets, read.options.target_type)
    sources, targets = (graph.ids.find_all(ends.combine_chunks()) for ends in (source_ids, target_ids))
    pairs = Rows(sources, targets)
    exists = (pairs.sources >= 0) & (pairs.targets >= 0)
    known = pairs[exists]
    exists[exists] = np.where(
        known.sources == known.targets, np.isin(known.sources, loops.sources), has_edges(graph, known)
    )
    if absent_count := np.count_nonzero(~exists):
        first = [ends[int(exists.argmin())].as_py() for ends in (source_ids, target_ids)]
        order = " The graph is directed, so a pair's order matters." if graph.directions is not None else ""
        read.warnings.append(
            f"In `remove`: {absent_count} of the {len(pairs)} pairs were ignored, since they are absent from the "
            f"parent. The first is {first}.{order}"
        )
    return pairs[exists]


def _changed_loops(loops: Rows, added: Rows, removed: Rows, since: float | None) -> tuple[Ints, Floats]:
    """The nodes and times of the self-loops, which follow the same rules as edges."""
    kept = loops[~np.isin(loops.sources, removed.sources[removed.sources == removed.targets])]
    new = added[added.sources == added.targets]
    nodes = np.append(kept.sources, new.sources)
    times = np.concatenate([np.zeros(len(rows)) if rows.times is None else rows.times for rows in (kept, new)])
    is_recent = times >= (-np.inf if since is None else since)
    return nodes[is_recent], times[is_recent]


def _span_of_times(graph: Graph, added: Rows, since: float | None) -> str:
    if since is None or graph.events is None or added.times is None:
        return " A graph needs at least one."
    last_time = added.times.max(initial=graph.events.times[-1])
    return f" `since` was read as {iso_time(since)}, and the last event is at {iso_time(last_time)}."


def _with_node_data(graph: Graph, parent: Graph, carrier: Carrier, listed_nodes: Ints, read: _Read) -> Graph:
    tables, options = read.tables, read.options
    attributes, features, labels = parent.attributes, parent.features, parent.labels
    with errors_about("nodes"):
        if "nodes" in tables:
            attributes = node_data.update_attributes(
                attributes, carrier, tables["nodes"], listed_nodes, options.decimal
            )
        else:
            attributes = node_data.carry_attributes(attributes, carrier)
    with errors_about("features"):
        if features and "features" in tables:
            features = node_data.update_features(features, carrier, tables["features"], options)
        elif features:
            features = node_data.carry_features(features, carrier, warnings=[])  # the parent gave these already
        elif "features" in tables:
            features, _ = read_features(tables["features"], graph.ids, options)
    with errors_about("labels"):
        if labels and "labels" in tables:
            labels = node_data.update_labels(labels, carrier, tables["labels"])
        elif labels:
            labels = node_data.carry_labels(labels, carrier)
        elif "labels" in tables:
            labels = read_labels(tables["labels"], graph.ids)
    return replace(graph, attributes=attributes, features=features, labels=labels)


def _read_as(graph: Graph, read: _Read) -> ReadAs:
    of_tables = {part: table.read_as for part, table in read.tables.items()}
    if graph.features and "features" in of_tables:
        of_tables["features"] |= kinds_read_as(graph.features)
    if len(read.removed.sources):
        of_tables["remove"] = read.removed.read_as
    return read.added.read_as | ReadAs.model_validate(of_tables)


def _warnings_about_input(parent: Graph, graph: Graph, read: _Read) -> list[str]:
    warnings = [*read.added.warnings, *read.warnings, *look_alike_warnings(graph.ids, "ids")]
    warnings += id_warnings(graph.ids, read.options.types or parent.sides)
    warnings += [f"In `remove`: {warning}" for warning in read.removed.warnings]
    for part, table in read.tables.items():
        warnings += [f"In `{part}`: {warning}" for warning in table.warnings]
    if read.added.marked_directed and graph.directions is None:
        warnings.append("The file is marked as directed, and direction was ignored, as in the parent.")

    times = read.added.times
    if parent.events and times is not None and len(times) and times.max() < parent.events.times[0]:
        warnings.append(
            f"The new events end at {iso_time(times.max())}, before the parent's begin. "
            "If their times are in another unit, give it as `time_format`."
        )
    return warnings


def _warnings_about_nodes(parent: Graph, graph: Graph, dropped: Ints, gained: Ints) -> Iterator[str]:
    """`dropped` are nodes of the parent, and `gained` are nodes of the version."""
    had_data = _have_features(parent, dropped) | np.isin(dropped, parent.labels.nodes if parent.labels else [])
    if len(losers := dropped[had_data]):
        yield (
            f"{len(losers)} nodes were left with no edge, and took their features or labels with them. "
            f"The first is {parent.ids[losers[0]]!r}. To keep such nodes, list them in `nodes`."
        )
    if parent.features and len(blank := gained[~_have_features(graph, gained)]):
        yield f"{len(blank)} new nodes have no features. The first is {graph.ids[blank[0]]!r}. `features` gives them."


def _have_features(graph: Graph, nodes: Ints) -> Flags:
    values = graph.features.values[nodes] if graph.features else np.empty((len(nodes), 0))
    return np.asarray(~np.isnan(values).all(axis=1))
