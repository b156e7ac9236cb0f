"""What all routes share: strict query strings, exact JSON numbers, and the service."""

import json
from collections.abc import Callable, Coroutine
from decimal import Decimal
from functools import cache
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.routing import APIRoute

from honestone.errors import InputError
from honestone_app.api.problems import PROBLEM_REPLIES
from honestone_app.service import Service


class ExactRequest(Request):
    async def json(self) -> Any:
        """Numbers keep their digits, since one may be a node's id."""
        try:
            return json.loads(await self.body(), parse_float=Decimal)
        except (ValueError, RecursionError) as error:
            raise json.JSONDecodeError(str(error), "", 0) from None


class StrictRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_strictly(request: Request) -> Response:
            known = _query_names(request.app, self.path_format, request.method)
            for name in request.query_params:
                if name not in known:
                    raise InputError(f"`{name}`: no such parameter here. It takes: {', '.join(known) or 'none'}.")
            return await handle(ExactRequest(request.scope, request.receive))

        return handle_strictly


@cache
def _query_names(app: FastAPI, path: str, method: str) -> list[str]:
    parameters = app.openapi()["paths"][path][method.lower()].get("parameters", [])
    return [parameter["name"] for parameter in parameters if parameter["in"] == "query"]


def new_router(tag: str) -> APIRouter:
    return APIRouter(tags=[tag], route_class=StrictRoute, responses=PROBLEM_REPLIES)


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Running = Annotated[Service, Depends(_service)]
