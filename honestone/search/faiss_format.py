"""A filled `IndexIVFFlat` in faiss's stored format.

Filling the index and then serialising it would copy every vector twice more, on one thread. So faiss writes only the
empty index, and each part then writes its lists where they belong.
"""

import numpy as np

from honestone.numerics.arrays import Array, Ints
from honestone.runtime.parts import Output, fill_parts
from honestone.runtime.peak_memory import FLOAT32, INT64
from honestone.search.distinct import Distinct

NO_SIZES = b"sprs" + bytes(INT64)  # how an index of empty lists ends
ALL_SIZES = b"full"  # then come the number of lists, each one's size, and each one's vectors and ids
LISTS_A_TASK = 8


def with_filled_lists(empty: bytes, list_count: int, distinct: Distinct, list_of_group: Ints) -> Array:
    """`empty` is the stored index with nothing in its lists. A vector's id is its group."""
    if not empty.endswith(NO_SIZES):
        raise RuntimeError("This version of faiss stores an index in a way that honestone does not know.")
    sizes = np.bincount(list_of_group, minlength=list_count)
    header = empty.removesuffix(NO_SIZES) + ALL_SIZES + np.append(len(sizes), sizes).astype(np.int64).tobytes()

    groups = np.argsort(list_of_group.astype(np.uint16), kind="stable")  # small types sort by radix
    starts = np.cumulative_sum(sizes, include_initial=True)
    vector_bytes = FLOAT32 * len(distinct.columns)
    offsets = len(header) + (vector_bytes + INT64) * starts

    def write(lists: slice, stored: Array) -> None:
        if lists.start == 0:
            stored[: len(header)] = np.frombuffer(header, np.uint8)
        for number in range(lists.start, lists.stop):
            ids = groups[starts[number] : starts[number + 1]]
            ids_offset = offsets[number] + vector_bytes * len(ids)
            stored[offsets[number] : ids_offset] = distinct.unit_rows(ids).reshape(-1).view(np.uint8)
            stored[ids_offset : offsets[number + 1]] = ids.view(np.uint8)

    output = Output((int(offsets[-1]),), np.uint8, starts=np.append(0, offsets[1:]))
    return fill_parts(write, len(sizes), LISTS_A_TASK, output)[0]
