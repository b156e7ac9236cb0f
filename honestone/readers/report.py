"""The report on how a graph was read, as it appears in JSON and in `openapi.yaml`."""

from typing import Any, Literal, Self

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from honestone.data.attributes import AttributeKind
from honestone.data.summary import Summary, if_present

ColumnUse = Literal["session", "time", "user", "attribute", "unnested", "left out"]
Meaning = Literal["identifier", "address", "browser"]


class PartialRecord(Summary):
    """A record whose JSON has only the fields that were set.

    `if_present` would not do, since null and absent differ: `compression` is null for a text file that was not
    compressed, and absent for a data frame.
    """

    # With a return type, pydantic would describe that type in `openapi.yaml` in place of the fields.
    @model_serializer(mode="wrap")
    def _only_fields_set(self, serialize: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        return {name: value for name, value in serialize(self).items() if name in self.model_fields_set}

    def __or__(self, other: Self) -> Self:
        """The fields of both. As with dicts, the right side wins."""
        return self.model_copy(update={name: getattr(other, name) for name in other.model_fields_set})


class CommonValue(Summary):
    """A value that too many sessions share to tell visitors apart."""

    value: str
    sessions: int = Field(description="The number of sessions that have it.")


class LogColumn(PartialRecord):
    """What one column of a web log became. The session, time and user columns have no details."""

    became: ColumnUse
    reason: str | None = Field(None, description="Why it makes a poor attribute, or null if it does not.")
    values: int | None = Field(None, description="Distinct values, without the placeholders and the too common.")
    placeholders: list[str] | None = Field(None, description="Values such as `-` that were read as empty.")
    too_common: list[CommonValue] | None = Field(None, description="The commonest of the values that were left out.")
    type: str | None = Field(None, description="The type of the nodes that its values become.")
    meaning: Meaning | None = Field(
        None, description="What it holds, going by its name, by its values or by `identifier_column`."
    )
    derived: str | None = Field(None, description="The type of a further attribute that was parsed from its values.")
    marks_robots: bool | None = Field(None, description="Present if robots were told by this column.")
    session_key: bool | None = Field(None, description="Present if sessions were cut by this column.")


class ReadAs(PartialRecord):
    """How an input was read, whether inferred or given. Fields that do not apply to it are absent."""

    format: str | None = Field(None, description="A value of the option `format`, or the kind of object in memory.")
    encoding: str | None = Field(None, description="The encoding of a text file.")
    compression: str | None = Field(None, description="Such as `gzip` or `zip`; null if there was none.")
    parts: int | None = Field(None, description="The number of files that were read as one, if there were several.")
    sheet: str | None = Field(None, description="The sheet of an xlsx file.")
    separator: str | None = Field(None, description="The separator's name, such as `comma`, or else the character.")
    header: bool | None = Field(None, description="Whether a row names the columns.")
    first_line: int | None = Field(None, description="The line of the first row of data, from 1.")
    source_column: str | None = Field(None, description="The column of each edge's first end.")
    target_column: str | None = Field(None, description="The column of each edge's second end.")
    id_attribute: str | None = Field(None, description="In GraphML and the like, the attribute that names the nodes.")
    weight_column: str | None = Field(None, description="The column or attribute that holds the weights.")
    time_column: str | None = Field(None, description="The column or attribute that holds the edges' times, or two.")
    time_format: str | None = Field(None, description="How the times were read; null for a log that has none.")
    columns: dict[str, LogColumn] | None = Field(None, description="What each column of a log became, by its name.")
    export: str | None = Field(None, description="The analytics tool that a log was recognised as coming from.")
    robot_sessions: int | None = Field(None, description="A log's sessions that are crawlers' or scripts'.")
    category_columns: list[str] | None = Field(None, description="The features that were read as categories.")
    flag_columns: list[str] | None = Field(None, description="The features that were read as true and false.")
    date_columns: list[str] | None = Field(None, description="The features that were read as dates.")
    nodes: "ReadAs | None" = Field(None, description="How the `nodes` table was read.")
    features: "ReadAs | None" = Field(None, description="How the `features` table was read.")
    labels: "ReadAs | None" = Field(None, description="How the `labels` table was read.")
    remove: "ReadAs | None" = Field(None, description="How a version's `remove` table was read.")


def _time(description: str) -> Any:
    """ISO 8601 as text, so that a report is plain JSON wherever it is stored."""
    return Field(None, description=description, json_schema_extra={"format": "date-time"})


class ChangeReport(Summary):
    """How a version differs from its parent."""

    added: int = Field(description="The new rows, without self-loops. Some may repeat an edge, or have expired.")
    removed: int = Field(description="The events that `remove` took away, or in a graph without times, the edges.")
    expired: int = Field(description="The events before `since`.")
    since: str | None = _time("How `since` was read, in UTC.")
    new_nodes: int
    dropped_nodes: int = Field(description="The parent's nodes that were left with no edge, and were never listed.")


class ReadReport(Summary):
    """What was read, and what was inferred, dropped or ignored on the way."""

    nodes: int = Field(description="The number of nodes, with or without edges.")
    edges: int = Field(description="Undirected, without repeats or self-loops.")
    directed: bool = Field(description="Whether the edges' directions were kept.")
    weighted: bool = Field(description="Whether the edges' weights were kept.")
    timed: bool = Field(False, description="Whether the edges' times were kept. False for a web log.")
    events: int | None = Field(None, description="If `timed`, the rows that were kept: all but the self-loops.")
    first_time: str | None = _time("If `timed`, when the first event happened, in UTC.")
    last_time: str | None = _time("If `timed`, when the last event happened, in UTC.")
    node_types: list[str] = Field(description="The two sides of a bipartite graph, or a log's kinds of node.")
    sessions: int | None = Field(description="The number of sessions, if it is a web log.")
    features: int = Field(description="Columns of features.")
    labelled_nodes: int = Field(description="The number of nodes that have a label.")
    attributes: dict[str, AttributeKind] = Field({}, description="The further columns of `nodes`, and what each holds.")
    read_as: ReadAs = Field(description="How the file was read, whether inferred or given.")
    warnings: list[str] = Field(description="Whatever was ignored or is in doubt.")
    self_loops_dropped: int = Field(description="Edges from a node to itself. The nodes were kept.")
    duplicates_merged: int = Field(
        description="Repeats of an edge, not counted in `edges`. Their weights were added. "
        "If `timed`, each of them is still an event."
    )
    changes: ChangeReport | None = if_present("For a version, how it differs from its parent.")
