"""The library in a program that has threads and processes of its own."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from threadpoolctl import threadpool_info

from honestone.runtime.threads import map_chunks, one_blas_thread

# It reaches numba's parallel kernels, and OpenMP through both scikit-learn and faiss.
FITS = """
import multiprocessing
from concurrent.futures import ThreadPoolExecutor
import numpy as np
import honestone
from honestone.search import index
from honestone.tasks.roles.clustering import k_means

index.MIN_NODES = 0
points = np.random.default_rng(0).normal(size=(2000, 4)).astype(np.float32)
edges = np.random.default_rng(0).integers(2000, size=(10_000, 2))

def fit(_=None):
    vectors = honestone.HONERole(dimensions=4).fit_transform(edges)
    report = index.build_index(points, np.linalg.norm(points, axis=1))[1]
    return vectors.tolist(), report, k_means(points, np.ones(len(points)), 2, 1).tolist()

alone = fit()
with multiprocessing.get_context("fork").Pool(1) as pool:
    assert pool.apply_async(fit).get(60) == alone
assert list(ThreadPoolExecutor(3).map(fit, range(3))) == [alone] * 3
"""


def test_a_forked_child_and_threads_fit_as_their_parent_did():
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_THREADING_LAYER"}
    environment |= {"NUMBA_NUM_THREADS": "2", "OMP_NUM_THREADS": "2"}
    subprocess.run([sys.executable, "-c", FITS], env=environment, check=True)


def test_blas_is_limited_until_the_last_thread_leaves_and_no_longer():
    def blas_threads():
        libraries = (library for library in threadpool_info() if library.get("threading_layer") == "pthreads")
        return [library["num_threads"] for library in libraries]

    before, first, second = blas_threads(), one_blas_thread(), one_blas_thread()
    with ThreadPoolExecutor(1) as other:
        first.__enter__()
        other.submit(second.__enter__).result()
        first.__exit__(None, None, None)
        during = blas_threads()
        other.submit(second.__exit__, None, None, None).result()
        assert (set(during), blas_threads()) == ({1}, before)


def test_chunks_give_their_results_in_order_and_raise_their_errors():
    assert map_chunks(lambda chunk: chunk.start, 1000, 3) == list(range(0, 1000, 3))
    with pytest.raises(ZeroDivisionError):
        map_chunks(lambda chunk: 1 / (chunk.start - 600), 1000, 3)
