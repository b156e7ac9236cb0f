"""Tell the layouts that pass for edge lists and are not. `unsupported.py` refuses them."""

import re
from collections.abc import Sequence

from honestone.readers.file_format import InputFile
from honestone.readers.tables.layout import SAMPLE_LINES

WIDEST_USUAL_EDGE_LIST = 4  # source, target, weight and time

_ROW_NAMES = (("source", "target"), ("src", "dst"))
_NODE_AND_COUNT = re.compile(r".*[^\s,;|][\s,;|](\d{1,9})")
_NODE_AND_ATTRIBUTES = re.compile(r"(\([^{]*\)|[^\s,;|]+)([\s,;|]\{.*\})?")
_NETWORKX_EDGE_OF_MANY_WORDS = re.compile(r"""[^\s,;|("]++(?: [^\s,;|{("]++){2,}+ \{('.*)?\}""")
_BRACKETED_PAIR = re.compile(r"\s*\[?[(\[][^()\[\],]++,[^()\[\]]++[)\]][,\]]?\s*")
_WHOLE_NUMBER = re.compile(r"\d+(\.0+)?|\d\.\d{18}e\+0\d")  # the last is how `numpy.savetxt` writes one


def is_multiline_adjacency_list(file: InputFile) -> bool:
    """A line such as `a 2` is followed by that many neighbours, each on a line of its own and with no count."""
    rows, position, has_neighbours = file.first_rows[:SAMPLE_LINES], 0, False
    while position < len(rows):
        if not (heading := _NODE_AND_COUNT.fullmatch(rows[position])):
            return False
        neighbours = rows[position + 1 : position + 1 + int(heading[1])]
        position += 1 + int(heading[1])
        if not all(map(_NODE_AND_ATTRIBUTES.fullmatch, neighbours)):
            return False
        has_neighbours |= bool(neighbours)
    return has_neighbours and (position == len(rows) or len(rows) == SAMPLE_LINES)


def has_spaces_in_networkx_names(file: InputFile) -> bool:
    """As in `Ana Lee Bo Ray {}`, where nothing says at which space the first name ends."""
    return any(map(_NETWORKX_EDGE_OF_MANY_WORDS.fullmatch, file.first_rows[:SAMPLE_LINES]))


def is_metis(file: InputFile) -> bool:
    """The first line counts the nodes and edges. The n-th line after it lists the neighbours of node n."""
    if not file.first_rows or not re.fullmatch(r"\s*\d{1,18}(\s+\d{1,18}){1,3}\s*", file.first_rows[0]):
        return False
    if len({len(row.split()) for row in file.first_rows[1:SAMPLE_LINES]}) < 2:
        return False
    edge_count = int(file.first_rows[0].split()[1])
    neighbour_count = sum(len(row.split()) for row in file.first_rows[1:])
    is_named_so = file.source.extension in ("graph", "metis")
    begins_with_its_node = file.first_rows[0].split()[0] in ("0", "1") or "adj" in file.source.extension
    return is_named_so or (neighbour_count == 2 * edge_count and not begins_with_its_node)


def is_edge_index(file: InputFile) -> bool:
    """Two rows of nodes, and perhaps one of weights. Above them, pandas numbers the columns."""
    if not 0 < len(file.first_rows) <= 3:
        return False
    rows = [re.findall(r'[^\s,;|"]+', row) for row in file.first_rows]
    if file.is_longer_than_start:  # the second row may not have been reached
        return len(rows[0]) > SAMPLE_LINES and are_rows_of_ends(rows[0][:-1], rows[0][:-1])
    if len(rows) == 3 and rows[0] == [str(number) for number in range(len(rows[0]))]:
        del rows[0]
    if len(rows) == 3 and len(rows[2]) == len(rows[1]) > 2 * WIDEST_USUAL_EDGE_LIST:
        del rows[2]
    if len(rows) != 2 or len(rows[0]) < 3 or len(rows[0]) != len(rows[1]):
        return False
    return are_rows_of_ends(*rows) or (rows[0][0].lower(), rows[1][0].lower()) in _ROW_NAMES


def are_rows_of_ends(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether these two rows are an `edge_index`. The shorter they are, the likelier they are two edges."""
    if len(first) != len(second) or not all(map(_WHOLE_NUMBER.fullmatch, (*first, *second))):
        return False
    if len(first) <= WIDEST_USUAL_EDGE_LIST:
        pairs = set(zip(first, second, strict=True))
        return len(pairs) == WIDEST_USUAL_EDGE_LIST and pairs == set(zip(second, first, strict=True))
    largest = max(map(float, (*first, *second)))
    return largest > 1 and (len(first) > 2 * WIDEST_USUAL_EDGE_LIST or largest <= 2 * len(first))


def is_python_list(file: InputFile) -> bool:
    """As `print` writes one, on a single line or with a pair on each."""
    rows = file.first_rows[:SAMPLE_LINES]
    return bool(rows) and (
        re.match(r"\s*(\w+\()?\[\s*[(\[]", file.start) is not None or all(map(_BRACKETED_PAIR.fullmatch, rows))
    )
