"""What all routes share: strict query strings, exact JSON numbers, and the service."""

import json
import re
from collections.abc import Callable, Coroutine
from decimal import Decimal
from typing import Annotated, Any, get_origin

import orjson
from fastapi import APIRouter, Depends, Request, Response, params
from fastapi.dependencies.utils import get_flat_params
from fastapi.routing import APIRoute
from pydantic import ValidationError, create_model

from honestone.errors import OptionError
from honestone_app.api.problems import PROBLEM_REPLIES
from honestone_app.service import Service

Handler = Callable[[Request], Coroutine[Any, Any, Response]]

# `\u0000` in JSON text, unless its backslash is itself escaped.
ESCAPED_NUL = re.compile(rb"(?<!\\)(\\\\)*\\u0000")


class ExactRequest(Request):
    async def json(self) -> Any:
        """Numbers keep their digits, since one may be a node's id."""
        body = await self.body()
        try:
            parsed = json.loads(body.decode("utf-8-sig"), parse_float=Decimal)
            if b"\\u" in body:
                _check_storable(parsed)
        except (ValueError, RecursionError, ArithmeticError) as error:
            raise json.JSONDecodeError(str(error), "", 0) from None
        return parsed


def _check_storable(parsed: object) -> None:
    """An escape can spell two things that the database cannot store: half of a surrogate pair, and NUL."""
    encoded = json.dumps(parsed, ensure_ascii=False, default=str).encode()  # half of a pair raises a ValueError here
    if ESCAPED_NUL.search(encoded):
        raise ValueError("a string holds a NUL character")


class StrictRoute(APIRoute):
    """Refuses unknown query parameters, which FastAPI would ignore."""

    def get_route_handler(self) -> Handler:
        handle = self._lenient_handler()
        known = [field.alias for field in get_flat_params(self.dependant) if isinstance(field.field_info, params.Query)]

        async def handle_strictly(request: Request) -> Response:
            for name in request.query_params:
                if name not in known:
                    raise OptionError(f"`{name}`: no such parameter here. It takes: {', '.join(known) or 'none'}.")
            return await handle(request if request.method == "GET" else ExactRequest(request.scope, request.receive))

        return handle_strictly

    def _lenient_handler(self) -> Handler:
        return super().get_route_handler()


class QuickRoute(StrictRoute):
    """For an async endpoint that takes the request, path and query parameters, and makes its own response.

    FastAPI validates each parameter by itself, which would be a large share of the time. Here one model takes them all.
    """

    def _lenient_handler(self) -> Handler:
        fields: dict[str, Any] = {
            field.name: (field.field_info.annotation, field.field_info)
            for field in (*self.dependant.path_params, *self.dependant.query_params)
        }
        parameters = create_model("Parameters", **fields)
        repeated = [
            field.alias for field in self.dependant.query_params if get_origin(field.field_info.annotation) is list
        ]
        fastapi_handler = super()._lenient_handler()

        def handle(request: Request) -> Coroutine[Any, Any, Response]:
            query = request.query_params
            lists = {name: query.getlist(name) for name in repeated if name in query}
            try:
                valid = parameters.model_validate({**request.path_params, **query, **lists})
            except ValidationError:
                return fastapi_handler(request)  # which fails too, with the usual message
            return self.endpoint(request=request, **vars(valid))  # type: ignore[no-any-return]

        return handle


def new_router(tag: str) -> APIRouter:
    return APIRouter(tags=[tag], route_class=StrictRoute, responses=PROBLEM_REPLIES)


def as_json(reply: dict[str, Any]) -> Response:
    """For replies with NumPy arrays. orjson writes each float32 with the fewest digits that identify it."""
    return Response(orjson.dumps(reply, option=orjson.OPT_SERIALIZE_NUMPY), media_type="application/json")


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


CurrentService = Annotated[Service, Depends(_service)]
