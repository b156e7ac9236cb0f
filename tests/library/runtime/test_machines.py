"""The kernels on other processors, and their cache."""

import os
import subprocess
import sys

import numpy as np

from honestone import HONE
from tests.support.graphs import random_edges

EMBED = """
import sys, numpy, honestone
from tests.support.graphs import random_edges
numpy.save(sys.argv[1], honestone.HONE(dimensions=8, variant="L").fit_transform(random_edges(300)))
"""


def python(*arguments, **environment):
    ended = subprocess.run([sys.executable, *arguments], env=os.environ | environment, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    return ended.stdout


def test_a_generic_processor_and_one_thread_give_the_same_vectors(tmp_path):
    python("-c", EMBED, tmp_path / "generic.npy", NUMBA_CPU_NAME="generic", NUMBA_NUM_THREADS="1")
    generic, native = (
        np.load(tmp_path / "generic.npy"),
        HONE(dimensions=8, variant="L").fit_transform(random_edges(300)),
    )
    np.testing.assert_allclose(generic @ generic.T, native @ native.T, atol=2e-3)


def test_threads_follow_the_cpus_that_are_allowed():
    script = """
import os
os.environ.pop("NUMBA_NUM_THREADS", None)
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
from honestone.runtime.machine import set_up_threads
set_up_threads()
print(os.environ["NUMBA_NUM_THREADS"])
"""
    assert python("-c", script) == "1\n"
