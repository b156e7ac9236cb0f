"""The options for reading a file. Each overrides something that would be inferred.

`--help` loads this module, so it imports nothing heavier than pydantic.
"""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ByteSize, ConfigDict, Field, model_validator

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|", "spaces": " "}
_SEPARATOR_SPELLINGS = SEPARATORS | {"space": " ", "\\t": "\t"}
MAX_TYPE_LENGTH = 32  # characters in the name of a type of node

NODE_TABLES = {
    "nodes": "A table of ids, so that nodes without edges exist. Its further columns are kept as attributes.",
    "features": "A table of ids, then columns of numbers, categories, true and false, or dates. It may have gaps.",
    "labels": "A table of ids, then one column of classes or a 0/1 column for each class.",
}

# The names of `detect.FORMATS`.
Format = Literal[
    "edge-list",
    "adjacency-list",
    "adjacency-matrix",
    "matrix-market",
    "npz",
    "graphml",
    "gexf",
    "gml",
    "pajek",
    "node-link",
    "sif",
    "tgf",
    "lgl",
    "parquet",
    "xlsx",
    "json-lines",
    "access-log",
    "w3c-log",
    "iis-log",
    "load-balancer-log",
    "snowplow-tsv",
    "json-array",
]


class ReadLimits(BaseModel):
    max_unpacked_bytes: ByteSize = Field(ByteSize(16 * 2**30), description="The most that one file may unpack to.")
    max_whole_bytes: ByteSize = Field(
        ByteSize(128 * 2**20), description="The same for GraphML, GEXF, GML, Pajek, JSON and others, parsed whole."
    )


NO_LIMITS = ReadLimits.model_validate(dict.fromkeys(ReadLimits.model_fields, 2**60))  # they guard a shared service


def _separator_character(separator: str) -> str:
    character = _SEPARATOR_SPELLINGS.get(separator.lower(), separator)
    if len(character) != 1 or not character.isascii() or character in '"\r\n\0':
        raise ValueError(f"give one ASCII character, or one of: {', '.join(SEPARATORS)}")
    return character


def _known_encoding(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except LookupError:
        raise ValueError("not a known text encoding; try utf-8, utf-16, cp1252 or latin-1") from None
    return encoding


class TableOptions(BaseModel):
    """How a table is laid out in its file."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    header: bool | None = Field(None, description="Whether the first row names the columns.")
    separator: Annotated[str, AfterValidator(_separator_character)] | None = Field(
        None, description="One character, or `comma`, `semicolon`, `tab`, `pipe` or `spaces`."
    )
    encoding: Annotated[str, AfterValidator(_known_encoding)] | None = Field(
        None, description="Needed only for text that is not UTF-8 and has no byte-order mark, such as `cp1252`."
    )
    skip_lines: int | None = Field(
        None, ge=0, le=1_000_000, description="Lines above the table. If given, no comment or title is looked for."
    )
    sheet: str | None = Field(None, description="The sheet of an xlsx file. By default, the first that has cells.")


NodeType = Annotated[str, Field(pattern=rf"^[\w-]{{1,{MAX_TYPE_LENGTH}}}$")]


class GraphOptions(BaseModel):
    """What the edges mean, whatever the format."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    directed: bool = Field(False, description="Keep which way each edge points. `hone-role` uses it.")
    source_type: NodeType | None = Field(None, description="With `user`, the source 42 becomes the node `user:42`.")
    target_type: NodeType | None = Field(None, description="The same for targets. Give both types or neither.")
    numeric_ids: bool = Field(False, description="Read ids that are numbers by value, so `1.0` and `01` are `1`.")
    null_ids: str | None = Field(
        None, description="Ids that mean no node, such as `NULL,NA`. A row with one, or with an empty end, is no edge."
    )

    @model_validator(mode="after")
    def _both_types(self) -> Self:
        if (self.source_type is None) != (self.target_type is None):
            raise ValueError("give both `source_type` and `target_type`, or neither")
        return self

    @property
    def types(self) -> list[str]:
        """Those of the sources and the targets, if they are given."""
        return [self.source_type, self.target_type] if self.source_type and self.target_type else []

    @property
    def sides(self) -> list[str]:
        """The two types, if they differ and so make the graph bipartite."""
        return self.types if self.source_type != self.target_type else []


class LogOptions(BaseModel):
    """How to read a web log. An option that lists columns or values separates them by commas."""

    session_column: str | None = Field(None, description="Marks the file as a web log, with session ids here.")
    session_by: str | None = Field(None, description="Or cut sessions from these columns, such as `ip,user_agent`.")
    session_gap_minutes: float | None = Field(None, gt=0, le=1e6, description="The pause that ends one; 30 by default.")
    time_column: str | None = Field(
        None,
        description="When each edge or event happened. It may be several columns, such as `date,time` or `date,hour`.",
    )
    time_format: str | None = Field(
        None,
        description="`day-first`, `month-first`, `seconds`, `milliseconds`, or a pattern such as `%d/%m/%Y %H:%M`. "
        "For edges also `minutes`, `hours`, `days`, `weeks` or `years`.",
    )
    user_column: str | None = Field(None, description="The person who is logged in, where there is one.")
    attribute_columns: str | None = Field(
        None, description="What sessions are compared by. By default, all that helps."
    )
    identifier_column: str | None = Field(
        None, description="The attributes that each name one browser, such as a cookie. The surest comes first."
    )
    placeholders: str | None = Field(None, description="Values that mean nothing, beside the usual ones such as `-`.")

    @property
    def is_log(self) -> bool:
        return bool(self.session_column or self.session_by)


# Lists of edges take the options about time too.
LOG_ONLY_OPTIONS = [name for name in LogOptions.model_fields if name not in ("time_column", "time_format")]


class FeatureOptions(BaseModel):
    """How to read the cells of the `features` table."""

    decimal: Literal["point", "comma"] | None = Field(None, description="The decimal mark of weights and features.")
    category_columns: str | None = Field(
        None, description="Features to read as categories whatever they look like, such as `zip,merchant_code`."
    )
    date_order: Literal["day-first", "month-first"] | None = Field(
        None, description="How to read a date such as 03/04/2021 among the features."
    )


class ReadOptions(FeatureOptions, LogOptions, GraphOptions, TableOptions):
    format: Format | None = Field(None, description="The kind of file.")
    source_column: str | None = Field(None, description="The column of each edge's first end: a name, or 1, 2, ...")
    target_column: str | None = Field(None, description="The column of each edge's second end.")
    weight_column: str | None = Field(
        None, description="Keep this column as weights, which may be negative. `hone-role` uses them."
    )
    id_attribute: str | None = Field(
        None, description="In GraphML and the like, what names the nodes: `id` or a label."
    )
