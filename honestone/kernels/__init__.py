"""All numba code, a file per family of kernels. Each kernel has a slow, obvious twin in the tests.

Most of the twins are in `tests/support/oracles.py`. Compile a kernel with a decorator from `jit.py`.
The default job's kernels also run as plain Python, so an intrinsic that they use needs a twin in `interpreting.py`.

Words that the files share:

- A graph or sparse matrix is CSR: row `r` is `indices[indptr[r]:indptr[r + 1]]`. An *entry* is a position in
  `indices`, so an undirected edge has two entries.
- A *panel* is a dense float32 matrix whose rows are aligned to cache lines (`lanes.py`).
- A kernel that ends with `thread, threads` does that thread's share of the work. `runtime.threads.on_threads` runs it.
- *Scratch* is an array that the caller allocates once, and that a kernel hands back as it found it.
"""
