"""The two bodies of `POST /graphs`: a form with files, or JSON."""

import json
from typing import IO, Any, TypeVar

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile

from honestone.errors import InputError
from honestone.readers.load import Loaded, load_file, load_pairs
from honestone.readers.options import GraphOptions, ReadOptions
from honestone_app.text import NodeId

FILE_PARTS = {
    "file": "An edge list or a Matrix Market file, gzipped or not.",
    "nodes": "A table of ids, so that nodes without edges exist.",
    "features": "A table with a row for every node: its id, then numbers.",
    "labels": "A table of ids, then one column of classes or a 0/1 column for each class.",
}

Body = TypeVar("Body", bound=BaseModel)


class Named(BaseModel):
    name: str | None = Field(None, max_length=200, description="A label for people. By default, the file's name.")


class GraphForm(ReadOptions, Named):
    pass


class GraphJson(GraphOptions, Named):
    edges: list[tuple[NodeId, NodeId]]
    nodes: list[NodeId] = Field([], description="Ids that should exist even with no edge.")


async def read_upload(request: Request) -> tuple[str, Loaded]:
    """The graph's name, and the graph. Files are spooled to disk as they arrive, and parsed in a thread."""
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type == "multipart/form-data":
        async with request.form() as form:
            return await run_in_threadpool(_read_form, form)
    if media_type != "application/json":
        raise InputError("Send a file as multipart/form-data (curl -F file=@edges.csv), or edges as application/json.")
    try:
        body = await run_in_threadpool(_validated, GraphJson, await request.json())
    except json.JSONDecodeError as error:
        raise InputError(f"The body is not JSON: {error.msg}.") from None
    return body.name or "edges", await run_in_threadpool(load_pairs, body.edges, body.nodes, body)


def _read_form(form: FormData) -> tuple[str, Loaded]:
    files: dict[str, IO[bytes]] = {}
    fields, filename = {}, ""
    for part, value in form.multi_items():
        if part in files or part in fields:
            raise InputError(f"`{part}` is given twice. Send one, with all of the rows in it.")
        if isinstance(value, UploadFile) and part in FILE_PARTS:
            if value.filename or value.size:
                files[part] = value.file
            if part == "file":
                filename = value.filename or ""
        elif value and part in FILE_PARTS:
            raise InputError(f"`{part}` must be a file. With curl, write -F {part}=@PATH.")
        elif value:  # forms send an empty string for whatever was left blank
            fields[part] = value
    options = _validated(GraphForm, fields)
    if "file" not in files:
        raise InputError("The form has no `file`. With curl, write -F file=@PATH.")
    return options.name or filename[:200], load_file(files.pop("file"), filename, options, **files)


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
