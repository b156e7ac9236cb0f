"""A reader of GEXF that keeps timestamps, which NetworkX's own drops."""

from xml.etree.ElementTree import Element

from networkx.readwrite.gexf import GEXFReader

from honestone.readers.formats.network import Attributes


class TimedGexfReader(GEXFReader):  # type: ignore[misc]
    """An edge with several spells gets a list as its `start` or `timestamp`."""

    def add_start_end(self, data: Attributes, xml: Element) -> Attributes:
        data |= {name: xml.get(name) for name in ("start", "end", "timestamp") if name in xml.attrib}
        if "timestamps" in xml.attrib:  # as in `<[2019, 2020]>`
            data["timestamp"] = xml.attrib["timestamps"].strip("<[]> ").split(",")
        return data

    def add_spells(self, data: Attributes, node_or_edge_xml: Element) -> Attributes:
        spells = node_or_edge_xml.findall("{*}spells/{*}spell")
        for name in ("start", "timestamp"):
            if any(name in spell.attrib for spell in spells):
                data[name] = [spell.get(name) for spell in spells]
        return data
