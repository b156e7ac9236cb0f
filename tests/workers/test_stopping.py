"""This file comes last, so the shared services that it stops need not be started again."""

from tests.support.victims import WORKER_BYTES


def test_sigterm_stops_cleanly_and_the_job_is_not_lost(victim, start_service):
    service = victim.service
    job, process = victim.start_job()
    parents = [service.server, *(service.worker_processes() if service.redis else [])]
    for parent in parents:
        parent.terminate()
    assert [parent.wait(30) for parent in parents] == [0] * len(parents)
    assert not process.is_running()
    assert victim.store.jobs.get(job).lost_attempts == 0

    settings = {"database_url": victim.settings["database_url"], "max_job_bytes": WORKER_BYTES}
    victim.check(job, attempts=2, api=start_service(service.folder, **settings).api)
