"""The details of a web log's sessions, which are kept with the graph made from the log."""

from dataclasses import dataclass, field

from honestone.data.names import Names
from honestone.data.tables import Coded
from honestone.numerics.arrays import Flags, Floats, Ints

SESSION = "session"  # the type of the sessions' nodes
ANONYMOUS, CONTESTED = -1, -2  # codes in `Log.people` for a session with no login, and with several different ones


@dataclass(frozen=True)
class Rows:
    """The rows of a log, in the file's order."""

    lines: Ints  # where each is in the file, from 1
    sessions: Ints  # its session's position among the ids, or -1 if it has none


@dataclass(frozen=True)
class Log:
    """A log's graph has a node for each session and for each value, such as `ip:10.0.0.1`, that a session had.

    An edge links a session to a value. `ids`, `starts`, `ends`, `events`, `people`, each of `keys` and the arrays
    about robots have an item per session, in the order of the graph's `session:` nodes.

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
        The columns that could have been attributes, and are not.
    meanings
        Which attribute, if any, is the `identifier`, the `address` and the `browser`, under those keys. Of several
        identifiers, this has the surest.
    keys
        If the reader cut the sessions itself: the columns that it grouped events by, with each session's value.
    other_identifiers
        The further attributes that name one browser or device, surest first.
    browser_family
        The attribute that has each user agent's browser, system and device, without their versions.
    is_robot
        Whether the session is a crawler's or a script's. None if the log has no column that could tell.
    robots
        A digest that one robot's sessions share. 0 for a person, and for a robot that cannot be told from others.
    programs
        A digest of a robot's name or agent, whoever runs it. 0 for a person.
    rows
        Which session each row of the file is in. None for a log that was stored in format 1.
    read_options
        The options that it was read with, by which the same rows can be read again.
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
    browser_family: str | None = None
    is_robot: Flags | None = None
    robots: Ints | None = None
    programs: Ints | None = None
    rows: Rows | None = None
    read_options: dict[str, str | bool | int | float] = field(default_factory=dict)

    @property
    def identifiers(self) -> list[str]:
        """Surest first."""
        return [self.meanings["identifier"], *self.other_identifiers] if "identifier" in self.meanings else []
