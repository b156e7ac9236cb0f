"""Number strings by their first appearance, and sort distinct strings by their bytes.

Strings are given as Arrow holds them: string i is `text[offsets[i]:offsets[i + 1]]`. Finding one in a large hash
table misses the cache three times, for its slot, its offsets and its text, so each is fetched some strings ahead.
"""

import numpy as np

from honestone.kernels.hashing import digest
from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import serial
from honestone.numerics.arrays import Array, Ints

AHEAD = 12
CODE = 0xFFFFFFFF  # a slot is 0, or holds a digest's upper half above a code plus 1
SYMBOLS = 7  # of nine bits in a sorting key: a byte plus 1, or 0 past the string's end


@serial
def number(text: Array, offsets: Ints, slots: Ints, known_text: Array, known: Ints, count: int, codes: Ints) -> int:
    """Fill `codes`, adding new strings to the `count` that are known, and return the new count.

    `slots` has a power of two of them, and all three arrays have room for every string to be new.
    """
    tags, mask = digest(text, offsets) >> 32, len(slots) - 1
    for row, tag in enumerate(tags):
        if row + 3 * AHEAD < len(tags):
            prefetch(slots, tags[row + 3 * AHEAD] & mask)
            prefetch(known, slots[tags[row + 2 * AHEAD] & mask] & CODE)
            prefetch(known_text, known[max((slots[tags[row + AHEAD] & mask] & CODE) - 1, 0)])
        start, length, slot = offsets[row], offsets[row + 1] - offsets[row], tag & mask
        while slots[slot]:
            code = (slots[slot] & CODE) - 1
            if slots[slot] >> 32 == tag and known[code + 1] - known[code] == length:
                same = 0
                while same < length and known_text[known[code] + same] == text[start + same]:
                    same += 1
                if same == length:
                    break
            slot = slot + 1 & mask
        if not slots[slot]:
            for at in range(length):
                known_text[known[count] + at] = text[start + at]
            known[count + 1] = known[count] + length
            count += 1
            slots[slot] = tag << 32 | count
        codes[row] = (slots[slot] & CODE) - 1
    return count


@serial
def spread(slots: Ints, wider: Ints) -> None:
    """Move a table's entries into a larger, empty one."""
    for entry in slots:
        if entry:
            slot = entry >> 32 & len(wider) - 1
            while wider[slot]:
                slot = slot + 1 & len(wider) - 1
            wider[slot] = entry


@serial
def _shared_start(text: Array, offsets: Ints) -> int:
    """The length of what all the strings begin with, as typed ids and URLs do."""
    length = offsets[1] if len(offsets) > 1 else 0
    for position in range(1, len(offsets) - 1):
        start, same = offsets[position], 0
        while same < min(length, offsets[position + 1] - start) and text[start + same] == text[same]:
            same += 1
        length = same
    return length


@serial
def _keys(text: Array, offsets: Ints, members: Ints, depth: int) -> Ints:
    """For each of these strings, a few bytes from `depth` on as one number."""
    keys = np.zeros(len(members), np.int64)
    for place, member in enumerate(members):
        for at in range(offsets[member] + depth, offsets[member] + depth + SYMBOLS):
            keys[place] = keys[place] << 9 | (text[at] + 1 if at < offsets[member + 1] else 0)
    return keys


@serial
def _ties(sorted_keys: Ints, first: int, depth: int) -> list[tuple[int, int, int]]:
    """Each run of equal keys: its start and its stop, counted from `first`, and the depth that may part it."""
    runs, start = [], 0
    for stop in range(1, len(sorted_keys) + 1):
        if stop == len(sorted_keys) or sorted_keys[stop] != sorted_keys[start]:
            if stop > start + 1:
                runs.append((first + start, first + stop, depth + SYMBOLS))
            start = stop
    return runs


@serial
def _break_ties(text: Array, offsets: Ints, order: Ints, sorted_keys: Ints, depth: int) -> None:
    unsorted = _ties(sorted_keys, 0, depth)
    while unsorted:
        first, stop, depth = unsorted.pop()
        keys = _keys(text, offsets, order[first:stop], depth)
        ranked = np.argsort(keys, kind="mergesort")
        order[first:stop] = order[first:stop][ranked]
        unsorted.extend(_ties(keys[ranked], first, depth))


def sorted_order(text: Array, offsets: Ints) -> Ints:
    """Sorts by a few bytes as one number, then each run of ties by the next few. The strings must be distinct."""
    depth = _shared_start(text, offsets)
    keys = _keys(text, offsets, np.arange(len(offsets) - 1), depth)
    order = np.argsort(keys)  # outside the kernel, where NumPy's vectorised sort is several times quicker
    keys.sort()
    _break_ties(text, offsets, order, keys, depth)
    return order
