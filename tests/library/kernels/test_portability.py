"""The kernels' LLVM IR must not rely on this machine's vector instructions.

numba caches the code for each processor side by side, so only the first run after an edit compiles.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np

from honestone import kernels
from honestone.data.storage import write_folder
from honestone.embeddings.hone.options import HoneOptions
from honestone.embeddings.methods import embed
from tests.support.graphs import numbered, random_edges

OPTIONS = HoneOptions(dimensions=8, variant="L")
# Counting is in integers, which no processor rounds, so its many kernels need not be compiled a second time.
EMBED = f"""
import sys, pathlib, numpy
from honestone.data.graph import Graph
from honestone.data.storage import read_folder
from honestone.embeddings.hone.options import HoneOptions
from honestone.embeddings.methods import embed
from honestone.kernels.interpreting import interpreted
from honestone.motifs.census import count_orbits

graph = read_folder(pathlib.Path(sys.argv[1]), Graph)
with interpreted():
    census = count_orbits(graph)
options = HoneOptions(**{OPTIONS.model_dump(exclude_unset=True)})
numpy.save(sys.argv[2], embed(graph, options, count=lambda graph: census).vectors)
"""
EVERY_INTRINSIC = """
import numba, numpy
from honestone.kernels import intrinsics, lanes, rows

@numba.njit
def kernel(integers, floats):
    intrinsics.prefetch(integers, 1)
    intrinsics.prefetch_to_l1(integers, 1)
    intrinsics.atomic_add(integers, 0, intrinsics.count_bits(rows.look_ahead(integers, 0, 9)))
    doubled = lanes.add_scaled(lanes.zeros(), 2.0, lanes.load(floats, 0))
    lanes.store(floats, 0, doubled)
    return lanes.dot(doubled, doubled)

integers, floats = numpy.array([10, 0b1011]), numpy.arange(16, dtype=numpy.float32)
assert kernel(integers, floats) == sum((2 * lane) ** 2 for lane in range(16))
assert (integers[0], floats.tolist()) == (13, list(range(0, 32, 2)))
"""


def run_on_a_generic_processor(*program):
    environment = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_NUM_THREADS": "1"}
    subprocess.run([sys.executable, "-c", *program], env=environment, check=True)


def test_every_intrinsic_works_on_a_generic_processor():
    """They hold all the IR that is written by hand."""
    for file in Path(kernels.__file__).parent.glob("*.py"):
        for name in re.findall(r"^@intrinsic\ndef (\w+)", file.read_text(), re.MULTILINE):
            assert f"{file.stem}.{name}(" in EVERY_INTRINSIC
    run_on_a_generic_processor(EVERY_INTRINSIC)


def test_a_generic_processor_and_one_thread_give_the_same_vectors(tmp_path):
    write_folder(tmp_path / "graph", graph := numbered(random_edges(300)))
    run_on_a_generic_processor(EMBED, tmp_path / "graph", tmp_path / "vectors.npy")
    generic, native = np.load(tmp_path / "vectors.npy"), embed(graph, OPTIONS).vectors
    np.testing.assert_allclose(generic @ generic.T, native @ native.T, atol=2e-3)
