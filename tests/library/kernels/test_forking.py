import multiprocessing
import os
import signal
import sys

from numba.np.ufunc import parallel

from honestone.kernels.jit import thread_count


def exit_code_of(work):
    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    child.join(30)
    child.kill()
    return child.exitcode


def test_a_child_that_is_killed_inside_numba_blocks_no_later_child():
    def die_holding_the_lock():
        thread_count()
        with parallel._backend_init_process_lock:
            os.kill(os.getpid(), signal.SIGKILL)

    threads = thread_count()
    assert exit_code_of(die_holding_the_lock) == -signal.SIGKILL
    assert exit_code_of(lambda: sys.exit(thread_count())) == threads
