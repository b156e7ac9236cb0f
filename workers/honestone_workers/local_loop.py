"""Without Redis: poll the catalogue."""

import time

from honestone_workers.supervisor import Supervisor

POLL_SECONDS = 0.02


def work(supervisor: Supervisor) -> None:
    while not supervisor.stopping:
        supervisor.run_jobs()
        time.sleep(POLL_SECONDS)
