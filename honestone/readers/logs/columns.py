"""Decide what each column of a log is for: from the options, or the tool that exported it, or else from its name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from honestone.data.weblog import SESSION
from honestone.errors import InputError
from honestone.readers.logs.analytics import SNOWPLOW, Export, export_with
from honestone.readers.logs.nested import holds_lists
from honestone.readers.logs.server_log import SERVER_LOGS, SESSION_BY, USER_COLUMN
from honestone.readers.logs.time_columns import infer_time
from honestone.readers.options import MAX_TYPE_LENGTH, ReadOptions
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.table import Table
from honestone.readers.tables.vocabulary import split_commas, squashed, words

_USER_NAMES = ("user", "userid", "username", "login", "customerid", "accountid")
EDGE_LIST_OPTIONS = ("source_column", "target_column", "weight_column", "source_type", "directed", "null_ids")


def log_columns(options: ReadOptions) -> ExpectedColumns:
    """A log's header has one of the session or time columns that the user named, or is that of a known export."""
    named = split_commas(options.session_column) + split_commas(options.session_by) + split_commas(options.time_column)
    names = {squashed(name) for name in named if not name.isdigit()}

    def is_header(cells: Sequence[str]) -> bool:
        return len(cells) > 1 and (any(squashed(cell) in names for cell in cells) or export_with(cells) is not None)

    return ExpectedColumns(is_header, min_columns=2, needs_header=bool(names))


@dataclass(frozen=True)
class ColumnPlan:
    """What each column is for. The numbers are positions in the table."""

    export: Export | None
    session: list[int]  # the parts of a session's id
    keys: list[int]  # rows with no such id are cut into sessions by these
    keys_are_inferred: bool
    time: list[int]  # several, if the date and the clock time are apart
    end_time: list[int]
    user: int | None
    attributes: dict[str, int]  # by the type that their nodes will have
    identifiers: list[str]  # the types of those that the user named
    useful: list[str]  # the types of those that the export is known to need
    attributes_chosen_by_user: bool
    warnings: list[str]

    @property
    def id_columns(self) -> list[int]:
        """Those that name a session, a visitor or a person."""
        return [*self.session, *self.keys, *([] if self.user is None else [self.user])]

    @classmethod
    def of(cls, table: Table, options: ReadOptions, export: Export | None) -> Self:
        _check_options(options)
        if table.read_as.format in SERVER_LOGS:
            options = _with_server_log_defaults(options, table.labels)
        session, keys = table.find_each(options.session_column), table.find_each(options.session_by)
        user, time = table.find_each(options.user_column), table.find_each(options.time_column)
        identifiers = table.find_each(options.identifier_column)
        chosen = table.find_each(options.attribute_columns) + identifiers
        if len(session) > 1 or len(user) > 1:
            raise InputError("`session_column` and `user_column` each name one column.")

        def find_free(names: Sequence[str]) -> list[int]:
            """What the user has given a part is not given another."""
            return [position for position in _filled(table, names) if position not in session + user + time + chosen]

        end_time, warnings, is_inferred = [], [], not (session or keys)
        if export:
            warnings += _ambiguous_session_warnings(table, session, export)
            if not time:
                time, end_time = find_free(export.time)[:1], find_free(export.end_time)[:1]
            user = user or find_free(export.user)[:1]
            if is_inferred:
                session, keys = _sessions_of_export(table, export)
        if not (session or keys):
            raise InputError(f"Give `session_column` or `session_by`. The columns are {table.listing()}.")
        time = time or infer_time(table, session + user + chosen) or find_free(SNOWPLOW.time)[:1]
        if keys and not session and not time:
            raise InputError(f"`session_by` needs a `time_column`. The columns are {table.listing()}.")

        reserved = session[-1:] + time + end_time + user
        if len(set(reserved)) < len(reserved) or set(reserved) & set(chosen):
            raise InputError("The session, the time and the user are different columns, and none can be an attribute.")
        for position in reserved + keys:
            if holds_lists(table.columns[position]):
                raise InputError(f"Column {table.label(position)!r} holds lists, so it can only be an attribute.")
            if position in table.nested:
                raise InputError(
                    f"Column {table.label(position)!r} holds records or blobs. Name one with plain values."
                )
        if not options.attribute_columns:
            spare = [position for position in _named(table, table.spare) if position not in keys + identifiers]
            chosen = _all_other_columns(table, reserved + spare)

        attributes = node_types(table.labels, sorted(set(chosen)))
        type_of = {position: name for name, position in attributes.items()}
        useful = _filled(table, export.useful) if export else []
        return cls(
            export=export,
            session=session,
            keys=keys,
            keys_are_inferred=is_inferred,
            time=time,
            end_time=end_time,
            user=user[0] if user else None,
            attributes=attributes,
            identifiers=[type_of[position] for position in dict.fromkeys(identifiers)],
            useful=[type_of[position] for position in useful if position in type_of],
            attributes_chosen_by_user=bool(options.attribute_columns),
            warnings=warnings + ([] if user else _unnamed_user_warnings(table, chosen)),
        )


