"""The two bodies of `POST /graphs`: a form with files, or JSON."""

import hashlib
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, ValidationError
from starlette.concurrency import run_in_threadpool

from honestone.data.summary import if_present
from honestone.errors import InputError, OptionError
from honestone.readers.load import load_file, load_pairs
from honestone.readers.options import NODE_TABLES, GraphOptions, ReadLimits, ReadOptions
from honestone.readers.parsed import Loaded
from honestone_app.service import Service
from honestone_app.text import NodeId
from honestone_app.uploads.json_edges import JsonEdge, pairs_of, times_of, weights_of
from honestone_app.uploads.loading import Upload
from honestone_app.uploads.multipart import Form

FILE_PARTS = {"file": "A graph or a web log, in any of the formats, packed or not.", **NODE_TABLES}
MAX_NAME_LENGTH = 200

Body = TypeVar("Body", bound=BaseModel)


class Named(BaseModel):
    name: str | None = Field(
        None, max_length=MAX_NAME_LENGTH, description="A label for people. By default, the file's name."
    )


class GraphForm(ReadOptions, Named):
    pass


class GraphJson(GraphOptions, Named):
    edges: list[JsonEdge]
    nodes: list[NodeId] = Field([], description="Ids that should exist even with no edge.")
    time_format: str | None = if_present(ReadOptions.model_fields["time_format"].description)


async def receive_upload(request: Request, service: Service, graph_id: str) -> tuple[Upload, str]:
    """The upload, and a fingerprint of its content, which tells a retry from a different request."""
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type == "multipart/form-data":
        return await _receive_form(request, service, graph_id)
    if media_type != "application/json":
        raise InputError("Send a file as multipart/form-data (curl -F file=@edges.csv), or edges as application/json.")
    try:
        body = await run_in_threadpool(_validated, GraphJson, await request.json())
    except json.JSONDecodeError as error:
        raise InputError(f"The body is not JSON: {error.msg}.") from None
    read = await run_in_threadpool(_json_reader, body)
    return Upload(graph_id, body.name or "edges", read), body.model_dump_json()


def _json_reader(body: GraphJson) -> Callable[[], Loaded]:
    return partial(
        load_pairs,
        pairs_of(body.edges),
        body.nodes,
        _narrowed_to(GraphOptions, body),
        weights=weights_of(body.edges),
        times=times_of(body.edges),
        time_format=body.time_format,
    )


async def _receive_form(request: Request, service: Service, graph_id: str) -> tuple[Upload, str]:
    form = Form(service.store.files.upload_folder(graph_id), list(FILE_PARTS))
    await form.receive(request)
    options = _validated(GraphForm, form.fields)
    if "file" not in form.files:
        raise OptionError("The form has no `file`. With curl, write -F file=@PATH.")
    digests = {}
    if "idempotency-key" in request.headers:  # nothing else needs them, and hashing a large file is slow
        digests = {part: await run_in_threadpool(_digest, form.files[part]) for part in sorted(form.files)}
    limits = _narrowed_to(ReadLimits, service.settings)
    main_file = form.files.pop("file")  # the rest are node tables
    read = partial(load_file, main_file, _narrowed_to(ReadOptions, options), form.filename, limits, **form.files)
    name = options.name or form.filename[:MAX_NAME_LENGTH]
    return Upload(graph_id, name, read), f"{options.model_dump_json()} {digests}"


def _narrowed_to(model: type[Body], source: BaseModel) -> Body:
    """Copy the fields of one of the library's models, which the child can unpickle without importing the API."""
    return model.model_construct(**{name: getattr(source, name) for name in model.model_fields})


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _validated(model: type[Body], values: Any) -> Body:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None


def upload_schema() -> dict[str, Any]:
    """The request body for OpenAPI, which FastAPI cannot derive for a route with two media types."""
    files = {part: {"type": "string", "format": "binary", "description": text} for part, text in FILE_PARTS.items()}
    fields = {name: _as_form_field(schema) for name, schema in GraphForm.model_json_schema()["properties"].items()}
    form = {"type": "object", "required": ["file"], "properties": files | fields, "additionalProperties": False}
    triangle_with_tail = {"edges": [["Ana", "Bo"], ["Bo", "Cy"], ["Cy", "Ana"], ["Cy", "Di"]]}
    content = {
        "multipart/form-data": {"schema": form},
        "application/json": {"schema": GraphJson.model_json_schema(), "example": triangle_with_tail},
    }
    return {"requestBody": {"required": True, "content": content}}


def _as_form_field(schema: dict[str, Any]) -> dict[str, Any]:
    """A form cannot send null, so an optional field is shown as its other type."""
    if "anyOf" not in schema:
        return schema
    # Without an empty example, Swagger UI would fill the field with a word of its own and send that.
    return {**schema["anyOf"][0], "description": schema["description"], "example": ""}
