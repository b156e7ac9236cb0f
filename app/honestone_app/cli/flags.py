"""Flags made from the library's option models, so that each has the same name, default and help everywhere."""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import typer
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from honestone.readers.options import NODE_TABLES, ReadOptions

Command = TypeVar("Command", bound=Callable[..., None])

TABLES = {name: NODE_TABLES[name] for name in ("nodes", "features")}
READING = {*ReadOptions.model_fields, *TABLES}

_known = {*READING, "previous"}


def with_flags(*models: type[BaseModel], without: tuple[str, ...] = ()) -> Callable[[Command], Command]:
    """The command's `**flags` become the models' fields and the ways to read a file. Each is None unless given."""

    def decorate(command: Command) -> Command:
        own = [*inspect.signature(command).parameters.values()][:-1]
        left_out = {"method", "protocol", *without}
        fields = {name: field for model in models for name, field in model.model_fields.items()}
        fields |= ReadOptions.model_fields
        added = [_flag(name, field, _owner(name, models)) for name, field in fields.items() if name not in left_out]
        added += [
            _parameter(name, Path, typer.Option(exists=True, dir_okay=False, help=text))
            for name, text in TABLES.items()
            if name not in without
        ]
        _known.update(fields)
        command.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in [*own, *added]}
        return command

    return decorate


def split(flags: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Those that were given: the method's, and the reader's."""
    given = {name: value for name, value in flags.items() if value is not None}
    if "motifs" in given:
        given["motifs"] = given["motifs"].replace(",", " ").split()
    reading = {name: given.pop(name) for name in READING & given.keys()}
    return given, reading


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def as_flags(message: str) -> str:
    """The library's messages name options as the API does."""
    return re.sub(r"`(\w+)`", lambda found: flag_of(found[1]) if found[1] in _known else found[0], message)


def _owner(name: str, models: Iterable[type[BaseModel]]) -> str:
    """The method that an option belongs to, if it is only one's."""
    having = [model.model_fields for model in models if name in model.model_fields]
    return f"({having[0]['method'].default}) " if len(having) == 1 and "method" in having[0] else ""


def _flag(name: str, field: FieldInfo, owner: str) -> inspect.Parameter:
    text, choices = owner + as_flags(field.description or ""), list(_choices(field.annotation))
    text += f" One of: {', '.join(choices)}." if choices and name != "motifs" else ""
    text += f" [default: {field.default}]" if isinstance(field.default, int | float | str) and field.default else ""
    if bool in (field.annotation, *get_args(field.annotation)):
        both = f"{flag_of(name)}/--no-{flag_of(name)[2:]}"
        return _parameter(name, bool, typer.Option(both, help=text.strip(), show_default=False))
    return _parameter(name, str, typer.Option(flag_of(name), help=text.strip(), metavar="VALUE"))


def _choices(annotation: Any) -> Iterator[str]:
    for part in get_args(annotation):
        yield from [part] if get_origin(annotation) is Literal else _choices(part)


def _parameter(name: str, kind: type, option: Any) -> inspect.Parameter:
    annotation = Annotated[kind | None, option]  # type: ignore[valid-type]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
