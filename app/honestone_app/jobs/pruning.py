"""Delete the old versions of each graph, unless something still needs them."""

import logging
from contextlib import suppress

from honestone_app.errors import ConflictError, NotFoundError
from honestone_app.jobs.tasks import EARLIER_JOBS
from honestone_app.store import Store
from honestone_app.store.jobs import UNFINISHED

log = logging.getLogger(__name__)


def prune_versions(store: Store, keep: int) -> None:
    """Keep the last `keep` versions of each lineage."""
    outdated = store.graphs.outdated(keep)
    needed = _graphs_in_use(store) if outdated else set()
    for graph_id in outdated:
        if graph_id not in needed and not store.leftovers.are_in(graph_id):
            with suppress(ConflictError, NotFoundError):  # an alias has just come, or another process was first
                store.graphs.delete(graph_id)
                log.info("Pruned the old version %s", graph_id)


def _graphs_in_use(store: Store) -> set[str | None]:
    """Those that an upload or an unfinished job has yet to read, for its edges or for a result on it."""
    needed = {graph.parent for graph in store.graphs.loading()}
    for job in store.jobs.with_status(*UNFINISHED):
        needed.add(job.graph)
        for earlier in filter(None, map(job.params.get, EARLIER_JOBS)):
            with suppress(NotFoundError):
                needed.add(store.jobs.get(earlier).graph)
    return needed
