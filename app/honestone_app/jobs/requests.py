"""The body of `POST /jobs`: a model for each kind of job and embedding method, made from the library's declarations."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Union

from pydantic import BaseModel, Discriminator, Field, GetJsonSchemaHandler, Tag, TypeAdapter, create_model

from honestone.embeddings.options import METHODS, Method
from honestone.tasks import KINDS
from honestone.tasks.kind import Input, Kind
from honestone_app.text import AliasName, ClassName, NodeId, NodeIds

DEFAULT_KIND = "embed"

INPUT_FIELDS: dict[Input, tuple[Any, str]] = {
    "model": (str, "An earlier job of this kind, to apply in place of fitting anew."),
    "embedding": (
        str,
        "An embed job on this graph, whose vectors are then the only inputs. By default, the job makes its own.",
    ),
    "like": (NodeIds, "Known bad nodes. The others are ranked by how much they resemble these."),
    "forget": (NodeIds, "Logins or visitor ids, whose visitors are erased from what this result hands on."),
    "previous": (str, "The stitch job of the log before, whose visitors keep their ids."),
    "labels": (
        Annotated[dict[NodeId, ClassName | list[ClassName]], Field(fail_fast=True)],
        "Each labelled node's class, or list of classes. By default, the graph's `labels`.",
    ),
}


class JobRequest(BaseModel):
    graph: str = Field(description="The graph's id.")
    kind: str
    alias: AliasName | None = Field(
        None, description="Points at this job once it has succeeded, unless it then leads to a job submitted later."
    )
    distributed: bool | None = Field(
        None,
        description="Run on the Dask cluster, with the same result. By default, if it would not fit a worker.",
        exclude_if=lambda value: value is None,
    )


def _has_method(kind: Kind) -> bool:
    """A kind that takes an `embedding` gets any method but the default by naming an embed job."""
    return kind.default_method is not None and "embedding" not in kind.inputs


def _request_model(kind: Kind, method: Method | None) -> type[JobRequest]:
    fields: dict[str, Any] = {"kind": (Literal[kind.name], kind.name if kind.name == DEFAULT_KIND else ...)}
    for name in kind.inputs:
        annotation, description = INPUT_FIELDS[name]
        fields[name] = (annotation | None, Field(None, description=description))
    bases: tuple[Any, ...] = (kind.options, JobRequest)
    about = kind.about
    if method:
        bases, about = (METHODS[method], *bases), f"{about} The embedding is `{method}`."
        may_be_left_out = method in (kind.default_method, *_paper_method(kind))
        fields["method"] = (Literal[method], method if may_be_left_out else ...)
    title = f"{kind.name} {method or ''} request".title().replace("-", "").replace(" ", "")
    return create_model(title, __base__=bases, __doc__=about, **fields)


def _paper_method(kind: Kind) -> list[str]:
    return [kind.method_in({"protocol": "paper"})] if "protocol" in kind.options.model_fields else []


def _request_models() -> Iterator[tuple[str, type[JobRequest]]]:
    for kind in KINDS.values():
        if _has_method(kind):
            yield from ((f"{kind.name} {method}", _request_model(kind, method)) for method in METHODS)
        else:
            yield kind.name, _request_model(kind, None)


REQUESTS = dict(_request_models())  # by kind, and by method too where the kind has a choice of them


def _key_of(body: Any) -> str | None:
    body = vars(body) if isinstance(body, JobRequest) else body  # FastAPI is given one that is valid already
    kind = KINDS.get(str(body.get("kind", DEFAULT_KIND))) if isinstance(body, dict) else None
    if kind is None:
        return None
    return f"{kind.name} {kind.method_in(body)}" if _has_method(kind) else kind.name


class _AnyOf:
    """A request that leaves out `method` fits several models' schemas, so they cannot be `oneOf`."""

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return {"anyOf": handler(schema)["oneOf"]}


AnyJobRequest: Any = Annotated[
    Union[*(Annotated[model, Tag(key)] for key, model in REQUESTS.items())],
    Discriminator(
        _key_of,
        custom_error_type="unknown_kind",
        custom_error_message=f"Send a JSON object whose `kind`, and `method`, are one of: {', '.join(REQUESTS)}",
    ),
    _AnyOf(),
]
parse_request = TypeAdapter(AnyJobRequest).validate_python
