"""Return long lists a page at a time."""

from collections.abc import Callable, Sequence
from typing import Annotated, Generic, TypeVar

from fastapi import Query
from pydantic import BaseModel, Field

from honestone.errors import OptionError

Item = TypeVar("Item")
Record = TypeVar("Record")

Limit = Annotated[int, Query(ge=1, le=1000, description="The most items on a page.")]
Cursor = Annotated[str | None, Query(description="The `next` of the page before.")]
DEFAULT_LIMIT = 100
MAX_CURSOR_DIGITS = 9  # so that it fits the database's 32-bit integers


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next: str | None = Field(description="The `cursor` of the next page; null on the last.")


def page_of(
    records: Sequence[Record], limit: int, to_item: Callable[[Record], Item], cursor_of: Callable[[Record], object]
) -> Page[Item]:
    """Fetch `limit + 1` records for this. The extra one shows that there is another page."""
    cursor = str(cursor_of(records[limit - 1])) if len(records) > limit else None
    return Page(items=[to_item(record) for record in records[:limit]], next=cursor)


def as_number(cursor: str | None) -> int | None:
    if cursor is None:
        return None
    if not cursor.isdecimal() or len(cursor) > MAX_CURSOR_DIGITS:
        raise OptionError("`cursor` is not one that this list gave. Pass its `next` unchanged.")
    return int(cursor)
