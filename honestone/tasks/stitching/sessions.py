"""Sessions with digests in place of their ids, values and logins. This is all that stitching looks at or passes on."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from honestone.data.digests import combine, digests_of
from honestone.data.graph import Graph
from honestone.data.weblog import CONTESTED, SESSION, Log
from honestone.errors import InputError
from honestone.numerics.arrays import Floats, Ints, ranges

SEVERAL = 2  # the person of a session with several logins. No digest is even, and 0 is nobody.
PER_ENTRY = ("values", "kinds", "visits")
PER_SESSION = ("keys", "starts", "ends", "events", "people", "visitors", "born", "seen")


def log_of(graph: Graph) -> Log:
    if graph.log is None:
        raise InputError("This graph is not a web log. Read the log with `session_column` or `session_by`.")
    return graph.log


@dataclass(frozen=True)
class Sessions:
    attributes: list[str]
    indptr: Ints
    values: Ints
    kinds: Ints  # each value's attribute
    visits: Ints
    keys: Ints  # the digest of each session's id
    starts: Floats
    ends: Floats
    events: Ints
    people: Ints
    visitors: Ints  # the id of its visitor; for a new session, the id that it would give one
    born: Floats  # when that id was first used
    seen: Floats  # its end, or with no times, when its log is taken to be from

    @classmethod
    def of(cls, graph: Graph, clock: float) -> Self:
        """In the order of the log's ids. A session with no time is taken to be from the log's end, or from `clock`."""
        log, nodes = log_of(graph), graph.of_type(SESSION)
        indptr = graph.indptr[nodes.start : nodes.stop + 1]
        values, kinds = graph.indices[indptr[0] : indptr[-1]], np.zeros(graph.node_count, np.int8)
        for kind, own in enumerate(map(graph.of_type, log.attributes)):
            kinds[own.start : own.stop] = kind
        people = np.append(digests_of(log.people.names), [0, 0])[log.people.codes]
        people[log.people.codes == CONTESTED] = SEVERAL
        keys, latest = digests_of(log.ids), np.nan_to_num(np.fmax.reduce(log.ends), nan=clock)
        born, seen = np.nan_to_num([log.starts, log.ends], nan=latest)
        # Session ids may start again each day, and visitor ids must not.
        visitors = combine(keys, born.astype(np.int64))
        entries = indptr - indptr[0], digests_of(graph.ids)[values], kinds[values], log.visits
        return cls(log.attributes, *entries, keys, log.starts, log.ends, log.events, people, visitors, born, seen)

    def __len__(self) -> int:
        return len(self.keys)

    def take(self, chosen: Ints) -> Self:
        lengths = np.diff(self.indptr)[chosen]
        entries = ranges(self.indptr[chosen], lengths)
        taken = {
            name: getattr(self, name)[entries if name in PER_ENTRY else chosen] for name in PER_ENTRY + PER_SESSION
        }
        return replace(self, indptr=np.cumulative_sum(lengths, include_initial=True), **taken)

    def followed_by(self, others: Self) -> Self:
        attributes = list(dict.fromkeys(self.attributes + others.attributes))
        kinds = np.array([attributes.index(name) for name in others.attributes], np.int8)[others.kinds]
        others = replace(others, kinds=kinds)
        joined = {name: np.append(getattr(self, name), getattr(others, name)) for name in PER_ENTRY + PER_SESSION}
        indptr = np.append(self.indptr, self.indptr[-1] + others.indptr[1:])
        return replace(self, attributes=attributes, indptr=indptr, **joined)

    @property
    def rows(self) -> Ints:
        return np.arange(len(self), dtype=np.int32).repeat(np.diff(self.indptr))

    def entries_of(self, attribute: str | None) -> tuple[Ints, Ints]:
        """The sessions that have a value of this attribute, and those values. A session's commonest comes last."""
        entries = np.flatnonzero(
            self.kinds == (self.attributes.index(attribute) if attribute in self.attributes else -1)
        )
        entries = entries[np.argsort(self.visits[entries], kind="stable")]
        return self.rows[entries], self.values[entries]

    def value_of(self, attribute: str | None) -> Ints:
        """Each session's commonest value of an attribute, or 0."""
        found, (rows, values) = np.zeros(len(self), np.int64), self.entries_of(attribute)
        found[rows] = values
        return found


def chains(members: Ints, groups: Ints) -> Ints:
    """Pairs that link each member to the one before it in its group. Group 0 is none."""
    order = np.lexsort((members, groups))
    members, groups = members[order], groups[order]
    together = (groups[:-1] == groups[1:]) & (groups[1:] != 0)
    return np.column_stack([members[:-1][together], members[1:][together]]).astype(np.int32)
