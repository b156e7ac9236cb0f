"""The two bodies of `POST /graphs`: a form with files, or JSON."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

import numpy as np
import pyarrow as pa
from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, ValidationError
from starlette.concurrency import run_in_threadpool

from honestone.data.summary import if_present
from honestone.errors import InputError, OptionError
from honestone.readers.load import load_file
from honestone.readers.options import NODE_TABLES, GraphOptions, ReadLimits, ReadOptions
from honestone.readers.parsed import Loaded
from honestone.readers.tables.table import Table
from honestone.readers.versions.changes import Changes, Tuples, refuse_without_parent
from honestone_app.service import TenantService
from honestone_app.text import NodeIds
from honestone_app.uploads.json_edges import JsonEdge, JsonPair, Time, ends_of, table_of, times_of, weights_of
from honestone_app.uploads.loading import Upload
from honestone_app.uploads.multipart import Form
from honestone_app.uploads.parsing import load_ends, load_version_of
from honestone_app.uploads.plan import ImportPlan
from honestone_app.uploads.prefixes import MAX_URI_LENGTH, Location, admitting_prefixes, check_apart, prefixes_of

REMOVE = "With `parent`: pairs whose edges go, with all their events. In a directed graph, a pair is ordered."
FILE_PARTS = {
    "file": "A graph or a web log, in any of the formats, packed or not. With `parent`: the new edges, if any.",
    **NODE_TABLES,
    "remove": REMOVE,
}
MAX_NAME_LENGTH = 200

Body = TypeVar("Body", bound=BaseModel)


class Described(BaseModel):
    name: str | None = Field(
        None, max_length=MAX_NAME_LENGTH, description="A label for people. By default, the parent's or the file's name."
    )
    parent: Annotated[str, Field(pattern=r"^[\w-]{1,32}$")] | None = Field(
        None, description="A graph's id. The new graph is a version of it: that graph with this upload's changes."
    )
    since: Time | None = Field(None, description="With `parent`: events before this time go.")


class GraphForm(ReadOptions, Described):
    uri: Annotated[str, Field(max_length=MAX_URI_LENGTH)] | None = if_present(
        "In place of `file`: an object or a folder of parts, as `s3://BUCKET/KEY` or `file:///PATH`, for a worker to "
        "read. It must be under a prefix that the service lists."
    )


@dataclass(frozen=True)
class Import:
    """What a request with a `uri` gives, in place of an `Upload`."""

    name: str | None
    parent_id: str | None
    plan: ImportPlan
    tables: dict[str, Path]


class GraphJson(GraphOptions, Described):
    edges: Annotated[list[JsonEdge], Field(fail_fast=True)] = Field(
        [], description="Needed, unless there is a `parent`."
    )
    nodes: NodeIds = Field([], description="Ids that should exist even with no edge.")
    remove: Annotated[list[JsonPair], Field(fail_fast=True)] = Field([], description=REMOVE)
    time_format: str | None = if_present(ReadOptions.model_fields["time_format"].description)


async def receive_upload(request: Request, service: TenantService, graph_id: str) -> tuple[Upload | Import, str]:
    """The upload, and a fingerprint of its content, which tells a retry from a different request."""
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type == "multipart/form-data":
        return await _receive_form(request, service, graph_id)
    if media_type != "application/json":
        raise InputError("Send a file as multipart/form-data (curl -F file=@edges.csv), or edges as application/json.")
    try:
        content = await request.json()
    except json.JSONDecodeError as error:
        raise InputError(f"The body is not JSON: {error.msg}.") from None
    if isinstance(content, dict) and content.get("uri") is not None:
        options = validated(GraphForm, content)
        return await run_in_threadpool(_import, options, {}, service), options.model_dump_json()
    body = await run_in_threadpool(validated, GraphJson, content)
    fingerprint = await run_in_threadpool(body.model_dump_json) if "idempotency-key" in request.headers else ""
    if body.parent is not None:
        changes = await run_in_threadpool(_json_changes, body)
        return _version(graph_id, body.name, body.parent, changes, service), fingerprint
    refuse_without_parent(remove=body.remove or None, since=body.since)
    if "edges" not in body.model_fields_set:
        raise OptionError("The body has no `edges`. Give a list of pairs.")
    read = await run_in_threadpool(_json_reader, body)
    return Upload(graph_id, body.name or "edges", read), fingerprint


def _json_reader(body: GraphJson) -> Callable[[], Loaded]:
    return partial(
        load_ends,
        *ends_of(body.edges),
        pa.array(body.nodes, pa.string()),
        narrowed_to(GraphOptions, body),
        weights=weights_of(body.edges),
        times=times_of(body.edges),
        time_format=body.time_format,
    )


def _json_changes(body: GraphJson) -> Changes:
    given = body.model_fields_set
    nodes = Table(["node"], [pa.chunked_array([body.nodes], pa.string())], np.arange(len(body.nodes)) + 1)
    return Changes(
        Tuples(table_of(body.edges)) if "edges" in given else None,
        Tuples(table_of(body.remove)) if "remove" in given else None,
        body.since,
        {"nodes": nodes} if body.nodes else {},
        _read_options_given(body),
    )


async def _receive_form(request: Request, service: TenantService, graph_id: str) -> tuple[Upload | Import, str]:
    form = Form(service.store.files.upload_folder(graph_id), list(FILE_PARTS))
    await form.receive(request)
    options = validated(GraphForm, form.fields)
    if options.parent is None:
        refuse_without_parent(remove=form.files.get("remove"), since=options.since)
        if "file" not in form.files and options.uri is None:
            raise OptionError("The form has no `file`. With curl, write -F file=@PATH.")
    digests = {}
    if "idempotency-key" in request.headers:  # nothing else needs them, and hashing a large file is slow
        digests = {part: await run_in_threadpool(_digest, form.files[part]) for part in sorted(form.files)}
    limits = narrowed_to(ReadLimits, service.settings)
    fingerprint = f"{options.model_dump_json()} {digests}"
    if options.uri is not None:
        return await run_in_threadpool(_import, options, form.files, service), fingerprint
    tables = {part: path for part, path in form.files.items() if part in NODE_TABLES}
    if options.parent is not None:
        edges, remove, given = form.files.get("file"), form.files.get("remove"), _read_options_given(options)
        changes = Changes(edges, remove, options.since, tables, given, form.filename, limits)
        return _version(graph_id, options.name, options.parent, changes, service), fingerprint
    read = partial(load_file, form.files["file"], narrowed_to(ReadOptions, options), form.filename, limits, **tables)
    return Upload(graph_id, options.name or form.filename[:MAX_NAME_LENGTH], read), fingerprint


def _import(options: GraphForm, tables: dict[str, Path], service: TenantService) -> Import:
    """Nothing is read here, not even whether it exists. This machine may not be able to."""
    if "file" in tables:
        raise OptionError("`uri` stands in place of `file`. Give one of the two.")
    if options.parent is None:
        refuse_without_parent(since=options.since)
    try:
        location = Location.parse(options.uri or "")
    except ValueError as error:
        raise OptionError(f"`uri`: {error}.") from None
    prefixes = admitting_prefixes(location, prefixes_of(service.store.tenant, service.settings.import_prefixes))
    check_apart(location, service.settings.own_stores())
    plan = ImportPlan(
        uri=str(location),
        prefixes=list(map(str, prefixes)),
        options=_read_options_given(options),
        limits=narrowed_to(ReadLimits, service.settings),
        has_tables=bool(tables),
        parent=options.parent,
        since=options.since,
    )
    name = options.name or (None if options.parent else plan.uri[-MAX_NAME_LENGTH:])
    return Import(name, options.parent, plan, tables)


def _version(graph_id: str, name: str | None, parent_id: str, changes: Changes, service: TenantService) -> Upload:
    read = partial(load_version_of, service.store.files.graph_folder(parent_id), changes)
    return Upload(graph_id, name, read, parent_id)


def _read_options_given(body: BaseModel) -> dict[str, Any]:
    return body.model_dump(include=set(ReadOptions.model_fields), exclude_unset=True)


def narrowed_to(model: type[Body], source: BaseModel) -> Body:
    """Copy the fields of one of the library's models, which the child can unpickle without importing the API."""
    return model.model_construct(**{name: getattr(source, name) for name in model.model_fields})


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def validated(model: type[Body], values: Any) -> Body:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None


