"""What GraphML and GEXF share: a `<graph>` of `<node>` and `<edge>` elements, in whatever namespace.

NetworkX's readers are not used, since they refuse what Gephi and Neo4j write: other namespaces, undeclared attributes
and edges of mixed direction. They also lose the order of an undirected edge's ends, and most of GEXF's times.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from honestone.errors import InputError
from honestone.readers.file_format import FileTest, starts_with
from honestone.readers.formats.network import Attributes, Edge, Network


def has_root(name: str) -> FileTest:
    """A declaration and comments may come before the root's name."""
    return starts_with(rf"\s*<(?s:.{{0,4000}}?){name}[\s>]")


@dataclass(frozen=True)
class XmlGraph:
    root: Element
    graph: Element
    line_of: dict[Element, int]  # for nodes and edges

    def network(self, attributes_of: Callable[[Element], Attributes], is_arc: Callable[[Element], bool]) -> Network:
        nodes: dict[Hashable, Attributes] = {}
        for node in self.graph.iter("node"):
            nodes.setdefault(self._required(node, "id"), {}).update(attributes_of(node))
        elements = list(self.graph.iter("edge"))
        edges: list[Edge] = [
            (self._required(edge, "source"), self._required(edge, "target"), attributes_of(edge)) for edge in elements
        ]
        unlisted = {end for source, target, _ in edges for end in (source, target)} - nodes.keys()
        warnings = [f"{len(unlisted)} nodes are named by edges and not listed. They were kept."] if unlisted else []
        network = Network(nodes, edges, False, warnings, edge_lines=[self.line_of[edge] for edge in elements])
        return network.with_directions([is_arc(edge) for edge in elements])

    def _required(self, element: Element, name: str) -> str:
        if name not in element.attrib:
            raise InputError(f"The {element.tag} on line {self.line_of[element]} has no `{name}`. Give it one.")
        return element.attrib[name]


def parse_xml_graph(content: str, format_name: str) -> XmlGraph:
    root, line_of = _parse_xml(content)
    graphs = list(root.iter("graph"))
    if not graphs:
        raise InputError(f"The {format_name} file has no `<graph>`. Check that it is the right one.")
    if len(graphs) > 1:
        raise InputError(f"The {format_name} file holds {len(graphs)} graphs, nested or side by side. Save one alone.")
    return XmlGraph(root, graphs[0], line_of)


def _parse_xml(content: str) -> tuple[Element, dict[Element, int]]:
    """Tags lose their prefixes. Entities are refused when they are declared, so none is expanded or fetched."""
    parser, builder = expat.ParserCreate("utf-8"), TreeBuilder()  # the text is UTF-8 by now, whatever it declares
    line_of: dict[Element, int] = {}
    declaration_and_on = content.lstrip()
    lines_above = content.count("\n", 0, len(content) - len(declaration_and_on))

    def start(tag: str, attributes: dict[str, str]) -> None:
        element = builder.start(tag.rpartition(":")[2], attributes)
        if element.tag in ("node", "edge"):
            line_of[element] = lines_above + parser.CurrentLineNumber

    def refuse_entity(*declaration: object) -> None:
        line = lines_above + parser.CurrentLineNumber
        raise InputError(f"Line {line} declares an XML entity. These are not expanded; remove it.")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: builder.end(tag.rpartition(":")[2])
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(declaration_and_on, True)
    except expat.ExpatError as error:
        line, cause = lines_above + error.lineno, expat.ErrorString(error.code)
        raise InputError(f"Line {line} is not well-formed XML ({cause}). The file may be cut off.") from None
    return builder.close(), line_of
