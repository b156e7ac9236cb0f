"""GEXF in any version. An edge with several spells gets a list as its `start` or `timestamp`."""

from collections import defaultdict
from dataclasses import replace
from xml.etree.ElementTree import Element

from honestone.readers.file_format import FileFormat
from honestone.readers.formats.network import Attributes, Network, network_reader
from honestone.readers.formats.xml_graph import has_root, parse_xml_graph

_OWN_ATTRIBUTES = ("label", "weight", "start", "end", "timestamp")  # those that need no declaration
_DIRECTIONS = ("directed", "undirected", "mutual")


def parse_gexf(content: str) -> Network:
    xml = parse_xml_graph(content, "GEXF")
    title_of: dict[tuple[str, str], str] = {}  # by the kind of element and the attribute's id
    edge_defaults: Attributes = {}
    for declarations in xml.graph.findall("attributes"):
        for attribute in declarations.findall("attribute"):
            kind, key = declarations.get("class", "node"), attribute.get("id", "")
            title_of[kind, key] = attribute.get("title", key)
            if kind == "edge" and (default := attribute.findtext("default")):
                edge_defaults[title_of[kind, key]] = default

    def attributes_of(element: Element) -> Attributes:
        values = defaultdict[str, list[str]](list)  # an attribute that changes over time has several
        for value in element.findall("attvalues/attvalue"):
            key = value.get("for") or value.get("id", "")
            values[title_of.get((element.tag, key), key)].append(value.get("value", ""))
        declared: Attributes = {title: items[0] if len(items) == 1 else items for title, items in values.items()}
        return (edge_defaults if element.tag == "edge" else {}) | declared | _own_attributes(element)

    def direction(edge: Element) -> str:
        own = edge.get("type", "").lower()  # NetworkX writes any attribute called `type` here
        return own if own in _DIRECTIONS else xml.graph.get("defaultedgetype", "").lower()

    network = xml.network(attributes_of, is_arc=lambda edge: direction(edge) == "directed")
    if any(direction(edge) == "mutual" for edge in xml.graph.iter("edge")) and not network.directed:
        return replace(network, two_way=list(range(len(network.edges))))
    return network


def _own_attributes(element: Element) -> Attributes:
    attributes: Attributes = {name: element.attrib[name] for name in _OWN_ATTRIBUTES if name in element.attrib}
    if "timestamps" in element.attrib:  # as in `<[2019, 2020]>`
        attributes["timestamp"] = element.attrib["timestamps"].strip("<[]> ").split(",")
    spells = element.findall("spells/spell") or element.findall("slices/slice")  # the latter in version 1.1
    for name in ("start", "timestamp"):
        if any(name in spell.attrib for spell in spells):
            attributes[name] = [spell.get(name) for spell in spells]
    return attributes


GEXF = FileFormat("gexf", read_edges=network_reader("gexf", parse_gexf), has_signature=has_root("gexf"))
