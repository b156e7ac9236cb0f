"""What all routes share: strict query strings, measured bodies, and the service of the caller's tenant."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any, get_origin

import orjson
from fastapi import APIRouter, Depends, Request, Response, params
from fastapi.dependencies.utils import get_flat_params
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import ValidationError, create_model

from honestone.errors import OptionError
from honestone_app.api.bodies import ExactRequest
from honestone_app.api.problems import PROBLEM_REPLIES
from honestone_app.service import TenantService

Handler = Callable[[Request], Coroutine[Any, Any, Response]]


class StrictRoute(APIRoute):
    """Refuses unknown query parameters, which FastAPI would ignore."""

    def get_route_handler(self) -> Handler:
        handle = self._lenient_handler()
        known = [field.alias for field in get_flat_params(self.dependant) if isinstance(field.field_info, params.Query)]

        async def handle_strictly(request: Request) -> Response:
            for name in request.query_params:
                if name not in known:
                    raise OptionError(f"`{name}`: no such parameter here. It takes: {', '.join(known) or 'none'}.")
            return await handle(request if request.method == "GET" else ExactRequest(request, self.path, self._valid))

        return handle_strictly

    def _valid(self, body: Any) -> Any:
        if self.body_field is None:
            return body
        model, faults = self.body_field.validate(body, loc=("body",))
        if faults:
            raise RequestValidationError(faults)
        return model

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


def service_of(request: Request) -> TenantService:
    service: TenantService = request.scope["service"]
    return service


async def _service(request: Request) -> TenantService:
    return service_of(request)


CurrentService = Annotated[TenantService, Depends(_service)]
