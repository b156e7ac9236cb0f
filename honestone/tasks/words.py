"""Counts and lists of nodes, for sentences."""

from honestone.data.names import Names
from honestone.numerics.arrays import Ints

MAX_NAMED = 3


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some_of(ids: Names, nodes: Ints) -> str:
    """Such as "'a', 'b', 'c' and 9 more". Ids are quoted, since a bare number would read as a count."""
    names = [repr(ids[node]) for node in nodes[:MAX_NAMED]]
    if len(nodes) > MAX_NAMED:
        names.append(f"{len(nodes) - MAX_NAMED:,} more")
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
