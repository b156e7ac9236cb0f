"""A worker's first start, on kernels that compile quickly."""

import json
import subprocess
import sys

PROGRAM = """
import json
from honestone.kernels.draws import draw_below, draw_fraction
from honestone.kernels.loading import load_if_compiled
from honestone_workers.compiling import compiling_for

def work():
    return draw_below(10, 1, 2), draw_fraction(1, 2)

was_compiled = load_if_compiled(work)
with compiling_for(work):
    pass
print(json.dumps([was_compiled, load_if_compiled(work), load_if_compiled(lambda: draw_fraction(1, 2.0))]))
"""


def test_children_compile_what_the_work_needs_and_the_parent_only_loads_it(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    assert json.loads(subprocess.check_output([sys.executable, "-c", PROGRAM])) == [False, True, False]
