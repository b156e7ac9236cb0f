"""What a web log says of its sessions, beside the graph that links them to their values."""

from dataclasses import dataclass

from honestone.data.names import Names
from honestone.data.tables import Coded
from honestone.numerics.arrays import Floats, Ints

SESSION = "session"  # the type of the sessions' nodes
ANONYMOUS, CONTESTED = -1, -2  # in place of a person: no login, or several


@dataclass(frozen=True)
class Log:
    """Arrays have an item per session, in the order of the graph's `session:` nodes."""

    ids: Names  # as in the log
    starts: Floats  # seconds since the epoch, or NaN
    ends: Floats
    events: Ints
    people: Coded
    visits: Ints  # for each of the sessions' edges, the events that have its value
    attributes: list[str]  # the types of the values' nodes
    left_out: list[str]  # columns that were not made attributes
    meanings: dict[str, str]  # the attributes that are the `identifier`, the `address` and the `browser`
    keys: dict[str, Coded]  # the columns that the sessions were cut by, if they were
