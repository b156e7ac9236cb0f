"""Quotes that are escaped with a backslash, as Spark and MySQL write them: `"Al \\"Ace\\" Ng"`.

In standard CSV a backslash is plain text, and `"C:\\"` is a whole cell. So a file is taken to escape its quotes only
if it makes sense that way and not the other.
"""

import re

import pyarrow as pa
import pyarrow.compute as pc

from honestone.readers.files.text import Text
from honestone.readers.options import SEPARATORS

_STANDARD_CELL = r'"(?:[^"]|"")*"'
_ESCAPED_CELL = r'"(?:[^"\\]|\\[\s\S])*"'
_ESCAPE = re.compile(rb'\\(["\\])')


def double_escaped_quotes(text: Text, separator: str | None) -> None:
    """Rewrite such a file as standard CSV, and leave any other as it is."""
    marks = "".join(f"\\x{ord(mark):02x}" for mark in [*(separator or SEPARATORS.values()), "\n", " "])
    if _escapes_quotes(text, marks):
        cell = re.compile(f"(?<![^{marks}]){_ESCAPED_CELL}(?![^{marks}])".encode())
        text.rewrite(lambda block: cell.sub(_as_standard, block))


def _escapes_quotes(text: Text, marks: str) -> bool:
    for block in text.blocks():
        if b"\\" in block and b'\\"' in block:  # one byte is the faster search
            fits_escaped, fits_standard = (_fits(block, cell, marks) for cell in (_ESCAPED_CELL, _STANDARD_CELL))
            if fits_escaped != fits_standard:
                return fits_escaped
    return False


def _fits(block: bytes, cell: str, marks: str) -> bool:
    """Whether every quote belongs to such a cell, with a separator on either side."""
    pattern = f'^(?:(?:[^"]*[{marks}])?{cell}[{marks}])*[^"]*$'
    return bool(pc.match_substring_regex(pa.scalar(block + b"\n"), pattern).as_py())


def _as_standard(cell: re.Match[bytes]) -> bytes:
    return _ESCAPE.sub(lambda escape: b'""' if escape[1] == b'"' else b"\\", cell[0])
