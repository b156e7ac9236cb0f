"""The details of a web log's sessions, which are kept with the graph made from the log."""

from dataclasses import dataclass, field

from honestone.data.names import Names
from honestone.data.tables import Coded
from honestone.numerics.arrays import Flags, Floats, Ints

SESSION = "session"  # the type of the sessions' nodes
ANONYMOUS, CONTESTED = -1, -2  # codes in `Log.people` for a session with no login, and with several different ones


@dataclass(frozen=True)
class Log:
    """A log's graph has a node for each session and for each value, such as `ip:10.0.0.1`, that a session had.

    An edge links a session to a value. `ids`, `starts`, `ends`, `events`, `people`, `is_robot` and each of `keys` have
    an item per session, in the order of the graph's `session:` nodes.

    Attributes
    ----------
    ids
        Each session's id, without the `session:` prefix.
    starts, ends
        The times of its first and last events, in seconds since the epoch. NaN if it has no time.
    events
        How many rows of the log it has.
    people
        Who logged in during it. The code is ANONYMOUS or CONTESTED where that is not one person.
    visits
        For each entry in the sessions' rows of the graph, how many of the session's events had that value.
    attributes
        The columns whose values became nodes. These are also the types of those nodes.
    left_out
        The columns that were considered as attributes, and rejected.
    meanings
        Which attribute, if any, is the `identifier`, the `address` and the `browser`, under those keys. Of several
        identifiers, this has the surest.
    keys
        If the reader cut the sessions itself: the columns that it grouped events by, with each session's value.
    other_identifiers
        The further attributes that name one browser or device, surest first.
    is_robot
        Whether the session is a crawler's or a script's. None if the log has no column that could tell.
    """

    ids: Names
    starts: Floats
    ends: Floats
    events: Ints
    people: Coded
    visits: Ints
    attributes: list[str]
    left_out: list[str]
    meanings: dict[str, str]
    keys: dict[str, Coded]
    other_identifiers: list[str] = field(default_factory=list)
    is_robot: Flags | None = None

    @property
    def identifiers(self) -> list[str]:
        """Surest first."""
        return [self.meanings["identifier"], *self.other_identifiers] if "identifier" in self.meanings else []
