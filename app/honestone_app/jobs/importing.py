"""Hand a graph that has a `uri` to the workers."""

import logging
from contextlib import suppress

from honestone_app.errors import NotFoundError
from honestone_app.service import TenantService
from honestone_app.store.graphs import GraphRecord
from honestone_app.uploads.receiving import Import

log = logging.getLogger(__name__)


def queue_import(graph: GraphRecord, request: Import, service: TenantService) -> None:
    """The graph has just been recorded as loading. If it cannot be queued, it is removed again."""
    try:
        with service.loader.beating_for(graph.id):  # its tables may be slow to store
            service.store.imports.queue(graph.id, request.plan.model_dump(), request.tables, graph.created_by)
    except Exception:
        with suppress(NotFoundError):
            service.store.graphs.delete(graph.id)
        raise
    log.info("Import accepted", extra={"graph": graph.id})
    if service.delivery and service.delivery.was_up:
        service.delivery.wake(1)
