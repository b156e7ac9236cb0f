"""What people call their columns."""

import re
from collections.abc import Sequence

_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")

# Words that tell an edge's source from its target, with the surest pairs first.
_END_WORDS = (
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
    ("subject", "object"),
    ("subj", "obj"),
    ("start", "end"),
    ("1", "2"),
    ("a", "b"),
    ("x", "y"),
)
_NODE_WORDS = {"node", "nodes", "id", "ids", "name", "names", "vertex", "key"}
_THING_WORDS = {"user", "item", "person", "account", "customer", "product", "gene", "protein", "author", "page"}
_EDGE_WORDS = {"weight", "time", "timestamp", "date", "type", "kind", "score", "amount", "count", "port", "relation"}
_LOG_WORDS = {"session", "sessionid", "visit", "cookie", "ip", "agent", "useragent", "referrer", "referer"}
# A whole name that means a moment, and the last words of longer ones. `time` is not among those: see `travel_time`.
_TIME_NAMES = {"time", "t", "when", "created", "day", "week", "month", "step", "timestep", "unixtime", "eventtime"}
_TIME_ENDINGS = {"timestamp", "stamp", "datetime", "date", "ts", "year", "epoch", "at"}
_QUANTITY_WORDS = {
    *("id", "ids", "key", "no", "nr", "number", "code", "phone", "hash", "version", "ip"),
    *("weight", "amount", "value", "price", "cost", "total", "score", "rating", "count", "size", "bytes", "volume"),
}


def words(name: str) -> list[str]:
    """The words of a column's name, however it is written.

    >>> words("#FromNodeId"), words(" node_1 ")
    (['from', 'node', 'id'], ['node', '1'])
    """
    camel_case_split = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W\d_]+|\d+", camel_case_split.lower())  # runs of letters, and runs of digits


def squashed(name: str) -> str:
    """A name without its letter case, spaces or punctuation, for comparing with others.

    >>> squashed("User Agent") == squashed("user_agent") == "useragent"
    True
    """
    return "".join(words(name))


def split_commas(option: str | None) -> list[str]:
    return [item.strip() for item in (option or "").split(",") if item.strip()]


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def find_ends(names: Sequence[str]) -> tuple[int, int] | None:
    """The two columns whose names differ only as `source` does from `target`, or `node1` from `node2`."""
    position_of: dict[tuple[str, ...], int] = {}  # by the words of the name
    for position, column_name in enumerate(names):
        position_of.setdefault(tuple(words(column_name)), position)
    shortest_first = sorted(position_of, key=len)
    for source_word, target_word in _END_WORDS:
        for name in shortest_first:
            is_one_character = len(name) == 1 and len(source_word) == 1  # a bare `a` or `1` is more likely a node
            is_about_edge = not _EDGE_WORDS.isdisjoint(name)  # such as `start_time` or `src_port`
            if source_word not in name or is_one_character or is_about_edge:
                continue
            partner = tuple(target_word if word == source_word else word for word in name)
            if partner in position_of:
                return position_of[name], position_of[partner]
    return None


def find_id(names: Sequence[str]) -> int | None:
    """The column called `id`, `node`, `node_name` or the like. One with `id` or `node` in its name is preferred."""
    candidates = [position for position, name in enumerate(names) if words(name) and set(words(name)) <= _NODE_WORDS]
    preferred = [position for position in candidates if surely_holds_ids(names[position])]
    return next(iter(preferred or candidates), None)


def surely_holds_ids(name: str) -> bool:
    """True of `id` and `node_name`. A column that is called only `name` may hold people's names."""
    name_words = set(words(name))
    return name_words <= _NODE_WORDS and bool({"node", "id"} & name_words)


def holds_classes(name: str) -> bool:
    return squashed(name) in ("label", "labels", "class", "classlabel", "category")


def describes_edge(name: str) -> bool:
    """Whether a column so named holds a fact about an edge, and not one of its ends."""
    return bool(_EDGE_WORDS & set(words(name)[-1:])) or words(name) in (["edge"], ["edge", "id"])


def names_a_time(name: str) -> bool:
    """Whether a column so named says when something happened.

    >>> [names_a_time(name) for name in ("Time", "created_at", "travel_time", "trips_per_year")]
    [True, True, False, False]
    """
    name_words = words(name)
    return squashed(name) in _TIME_NAMES or (bool(_TIME_ENDINGS & set(name_words[-1:])) and "per" not in name_words)


def names_a_quantity(name: str) -> bool:
    """Whether a column so named holds ids or amounts, however much they may look like times."""
    return bool((_QUANTITY_WORDS | _THING_WORDS) & set(words(name))) and "time" not in words(name)


def belongs_in_a_log(name: str) -> bool:
    return bool(_LOG_WORDS & set(words(name)))


def sounds_like_a_column(cell: str) -> bool:
    """Whether a cell ends with a word that is common in the names of columns."""
    return bool((_NODE_WORDS | _THING_WORDS | _EDGE_WORDS) & set(words(cell)[-1:]))


def may_be_row_numbers(name: str) -> bool:
    """Whether a column so named may be the row numbers that pandas, R or a spreadsheet added."""
    return words(name) in ([], ["unnamed", "0"], ["index"], ["row"], ["no"], ["nr"], ["id"])
