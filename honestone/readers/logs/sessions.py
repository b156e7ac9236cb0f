"""Which session each event is in, when each session ran, and who was logged in to it."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.digests import combine, hexadecimal
from honestone.data.names import Names
from honestone.data.tables import Coded
from honestone.data.weblog import ANONYMOUS, CONTESTED
from honestone.numerics.arrays import Floats, Ints
from honestone.readers.logs.cells import EMPTY, Cells

DEFAULT_GAP_MINUTES = 30
MIN_SESSIONS_TOO_COMMON = 20  # a value in fewer sessions is never called too common, however small the log

# A login is taken to mean "nobody" if it has ten times the sessions of the next, and a tenth of all sessions.
PLACEHOLDER_LOGIN_RATIO = 10


def cut_sessions(keys: list[Cells], times: Floats, gap_minutes: float | None) -> Coded:
    """Each event's session: a run of events with the same keys and no long pause.

    A session's id is made of its keys and its start time, so it is the same in any log that holds its first event.
    """
    digests: Ints = np.zeros(len(times), np.int64)
    for key in keys:
        digests = combine(digests, key.digests)
    has_a_key = np.any([key.codes != EMPTY for key in keys], axis=0)
    rows = np.flatnonzero(has_a_key & ~np.isnan(times))
    rows = rows[np.lexsort((times[rows], digests[rows]))]

    follows_pause = np.diff(times[rows], prepend=-np.inf) > 60 * (gap_minutes or DEFAULT_GAP_MINUTES)
    has_new_key = np.diff(digests[rows], prepend=0) != 0
    begins_session = follows_pause | has_new_key
    first_rows = rows[begins_session]
    ids = pc.binary_join_element_wise(hexadecimal(digests[first_rows]), _compact_times(times[first_rows]), "-")
    names, (code_of_session,) = Names.encode(ids)
    codes = np.full(len(times), EMPTY, np.int32)
    codes[rows] = code_of_session[np.cumsum(begins_session) - 1]
    return Coded(codes, names)


def _compact_times(seconds: Floats) -> pa.Array:
    """Times written as `20260314T150400`."""
    written = pa.array(seconds.astype(np.int64), pa.timestamp("s")).cast(pa.string())
    return pc.replace_substring(pc.replace_substring_regex(written, "[-:]", ""), " ", "T")


def without_unused_names(sessions: Coded) -> Coded:
    """Drop the names that no event has, such as placeholders, and renumber the rest."""
    used = np.bincount(sessions.codes[sessions.codes != EMPTY], minlength=len(sessions.names)) > 0
    names, _ = Names.encode(pa.chunked_array([sessions.names.to_arrow().filter(used)]))
    new_code = np.append(np.cumsum(used) - 1, EMPTY).astype(np.int32)  # the code EMPTY indexes the appended item
    return Coded(new_code[sessions.codes], names)


def starts_and_ends(sessions: Coded, times: Floats, end_times: Floats) -> tuple[Floats, Floats]:
    """NaN for a session whose events have no times."""
    starts, ends = np.full((2, len(sessions.names)), np.nan)
    np.fmin.at(starts, sessions.codes, times)
    np.fmax.at(ends, sessions.codes, end_times)
    return starts, ends


def nobody_logged_in(sessions: Coded) -> Coded:
    no_names, _ = Names.encode()
    return Coded(np.full(len(sessions.names), ANONYMOUS, np.int32), no_names)


def people_logged_in(sessions: Coded, users: Cells) -> tuple[Coded, list[str]]:
    """The person of each session, and warnings. `users` has the login of each event."""
    warnings = []
    people = _person_of_each_session(sessions, users)
    sessions_of_person = np.bincount(people[people >= 0], minlength=len(users.names))
    if _top_login_is_placeholder(sessions_of_person, people):
        top = int(sessions_of_person.argmax())
        warnings.append(
            f"The login {users.names[top]!r} is on {sessions_of_person[top]} sessions, far more than any other, and "
            "was taken to mean that nobody was logged in."
        )
        people = _person_of_each_session(sessions, users.without(np.arange(len(users.names)) == top))
    if contested := np.count_nonzero(people == CONTESTED):
        warnings.append(f"{contested} sessions have two or more different logins. Each will be a visitor of its own.")
    return Coded(people, users.names), warnings


def _top_login_is_placeholder(sessions_of_person: Ints, people: Ints) -> bool:
    """Whether the commonest login is how this log writes "nobody", such as `0`."""
    second, top = np.sort(np.append(sessions_of_person, [0, 0]))[-2:]
    return bool(
        top >= MIN_SESSIONS_TOO_COMMON
        and top >= PLACEHOLDER_LOGIN_RATIO * second
        and top >= len(people) / PLACEHOLDER_LOGIN_RATIO
        and top > np.count_nonzero(people == ANONYMOUS)
    )


def _person_of_each_session(sessions: Coded, users: Cells) -> Ints:
    has_login = users.codes != EMPTY
    session_of_event, login_of_event = sessions.codes[has_login], users.codes[has_login]
    people = np.full(len(sessions.names), ANONYMOUS, np.int32)
    people[session_of_event] = login_of_event  # any one of the session's logins
    disagrees = people[session_of_event] != login_of_event
    people[session_of_event[disagrees]] = CONTESTED
    return people
