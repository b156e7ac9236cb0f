import os
import subprocess
import sys

from honestone.runtime import machine

ON_ONE_CPU = """
import os
os.environ.pop("NUMBA_NUM_THREADS", None)
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
from honestone.runtime.machine import set_up_threads
set_up_threads()
print(os.environ["NUMBA_NUM_THREADS"])
"""

IN_ANOTHER_THREAD = """
from honestone.runtime.machine import set_up_threads
set_up_threads()
from concurrent.futures import ThreadPoolExecutor
from threadpoolctl import threadpool_info
from honestone.runtime.threads import one_blas_thread

@one_blas_thread()
def blas_threads():
    return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}

print(ThreadPoolExecutor(1).submit(blas_threads).result())
"""


def test_any_thread_can_limit_blas_after_the_set_up():
    environment = os.environ | {"NUMBA_NUM_THREADS": "2"}
    assert subprocess.check_output([sys.executable, "-c", IN_ANOTHER_THREAD], text=True, env=environment) == "{1}\n"


def test_threads_follow_the_cpus_that_are_allowed():
    assert subprocess.check_output([sys.executable, "-c", ON_ONE_CPU], text=True) == "1\n"


def test_memory_follows_a_containers_limit(tmp_path, monkeypatch):
    limit = tmp_path / "memory.max"
    monkeypatch.setattr(machine, "CONTAINER_LIMITS", [limit])
    physical = machine.memory_bytes()
    limit.write_text("max\n")
    assert machine.memory_bytes() == physical
    limit.write_text("4096\n")
    assert machine.memory_bytes() == 4096
