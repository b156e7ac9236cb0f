"""Every error as an RFC 9457 problem document."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException

from honestone.errors import InputError
from honestone_app.errors import ConflictError, NotFoundError, UnavailableError
from honestone_app.jobs.requests import REQUESTS

MEDIA_TYPE = "application/problem+json"
STATUS_OF = {NotFoundError: 404, ConflictError: 409, InputError: 422, UnavailableError: 503}


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str = Field(description="The cause and the remedy.")


PROBLEM_REPLIES: dict[int | str, dict[str, Any]] = {
    statuses: {"description": description, "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}}
    for statuses, description in (("4XX", "The request cannot be met as it is."), ("503", "Try again shortly."))
}


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    printable = detail.encode(errors="backslashreplace").decode()
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail=printable)
    return JSONResponse(body.model_dump(), status, headers, MEDIA_TYPE)


def handle_errors(app: FastAPI) -> None:
    async def reply(request: Request, error: Exception) -> JSONResponse:
        if isinstance(error, HTTPException):
            return problem(error.status_code, error.detail, error.headers)
        if isinstance(error, RequestValidationError):
            return problem(422, _describe(error.errors()))
        if isinstance(error, OperationalError):
            return problem(503, "The catalogue's database is not answering. Try again shortly.")
        if type(error) in STATUS_OF:
            return problem(STATUS_OF[type(error)], str(error))
        return problem(500, "The service failed unexpectedly. Its log has the cause.")

    for kind in (*STATUS_OF, HTTPException, RequestValidationError, OperationalError, Exception):
        app.add_exception_handler(kind, reply)


def _describe(errors: Sequence[Any]) -> str:
    def sentence(error: Any) -> str:
        place = list(error["loc"])
        for prefixes in (("body", "query", "path"), REQUESTS):
            place = place[1:] if place and place[0] in prefixes else place
        message = error["msg"].removeprefix("Value error, ")
        if error["type"] == "extra_forbidden":
            message = "no such parameter here; /docs lists them"
        if error["type"] == "model_attributes_type":
            message = "Send a JSON object, with `Content-Type: application/json`"
        return f"`{'.'.join(map(str, place))}`: {message}." if place else f"{message}."

    return " ".join(map(sentence, errors[:5]))
