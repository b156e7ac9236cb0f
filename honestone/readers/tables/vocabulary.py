"""What people call their columns."""

import re
from collections.abc import Sequence

NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")

_ENDS = (
    ("source", "target"),
    ("src", "dst"),
    ("from", "to"),
    ("source", "destination"),
    ("source", "dest"),
    ("src", "dest"),
    ("src", "tgt"),
    ("origin", "destination"),
    ("sender", "receiver"),
    ("sender", "recipient"),
    ("parent", "child"),
    ("head", "tail"),
    ("start", "end"),
    ("1", "2"),
    ("a", "b"),
    ("x", "y"),
)
_NODE_WORDS = {"node", "nodes", "id", "ids", "name", "names", "vertex", "key"}
_THING_WORDS = {"user", "item", "person", "account", "customer", "product", "gene", "protein", "author", "page"}
_EDGE_WORDS = {"weight", "time", "timestamp", "date", "type", "kind", "score", "amount", "count", "port", "relation"}
_LOG_WORDS = {"session", "sessionid", "visit", "cookie", "ip", "agent", "useragent", "referrer", "referer"}


def words(name: str) -> list[str]:
    """The words of a column's name, however it is written.

    >>> words("#FromNodeId"), words(" node_1 ")
    (['from', 'node', 'id'], ['node', '1'])
    """
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell) is not None


def find_ends(names: Sequence[str]) -> tuple[int, int] | None:
    """The two columns whose names differ only as `source` does from `target`, or `node1` from `node2`."""
    position_of = {tuple(words(name)): position for position, name in reversed(list(enumerate(names)))}
    plainest_first = sorted(position_of, key=lambda name: (len(name), position_of[name]))
    for first, second in _ENDS:
        for name in plainest_first:
            partner = tuple(second if word == first else word for word in name)
            bare_suffix = len(name) == len(first) == 1
            if first in name and partner in position_of and not bare_suffix and not _EDGE_WORDS & set(name):
                return position_of[name], position_of[partner]
    return None


def find_id(names: Sequence[str]) -> int | None:
    """The column called `id`, `node`, `node_name` or the like; an id is preferred to a name."""
    found = [position for position, name in enumerate(names) if words(name) and set(words(name)) <= _NODE_WORDS]
    return min(found, key=lambda position: not {"node", "id"} & set(words(names[position])), default=None)


def holds_classes(name: str) -> bool:
    return "".join(words(name)) in ("label", "labels", "class", "classlabel", "category")


def describes_edge(name: str) -> bool:
    """Whether a column so named holds a fact about an edge, and not one of its ends."""
    return bool(_EDGE_WORDS & set(words(name)[-1:])) or words(name) in (["edge"], ["edge", "id"])


def belongs_in_a_log(name: str) -> bool:
    return bool(_LOG_WORDS & set(words(name)))


def sounds_like_a_column(cell: str) -> bool:
    return bool((_NODE_WORDS | _THING_WORDS | _EDGE_WORDS) & set(words(cell)[-1:]))


def numbers_rows(name: str) -> bool:
    """Whether a column so named may be the row numbers that pandas, R or a spreadsheet added."""
    return words(name) in ([], ["unnamed", "0"], ["index"], ["row"], ["no"], ["nr"], ["id"])
