"""Decide what each column of a log is for, from the options or else from its name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from honestone.data.weblog import SESSION
from honestone.errors import InputError
from honestone.readers.logs.access_log import ACCESS_LOG, DEFAULT_SESSION_BY, DEFAULT_USER_COLUMN
from honestone.readers.options import MAX_TYPE_LENGTH, ReadOptions
from honestone.readers.report import Meaning
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.table import Table
from honestone.readers.tables.vocabulary import split_commas, squashed, words

_TIME_NAMES = ("timestamp", "datetime", "eventtime", "eventtimestamp", "ts", "time", "date", "createdat")  # best first
_USER_NAMES = ("user", "userid", "username", "login", "customerid", "accountid")
_WORDS_OF_MEANING: dict[Meaning, set[str]] = {
    "identifier": {"cookie", "cookieid", "fingerprint", "idfa", "gaid", "ga", "cid", "uid", "vid"},
    "address": {"ip", "addr", "ipaddress", "clientip"},
    "browser": {"agent", "useragent", "ua", "browser"},
}
_IDENTIFIER_IF_BESIDE_ID = {"device", "client", "visitor", "anonymous", "anon", "browser", "pseudo", "distinct"}
_EDGE_LIST_OPTIONS = ("source_column", "target_column", "weight_column", "source_type", "directed")


def log_columns(options: ReadOptions) -> ExpectedColumns:
    """A log's header has one of the session or time columns that the user named."""
    named = split_commas(options.session_column) + split_commas(options.session_by) + split_commas(options.time_column)
    names = {squashed(name) for name in named if not name.isdigit()}

    def is_header(cells: Sequence[str]) -> bool:
        return len(cells) > 1 and any(squashed(cell) in names for cell in cells)

    return ExpectedColumns(is_header, min_columns=2, needs_header=bool(names))


@dataclass(frozen=True)
class ColumnPlan:
    """What each column is for. The numbers are positions in the table."""

    session: int | None  # None if sessions are cut by `keys`
    keys: list[int]
    time: list[int]  # two, if the date and the clock time are apart
    user: int | None
    attributes: dict[str, int]  # by the type that their nodes will have
    meanings: dict[Meaning, str]  # the type of the attribute that has each meaning
    attributes_chosen_by_user: bool
    warnings: list[str]

    @classmethod
    def of(cls, table: Table, options: ReadOptions) -> Self:
        _check_options(options)
        if table.read_as.format == ACCESS_LOG.name:
            options = _with_access_log_defaults(options)
        session = table.find_each(options.session_column)
        keys = table.find_each(options.session_by)
        user = table.find_each(options.user_column)
        time = table.find_each(options.time_column) or _infer_time(table.labels)
        if len(session) > 1 or len(user) > 1:
            raise InputError("`session_column` and `user_column` each name one column.")
        if keys and not time:
            raise InputError(f"`session_by` needs a `time_column`. The columns are {table.listing()}.")

        reserved = session + time + user
        identifier = table.find_each(options.identifier_column)
        chosen = table.find_each(options.attribute_columns) + identifier
        if len(set(reserved)) < len(reserved) or set(reserved) & set(chosen):
            raise InputError("The session, the time and the user are different columns, and none can be an attribute.")
        if not options.attribute_columns:
            chosen = _all_other_columns(table, reserved)

        attributes = _node_types(table.labels, sorted(set(chosen)))
        return cls(
            session=session[0] if session else None,
            keys=keys,
            time=time,
            user=user[0] if user else None,
            attributes=attributes,
            meanings=_meanings(attributes, identifier[0] if identifier else None),
            attributes_chosen_by_user=bool(options.attribute_columns),
            warnings=[] if user else _unnamed_user_warnings(table, chosen),
        )


def _check_options(options: ReadOptions) -> None:
    if options.session_column and options.session_by:
        raise InputError("Give `session_column` if the log has session ids, or `session_by` if it has none; not both.")
    for name in _EDGE_LIST_OPTIONS:
        if getattr(options, name):
            raise InputError(f"`{name}` is for lists of edges, and this is a web log. Leave it out.")


def _with_access_log_defaults(options: ReadOptions) -> ReadOptions:
    defaults = {"user_column": options.user_column or DEFAULT_USER_COLUMN}
    if not options.is_log:
        defaults["session_by"] = DEFAULT_SESSION_BY
    return options.model_copy(update=defaults)


def _infer_time(labels: list[str]) -> list[int]:
    names = [squashed(label) for label in labels]
    candidates = [name for name in _TIME_NAMES if name in names]
    if candidates[:2] == ["time", "date"]:
        return [names.index("date"), names.index("time")]
    return [names.index(candidates[0])] if candidates else []


def _all_other_columns(table: Table, reserved: list[int]) -> list[int]:
    width = len(table.columns)
    if table.names and not table.names[-1] and not table.is_filled(-1):  # each line ends with a separator
        width -= 1
    return [position for position in range(width) if position not in reserved]


def _node_types(labels: list[str], positions: list[int]) -> dict[str, int]:
    """Each column's position by its node type. Types have one spelling, so `User Agent` matches `user_agent`."""
    types: dict[str, int] = {}
    for position in positions:
        snake_case = "_".join(words(labels[position]))
        name = re.sub(r"_(?=\d)", "", snake_case)[:MAX_TYPE_LENGTH] or "column"  # `ipv4`, and not `ipv_4`
        if name == SESSION or name in types:
            name = f"{name}_{position + 1}"
        types[name] = position
    return types


def _meanings(attributes: dict[str, int], identifier: int | None) -> dict[Meaning, str]:
    # In reverse, so that of two columns with one meaning the first is kept.
    meanings = {meaning: name for name in reversed(attributes) if (meaning := _meaning_of(name))}
    if identifier is not None:
        meanings["identifier"] = next(name for name, position in attributes.items() if position == identifier)
    return meanings


def _meaning_of(name: str) -> Meaning | None:
    name_words = set(words(name))
    if "id" in name_words and name_words & _IDENTIFIER_IF_BESIDE_ID:
        return "identifier"
    for meaning, meaning_words in _WORDS_OF_MEANING.items():
        if name_words & meaning_words:
            return meaning
    return None


def _unnamed_user_warnings(table: Table, attributes: list[int]) -> list[str]:
    return [
        f"Column {table.label(position)!r} is an attribute. If it says who is logged in, give it as `user_column`."
        for position in attributes
        if squashed(table.label(position)) in _USER_NAMES
    ]
