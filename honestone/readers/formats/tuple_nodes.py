"""NetworkX writes a node that is a tuple with no quotes, as in `(0, 0) (1, 0) {}`. Quoted, it is one cell."""

import re

from honestone.readers.file_format import InputFile

ROWS_TESTED = 20

_TUPLE = r"""\((?=[-\d'"(]|np\.)(?:[^()\n]|\((?:[^()\n]|\([^()\n]*+\))*+\))*+\)"""  # up to three levels deep
_TUPLE_CELL = re.compile(rf"(?<![^\s,;|]){_TUPLE}(?![^\s,;|])")
_TUPLE_AS_AN_END = re.compile(rf"{_TUPLE}[\s,;|]+\S|[^\s,;|\"]+[\s,;|]{_TUPLE}( \{{.*)?$")


def has_tuple_nodes(file: InputFile) -> bool:
    return any("," in row and _TUPLE_AS_AN_END.match(row) for row in file.first_rows[:ROWS_TESTED])


def with_tuples_quoted(text: str) -> str:
    return _TUPLE_CELL.sub(lambda match: '"{}"'.format(match[0].replace('"', '""')), text)


def quote_tuple_nodes(file: InputFile) -> None:
    if has_tuple_nodes(file):
        file.text.rewrite(lambda block: with_tuples_quoted(block.decode()).encode())
