"""Lists a page at a time."""

from collections.abc import Callable, Sequence
from typing import Annotated, Generic, TypeVar

from fastapi import Query
from pydantic import BaseModel, Field

from honestone.errors import InputError

Item = TypeVar("Item")
Record = TypeVar("Record")

Limit = Annotated[int, Query(ge=1, le=1000, description="The most items on a page.")]
Cursor = Annotated[str | None, Query(description="The `next` of the page before.")]
DEFAULT_LIMIT = 100


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next: str | None = Field(description="The `cursor` of the next page; null on the last.")


def page_of(
    records: Sequence[Record], limit: int, show: Callable[[Record], Item], position: Callable[[Record], object]
) -> Page[Item]:
    """`records` holds one more than `limit` if there is another page."""
    cursor = str(position(records[limit - 1])) if len(records) > limit else None
    return Page(items=[show(record) for record in records[:limit]], next=cursor)


def as_number(cursor: str | None) -> int | None:
    if cursor is not None and not (cursor.isdecimal() and len(cursor) < 10):
        raise InputError("`cursor` is not one that this list gave. Pass its `next` unchanged.")
    return None if cursor is None else int(cursor)
