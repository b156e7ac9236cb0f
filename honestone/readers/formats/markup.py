"""GraphML, GEXF and GML, through NetworkX. It is slow to import, so that waits for the first such file."""

import io
import re
import warnings
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING
from xml.parsers import expat

from honestone.errors import InputError
from honestone.readers.formats.network import Edge, Network, Parser, network_format

if TYPE_CHECKING:
    import networkx as nx

MAX_CAUSE_CHARACTERS = 300  # NetworkX's messages may quote the rest of the file

_XML_DECLARATION = r"^\s*<\?xml[^>]*\?>"
_XML_PROLOGUE = r"\s*<(?s:.{0,4000}?)"  # the declaration and comments that may come before the root's name
_GML_PREAMBLE = r"(?:(?:[ \t]*(?:#|[A-Za-z]+[ \t]+[\"\d]).*)?\n){0,20}"  # comments, and lines such as `Creator "x"`
_GML_GRAPH_OPENING = r'(?m)^((?:[^"\n]|"[^"\n]*")*?\bgraph\s*\[)'  # a line up to `graph [`, outside quotes


def from_networkx(graph: "nx.Graph") -> Network:
    return Network(dict(graph.nodes(data=True)), list(graph.edges(data=True)), graph.is_directed())


def parse_graphml(content: str) -> Network:
    # Declare every attribute a string, or NetworkX would refuse the file for one unused value of the wrong type.
    content = re.sub(r"""(<key\b[^>]*\battr\.type=)["']\w+["']""", r'\1"string"', content)
    return _parse_xml(content, "GraphML", _read_graphml)


def _read_graphml(file: io.BytesIO) -> "nx.Graph":
    import networkx as nx

    graph: nx.MultiGraph = nx.read_graphml(file, force_multigraph=True)
    for _, _, edge_id, attributes in graph.edges(keys=True, data=True):
        attributes["id"] = edge_id  # as the reader of GEXF does
    return graph


def parse_gexf(content: str) -> Network:
    from honestone.readers.formats.gexf_times import TimedGexfReader

    # Declare every attribute a string, as for GraphML.
    content = re.sub(r"""(<attribute\b[^>]*\btype=)["']\w+["']""", r'\1"string"', content)
    # Times too, since NetworkX knows only some of GEXF's kinds, and needs one to be declared.
    content = re.sub(r"""(<graph\b[^>]*?)\stimeformat=["']\w*["']""", r"\1", content)
    content = re.sub(r"<graph(?=[\s>])", '<graph timeformat="string"', content)
    return _parse_xml(content, "GEXF", TimedGexfReader())


def _parse_events(parse: Parser, content: str) -> Network:
    """Parse XML so that every edge survives, in the file's order and with its line.

    NetworkX merges parallel edges that have one id, and keeps neither order nor lines. So edges get new ids: 0, 1, ...
    """
    content = re.sub(r"""(<edge\b[^>]*?)\sid\s*=\s*("[^"]*"|'[^']*')""", r"\1", content)
    pieces = re.split(r"<edge(?=\s)", content)
    lines = list(accumulate((piece.count("\n") for piece in pieces), initial=1))[1:]
    network = parse(pieces[0] + "".join(f'<edge id="{number}"{piece}' for number, piece in enumerate(pieces[1:])))

    def number_of(edge: Edge) -> int:
        return int(str(edge[2]["id"]))

    edges = sorted(network.edges, key=number_of)
    return replace(network, edges=edges, edge_lines=[lines[number_of(edge)] for edge in edges])


def parse_gml(content: str) -> Network:
    import networkx as nx

    # Declare the graph a multigraph, or NetworkX would refuse a file in which an edge repeats.
    content = re.sub(r"(?m)^([ \t]*)multigraph\s+\d\b", r"\1", content)
    content = re.sub(_GML_GRAPH_OPENING, r"\1 multigraph 1 ", content, count=1)
    return _run_networkx("GML", lambda: nx.parse_gml(content, label=None))


def _parse_xml(content: str, format_name: str, read: Callable[[io.BytesIO], "nx.Graph"]) -> Network:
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


def _run_networkx(format_name: str, parse: Callable[[], "nx.Graph"]) -> Network:
    try:
        with warnings.catch_warnings(action="ignore"):
            return from_networkx(parse())
    except MemoryError:
        raise
    except Exception as error:  # NetworkX raises errors of many types on a malformed file
        cause = re.sub(r"at \((\d+), \d+\)", r"on line \1", str(error))[:MAX_CAUSE_CHARACTERS]
        raise InputError(f"The {format_name} file cannot be read: {cause}.") from None


GRAPHML = network_format(
    "graphml", parse_graphml, partial(_parse_events, parse_graphml), signature=_XML_PROLOGUE + r"graphml[\s>]"
)
GEXF = network_format("gexf", parse_gexf, partial(_parse_events, parse_gexf), signature=_XML_PROLOGUE + r"gexf[\s>]")
GML = network_format("gml", parse_gml, parse_timed=parse_gml, signature=_GML_PREAMBLE + r"\s*graph\s*\[")
