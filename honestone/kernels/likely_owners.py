"""For each session, the known people who most use its values at about its time.

Assumes that sessions are numbered in order of time. A value's logged-in sessions are read only in a window around the
session in question, so each session's work is bounded. The kernel is serial, since API processes call it too.
"""

from typing import NamedTuple

import numpy as np

from honestone.kernels.jit import serial, serial_borrowing
from honestone.kernels.rows import last_at_most
from honestone.numerics.arrays import Floats, Ints

SHARE, NEAR_SHARE = range(2)  # the last axis of the shares: of all the uses that were read, and weighted by nearness
MIN_REACH, MAX_REACH = 4, 128  # uses of one value that are read on each side
MAX_SKIPPED = 256  # hidden uses on each side, past which the rest are not read
PRIOR_USES = 0.5  # by people unknown, so that one use of a value is not all of them


class Uses(NamedTuple):
    """For each value, the logged-in sessions that have it, in order. A last column holds every logged-in session."""

    starts: Ints
    sessions: Ints
    people: Ints  # of each of `sessions`


@serial
def likely_owners(
    rows: tuple[Ints, Ints, Floats],
    kinds: Ints,
    importances: Floats,
    uses: Uses,
    groups: Ints,
    queries: Ints,
    count: int,
    budget: int,
    slot_of: Ints,
) -> tuple[Ints, Floats]:
    """The `count` likeliest people for each query, padded with -1, and their shares: (queries, count, kinds + 1, 2).

    `rows` is the CSR arrays of the sessions' values, whose squared weights sum to at most 1 within a kind. A person's
    share of a kind is their share of each value's uses, summed with those squares. The last kind is of all sessions.
    People are ranked by the roots of their shares times `importances`, which favours one who uses several values.

    Sessions in the query's group are hidden from it. It reads about `budget` uses. `slot_of` is scratch, with a -1 for
    each person.
    """
    indptr, columns, weights = rows
    kind_count, longest = len(importances) - 1, 0
    for query in queries:
        longest = max(longest, indptr[query + 1] - indptr[query])
    capacity = min(len(slot_of), budget + 2 * MIN_REACH * (longest + 1))
    met, shares = np.empty(capacity, np.int32), np.zeros((capacity, kind_count + 1, 2), np.float32)
    read_people, read_nearness = np.empty(2 * MAX_REACH, np.int32), np.empty(2 * MAX_REACH, np.float32)
    best_people = np.full((len(queries), count), -1, np.int32)
    best_shares, best_scores = np.zeros((len(queries), count, kind_count + 1, 2), np.float32), np.empty(count)

    for row, query in enumerate(queries):
        met_count, budget_left = 0, budget
        for entry in range(indptr[query], indptr[query + 1] + 1):
            column, kind, weight = len(kinds), kind_count, np.float32(1)
            if entry < indptr[query + 1]:
                column, kind, weight = columns[entry], kinds[columns[entry]], weights[entry] ** 2
            reach = min(max(budget_left // (indptr[query + 1] + 1 - entry) // 2, MIN_REACH), MAX_REACH)
            read = _read_uses(uses, column, query, groups, reach, read_people, read_nearness)
            budget_left -= read
            per_use = weight / np.float32(read + PRIOR_USES)
            per_nearness = weight / np.float32(read_nearness[:read].sum() + PRIOR_USES)
            for use in range(read):
                person = np.uint32(read_people[use])
                if slot_of[person] < 0:
                    slot_of[person], met[met_count] = met_count, person
                    met_count += 1
                own = np.uint32(slot_of[person])
                shares[own, kind, SHARE] += per_use
                shares[own, kind, NEAR_SHARE] += per_nearness * read_nearness[use]

        best_scores[:] = 0
        for slot in range(met_count):
            score, place = 0.0, count - 1
            for kind in range(kind_count + 1):
                for layer in range(2):
                    score += importances[kind, layer] * np.sqrt(shares[slot, kind, layer])
            if score > best_scores[place]:
                while place and best_scores[place - 1] < score:
                    best_scores[place], best_people[row, place] = best_scores[place - 1], best_people[row, place - 1]
                    place -= 1
                best_scores[place], best_people[row, place] = score, met[slot]
        for place in range(min(count, met_count)):
            slot = slot_of[best_people[row, place]]
            for kind in range(kind_count + 1):
                for layer in range(2):
                    best_shares[row, place, kind, layer] = shares[slot, kind, layer]
        for slot in range(met_count):
            slot_of[met[slot]] = -1
        shares[:met_count] = 0
    return best_people, best_shares


@serial_borrowing
def _read_uses(uses: Uses, column: int, query: int, groups: Ints, reach: int, people: Ints, nearness: Floats) -> int:
    """Fill in who made the nearest uses on each side, and 1 / the rank of each on its side. Returns how many."""
    low, high = uses.starts[column], uses.starts[column + 1]
    middle, read = last_at_most(uses.sessions, low - 1, high, query - 1) + 1, 0
    limit = reach + MAX_SKIPPED
    for first, stop, step in ((middle - 1, max(low, middle - limit) - 1, -1), (middle, min(high, middle + limit), 1)):
        rank = 0
        for position in range(first, stop, step):
            if groups[uses.sessions[position]] != groups[query]:
                rank += 1
                people[read], nearness[read] = uses.people[position], 1 / rank
                read += 1
                if rank == reach:
                    break
    return read
