"""GraphML, GEXF and GML, through NetworkX."""

import io
import re
import warnings
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from xml.parsers import expat

import networkx as nx

from honestone.errors import InputError
from honestone.readers.formats.network import Network


def from_networkx(graph: Any) -> Network:
    return Network(dict(graph.nodes(data=True)), list(graph.edges(data=True)), graph.is_directed())


def read_graphml(content: str) -> Network:
    # Only names and weights are used, and NetworkX would refuse the file for any value that is not of its type.
    content = re.sub(r"""(<key\b[^>]*\battr\.type=)["']\w+["']""", r'\1"string"', content)
    return _read_xml(content, "GraphML", lambda file: nx.read_graphml(file, force_multigraph=True))


def read_gexf(content: str) -> Network:
    content = re.sub(r"""(<attribute\b[^>]*\btype=)["']\w+["']""", r'\1"string"', content)
    return _read_xml(content, "GEXF", nx.read_gexf)


def read_gml(content: str) -> Network:
    # Unless it is told that edges may repeat, NetworkX refuses a file in which one does.
    content = re.sub(r"(?m)^([ \t]*)multigraph\s+\d\b", r"\1", content)
    content = re.sub(r'(?m)^((?:[^"\n]|"[^"\n]*")*?\bgraph\s*\[)', r"\1 multigraph 1 ", content, count=1)
    return _parsed("GML", lambda: nx.parse_gml(content, label=None))


def _read_xml(content: str, kind: str, read: Callable[[io.BytesIO], Any]) -> Network:
    data = re.sub(r"^\s*<\?xml[^>]*\?>", "", content).encode()  # whatever it declares, the text is UTF-8 by now
    elements = _count_elements(data)
    if elements["graph"] > 1:
        raise InputError(f"The {kind} file holds {elements['graph']} graphs, nested or side by side. Save one alone.")
    network = _parsed(kind, lambda: read(io.BytesIO(data)))
    if unlisted := max(len(network.nodes) - elements["node"], 0):
        return replace(network, warnings=[f"{unlisted} nodes are named by edges and not listed. They were kept."])
    return network


def _count_elements(data: bytes) -> Counter[str]:
    """Also refuses entities, before any parser that would expand them sees the file."""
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


def _parsed(kind: str, parse: Callable[[], Any]) -> Network:
    try:
        with warnings.catch_warnings(action="ignore"):
            return from_networkx(parse())
    except MemoryError:
        raise
    except Exception as error:  # a malformed file raises whatever it happens to trip over
        cause = re.sub(r"at \((\d+), \d+\)", r"on line \1", str(error))[:300]
        raise InputError(f"The {kind} file cannot be read: {cause}.") from None
