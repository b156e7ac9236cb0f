"""The lines that psql, MySQL, SQLite, sqlcmd, Spark and Markdown draw around a table, and the count below it."""

import re

_RULER = r"""(?=.*(?:--|==|:-|___|-  -|──))[-=_─┼+|:,;" \t]++"""
_ROW_COUNT = r"""["(]*(?:\d+ rows?(?: affected| in set.*| selected\.?)?|only showing top \d+ rows?)[)",;| \t]*"""
_DRAWN_LINE = re.compile(rf"(?m)^(?:{_RULER}|{_ROW_COUNT})$")


def is_ruler(line: str) -> bool:
    return re.fullmatch(_RULER, line) is not None


def is_row_count(line: str) -> bool:
    """Such as `(4 rows)`. Only below a ruler is it sure to be no row."""
    return re.fullmatch(_ROW_COUNT, line) is not None


def without_rulers(block: bytes) -> bytes:
    """Blank lines take their places."""
    return _DRAWN_LINE.sub("", block.decode()).encode()
