"""The FastAPI application."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.responses import RedirectResponse
from fastapi_offline import FastAPIOffline
from starlette.concurrency import run_in_threadpool

from honestone import __version__
from honestone_app.api import aliases, embeddings, graphs, jobs, links, roles, status
from honestone_app.api.problems import handle_errors
from honestone_app.service import Service
from honestone_app.settings import Settings

SWEEP_SECONDS = 1
DESCRIPTION = """Find the nodes that play the same role in a network.

Upload a file with `POST /graphs`, start a job with `POST /jobs`, wait for it with `GET /jobs/{job}`, then query it.
The examples use the graph that `honestone serve --demo` makes."""

log = logging.getLogger(__name__)


def create_app() -> FastAPI:
    """Settings are read from the environment when the application starts."""
    app = FastAPIOffline(
        title="honestone",
        version=__version__,
        description=DESCRIPTION,
        lifespan=_lifespan,
        redoc_url=None,
        swagger_ui_parameters={"tryItOutEnabled": True, "validatorUrl": None},
        generate_unique_id_function=lambda route: route.name,
    )
    for resource in (graphs, jobs, embeddings, roles, links, aliases, status):
        app.include_router(resource.router)
    app.get("/", include_in_schema=False)(lambda: RedirectResponse("docs"))
    handle_errors(app)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    service = app.state.service = Service(Settings())

    async def keep_recovering() -> None:
        while True:
            try:
                await run_in_threadpool(service.recovery.sweep)
            except Exception:
                log.exception("A recovery sweep failed")
            await asyncio.sleep(SWEEP_SECONDS)

    recovering = asyncio.create_task(keep_recovering())
    yield
    recovering.cancel()
