"""How well a session fits the habits of a person, judged by that person's logged-in sessions nearest in time.

Assumes that sessions are numbered in order of time, and that their entries are sorted. At most `REACH` sessions are
read on each side, so the work for a pair is bounded. The kernel is serial, since API processes call it too.
"""

import numpy as np

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import serial, serial_borrowing
from honestone.numerics.arrays import Floats, Ints

REACH = 16
MAX_SKIPPED = 256  # hidden sessions on each side, past which the rest are not read
MINUTES, HOURS, DAYS = 600, 3 * 3600, 5 * 86_400  # seconds at which a session's nearness has fallen to a half
NEVER = 1e9  # seconds, in place of a gap to no session

# For each kind of value. A session's likeness is the dot product of its weights with the query's.
HABIT_TRAITS = ("usual_likeness", "nearby_likeness", "likeness_within_hours", "rarest_shared", "seconds_to_shared")
USUAL, NEARBY, WITHIN_HOURS, RAREST, SHARED_GAP = range(len(HABIT_TRAITS))
# A session's match is its likeness over all kinds, with each value weighted by its surprise.
PERSON_TRAITS = (
    "sessions_read",
    "seconds_since_last",
    "seconds_to_next",
    "sessions_within_hours",
    "sessions_within_days",
    "time_of_day_likeness",
    "best_match",
    "best_match_within_hours",
    "matches_within_days",
)
READ, SINCE, UNTIL, ACTIVE_HOURS, ACTIVE_DAYS, TIME_OF_DAY, BEST, BEST_HOURS, MATCHES_DAYS = range(len(PERSON_TRAITS))


@serial
def compare_with_habits(
    rows: tuple[Ints, Ints, Floats],
    kinds: Ints,
    kind_count: int,
    rarities: Floats,
    surprises: Floats,
    times: Floats,
    by_person: tuple[Ints, Ints],
    groups: Ints,
    pairs: Ints,
) -> tuple[Floats, Floats]:
    """For pairs of a session and a person: `HABIT_TRAITS` for each kind, and `PERSON_TRAITS`.

    `rows` is the CSR arrays of the sessions' values, whose columns have `kinds`, `rarities` and `surprises`. `times`
    has each session's start and end, and `by_person` each person's sessions in order. Those in the query's group are
    hidden from it.
    """
    (indptr, columns, weights), (starts, sessions) = rows, by_person
    habits = np.zeros((len(pairs), kind_count, len(HABIT_TRAITS)), np.float32)
    traits = np.zeros((len(pairs), len(PERSON_TRAITS)), np.float32)
    habits[:, :, SHARED_GAP], traits[:, SINCE], traits[:, UNTIL] = NEVER, NEVER, NEVER
    for row in range(len(pairs)):
        _prefetch_later_people(rows, times, by_person, groups, pairs, row)
        query, low, high = pairs[row, 0], starts[pairs[row, 1]], starts[pairs[row, 1] + 1]
        middle, limit, total_nearness = low + np.searchsorted(sessions[low:high], query), REACH + MAX_SKIPPED, 0.0
        for first, stop, step in (
            (middle - 1, max(low, middle - limit) - 1, -1),
            (middle, min(high, middle + limit), 1),
        ):
            read, side = 0, SINCE if step < 0 else UNTIL
            for position in range(first, stop, step):
                other = sessions[position]
                if groups[other] == groups[query]:
                    continue
                signed_gap = max(times[other, 0] - times[query, 1], times[query, 0] - times[other, 1])
                signed_gap = NEVER if np.isnan(signed_gap) else signed_gap  # it is negative if the two overlap
                gap = max(signed_gap, 0)
                in_hours, in_days = HOURS / (HOURS + gap), DAYS / (DAYS + gap)
                nearness = MINUTES / (MINUTES + gap)

                match, left, right = 0.0, indptr[query], indptr[other]
                while left < indptr[query + 1] and right < indptr[other + 1]:
                    column, other_column = columns[left], columns[right]
                    if column == other_column:
                        kind, likeness = kinds[column], weights[left] * weights[right]
                        match += likeness * surprises[column]
                        habits[row, kind, USUAL] += likeness
                        habits[row, kind, NEARBY] += likeness * nearness
                        habits[row, kind, WITHIN_HOURS] += likeness * in_hours
                        habits[row, kind, RAREST] = max(habits[row, kind, RAREST], rarities[column])
                        habits[row, kind, SHARED_GAP] = min(habits[row, kind, SHARED_GAP], gap)
                    left += column <= other_column
                    right += column >= other_column

                total_nearness += nearness
                traits[row, side] = min(traits[row, side], signed_gap)
                traits[row, ACTIVE_HOURS] += in_hours
                traits[row, ACTIVE_DAYS] += in_days
                traits[row, TIME_OF_DAY] += _time_of_day_likeness(times[query, 0], times[other, 0])
                traits[row, BEST] = max(traits[row, BEST], match)
                traits[row, BEST_HOURS] = max(traits[row, BEST_HOURS], match * in_hours)
                traits[row, MATCHES_DAYS] += match * in_days
                read += 1
                if read == REACH:
                    break
            traits[row, READ] += read

        if traits[row, READ]:
            traits[row, TIME_OF_DAY] /= traits[row, READ]
            for kind in range(kind_count):
                habits[row, kind, USUAL] /= traits[row, READ]
                habits[row, kind, NEARBY] /= total_nearness
    return habits, traits


@serial_borrowing
def _prefetch_later_people(
    rows: tuple[Ints, Ints, Floats], times: Floats, by_person: tuple[Ints, Ints], groups: Ints, pairs: Ints, row: int
) -> None:
    """A person leads to their sessions, and those to their values. Each step is fetched a pair before the next."""
    (indptr, columns, weights), (starts, sessions), last = rows, by_person, len(pairs) - 1
    prefetch(starts, pairs[min(row + 4, last), 1])
    prefetch(sessions, starts[pairs[min(row + 3, last), 1]])
    for ahead in (2, 1):
        person = pairs[min(row + ahead, last), 1]
        if starts[person + 1] - starts[person] > 2 * REACH:
            continue  # which of their sessions will be read is not yet known
        for position in range(starts[person], starts[person + 1]):
            other = sessions[position]
            if ahead == 2:
                prefetch(indptr, other)
                prefetch(times, 2 * other)
                prefetch(groups, other)
            else:
                prefetch(columns, indptr[other])
                prefetch(weights, indptr[other])


@serial
def _time_of_day_likeness(time: float, other: float) -> float:
    """1 at the same time of day, falling to 0 at `HOURS` apart."""
    days = (time - other) / 86_400
    apart = abs(days - np.rint(days)) * 86_400
    return 1 - apart / HOURS if apart < HOURS else 0.0
