"""Every error as an RFC 9457 problem document."""

import errno
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from honestone.errors import InputError, NewerFormatError, TooLargeError
from honestone_app.errors import BusyError, ConflictError, NotFoundError, UnavailableError
from honestone_app.jobs.requests import REQUESTS

MEDIA_TYPE = "application/problem+json"
STATUS_OF = {
    NotFoundError: 404,
    ConflictError: 409,
    TooLargeError: 413,
    InputError: 422,
    BusyError: 429,
    NewerFormatError: 503,
    UnavailableError: 503,
}
RETRY_AFTER = {429: {"Retry-After": "10"}, 503: {"Retry-After": "2"}}


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str = Field(description="The cause and the remedy.")


PROBLEM_REPLIES: dict[int | str, dict[str, Any]] = {
    statuses: {"description": description, "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}}
    for statuses, description in (
        ("4XX", "The request cannot be met as it is."),
        ("503", "Try again shortly."),
        ("507", "The disk is full."),
    )
}


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    printable = detail.encode(errors="backslashreplace").decode()
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail=printable)
    return JSONResponse(body.model_dump(), status, headers or RETRY_AFTER.get(status), MEDIA_TYPE)


def handle_errors(app: FastAPI) -> None:
    async def reply(request: Request, error: Exception) -> JSONResponse:
        if isinstance(error, HTTPException):
            return problem(error.status_code, error.detail, error.headers)
        if isinstance(error, RequestValidationError):
            return problem(422, _describe(error.errors()))
        if isinstance(error, OperationalError):
            return problem(503, "The catalogue's database is not answering. Try again shortly.")
        if isinstance(error, ClientDisconnect):
            return problem(400, "The connection closed before the whole body had arrived.")
        if isinstance(error, OSError):
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise error
            return problem(507, "The data folder's disk is full. Delete graphs or jobs, or enlarge it.")
        return problem(STATUS_OF[type(error)], str(error))

    for kind in (*STATUS_OF, HTTPException, RequestValidationError, OperationalError, ClientDisconnect, OSError):
        app.add_exception_handler(kind, reply)


def _describe(errors: Sequence[Any]) -> str:
    def sentence(error: Any) -> str:
        place = list(error["loc"])
        for prefixes in (("body", "query", "path"), REQUESTS):
            place = place[1:] if place and place[0] in prefixes else place
        message = error["msg"].removeprefix("Value error, ")
        if error["type"] == "extra_forbidden":
            message = "no such parameter here; /docs lists them"
        if error["type"] == "json_invalid":
            return f"The body is not JSON: {error['ctx']['error']}."
        if error["type"] == "model_attributes_type":
            message = "Send a JSON object, with `Content-Type: application/json`"
        return f"`{'.'.join(map(str, place))}`: {message}." if place else f"{message}."

    return " ".join(map(sentence, errors[:5]))
