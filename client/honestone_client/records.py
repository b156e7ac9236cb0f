"""The service's replies as typed records. `reply` is the whole of one, with any fields that are newer than this."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple, Self, TypeAlias

Json: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Record:
    id: str
    reply: Json = field(repr=False)

    @classmethod
    def of(cls, reply: Json) -> Self:
        return cls(reply=reply, **{each.name: reply[each.name] for each in fields(cls) if each.name != "reply"})


@dataclass(frozen=True)
class Graph(Record):
    name: str
    status: Literal["loading", "ready", "failed"]
    nodes: int | None  # None until it is ready
    edges: int | None
    warnings: list[str] = field(repr=False)


@dataclass(frozen=True)
class Job(Record):
    graph: str
    kind: str
    status: Literal["queued", "running", "succeeded", "failed", "cancelled"]
    params: Json = field(repr=False)
    summary: Json | None = field(repr=False)  # None until it has succeeded

    @property
    def tables(self) -> list[str]:
        return list(self.reply["files"])

    @property
    def drift(self) -> Json | None:
        """If it applied a model: how far its graph is from the model's, and whether to `refit`."""
        return (self.summary or {}).get("drift")


class Hit(NamedTuple):
    node: str
    score: float


def hits_in(items: list[Json]) -> list[Hit]:
    return [Hit(item["node"], item["score"]) for item in items]


def id_of(record: Record | str) -> str:
    return record.id if isinstance(record, Record) else record
