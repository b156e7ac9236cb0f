"""Return long lists a page at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from fastapi import Depends, Query
from pydantic import BaseModel, Field

from honestone.errors import OptionError
from honestone_app.api.routing import CurrentService
from honestone_app.auth.tenants import DEFAULT_TENANT
from honestone_app.errors import NotFoundError

Item = TypeVar("Item")
Record = TypeVar("Record")

Limit = Annotated[int, Query(ge=1, le=1000, description="The most items on a page.")]
Cursor = Annotated[str | None, Query(description="The `next` of the page before.")]
DEFAULT_LIMIT = 100
MAX_CURSOR_DIGITS = 9  # so that it fits the database's 32-bit integers
UNKNOWN_CURSOR = "`cursor` is not one that this list gave. Pass its `next` unchanged."


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next: str | None = Field(description="The `cursor` of the next page; null on the last.")


@dataclass(frozen=True)
class PageRequest:
    """A cursor is `TENANT:POSITION`, or the position alone for the default tenant."""

    tenant: str
    limit: int
    position: str | None  # None for the first page

    @property
    def number(self) -> int | None:
        """The position, for a list that counts."""
        if self.position is None:
            return None
        if not self.position.isdecimal() or len(self.position) > MAX_CURSOR_DIGITS:
            raise OptionError(UNKNOWN_CURSOR)
        return int(self.position)

    def cursor_at(self, position: object) -> str:
        return str(position) if self.tenant == DEFAULT_TENANT else f"{self.tenant}:{position}"

    def page_of(
        self, records: Sequence[Record], to_item: Callable[[Record], Item], position_of: Callable[[Record], object]
    ) -> Page[Item]:
        """Fetch `limit + 1` records for this. The extra one shows that there is another page."""
        cursor = self.cursor_at(position_of(records[self.limit - 1])) if len(records) > self.limit else None
        return Page(items=[to_item(record) for record in records[: self.limit]], next=cursor)


async def _page_request(service: CurrentService, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None) -> PageRequest:
    if cursor is None:
        return PageRequest(service.store.tenant, limit, None)
    tenant, _, position = cursor.rpartition(":")
    if (tenant or DEFAULT_TENANT) != service.store.tenant:
        raise NotFoundError(UNKNOWN_CURSOR)
    return PageRequest(service.store.tenant, limit, position)


Paging = Annotated[PageRequest, Depends(_page_request)]
