"""GraphML, as NetworkX, igraph, Gephi, yEd and Neo4j write it. Values stay text, whatever type their key declares."""

from xml.etree.ElementTree import Element

from honestone.errors import InputError
from honestone.readers.file_format import FileFormat
from honestone.readers.formats.network import Attributes, Network, network_reader
from honestone.readers.formats.xml_graph import has_root, parse_xml_graph

_YED_LABELS = {"node": ".//NodeLabel", "edge": ".//EdgeLabel"}


def parse_graphml(content: str) -> Network:
    xml = parse_xml_graph(content, "GraphML")
    if xml.graph.find("hyperedge") is not None:
        raise InputError("The GraphML file has hyperedges. Make each a node, with an edge to each of its members.")
    name_of: dict[tuple[str, str], str] = {}  # by the kind of element and the key's id, which writers may use twice
    edge_defaults: Attributes = {}
    for key in xml.root.iter("key"):
        key_id, kind = key.get("id", ""), key.get("for", "all")
        name = name_of[kind, key_id] = name_of["all", key_id] = key.get("attr.name", key_id)
        if kind in ("edge", "all") and (default := key.findtext("default")):
            edge_defaults[name] = default

    def attributes_of(element: Element) -> Attributes:
        attributes = dict(edge_defaults) if element.tag == "edge" else {}
        for data in element.findall("data"):
            key_id = data.get("key", "")
            if len(data) == 0:  # an undeclared key is its own name
                attributes[name_of.get((element.tag, key_id)) or name_of.get(("all", key_id), key_id)] = data.text or ""
            elif label := data.findtext(_YED_LABELS[element.tag], "").strip():
                attributes["label"] = label
        return attributes

    directed_by_default = "true" if xml.graph.get("edgedefault") == "directed" else "false"
    return xml.network(attributes_of, is_arc=lambda edge: edge.get("directed", directed_by_default) in ("true", "1"))


GRAPHML = FileFormat("graphml", read_edges=network_reader("graphml", parse_graphml), has_signature=has_root("graphml"))
