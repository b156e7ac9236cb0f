"""Jobs through two RQ workers, while processes are killed or frozen and clients misbehave: python -m benchmarks.soak"""

import argparse
import hashlib
import random
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import psutil

from benchmarks.common import print_table
from benchmarks.generated import random_edges
from benchmarks.nuisances import Query, nuisances, timed_queries
from benchmarks.timing import running_service, upload_edges
from tests.support.servers import Deployment, Postgres, eventually, kill

NODES, MAX_SEEDS = 20_000, 10
LOST_AFTER_SECONDS = 3
FREEZE_SECONDS = 2, 8  # some workers are given up for lost, and some are not
PATIENCE_SECONDS = 300  # with no job ending, after which those that are left count as lost
# While one of these lasts, a query cannot be answered.
OUTAGES = ("Kills of the API", "Kills of PostgreSQL", "Freezes of PostgreSQL")
HARMS = (
    *["Kills of a job's process"] * 2,
    "Kills of a worker",
    "Kills of Redis",
    "Freezes of a worker",
    *OUTAGES,
)


@dataclass(frozen=True)
class Harm:
    what: str
    started: float
    mended: float

    def spoils(self, query: Query) -> bool:
        return self.what in OUTAGES and query.started < self.mended and query.started + query.seconds > self.started


def freeze(processes: list[psutil.Process], seconds: float) -> None:
    try:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
        time.sleep(seconds)
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.resume()


def harm(service: Deployment, postgres: Postgres, what: str, rng: random.Random) -> Harm:
    started, worker = time.monotonic(), rng.choice(service.worker_processes())
    match what:
        case "Kills of a job's process":
            kill(*service.job_processes()[:1])
        case "Kills of a worker":
            kill(worker)
            service.start_worker()
        case "Kills of Redis":
            kill(service.redis)
            service.start_redis()
        case "Kills of the API":
            kill(service.server)
            service.start_server()
        case "Kills of PostgreSQL":
            postgres.crash()
            postgres.start()
        case "Freezes of a worker":
            freeze([worker, *worker.children()], rng.uniform(*FREEZE_SECONDS))
        case "Freezes of PostgreSQL":
            freeze(postgres.processes(), rng.uniform(*FREEZE_SECONDS))
    eventually(lambda: service.api.http.get("/ready").is_success, PATIENCE_SECONDS)
    return Harm(what, started, time.monotonic())


def count_unfinished(service: Deployment) -> int:
    def ask() -> list[int] | None:
        replies = [service.api.http.get(f"/jobs?status={status}&limit=1000") for status in ("queued", "running")]
        return [len(reply.json()["items"]) for reply in replies] if all(reply.is_success for reply in replies) else None

    return sum(eventually(ask))


def harm_until_jobs_end(service: Deployment, postgres: Postgres) -> list[Harm]:
    """Each round does every harm once, in a random order."""
    rng, harms, to_do = random.Random(0), [], []
    last_left, progressed = count_unfinished(service), time.monotonic()
    while last_left and time.monotonic() - progressed < PATIENCE_SECONDS:
        time.sleep(rng.uniform(0, 6))
        to_do = to_do or rng.sample(HARMS, len(HARMS))
        harms.append(harm(service, postgres, to_do.pop(), rng))
        if (left := count_unfinished(service)) != last_left:
            last_left, progressed = left, time.monotonic()
    return harms


def fingerprint(service: Deployment, job: str) -> str:
    """Of the vectors alone, since a Parquet file names its job."""
    return hashlib.sha256(service.api.http.get(f"/jobs/{job}/files/embeddings.csv").content).hexdigest()


def tail_milliseconds(queries: list[Query]) -> float:
    return 1000 * float(np.percentile([query.seconds for query in queries], 99))


def soak(service: Deployment, postgres: Postgres, job_count: int) -> dict[str, float]:
    api, edges, seeds = service.api, random_edges(NODES), min(job_count, MAX_SEEDS)
    graph, nodes = upload_edges(service, edges), edges[:1000, 0].tolist()
    queried = api.run(graph)
    api.about("neighbours", nodes[0], job=queried)

    def submit(count: int) -> list[str]:
        return [api.submit(graph, method="hone", seed=number % seeds) for number in range(count)]

    with timed_queries(api.address, queried, nodes) as calm_queries:
        undisturbed = submit(max(seeds, job_count // 4))
        for job in undisturbed:
            api.wait(job)
    expected = [fingerprint(service, job) for job in undisturbed[:seeds]]

    jobs = submit(job_count)
    with nuisances(api.address, queried, jobs[-seeds:]), timed_queries(api.address, queried, nodes) as queries:
        harms = harm_until_jobs_end(service, postgres)
    answerable = [query for query in queries if not any(harm.spoils(query) for harm in harms)]

    time.sleep(8)  # for abandoned files to be cleared
    ended = [api.get(f"/jobs/{job}") for job in jobs]
    return {
        **dict(sorted(Counter(harm.what for harm in harms).items())),
        "Attempts": service.log.read_text().count('"Job started"') - len(undisturbed),
        **Counter(job["error"] or job["status"].capitalize() for job in ended),
        "Lost, which is to say never ended": sum(job["status"] in ("queued", "running") for job in ended),
        "With exactly one set of files": sum(len(service.attempts_of(job)) == 1 for job in jobs),
        "Equal to an undisturbed run": sum(
            fingerprint(service, job) == expected[at % seeds] for at, job in enumerate(jobs)
        ),
        "Queries while the API and PostgreSQL were up": len(answerable),
        "Of those, failed": sum(not query.succeeded for query in answerable),
        "Their 99th percentile, ms": tail_milliseconds(answerable),
        f"That of {len(calm_queries)} under the jobs alone, ms": tail_milliseconds(calm_queries),
        "Ratio, to be at most 5": tail_milliseconds(answerable) / tail_milliseconds(calm_queries),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", type=int, nargs="?", default=200, help="how many, up to 1,000")
    job_count, database = parser.parse_args().jobs, Postgres()
    try:
        settings = {"database_url": database.new_database(), "lost_after_seconds": LOST_AFTER_SECONDS}
        with running_service(redis=True, workers=2, **settings) as service:
            print_table(["", "Measured"], soak(service, database, job_count).items(), 1)
    finally:
        database.close()
