"""List what programs may rely on, one item a line. At a release, with that release installed:

python tests/released/surface.py > tests/released/VERSION.txt
"""

import inspect
import re

import typer

import honestone
from honestone_app.api.app import create_app
from honestone_app.cli import app as honestone_command
from honestone_app.settings import Settings
from honestone_workers.cli import honestone_worker


def surface():
    return sorted({*routes(), *commands(), *settings(), *library()})


def routes():
    document = create_app().openapi()
    schemas = document["components"]["schemas"]
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            yield route
            for parameter in operation.get("parameters", []):
                yield from fields(f"{route} {parameter['in']} {parameter['name']}", parameter["schema"], schemas)
            for media_type, content in operation.get("requestBody", {}).get("content", {}).items():
                for body in alternatives(content["schema"], schemas):
                    part = "form" if media_type.startswith("multipart/") else "body"
                    yield from fields(f"{route} {part}{job_kind(body)} ", body, schemas)
            for status, reply in operation["responses"].items():
                # Every route has the same problem document, so it is listed once.
                prefix = f"{route} {status} " if status.startswith("2") else "problem "
                yield prefix.strip()
                for media_type, content in reply.get("content", {}).items():
                    if not media_type.endswith("json"):
                        yield prefix + media_type
                    yield from fields(prefix, content.get("schema", {}), schemas)


def alternatives(schema, schemas):
    """The schemas of a union, with references followed, so that no schema's name is part of the surface."""
    if "$ref" in schema:
        yield from alternatives(schemas[schema["$ref"].rpartition("/")[2]], schemas)
    elif members := schema.get("anyOf") or schema.get("oneOf"):
        for member in members:
            yield from alternatives(member, schemas)
    else:
        yield schema


def choices(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum", [])


def job_kind(body):
    """Such as `(embed hone)`, if this is a job's request."""
    properties = body.get("properties", {})
    words = [choice for name in ("kind", "method") for choice in choices(properties.get(name, {}))]
    return f"({' '.join(words)})" if words else ""


def fields(path, schema, schemas, ancestors=()):
    """The path itself, each value that it may take, and the same for everything inside it."""
    yield path.strip()
    for member in alternatives(schema, schemas):
        if any(member is ancestor for ancestor in ancestors):  # a schema may contain itself
            continue
        lineage = (*ancestors, member)
        yield from (f"{path}={choice}" for choice in choices(member))
        for name, child in member.get("properties", {}).items():
            yield from fields(f"{path}.{name}", child, schemas, lineage)
        for key in ("items", "additionalProperties"):
            if isinstance(member.get(key), dict):
                inside = fields(f"{path}[]", member[key], schemas, lineage)
                yield from (item for item in inside if not item.endswith("[]"))


def commands():
    worker = typer.Typer(add_completion=False)
    worker.command()(honestone_worker)
    yield from flags("honestone", typer.main.get_command(honestone_command))
    yield from flags("honestone-worker", typer.main.get_command(worker))


def flags(name, command):
    yield f"$ {name}"
    arguments = [parameter for parameter in command.params if parameter.param_type_name == "argument"]
    yield from (f"$ {name} argument {position}" for position in range(1, len(arguments) + 1))
    for parameter in command.params:
        if parameter not in arguments:
            yield from (f"$ {name} {flag}" for flag in (*parameter.opts, *parameter.secondary_opts))
        if parameter.envvar:
            yield parameter.envvar
    for subcommand_name, subcommand in getattr(command, "commands", {}).items():
        yield from flags(f"{name} {subcommand_name}", subcommand)


def settings():
    return [f"HONESTONE_{name.upper()}" for name in Settings.model_fields]


def library():
    for name in honestone.__all__:
        value, path = getattr(honestone, name), f"honestone.{name}"
        yield path
        if inspect.isfunction(value):
            yield from parameters(path, value)
        elif inspect.isclass(value) and issubclass(value, Exception):
            yield from (f"{path} is a {base.__name__}" for base in value.__mro__[1:-2])
        elif inspect.isclass(value):
            yield from parameters(path, value)
            yield from members(path, value)


def members(path, cls):
    # scikit-learn makes the metadata routing methods, and may change them.
    for name in dir(cls):
        if not re.fullmatch(r"_.*|set_\w+_request|get_metadata_routing", name):
            yield f"{path}.{name}"
            if inspect.isfunction(method := getattr(cls, name)):
                yield from parameters(f"{path}.{name}", method)


def parameters(path, function):
    """A parameter's name, its position if it may be passed by position, and its default are each an item."""
    declared = [parameter for parameter in inspect.signature(function).parameters.values() if parameter.name != "self"]
    for position, parameter in enumerate(declared, start=1):
        if parameter.kind in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL):
            yield f"{path}({'**' if parameter.kind == parameter.VAR_KEYWORD else '*'})"
            continue
        yield f"{path}({parameter.name})"
        if parameter.kind != parameter.KEYWORD_ONLY:
            yield f"{path}({parameter.name} at {position})"
        if parameter.default is not parameter.empty:
            yield f"{path}({parameter.name}={parameter.default!r})"


if __name__ == "__main__":
    print(*surface(), sep="\n")
