"""The first rows of a file, on which the explorer lets a user choose the columns."""

import asyncio
from functools import partial
from typing import Any

from fastapi import Request
from starlette.concurrency import run_in_threadpool

from honestone.errors import InputError, OptionError
from honestone.readers.first_rows import FirstRows, first_rows
from honestone.readers.options import ReadLimits, ReadOptions
from honestone_app.api.routing import CurrentService, new_router
from honestone_app.store.database import new_id
from honestone_app.uploads.multipart import Form
from honestone_app.uploads.receiving import narrowed_to, upload_schema, validated

router = new_router("views")

FORM = "multipart/form-data"


def _form_schema() -> dict[str, Any]:
    fields = upload_schema()["requestBody"]["content"][FORM]["schema"]["properties"]
    own = {"file": {"type": "string", "format": "binary"}} | {name: fields[name] for name in ReadOptions.model_fields}
    form = {"type": "object", "properties": own, "required": ["file"], "additionalProperties": False}
    return {"requestBody": {"required": True, "content": {FORM: {"schema": form}}}}


@router.post("/graphs/rows", openapi_extra=_form_schema())
async def preview_rows(request: Request, service: CurrentService) -> FirstRows:
    """A file's first rows, even if its columns do not yet make a graph. Nothing is stored."""
    if not request.headers.get("content-type", "").lower().startswith(FORM):
        raise InputError("Send a file as multipart/form-data (curl -F file=@edges.csv).")
    upload_id = new_id("preview")
    try:
        form = Form(service.store.files.upload_folder(upload_id), ["file"])
        await form.receive(request)
        if "file" not in form.files:
            raise OptionError("The form has no `file`. With curl, write -F file=@PATH.")
        options = validated(ReadOptions, form.fields)
        limits = narrowed_to(ReadLimits, service.settings)
        read = partial(first_rows, form.files["file"], options, form.filename, limits)
        return await asyncio.wrap_future(service.loader.read_in_child(read, form.folder))
    finally:
        await run_in_threadpool(service.store.files.remove_upload, upload_id)
