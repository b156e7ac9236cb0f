"""A thread's share of the rows of a CSR matrix, for the kernels that `runtime.threads.on_threads` runs."""

from honestone.kernels.jit import serial_borrowing
from honestone.numerics.arrays import Ints

ROW_COST = 3  # writing a row takes about as long as reading this many entries


@serial_borrowing
def first_row(indptr: Ints, thread: int, threads: int) -> int:
    """Where the thread's rows start, and so where the previous thread's stop. Each has about equal work."""
    low, high = 0, len(indptr) - 1
    work_before = (indptr[high] + ROW_COST * high) * thread // threads
    while low < high:
        middle = (low + high) // 2
        if indptr[middle] + ROW_COST * middle < work_before:
            low = middle + 1
        else:
            high = middle
    return low


@serial_borrowing
def rows_of_thread(indptr: Ints, thread: int, threads: int) -> range:
    return range(first_row(indptr, thread, threads), first_row(indptr, thread + 1, threads))
