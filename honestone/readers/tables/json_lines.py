"""JSON Lines as a table. A nested field becomes a column such as `context.ip`."""

import json
import re
from dataclasses import replace

import pyarrow as pa
import pyarrow.json

from honestone.errors import InputError
from honestone.readers.files.source import BLOCK_BYTES
from honestone.readers.files.text import Text
from honestone.readers.tables.columnar import from_arrow
from honestone.readers.tables.table import Table

_STRING_OR_BARE = re.compile(rb'"(?:[^"\\\n]|\\.)*"|(-?\d[\d.eE+-]*|true|false)')


def read_json_lines(text: Text) -> Table:
    stored = _read(text)
    if stored is None or any(map(_is_inexact, stored.schema.types)):
        # A field may be 7 on one line and "007" on the next, or have more digits than a float keeps.
        text.rewrite(
            lambda block: _STRING_OR_BARE.sub(lambda found: b'"%s"' % found[1] if found[1] else found[0], block)
        )
        stored = _read(text)
    if stored is None:
        raise InputError(_first_fault(text))
    return replace(from_arrow(stored, "json-lines"), read_as=text.read_as | {"format": "json-lines"})


def _read(text: Text) -> pa.Table | None:
    try:
        return pyarrow.json.read_json(text.path, pyarrow.json.ReadOptions(block_size=4 * BLOCK_BYTES))
    except pa.ArrowException:
        return None


def _is_inexact(kind: pa.DataType) -> bool:
    return any(_is_inexact(field.type) for field in kind) if pa.types.is_struct(kind) else pa.types.is_floating(kind)


def _first_fault(text: Text) -> str:
    with text.open() as file:
        for number, line in enumerate(file, 1):
            try:
                if line.strip() and not isinstance(json.loads(line), dict):
                    return f"Line {number} is not a JSON object, as each line of JSON Lines must be."
            except (ValueError, RecursionError):
                return f"Line {number} is not whole JSON: {line[:60].decode(errors='ignore')!r}. It may be cut off."
    return "A field holds an object or a list on some lines and a plain value on others. Give it one shape."
