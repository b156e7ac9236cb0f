"""GraphML, GEXF and GML, through NetworkX."""

import io
import re
import warnings
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from xml.parsers import expat

import networkx as nx

from honestone.errors import InputError
from honestone.readers.formats.network import Network, network_format

MAX_CAUSE_CHARACTERS = 300  # NetworkX's messages may quote the rest of the file

_XML_DECLARATION = r"^\s*<\?xml[^>]*\?>"
_XML_PROLOGUE = r"\s*<(?s:.{0,4000}?)"  # the declaration and comments that may come before the root's name
_GML_PREAMBLE = r"(?:(?:[ \t]*(?:#|[A-Za-z]+[ \t]+[\"\d]).*)?\n){0,20}"  # comments, and lines such as `Creator "x"`
_GML_GRAPH_OPENING = r'(?m)^((?:[^"\n]|"[^"\n]*")*?\bgraph\s*\[)'  # a line up to `graph [`, outside quotes


def from_networkx(graph: nx.Graph) -> Network:
    return Network(dict(graph.nodes(data=True)), list(graph.edges(data=True)), graph.is_directed())


def parse_graphml(content: str) -> Network:
    # Declare every attribute a string, or NetworkX would refuse the file for one unused value of the wrong type.
    content = re.sub(r"""(<key\b[^>]*\battr\.type=)["']\w+["']""", r'\1"string"', content)
    return _parse_xml(content, "GraphML", lambda file: nx.read_graphml(file, force_multigraph=True))


def parse_gexf(content: str) -> Network:
    # Declare every attribute a string, as for GraphML.
    content = re.sub(r"""(<attribute\b[^>]*\btype=)["']\w+["']""", r'\1"string"', content)
    return _parse_xml(content, "GEXF", nx.read_gexf)


def parse_gml(content: str) -> Network:
    # Declare the graph a multigraph, or NetworkX would refuse a file in which an edge repeats.
    content = re.sub(r"(?m)^([ \t]*)multigraph\s+\d\b", r"\1", content)
    content = re.sub(_GML_GRAPH_OPENING, r"\1 multigraph 1 ", content, count=1)
    return _run_networkx("GML", lambda: nx.parse_gml(content, label=None))


def _parse_xml(content: str, format_name: str, read: Callable[[io.BytesIO], nx.Graph]) -> Network:
    data = re.sub(_XML_DECLARATION, "", content).encode()  # this is UTF-8, whatever encoding was declared
    counts = _check_and_count_elements(data)
    if counts["graph"] > 1:
        raise InputError(
            f"The {format_name} file holds {counts['graph']} graphs, nested or side by side. Save one alone."
        )
    network = _run_networkx(format_name, lambda: read(io.BytesIO(data)))
    unlisted = len(network.nodes) - counts["node"]
    if unlisted > 0:
        return replace(network, warnings=[f"{unlisted} nodes are named by edges and not listed. They were kept."])
    return network


def _check_and_count_elements(data: bytes) -> Counter[str]:
    """Refuse malformed XML by its line, and refuse entities before a parser that would expand them sees the file."""
    parser, counts = expat.ParserCreate(), Counter[str]()

    def refuse_entity(*declaration: object) -> None:
        raise InputError(f"Line {parser.CurrentLineNumber} declares an XML entity. These are not expanded; remove it.")

    parser.EntityDeclHandler = refuse_entity
    parser.StartElementHandler = lambda name, attributes: counts.update([name])
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        raise InputError(
            f"Line {error.lineno} is not well-formed XML ({expat.ErrorString(error.code)}). The file may be cut off."
        ) from None
    return counts


def _run_networkx(format_name: str, parse: Callable[[], nx.Graph]) -> Network:
    try:
        with warnings.catch_warnings(action="ignore"):
            return from_networkx(parse())
    except MemoryError:
        raise
    except Exception as error:  # NetworkX raises errors of many types on a malformed file
        cause = re.sub(r"at \((\d+), \d+\)", r"on line \1", str(error))[:MAX_CAUSE_CHARACTERS]
        raise InputError(f"The {format_name} file cannot be read: {cause}.") from None


GRAPHML = network_format("graphml", parse_graphml, signature=_XML_PROLOGUE + r"graphml[\s>]")
GEXF = network_format("gexf", parse_gexf, signature=_XML_PROLOGUE + r"gexf[\s>]")
GML = network_format("gml", parse_gml, signature=_GML_PREAMBLE + r"\s*graph\s*\[")