def node_types(labels: list[str], positions: Sequence[int]) -> dict[str, int]:
    """Each column's position by its node type. Types have one spelling, so `User Agent` matches `user_agent`."""
    types: dict[str, int] = {}
    for position in positions:
        snake_case = "_".join(words(labels[position]))
        name = re.sub(r"_(?=\d)", "", snake_case)[:MAX_TYPE_LENGTH] or "column"  # `ipv4`, and not `ipv_4`
        if name == SESSION or name in types:
            name = f"{name}_{position + 1}"
        types[name] = position
    return types


def _check_options(options: ReadOptions) -> None:
    if options.session_column and options.session_by:
        raise InputError("Give `session_column` if the log has session ids, or `session_by` if it has none; not both.")
    for name in EDGE_LIST_OPTIONS:
        if getattr(options, name):
            raise InputError(f"`{name}` is for lists of edges, and this is a web log. Leave it out.")


def _with_server_log_defaults(options: ReadOptions, labels: list[str]) -> ReadOptions:
    defaults = {}
    if not options.user_column and USER_COLUMN in labels:
        defaults["user_column"] = USER_COLUMN
    if not options.is_log:
        defaults["session_by"] = ",".join(name for name in SESSION_BY if name in labels)
    return options.model_copy(update=defaults)


def _named(table: Table, names: Sequence[str]) -> list[int]:
    """The columns that have these names, in the order of the names."""
    labels = [squashed(label) for label in table.labels]
    return [labels.index(name) for name in map(squashed, names) if name in labels]


def _filled(table: Table, names: Sequence[str]) -> list[int]:
    return [at for at in _named(table, names) if holds_lists(table.columns[at]) or table.is_filled(at)]


def _sessions_of_export(table: Table, export: Export) -> tuple[list[int], list[int]]:
    """The parts of a session's id, and the key by which the rows that lack them are cut."""
    visitor = _named(table, export.visitor)[:1]
    if session := _filled(table, export.session)[:1]:
        return session, visitor
    session_of_visitor = _filled(table, export.session_of_visitor)[:1]
    return (visitor + session_of_visitor if session_of_visitor else []), visitor


def _ambiguous_session_warnings(table: Table, session: list[int], export: Export) -> list[str]:
    return [
        f"In {export.name}, different visitors can have the same {table.label(position)!r}, and their events then "
        "count as one session. Leave `session_column` out to keep them apart."
        for position in set(session) & set(_named(table, export.session_of_visitor))
    ]


def _all_other_columns(table: Table, reserved: list[int]) -> list[int]:
    width = len(table.columns)
    if table.names and not table.names[-1] and not table.is_filled(-1):  # each line ends with a separator
        width -= 1
    return [position for position in range(width) if position not in reserved and position not in table.nested]


def _unnamed_user_warnings(table: Table, attributes: list[int]) -> list[str]:
    return [
        f"Column {table.label(position)!r} is an attribute. If it says who is logged in, give it as `user_column`."
        for position in attributes
        if squashed(table.label(position)) in _USER_NAMES
        and not holds_lists(table.columns[position])
        and table.is_filled(position)
    ]
