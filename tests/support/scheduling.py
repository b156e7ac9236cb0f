"""The order in which files of tests are dealt to the processes. Each takes the next file as it finishes one.

No test depends on this order. It only saves time, above all on a fresh clone: processes that want the same kernel
at the same time each compile it, and so would spend their first minutes in step, doing the same work.
"""

from xdist.scheduler import LoadFileScheduling

COMPILES_EVERY_KERNEL = ["tests/app/test_first_run.py"]
MEANWHILE = [
    "tests/library/kernels/test_portability.py",  # it compiles for another processor
    "tests/library/kernels/test_jit.py",
    "tests/library/runtime/",
    "tests/app/store/",
    "tests/library/data/",
    "tests/library/readers/",
]
SHARING_SERVICES = "tests/workers/"
# Early, so that the last files are short, and the processes finish together.
LONG = [SHARING_SERVICES, "tests/app/", "tests/test_docs.py", "tests/library/tasks/"]
ORDER = [*COMPILES_EVERY_KERNEL, *MEANWHILE, *LONG]


def turn(test):
    return next((place for place, path in enumerate(ORDER) if test.nodeid.startswith(path)), len(ORDER))


class Scheduling(LoadFileScheduling):
    """Deal the files that share services as one, so that the services start once."""

    def _split_scope(self, nodeid):
        return SHARING_SERVICES if nodeid.startswith(SHARING_SERVICES) else super()._split_scope(nodeid)
