"""Without Redis: take job ids from the catalogue itself."""

import time

from honestone_workers.supervisor import Supervisor

POLL_SECONDS = 0.02


def work(supervisor: Supervisor) -> None:
    while not supervisor.stopping:
        supervisor.report_alive()
        if queued := supervisor.with_retries(lambda: supervisor.store.jobs.with_status("queued", limit=1)):
            supervisor.run(queued[0].id)
        else:
            time.sleep(POLL_SECONDS)
