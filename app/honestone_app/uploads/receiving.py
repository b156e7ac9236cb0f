"""The two bodies of `POST /graphs`: a form with files, or JSON."""

import hashlib
import json
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, ValidationError
from starlette.concurrency import run_in_threadpool

from honestone.errors import InputError
from honestone.readers.load import load_file, load_pairs
from honestone.readers.options import NODE_TABLES, GraphOptions, ReadLimits, ReadOptions
from honestone_app.service import Service
from honestone_app.text import NodeId
from honestone_app.uploads.loading import Upload
from honestone_app.uploads.multipart import Form

FILE_PARTS = {"file": "A graph or a web log, in any of the formats, packed or not.", **NODE_TABLES}

Body = TypeVar("Body", bound=BaseModel)


class Named(BaseModel):
    name: str | None = Field(None, max_length=200, description="A label for people. By default, the file's name.")


class GraphForm(ReadOptions, Named):
    pass


class GraphJson(GraphOptions, Named):
    edges: list[tuple[NodeId, NodeId]]
    nodes: list[NodeId] = Field([], description="Ids that should exist even with no edge.")


async def receive_upload(request: Request, service: Service, graph_id: str) -> tuple[Upload, str]:
    """The upload, and if the request has an `Idempotency-Key`, text that differs whenever its content does."""
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type == "multipart/form-data":
        return await _receive_form(request, service, graph_id)
    if media_type != "application/json":
        raise InputError("Send a file as multipart/form-data (curl -F file=@edges.csv), or edges as application/json.")
    try:
        body = await run_in_threadpool(_validated, GraphJson, await request.json())
    except json.JSONDecodeError as error:
        raise InputError(f"The body is not JSON: {error.msg}.") from None
    read = partial(load_pairs, body.edges, body.nodes, _only(GraphOptions, body))
    return Upload(graph_id, body.name or "edges", read), body.model_dump_json()


async def _receive_form(request: Request, service: Service, graph_id: str) -> tuple[Upload, str]:
    form = Form(service.store.files.upload_folder(graph_id), list(FILE_PARTS))
    await form.receive(request)
    options = _validated(GraphForm, form.fields)
    if "file" not in form.files:
        raise InputError("The form has no `file`. With curl, write -F file=@PATH.")
    retried = sorted(form.files) if "idempotency-key" in request.headers else []
    digests = {part: await run_in_threadpool(_digest, form.files[part]) for part in retried}
    limits = _only(ReadLimits, service.settings)
    read = partial(load_file, form.files.pop("file"), _only(ReadOptions, options), form.filename, limits, **form.files)
    return Upload(graph_id, options.name or form.filename[:200], read), f"{options.model_dump_json()} {digests}"


def _only(model: type[Body], whole: BaseModel) -> Body:
    """As the library's own class, which the child that reads the file can load without importing the API."""
    return model.model_construct(**{name: getattr(whole, name) for name in model.model_fields})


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
    # Without an empty example, Swagger UI would fill each field with a word of its own and send that.
    fields = {
        name: {**field["anyOf"][0], "description": field["description"], "example": ""} if "anyOf" in field else field
        for name, field in GraphForm.model_json_schema()["properties"].items()
    }
    form = {"type": "object", "required": ["file"], "properties": files | fields, "additionalProperties": False}
    triangle_with_tail = {"edges": [["Ana", "Bo"], ["Bo", "Cy"], ["Cy", "Ana"], ["Cy", "Di"]]}
    content = {
        "multipart/form-data": {"schema": form},
        "application/json": {"schema": GraphJson.model_json_schema(), "example": triangle_with_tail},
    }
    return {"requestBody": {"required": True, "content": content}}
