"""Flags made from the library's option models, so that each has the same name, default and help everywhere."""

import inspect
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Annotated, Any, Literal, get_args, get_origin

import typer
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from honestone.embeddings.options import METHODS
from honestone.readers.options import NODE_TABLES, ReadOptions
from honestone.tasks import KINDS

READ_OPTIONS = {*ReadOptions.model_fields, *NODE_TABLES}
ID_LISTS = {
    "like": "Known bad nodes, to rank the others by",
    "forget": "Logins or visitor ids, to erase from what is handed to the next log",
}
FLAG_NAMES = READ_OPTIONS.union(
    ("model", "previous", *ID_LISTS),
    *(method.model_fields for method in METHODS.values()),
    *(kind.options.model_fields for kind in KINDS.values()),
)


def flags_for(models: Sequence[type[BaseModel]], without: Collection[str]) -> Iterator[inspect.Parameter]:
    """A parameter for each field of the models. Values stay text, for the models to parse."""
    fields = {name: field for model in models for name, field in model.model_fields.items()}
    return (_flag(name, field, _method_of(name, models)) for name, field in fields.items() if name not in without)


def parameter(name: str, value_type: Any, option: Any) -> inspect.Parameter:
    """A keyword that is None unless it is given."""
    annotation = Annotated[value_type | None, option]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def as_flags(message: str) -> str:
    """The library's messages name options as the API does: `weight_column` becomes --weight-column."""
    return re.sub(r"`(\w+)`", lambda quoted: _flag_of(quoted[1]) if quoted[1] in FLAG_NAMES else quoted[0], message)


def _flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def _method_of(name: str, models: Sequence[type[BaseModel]]) -> str | None:
    """The embedding method that an option belongs to, if it belongs to just one."""
    owners = [model.model_fields for model in models if name in model.model_fields]
    return owners[0]["method"].default if len(owners) == 1 and "method" in owners[0] else None


def _flag(name: str, field: FieldInfo, method: str | None) -> inspect.Parameter:
    is_list, choices = get_origin(field.annotation) is tuple, list(_choices(field.annotation))
    sentences = [
        f"({method})" if method else "",
        as_flags(field.description or ""),
        f"One of: {', '.join(choices)}." if choices and not is_list else "",
        f"[default: {field.default}]" if isinstance(field.default, int | float | str) and field.default else "",
    ]
    text = " ".join(filter(None, sentences))
    if bool in (field.annotation, *get_args(field.annotation)):
        both = f"{_flag_of(name)}/{_flag_of(f'no_{name}')}"
        return parameter(name, bool, typer.Option(both, help=text, show_default=False))
    if is_list:
        return parameter(name, str, typer.Option(_flag_of(name), help=text, metavar="A,B", parser=_split_list))
    return parameter(name, str, typer.Option(_flag_of(name), help=text, metavar="VALUE"))


def _split_list(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _choices(annotation: Any) -> Iterator[str]:
    for part in get_args(annotation):
        yield from [part] if get_origin(annotation) is Literal else _choices(part)
