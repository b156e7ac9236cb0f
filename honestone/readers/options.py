"""What a user may say about a file, in place of what would be inferred."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|", "spaces": " "}

Format = Literal["edge-list", "matrix-market"]


def _separator(given: str) -> str:
    character = (SEPARATORS | {"space": " ", "\\t": "\t"}).get(given.lower(), given)
    if len(character) != 1 or not character.isascii() or character in '"\r\n\0':
        raise ValueError(f"give one ASCII character, or one of: {', '.join(SEPARATORS)}")
    return character


def _encoding(given: str) -> str:
    try:
        "a".encode(given)
    except LookupError:
        raise ValueError("not a known text encoding; try utf-8, utf-16, cp1252 or latin-1") from None
    return given


class TableOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    header: bool | None = Field(None, description="Whether the first row names the columns.")
    separator: Annotated[str, AfterValidator(_separator)] | None = Field(
        None, description="One character, or `comma`, `semicolon`, `tab`, `pipe` or `spaces`."
    )
    encoding: Annotated[str, AfterValidator(_encoding)] | None = Field(
        None, description="Needed only for text that is not UTF-8 and has no byte-order mark, such as `cp1252`."
    )
    skip_lines: int | None = Field(
        None, ge=0, le=1_000_000, description="Lines above the table. If given, no comment or title is looked for."
    )


NodeType = Annotated[str, Field(pattern=r"^[\w-]{1,32}$")]


class GraphOptions(BaseModel):
    """What the edges mean, whatever the format."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    directed: bool = Field(False, description="Keep which way each edge points. `hone-role` uses it.")
    source_type: NodeType | None = Field(None, description="With `user`, the source 42 becomes the node `user:42`.")
    target_type: NodeType | None = Field(None, description="The same for targets. Give both types or neither.")

    @model_validator(mode="after")
    def _both_types(self) -> Self:
        if (self.source_type is None) != (self.target_type is None):
            raise ValueError("give both `source_type` and `target_type`, or neither")
        return self

    @property
    def sides(self) -> list[str]:
        both = [self.source_type or "", self.target_type or ""]
        return both if both[0] != both[1] else []


class ReadOptions(GraphOptions, TableOptions):
    format: Format | None = Field(None, description="The kind of file.")
    source_column: str | None = Field(None, description="The column of each edge's first end: a name, or 1, 2, ...")
    target_column: str | None = Field(None, description="The column of each edge's second end.")
    weight_column: str | None = Field(None, description="Keep this column as weights. `hone-role` uses them.")
    decimal: Literal["point", "comma"] | None = Field(None, description="The decimal mark of weights and features.")
