"""Every error as an RFC 9457 problem document."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, WithJsonSchema
from pydantic_core import ErrorDetails
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from honestone.errors import HonestoneError, InputError, NewerFormatError, OptionError, TooLargeError
from honestone_app import errors
from honestone_app.api.protocol import allowed_methods
from honestone_app.jobs.requests import REQUESTS
from honestone_app.store.database import explained

MEDIA_TYPE = "application/problem+json"
MAX_DESCRIBED_FAULTS = 5
MAX_DETAIL_CHARACTERS = 4000

# A class that is not listed takes the status of its nearest base.
STATUS_OF: dict[type, int] = {
    errors.BadRequestError: 400,
    errors.UnauthorizedError: 401,
    errors.ForbiddenError: 403,
    errors.NotFoundError: 404,
    errors.MethodNotAllowedError: 405,
    errors.ConflictError: 409,
    TooLargeError: 413,
    errors.OutOfMemoryError: 413,
    errors.OverQuotaError: 413,
    errors.TimeLimitError: 413,
    InputError: 422,
    errors.BusyError: 429,
    HonestoneError: 500,
    NewerFormatError: 503,
    errors.UnavailableError: 503,
    errors.WorkerLostError: 503,
    errors.DiskFullError: 507,
}
# What the statuses that Starlette raises by itself mean. Any other is a bad request.
ERROR_OF_STATUS = {404: errors.NotFoundError, 405: errors.MethodNotAllowedError}
HEADERS_OF_STATUS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "10"}, 503: {"Retry-After": "2"}}

ErrorCode = Annotated[str, WithJsonSchema({"type": "string", "enum": [*errors.ERROR_CODES]})]


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    code: ErrorCode = Field(description="The kind of error. It stays the same from release to release.")
    detail: str = Field(description="The cause and the remedy.")


# `app.py` adds the schema. Given the model, FastAPI would list it as `application/json`.
PROBLEM_REPLIES: dict[int | str, dict[str, Any]] = {
    statuses: {
        "description": description,
        "content": {MEDIA_TYPE: {"schema": {"$ref": f"#/components/schemas/{Problem.__name__}"}}},
    }
    for statuses, description in (
        ("4XX", "The request cannot be met as it is."),
        ("503", "Try again shortly."),
        ("507", "The disk is full."),
    )
}


def problem_response(error: HonestoneError, headers: Mapping[str, str] | None = None) -> JSONResponse:
    status = next(STATUS_OF[base] for base in type(error).__mro__ if base in STATUS_OF)
    # The message may quote input that holds half of a surrogate pair, which UTF-8 cannot encode.
    detail = _shortened(str(error)).encode(errors="backslashreplace").decode()
    body = Problem(title=HTTPStatus(status).phrase, status=status, code=error.code, detail=detail)
    return JSONResponse(body.model_dump(), status, headers or HEADERS_OF_STATUS.get(status), MEDIA_TYPE)


def _shortened(detail: str) -> str:
    """A message may quote input of any length. Its start has the cause, and its end the remedy."""
    half = MAX_DETAIL_CHARACTERS // 2
    return detail if len(detail) <= MAX_DETAIL_CHARACTERS else f"{detail[:half]} ... {detail[-half:]}"


def handle_errors(app: FastAPI) -> None:
    async def reply(request: Request, error: Exception) -> JSONResponse:
        headers = error.headers if isinstance(error, HTTPException) else None
        if isinstance(error, HTTPException) and error.status_code == 405 and "route" in request.scope:
            headers = {"Allow": allowed_methods(request)}
        return problem_response(_translated(error), headers)

    handled = (HonestoneError, HTTPException, RequestValidationError, OperationalError, ClientDisconnect, OSError)
    for error_class in handled:
        app.add_exception_handler(error_class, reply)


def _translated(error: Exception) -> HonestoneError:
    """Other libraries' errors as ours. One that means nothing to a client is raised again, and becomes a 500."""
    if isinstance(error, HonestoneError):
        return error
    if isinstance(error, HTTPException):
        if isinstance(error.__cause__, HonestoneError | RequestValidationError):  # FastAPI wraps what a body raises
            return _translated(error.__cause__)
        return ERROR_OF_STATUS.get(error.status_code, errors.BadRequestError)(error.detail)
    if isinstance(error, RequestValidationError):
        return OptionError(_describe_faults(error.errors()))
    if isinstance(error, OperationalError):
        return explained(error)
    if isinstance(error, ClientDisconnect):
        return errors.BadRequestError("The connection closed before the request had ended.")
    if errors.is_disk_full(error):
        return errors.DiskFullError("The data folder's disk is full. Delete graphs or jobs, or enlarge it.")
    raise error


def _describe_faults(faults: Sequence[ErrorDetails]) -> str:
    return " ".join(_describe_fault(fault) for fault in faults[:MAX_DESCRIBED_FAULTS])


def _has_no_json_body(fault: ErrorDetails) -> bool:
    """FastAPI passes on the bytes of a body with another type, such as the form that `curl -d` sends by default."""
    return fault["loc"] == ("body",) and (fault["type"] == "missing" or isinstance(fault["input"], bytes))


def _describe_fault(fault: ErrorDetails) -> str:
    if fault["type"] == "json_invalid":
        return f"The body is not JSON: {fault['ctx']['error']}."
    if fault["type"] == "extra_forbidden":
        message = "no such parameter here; /docs lists them"
    elif fault["type"] == "model_attributes_type" or _has_no_json_body(fault):
        message = "Send a JSON object, with `Content-Type: application/json`"
    else:
        message = fault["msg"].removeprefix("Value error, ")

    # Pydantic's path to a field starts with the part of the request, then the kind of job. The client wrote neither.
    path = fault["loc"]
    for prefixes in (("body", "query", "path"), REQUESTS):
        if path and path[0] in prefixes:
            path = path[1:]
    return f"`{'.'.join(map(str, path))}`: {message}." if path else f"{message}."
