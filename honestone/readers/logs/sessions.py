"""Which session each event is in, and who was logged in to each session."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.digests import combine, digests_of, hexadecimal
from honestone.data.names import Names
from honestone.data.tables import Coded
from honestone.data.weblog import ANONYMOUS, CONTESTED
from honestone.numerics.arrays import Floats, Ints
from honestone.readers.logs.cells import Cells

GAP_MINUTES = 30
FEWEST_TO_JUDGE = 20  # sessions that it takes to call a value too common


def cut_sessions(keys: list[Cells], times: Floats, gap_minutes: float | None) -> Coded:
    """A session's id is made of its key and its start, so that it is the same in any log that holds its start."""
    digests: Ints = np.zeros(len(times), np.int64)
    for key in keys:
        digests = combine(digests, np.append(digests_of(key.names), 0)[key.codes])
    rows = np.flatnonzero(~np.isnan(times) & np.any([key.codes >= 0 for key in keys], axis=0))
    rows = rows[np.lexsort((times[rows], digests[rows]))]
    pauses = np.diff(times[rows], prepend=-np.inf) > 60 * (gap_minutes or GAP_MINUTES)
    begins = pauses | (np.diff(digests[rows], prepend=0) != 0)
    starts = pa.array(times[rows[begins]].astype(np.int64), pa.timestamp("s")).cast(pa.string())
    starts = pc.replace_substring(pc.replace_substring_regex(starts, "[-:]", ""), " ", "T")
    names, (positions,) = Names.encode(pc.binary_join_element_wise(hexadecimal(digests[rows[begins]]), starts, "-"))
    codes = np.full(len(times), -1, np.int32)
    codes[rows] = positions[np.cumsum(begins) - 1]
    return Coded(codes, names)


def only_used(sessions: Coded) -> Coded:
    """The same, less the names that no event has."""
    used = np.bincount(sessions.codes, minlength=len(sessions.names)) > 0
    names, _ = Names.encode(pa.chunked_array([sessions.names.to_arrow().filter(used)]))
    return Coded(np.cumsum(used, dtype=np.int32)[sessions.codes] - 1, names)


def logins(sessions: Coded, users: Cells, warnings: list[str]) -> Coded:
    """Each session's person."""
    people = _person_of_each(sessions, users)
    counts = np.bincount(people[people >= 0], minlength=len(users.names) + 1)
    runner_up, most = np.sort(np.append(counts, 0))[-2:]
    if most >= max(FEWEST_TO_JUDGE, 10 * runner_up, len(people) / 10) and (people == ANONYMOUS).sum() < most:
        warnings.append(
            f"The login {users.names[int(counts.argmax())]!r} is on {most} sessions, far more than any other, and was "
            "taken to mean that nobody was logged in."
        )
        people = _person_of_each(sessions, users.without(counts[:-1] == most))
    if contested := np.count_nonzero(people == CONTESTED):
        warnings.append(f"{contested} sessions have two or more different logins. Each will be a visitor of its own.")
    return Coded(people, users.names)


def _person_of_each(sessions: Coded, users: Cells) -> Ints:
    known = users.codes >= 0
    own, logged_in = sessions.codes[known], users.codes[known]
    people = np.full(len(sessions.names), ANONYMOUS, np.int32)
    people[own] = logged_in
    people[own[people[own] != logged_in]] = CONTESTED
    return people


def spans(sessions: Coded, times: Floats) -> tuple[Floats, Floats]:
    starts, ends = np.full((2, len(sessions.names)), np.nan)
    np.fmin.at(starts, sessions.codes, times)
    np.fmax.at(ends, sessions.codes, times)
    return starts, ends
