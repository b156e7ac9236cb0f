"""Cytoscape's SIF: each line has a node, a kind of interaction, and the nodes that it has that with."""

from dataclasses import replace

from honestone.errors import InputError
from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.formats.node_lines import Cells, lines_of, refuse_weights_and_times
from honestone.readers.parsed import Parsed
from honestone.readers.tables.layout import SAMPLE_LINES
from honestone.readers.tables.vocabulary import is_number, words

MAX_KINDS_SHOWN = 10

# Those that Cytoscape's manual suggests, and its default.
_USUAL_KINDS = {"pp", "pd", "pr", "rc", "cr", "gl", "pm", "mp", "interacts with"}
_HEADER_WORDS = {"interaction", "relation", "relationship", "type", "target"}  # in the second column


def resembles_sif(file: InputFile) -> bool:
    """Even with the extension, a file with a header or a column of scores is a table."""
    is_tabbed = _separator(file) == "\t"
    rows = [row.strip().split("\t" if is_tabbed else None) for row in file.first_rows[:SAMPLE_LINES]]
    edges = [cells for cells in rows if len(cells) > 2]
    if not edges or _HEADER_WORDS.intersection(words(edges[0][1])):
        return False
    if all(map(_ends_with_a_score, edges)):
        return False
    return file.source.extension == "sif" or all(cells[1] in _USUAL_KINDS for cells in rows if len(cells) > 1)


def read_sif(file: InputFile) -> Parsed:
    refuse_weights_and_times(file.options, "A SIF file")
    cells = Cells.split(*lines_of(file), _separator(file))
    if len(short_lines := cells.lines[cells.places == 0][cells.line_lengths == 2]):
        raise InputError(
            f"Line {short_lines[0]} has two cells, and a line of SIF has a node, an interaction and another node. "
            "Complete it, or if this is a list of pairs, set `format` to edge-list."
        )
    kinds = cells.text.filter(cells.places == 1).unique()
    shown = ", ".join(map(repr, kinds[:MAX_KINDS_SHOWN].to_pylist()))
    warnings = [f"The {len(kinds)} kinds of interaction ({shown}) were all read alike, as edges."] * (len(kinds) > 1)
    return replace(cells.edges(file.text.read_as, first_target=2), warnings=warnings)


def _ends_with_a_score(cells: list[str]) -> bool:
    """A whole number may be a node, such as a gene's."""
    return is_number(cells[-1]) and ("." in cells[-1] or not is_number(cells[2]))


def _separator(file: InputFile) -> str:
    """By Cytoscape's rule, names may hold spaces if the file has a tab."""
    return file.options.separator or ("\t" if "\t" in file.start else " ")


SIF = FileFormat("sif", read_edges=read_sif, resembles=resembles_sif)