def upload_schema() -> dict[str, Any]:
    """The request body for OpenAPI, which FastAPI cannot derive for a route with two media types."""
    files = {part: {"type": "string", "format": "binary", "description": text} for part, text in FILE_PARTS.items()}
    fields = {name: _as_form_field(schema) for name, schema in GraphForm.model_json_schema()["properties"].items()}
    form = {"type": "object", "properties": files | fields, "additionalProperties": False}
    of_uri: dict[str, Any] = GraphForm.model_json_schema() | {"title": "GraphUri", "required": ["uri"]}
    of_uri["properties"]["uri"] = {name: value for name, value in fields["uri"].items() if name != "example"}
    triangle_with_tail = {"edges": [["Ana", "Bo"], ["Bo", "Cy"], ["Cy", "Ana"], ["Cy", "Di"]]}
    content = {
        "multipart/form-data": {"schema": form},
        "application/json": {
            "schema": {"anyOf": [GraphJson.model_json_schema(), of_uri]},
            "example": triangle_with_tail,
        },
    }
    return {"requestBody": {"required": True, "content": content}}


def _as_form_field(schema: dict[str, Any]) -> dict[str, Any]:
    """A form cannot send null, so an optional field is shown as its other type."""
    if "anyOf" not in schema:
        return schema
    # Without an empty example, Swagger UI would fill the field with a word of its own and send that.
    return {**schema["anyOf"][0], "description": schema["description"], "example": ""}
