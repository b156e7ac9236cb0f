"""A small generated graph whose roles are plain from its nodes' names, and a small generated web log."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations

from honestone.readers.load import load_pairs
from honestone.readers.logs.build import load_log
from honestone.readers.options import ReadOptions
from honestone.readers.parsed import Loaded
from honestone.readers.tables.columnar import from_arrow
from honestone.tasks.stitching.generated_log import example_log
from honestone_app.auth.tenants import DEFAULT_TENANT
from honestone_app.errors import NotFoundError, OverQuotaError
from honestone_app.jobs.requests import parse_request
from honestone_app.jobs.submit import submit
from honestone_app.service import Service
from honestone_app.store import Store
from honestone_app.store.graphs import DEMO, DEMO_LOG
from honestone_app.store.jobs import JobRecord
from honestone_app.store.requests import Requester

__all__ = ["DEMO", "DEMO_LABELS", "DEMO_LOG", "DEMO_LOGIN", "DEMO_NODES", "DEMO_SESSION", "demo_jobs"]

DEMO_SESSION = "s85847c9787b7"
DEMO_LOGIN = "user-150"
DEMO_NODES = ["hub-0", "hub-3", "member-0-1"]
DEMO_LABELS = {f"{kind}-{number}": kind for kind in ("hub", "gate", "stop") for number in range(3)}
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


def demo_log() -> Loaded:
    options = ReadOptions(session_column="session", user_column="user")
    return load_log(from_arrow(example_log(people=400)[0], "table"), options)


def demo_jobs(service: Service) -> Iterator[tuple[str, JobRecord]]:
    """The demo's jobs, with the alias that each should get.

    One that is missing is submitted only when it is asked for, so a user's first job need not queue behind them all.
    """
    tenant = service.tenants[DEFAULT_TENANT]

    def job_of(graph: str, kind: str, **params: float) -> JobRecord:
        for job in tenant.store.jobs.page(100, graph=graph, kind=kind)[::-1]:
            if job.status not in ("failed", "cancelled"):
                return job
        return submit(parse_request({"graph": graph, "kind": kind, **params}), tenant, Requester())

    _store(service.store, DEMO, "A ring of hubs and clubs", lambda: load_pairs(demo_edges()))
    yield DEMO, job_of(DEMO, "embed")
    yield f"{DEMO}-motifs", job_of(DEMO, "motifs")
    yield f"{DEMO}-roles", job_of(DEMO, "roles")
    yield f"{DEMO}-links", job_of(DEMO, "links")
    _store(service.store, DEMO_LOG, "A month of a small shop's web log", demo_log)
    yield f"{DEMO}-visitors", job_of(DEMO_LOG, "stitch", min_precision=0.9)


def _store(store: Store, graph_id: str, name: str, load: Callable[[], Loaded]) -> None:
    with suppress(NotFoundError):
        if store.graphs.get(graph_id).status == "ready":
            return
        store.graphs.delete(graph_id)  # an earlier start was cut short
    loaded = load()
    store.graphs.begin(graph_id, name, Requester())
    store.files.write_graph(graph_id, loaded.graph)
    try:
        store.graphs.publish(graph_id, loaded.report.model_dump())
    except OverQuotaError:
        store.graphs.delete(graph_id)
        raise
    store.files.remove_upload(graph_id)
