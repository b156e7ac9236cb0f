"""200 jobs through two RQ workers, while processes are killed at random: python -m benchmarks.soak"""

import hashlib
import json
import random
import time
from collections import Counter

from benchmarks.common import print_table
from benchmarks.generated import random_edges
from benchmarks.timing import running_service, upload_edges
from tests.support.servers import Deployment, Postgres, eventually, kill

JOBS, SEEDS = 200, 10


def fingerprint(service: Deployment, job: str) -> str:
    return hashlib.sha256(service.api.http.get(f"/jobs/{job}/files/embeddings.parquet").content).hexdigest()


def harm(service: Deployment, postgres: Postgres, what: str, rng: random.Random) -> None:
    if what == "a job's process":
        kill(*service.job_processes()[:1])
    elif what == "a worker":
        kill(rng.choice(service.worker_processes()))
        service.start_worker()
    elif what == "the API":
        kill(service.server)
        service.start_server()
    elif what == "Redis":
        kill(service.redis)
        service.start_redis()
    else:
        postgres.crash()
        postgres.start()


def soak(service: Deployment, postgres: Postgres) -> dict[str, int]:
    api, rng, harmed = service.api, random.Random(0), Counter()
    graph = upload_edges(service, random_edges(20_000))
    expected = [fingerprint(service, api.run(graph, method="hone", seed=seed)) for seed in range(SEEDS)]
    jobs = [api.submit(graph, method="hone", seed=number % SEEDS) for number in range(JOBS)]

    def unfinished() -> bool:
        eventually(lambda: api.http.get("/ready").is_success)
        return any(api.get("/jobs", status=status, limit=1)["items"] for status in ("queued", "running"))

    while unfinished():
        time.sleep(rng.uniform(0, 4))
        what = rng.choice(["a job's process", "a job's process", "a worker", "the API", "Redis", "PostgreSQL"])
        harm(service, postgres, what, rng)
        harmed[f"Kills of {what}"] += 1

    time.sleep(8)  # for abandoned files to be cleared
    events = [json.loads(line) for line in service.log.read_text().splitlines() if '"Job started"' in line]
    ended = [api.wait(job) for job in jobs]
    return {
        **harmed,
        "Attempts": len(events) - SEEDS,
        **Counter(job["error"] or job["status"].capitalize() for job in ended),
        "With exactly one set of files": sum(len(service.attempts_of(job)) == 1 for job in jobs),
        "Equal to an undisturbed run": sum(
            fingerprint(service, job) == expected[at % SEEDS] for at, job in enumerate(jobs)
        ),
    }


if __name__ == "__main__":
    database = Postgres()
    try:
        with running_service(
            redis=True, workers=2, database_url=database.new_database(), lost_after_seconds=3
        ) as service:
            print_table(["", "Count"], soak(service, database).items())
    finally:
        database.close()
