"""NetworkX writes tuples and dictionaries with no quotes, as in `(0, 0),(1, 0),{'a': 1, 'b': 2}`. Each is one cell."""

import re

from honestone.readers.file_format import InputFile

ROWS_TESTED = 20

_TUPLE = r"""\((?=[-\d'"(]|np\.)(?:[^()\n]|\((?:[^()\n]|\([^()\n]*+\))*+\))*+\)"""  # up to three levels deep
_TUPLE_CELL = re.compile(rf"(?<![^\s,;|]){_TUPLE}(?![^\s,;|])")
_TUPLE_AS_AN_END = re.compile(rf"{_TUPLE}[\s,;|]+\S|[^\s,;|\"]+[\s,;|]{_TUPLE}([\s,;|]\{{.*)?$")
_DICTIONARY_AFTER_COMMA = re.compile(r"(?m)^([^{\n]*,)(\{'.*\})$")  # after a space, `tables/` sees to it


def has_networkx_cells(file: InputFile) -> bool:
    rows = [row for row in file.first_rows[:ROWS_TESTED] if "," in row]
    return any(_TUPLE_AS_AN_END.match(row) or _DICTIONARY_AFTER_COMMA.match(row) for row in rows)


def with_cells_quoted(text: str) -> str:
    def quoted(cell: str) -> str:
        return '"' + cell.replace('"', '""') + '"'

    text = _TUPLE_CELL.sub(lambda match: quoted(match[0]), text)
    return _DICTIONARY_AFTER_COMMA.sub(lambda match: match[1] + quoted(match[2]), text)


def quote_networkx_cells(file: InputFile) -> None:
    if has_networkx_cells(file):
        file.text.rewrite(lambda block: with_cells_quoted(block.decode()).encode())
