"""Number strings by their first appearance, and sort distinct strings by their bytes.

Assumes Arrow's layout: string i is `text[offsets[i]:offsets[i + 1]]`. Numbering uses a hash table with linear probing.
A lookup in a large table misses the cache three times, for the slot, the offsets and the text, so each of those is
prefetched some strings ahead. Sorting packs several bytes into one integer, and compares integers.
"""

import numpy as np

from honestone.kernels.hashing import digest
from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import serial
from honestone.numerics.arrays import Array, Ints

STRINGS_AHEAD = 12  # between one stage of prefetching and the next

# An empty slot of the hash table is 0. A full one has a tag (the upper half of the string's digest) in its upper
# 32 bits, and the string's code plus 1 in its lower 32 bits.
CODE_MASK = 0xFFFFFFFF

# A sort key holds this many bytes of a string. Each is stored plus 1, so that 0 can mean "past the end".
KEY_BYTES = 7
BITS_PER_KEY_BYTE = 9


@serial
def number_strings(
    text: Array, offsets: Ints, slots: Ints, known_text: Array, known_offsets: Ints, count: int, codes: Ints
) -> int:
    """Fill `codes` with each string's number. Returns how many distinct strings are known afterwards.

    `count` strings are known already, in `known_text` and `known_offsets`, and new ones are appended there. Those two
    arrays and the hash table `slots` must have room for every string to be new. The table's length is a power of two.
    """
    tags, mask = digest(text, offsets) >> 32, len(slots) - 1
    for row, tag in enumerate(tags):
        if row + 3 * STRINGS_AHEAD < len(tags):
            prefetch(slots, tags[row + 3 * STRINGS_AHEAD] & mask)
            prefetch(known_offsets, slots[tags[row + 2 * STRINGS_AHEAD] & mask] & CODE_MASK)
            prefetch(known_text, known_offsets[max((slots[tags[row + STRINGS_AHEAD] & mask] & CODE_MASK) - 1, 0)])
        start, length, slot = offsets[row], offsets[row + 1] - offsets[row], tag & mask
        while slots[slot]:
            code = (slots[slot] & CODE_MASK) - 1
            if slots[slot] >> 32 == tag and known_offsets[code + 1] - known_offsets[code] == length:
                matched = 0
                while matched < length and known_text[known_offsets[code] + matched] == text[start + matched]:
                    matched += 1
                if matched == length:
                    break
            slot = (slot + 1) & mask
        if not slots[slot]:
            for at in range(length):
                known_text[known_offsets[count] + at] = text[start + at]
            known_offsets[count + 1] = known_offsets[count] + length
            count += 1
            slots[slot] = (tag << 32) | count
        codes[row] = (slots[slot] & CODE_MASK) - 1
    return count


@serial
def rehash(slots: Ints, new_slots: Ints) -> None:
    """Move a table's entries into a larger, empty one."""
    for entry in slots:
        if entry:
            slot = (entry >> 32) & (len(new_slots) - 1)
            while new_slots[slot]:
                slot = (slot + 1) & (len(new_slots) - 1)
            new_slots[slot] = entry


@serial
def _common_prefix_length(text: Array, offsets: Ints) -> int:
    """How many bytes all the strings begin with. Typed ids and URLs share many, which sorting can skip."""
    length = offsets[1] if len(offsets) > 1 else 0
    for position in range(1, len(offsets) - 1):
        start, matched = offsets[position], 0
        while matched < min(length, offsets[position + 1] - start) and text[start + matched] == text[matched]:
            matched += 1
        length = matched
    return length


@serial
def _sort_keys(text: Array, offsets: Ints, members: Ints, depth: int) -> Ints:
    """For each string in `members`, its `KEY_BYTES` bytes from `depth` on, as one integer."""
    keys = np.zeros(len(members), np.int64)
    for place, member in enumerate(members):
        for at in range(offsets[member] + depth, offsets[member] + depth + KEY_BYTES):
            keys[place] = (keys[place] << BITS_PER_KEY_BYTE) | (text[at] + 1 if at < offsets[member + 1] else 0)
    return keys


@serial
def _tied_runs(sorted_keys: Ints, first: int, depth: int) -> list[tuple[int, int, int]]:
    """(start, stop, next depth) for each run of equal keys. `first` is added to the start and the stop."""
    runs, start = [], 0
    for stop in range(1, len(sorted_keys) + 1):
        if stop == len(sorted_keys) or sorted_keys[stop] != sorted_keys[start]:
            if stop > start + 1:
                runs.append((first + start, first + stop, depth + KEY_BYTES))
            start = stop
    return runs


@serial
def _break_ties(text: Array, offsets: Ints, order: Ints, sorted_keys: Ints, depth: int) -> None:
    """Sort each run of `order` that has equal keys by its next bytes, until no tie is left."""
    unsorted = _tied_runs(sorted_keys, 0, depth)
    while unsorted:
        first, stop, depth = unsorted.pop()
        keys = _sort_keys(text, offsets, order[first:stop], depth)
        ranked = np.argsort(keys, kind="mergesort")
        for place, member in enumerate(order[first:stop][ranked]):  # assigning to a slice takes seconds to compile
            order[first + place] = member
        unsorted.extend(_tied_runs(keys[ranked], first, depth))


def sorted_order(text: Array, offsets: Ints) -> Ints:
    """The positions of the strings, in the order of their bytes. The strings must be distinct."""
    depth = _common_prefix_length(text, offsets)
    keys = _sort_keys(text, offsets, np.arange(len(offsets) - 1), depth)
    order = np.argsort(keys)  # outside the kernel, where NumPy's vectorised sort is several times quicker
    keys.sort()
    _break_ties(text, offsets, order, keys, depth)
    return order
