"""Find which two columns of an edge list hold the ends."""

from itertools import combinations

from honestone.errors import InputError
from honestone.readers.formats.edge_hints import possible_header
from honestone.readers.formats.triples import is_named_as_relation, refuse_triples
from honestone.readers.options import ReadOptions
from honestone.readers.tables.table import Table
from honestone.readers.tables.vocabulary import describes_edge, find_ends, may_be_row_numbers, names_a_time

MAX_CANDIDATE_COLUMNS = 20  # ends that no name points to are looked for only among the first columns


def choose_ends(table: Table, options: ReadOptions, weight: int | None, time: list[int]) -> tuple[int, int]:
    """The positions of the source and target columns. Any that the user did not name is inferred."""
    source = table.find(options.source_column) if options.source_column else None
    target = table.find(options.target_column) if options.target_column else None
    if source is not None and target is not None:
        return source, target
    names_but_time = ["" if position in time else name for position, name in enumerate(table.names or [])]
    first, second = find_ends(names_but_time) or _infer_ends_from_values(table, options, weight, time)
    if source is not None:
        return source, (second if second != source else first)
    if target is not None:
        return (first if first != target else second), target
    return first, second


def _infer_ends_from_values(table: Table, options: ReadOptions, weight: int | None, time: list[int]) -> tuple[int, int]:
    """The first two columns that could hold nodes. The table is refused if its values point to another pair."""
    positions = [position for position in range(len(table.columns)) if position not in time][:MAX_CANDIDATE_COLUMNS]
    if len(positions) < 2:
        raise InputError(f"An edge needs two columns beside its time. The columns are {table.listing()}.")
    if len(positions) == 2:
        return positions[0], positions[1]
    values = {position: set(table.sample(position)) - {""} for position in positions}
    candidates = [
        position
        for position in positions
        if values[position] and position != weight and not _cannot_hold_nodes(table, position)
    ]
    if time and table.names:  # nor is a second time, such as `updated_at`, an end
        candidates = [position for position in candidates if not names_a_time(table.names[position])]
    if len(candidates) > 2 and is_named_as_relation(table, *candidates[1:3]):
        del candidates[1]
    elif len(candidates) > 2 and not (options.source_column or options.target_column):
        refuse_triples(table, *candidates[:3])
    if len(candidates) >= 2:
        first, second = candidates[:2]
        text_columns = [position for position in candidates if not table.is_numeric(position)]
        some_pair_overlaps = any(values[one] & values[other] for one, other in combinations(text_columns, 2))
        if values[first] & values[second] or not some_pair_overlaps:
            return first, second
    header = possible_header(table)
    labels = ", ".join(repr((header or table.labels)[position]) for position in positions)
    raise InputError(
        f"It is unclear which of the columns {labels} are the two ends of an edge. "
        "Name them with `source_column` and `target_column`"
        + (", by number if that row is no header." if header else ".")
    )


def _cannot_hold_nodes(table: Table, position: int) -> bool:
    """Whether a column numbers the rows, or is named as a fact about the edge."""
    if table.names is None:
        return position == 0 and table.counts_up(0) and not (table.is_numeric(1) or table.is_numeric(2))
    name = table.names[position]
    return describes_edge(name) or not name or (position == 0 and may_be_row_numbers(name) and table.counts_up(0))
