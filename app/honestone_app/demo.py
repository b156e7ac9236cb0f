"""A small generated graph whose roles are plain from its nodes' names."""

from itertools import combinations

from honestone.readers.load import load_pairs
from honestone_app.errors import NotFoundError
from honestone_app.jobs.requests import parse_request
from honestone_app.jobs.submit import submit
from honestone_app.service import Service
from honestone_app.store.graphs import DEMO
from honestone_app.store.jobs import JobRecord

__all__ = ["DEMO", "DEMO_NODES", "demo_jobs"]

DEMO_NODES = ["hub-0", "hub-3", "member-0-1"]
DISTRICTS = 8


def demo_edges() -> list[tuple[str, str]]:
    """A ring road. Each stop on it leads to a hub with its customers, and to the gate of a close-knit club."""
    edges = []
    for district in range(DISTRICTS):
        stop, hub, gate = f"stop-{district}", f"hub-{district}", f"gate-{district}"
        edges += [(stop, f"stop-{(district + 1) % DISTRICTS}"), (stop, hub), (stop, gate)]
        edges += [(hub, f"customer-{district}-{number}") for number in range(8 + district % 3)]
        edges += combinations([gate, *(f"member-{district}-{number}" for number in range(4 + district % 2))], 2)
    return edges


def demo_jobs(service: Service) -> dict[str, JobRecord]:
    """The demo graph's jobs, by the alias that each should get. Whatever is not there is made."""
    try:
        service.store.graphs.get(DEMO)
    except NotFoundError:
        service.store.files.remove_graph(DEMO)  # an earlier start may have been cut short
        service.store.graphs.add("A ring of hubs and clubs", load_pairs(demo_edges()), DEMO)

    def job_of(kind: str) -> JobRecord:
        for job in service.store.jobs.page(100, graph=DEMO, kind=kind)[::-1]:
            if job.status not in ("failed", "cancelled"):
                return job
        return submit(parse_request({"graph": DEMO, "kind": kind}), service.store, service.delivery)

    return {DEMO: job_of("embed"), f"{DEMO}-roles": job_of("roles"), f"{DEMO}-links": job_of("links")}
