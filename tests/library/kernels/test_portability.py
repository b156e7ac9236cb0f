"""The kernels' LLVM IR must not rely on this machine's vector instructions."""

import os
import subprocess
import sys

import numpy as np

from honestone import HONE
from tests.support.graphs import random_edges

EMBED = """
import sys, numpy, honestone
numpy.save(sys.argv[2], honestone.HONE(dimensions=8, variant="L").fit_transform(numpy.load(sys.argv[1])))
"""


def test_a_generic_processor_and_one_thread_give_the_same_vectors(tmp_path):
    """numba caches the code for each processor side by side, so only the first run after an edit compiles."""
    edges, edges_file, vectors_file = random_edges(300), tmp_path / "edges.npy", tmp_path / "vectors.npy"
    np.save(edges_file, edges)
    environment = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_NUM_THREADS": "1"}
    subprocess.run([sys.executable, "-c", EMBED, edges_file, vectors_file], env=environment, check=True)

    generic, native = np.load(vectors_file), HONE(dimensions=8, variant="L").fit_transform(edges)
    np.testing.assert_allclose(generic @ generic.T, native @ native.T, atol=2e-3)
