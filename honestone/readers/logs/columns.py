"""What each column of a log is for, as the user says or as its name suggests."""

import re
from dataclasses import dataclass
from typing import Any, Self

from honestone.data.weblog import SESSION
from honestone.errors import InputError
from honestone.readers.logs.attributes import meaning_of
from honestone.readers.options import ReadOptions
from honestone.readers.tables.table import Table
from honestone.readers.tables.vocabulary import words

_TIMES = ("timestamp", "datetime", "eventtime", "eventtimestamp", "ts", "time", "date", "createdat")
_USERS = ("user", "userid", "username", "login", "customerid", "accountid")
_FOR_EDGES = ("source_column", "target_column", "weight_column", "source_type", "directed")


def listed(names: str | None) -> list[str]:
    return [name.strip() for name in (names or "").split(",") if name.strip()]


@dataclass(frozen=True)
class Columns:
    """Positions in the table."""

    labels: list[str]
    session: int  # unused if there are keys
    keys: list[int]
    time: list[int]
    user: int | None
    attributes: dict[str, int]  # by the type that their nodes will have
    meanings: dict[str, str]
    chosen_by_user: bool
    doubts: list[str]

    @classmethod
    def find(cls, table: Table, options: ReadOptions) -> Self:
        options = _completed(options, table)
        labels = [table.label(position) for position in range(len(table.columns))]
        plain = ["".join(words(label)) for label in labels]

        def positions(names: str | None) -> list[int]:
            return [table.find(name) for name in ([names] if names in labels else listed(names)) if name]

        session, keys, user = map(positions, (options.session_column, options.session_by, options.user_column))
        time = positions(options.time_column) or _likely_time(plain)
        if len(session) > 1 or len(user) > 1:
            raise InputError("`session_column` and `user_column` each name one column.")
        if keys and not time:
            raise InputError(f"`session_by` needs a `time_column`. The columns are {table.listing()}.")
        reserved, identifier = {*session, *time, *user}, positions(options.identifier_column)
        chosen = positions(options.attribute_columns) + identifier
        if len(reserved) < len(session + time + user) or reserved & set(chosen):
            raise InputError("The session, the time and the user are different columns, and none can be an attribute.")
        if not options.attribute_columns:
            chosen = [position for position in range(len(labels)) if position not in reserved]
            if table.names and not table.names[-1] and not table.is_filled(-1):  # each line ends with a separator
                chosen = [position for position in chosen if position < len(labels) - 1]

        attributes = _node_types(labels, sorted(set(chosen)))
        meanings = {meaning: name for name in reversed(attributes) if (meaning := meaning_of(name))}
        if identifier:
            meanings["identifier"] = next(name for name, position in attributes.items() if position == identifier[0])
        doubts = [
            f"Column {labels[position]!r} is an attribute. If it says who is logged in, give it as `user_column`."
            for position in chosen
            if not user and plain[position] in _USERS
        ]
        chosen_by_user = bool(options.attribute_columns)
        return cls(
            labels,
            (session or [0])[0],
            keys,
            time,
            user[0] if user else None,
            attributes,
            meanings,
            chosen_by_user,
            doubts,
        )

    def account(self, of_attributes: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
        """What each column became."""
        became = (
            dict.fromkeys(self.time, "time") | {self.user: "user"} | ({} if self.keys else {self.session: "session"})
        )
        account: list[dict[str, Any]] = [
            {"became": became.get(position, "left out")} for position in range(len(self.labels))
        ]
        meaning_by_type = {name: meaning for meaning, name in self.meanings.items()}
        for name, position in self.attributes.items():
            account[position] = of_attributes[name] | {"type": name, "meaning": meaning_by_type.get(name)}
        return {
            label: own | ({"session_key": True} if position in self.keys else {})
            for position, (label, own) in enumerate(zip(self.labels, account, strict=True))
        }


def _completed(options: ReadOptions, table: Table) -> ReadOptions:
    if options.session_column and options.session_by:
        raise InputError("Give `session_column` if the log has session ids, or `session_by` if it has none; not both.")
    if stray := [name for name in _FOR_EDGES if getattr(options, name)]:
        raise InputError(f"`{stray[0]}` is for lists of edges, and this is a web log. Leave it out.")
    if table.read_as.get("format") != "access-log":
        return options
    usual = {"user_column": options.user_column or "user"} | ({} if options.is_log else {"session_by": "ip,user_agent"})
    return options.model_copy(update=usual)


def _likely_time(plain: list[str]) -> list[int]:
    found = [name for name in _TIMES if name in plain]
    return [plain.index(name) for name in (["date", "time"] if found[:2] == ["time", "date"] else found[:1])]


def _node_types(labels: list[str], positions: list[int]) -> dict[str, int]:
    """Types are spelled one way, so that tomorrow's `User Agent` is today's `user_agent`."""
    types: dict[str, int] = {}
    for position in positions:
        name = re.sub(r"_(?=\d)", "", "_".join(words(labels[position])))[:32] or "column"
        types[f"{name}_{position + 1}" if name in (SESSION, *types) else name] = position
    return types
