"""Sessions with digests in place of their ids, values and logins. This is all that stitching looks at or passes on."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from honestone.data.digests import combine, digests_of
from honestone.data.graph import Graph
from honestone.data.weblog import CONTESTED, SESSION, Log
from honestone.errors import InputError
from honestone.numerics.arrays import Flags, Floats, Ints, ranges, stable_order

DAY = 86400  # seconds
# In place of a login's digest. Digests are odd, so neither can be mistaken for one.
NOBODY, SEVERAL_PEOPLE = 0, 2

_ENTRY_FIELDS = ("values", "kinds", "visits")
_SESSION_FIELDS = ("keys", "starts", "ends", "events", "people", "visitors", "born", "seen")


def log_of(graph: Graph) -> Log:
    if graph.log is None:
        raise InputError("This graph is not a web log. Read the log with `session_column` or `session_by`.")
    return graph.log


def is_one_person(people: Ints) -> Flags:
    return (people != NOBODY) & (people != SEVERAL_PEOPLE)  # type: ignore[no-any-return]


@dataclass(frozen=True)
class Sessions:
    """A CSR matrix with a row for each session, and an entry for each value that the session has."""

    attributes: list[str]
    indptr: Ints
    # For each entry:
    values: Ints  # the value's digest
    kinds: Ints  # its attribute, as a position in `attributes`
    visits: Ints  # the number of events that have it
    # For each session:
    keys: Ints  # the digest of its id
    starts: Floats  # seconds since the epoch, or NaN
    ends: Floats
    events: Ints
    people: Ints  # the digest of its login, or NOBODY, or SEVERAL_PEOPLE
    visitors: Ints  # its visitor's id; for a new session, the id that a visitor would take from it
    born: Floats  # when that id was first used
    seen: Floats  # its end; with no time, the time that its log is taken to be from

    @classmethod
    def of(cls, graph: Graph, default_time: float) -> Self:
        """In the order of the log's ids. A session with no time is dated at the log's end, or else `default_time`."""
        log, session_nodes = log_of(graph), graph.of_type(SESSION)
        indptr = graph.indptr[session_nodes.start : session_nodes.stop + 1]
        value_nodes = graph.indices[indptr[0] : indptr[-1]]
        kind_of_node = np.zeros(graph.node_count, np.int8)
        for kind, attribute in enumerate(log.attributes):
            nodes = graph.of_type(attribute)
            kind_of_node[nodes.start : nodes.stop] = kind

        # The two extra items are read for the negative codes, ANONYMOUS and CONTESTED.
        people = np.append(digests_of(log.people.names), [NOBODY, NOBODY])[log.people.codes]
        people[log.people.codes == CONTESTED] = SEVERAL_PEOPLE
        keys = digests_of(log.ids)
        log_end = np.nan_to_num(np.fmax.reduce(log.ends), nan=default_time)
        born, seen = np.nan_to_num([log.starts, log.ends], nan=log_end)
        return cls(
            attributes=log.attributes,
            indptr=indptr - indptr[0],
            values=digests_of(graph.ids)[value_nodes],
            kinds=kind_of_node[value_nodes],
            visits=log.visits,
            keys=keys,
            starts=log.starts,
            ends=log.ends,
            events=log.events,
            people=people,
            visitors=combine(keys, born.astype(np.int64)),  # session ids may repeat each day, and visitor ids must not
            born=born,
            seen=seen,
        )

    def __len__(self) -> int:
        return len(self.keys)

    def take(self, rows: Ints) -> Self:
        lengths = np.diff(self.indptr)[rows]
        entries = ranges(self.indptr[rows], lengths)
        arrays = {name: getattr(self, name).take(entries) for name in _ENTRY_FIELDS}
        arrays |= {name: getattr(self, name).take(rows) for name in _SESSION_FIELDS}
        return replace(self, indptr=np.cumulative_sum(lengths, include_initial=True), **arrays)

    def with_visits(self, visits: Ints) -> Self:
        """An entry with no visits is dropped."""
        kept = visits > 0
        indptr = np.cumulative_sum(kept, dtype=np.int64, include_initial=True)[self.indptr]
        return replace(self, indptr=indptr, values=self.values[kept], kinds=self.kinds[kept], visits=visits[kept])

    def of_attributes(self, attributes: list[str]) -> Self:
        """With only the values of these attributes, whose positions are then the kinds."""
        if attributes == self.attributes:
            return self
        new_kinds = np.array(
            [attributes.index(name) if name in attributes else -1 for name in self.attributes], np.int8
        )
        renumbered = replace(self, attributes=attributes, kinds=new_kinds[self.kinds])
        return renumbered.with_visits(np.where(renumbered.kinds >= 0, self.visits, 0))

    def followed_by(self, others: Self) -> Self:
        attributes = list(dict.fromkeys(self.attributes + others.attributes))
        new_kinds = np.array([attributes.index(name) for name in others.attributes], np.int8)
        others = replace(others, kinds=new_kinds[others.kinds])
        arrays = {
            name: np.append(getattr(self, name), getattr(others, name)) for name in _ENTRY_FIELDS + _SESSION_FIELDS
        }
        indptr = np.append(self.indptr, self.indptr[-1] + others.indptr[1:])
        return replace(self, attributes=attributes, indptr=indptr, **arrays)

    @property
    def rows(self) -> Ints:
        """Each entry's session."""
        return np.arange(len(self), dtype=np.int32).repeat(np.diff(self.indptr))

    def entries_of(self, attribute: str) -> tuple[Ints, Ints]:
        """The session and the value of each entry of an attribute. A session's most visited value comes last."""
        kind = self.attributes.index(attribute) if attribute in self.attributes else -1
        entries = np.flatnonzero(self.kinds == kind)
        entries = entries[stable_order(self.visits[entries])]
        return self.rows[entries], self.values[entries]

    def commonest_values(self, attribute: str) -> Ints:
        """Each session's most visited value of an attribute, or 0."""
        rows, values = self.entries_of(attribute)
        commonest = np.zeros(len(self), np.int64)
        commonest[rows] = values
        return commonest


def chain_pairs(members: Ints, groups: Ints) -> Ints:
    """Pairs that link each member to the one before it in its group. Members of group 0 are not linked."""
    _, numbers = np.unique(groups[groups != 0], return_inverse=True)
    keys = np.sort(numbers << 32 | members[groups != 0])
    members, same_group = keys & 0xFFFFFFFF, np.diff(keys >> 32) == 0
    return np.column_stack([members[:-1][same_group], members[1:][same_group]]).astype(np.int32)
