import gzip
import io
import pickle
import tarfile
import zipfile

import networkx as nx
import numpy as np
import pyarrow as pa
import pyarrow.feather
import pytest
import scipy.io

from honestone.readers import unsupported
from tests.support.reading import edges, error, written


def zip_of(*members):
    def write(sink):
        with zipfile.ZipFile(sink, "w") as archive:
            for member in members:
                archive.writestr(member, "")

    return written(write)


def write_tar(sink):
    with tarfile.open(fileobj=sink, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("edges.csv"), io.BytesIO())


# For each line of the lists: some words of its name, and files of that kind.
EXAMPLES = {
    "PNG": [b"\x89PNG\r\n\x1a\n\0\0", gzip.compress(b"\x89PNG\r\n\x1a\n\0\0")],
    "JPEG": [b"\xff\xd8\xff\xe0\0\x10JFIF"],
    "GIF": [b"GIF89a\x01\0\x01\0"],
    "WebP": [b"II*\0\x08", b"RIFF\x10\0\0\0WEBP"],
    "PDF": [b"%PDF-1.7\n%\xe2\xe3\n", b"%PDF-1.4\n1 0 obj\n2 0 obj\n"],
    "RTF": [b"{\\rtf1\\ansi a,b\\\nb,c}"],
    "Word": [zip_of("[Content_Types].xml", "word/document.xml")],
    "old Office": [b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"],
    "xlsb": [zip_of("[Content_Types].xml", "xl/workbook.bin")],
    "OpenDocument": [zip_of("mimetype", "content.xml", "META-INF/manifest.xml")],
    "Apple Numbers": [zip_of("Index/Document.iwa", "preview.jpg")],
    "tar archive": [written(write_tar)],
    "RAR": [b"7z\xbc\xaf\x27\x1c", b"Rar!\x1a\x07\0"],
    "NumPy": [written(lambda sink: np.save(sink, np.eye(2))), written(lambda sink: np.savez(sink, np.eye(2)))],
    "pickle": [pickle.dumps([(1, 2)])],
    "Feather": [written(lambda sink: pyarrow.feather.write_feather(pa.table({"a": [1]}), sink))],
    "Avro": [b"Obj\x01\x04", b"ORC\x11\0\0"],
    "MATLAB": [written(lambda sink: scipy.io.savemat(sink, {"a": np.eye(2)}))],
    "HDF5": [b"\x89HDF\r\n\x1a\n"],
    "SQLite": [b"SQLite format 3\0\x10"],
    "R's data": [gzip.compress(b"X\n\0\0\0\x03")],
    "graph-tool": [b"\xe2\x9b\xbe gt\x01\0"],
    "web page": ["<!DOCTYPE html><html></html>", '<graph label="g">\n<edge source="1"/>\n</graph>'],
    "DOT": ["digraph G { a -> b; }", '/* a\nb */\n// c\nstrict graph "my graph"\n{\na -- b\n}', "graph{a--b}"],
    "Mermaid": ["graph TD\nA-->B B-->C\n", "flowchart LR\n  a --> b\n"],
    "VNA": ["*node data\nID age\na 3\n*tie data\nfrom to\na b\n", "*Tie data\nFROM TO\na b\n"],
    "UCINET": ["dl n=3\nformat=edgelist1\ndata:\n1 2\n", "DL\nN = 3\nDATA:\n0 1 0\n"],
    "GDF": ["nodedef>name VARCHAR,label VARCHAR\na,Ann\nedgedef>node1 VARCHAR,node2 VARCHAR\na,b\n"],
    "TLP": ['(tlp "2.3"\n(nodes 0..2)\n'],
    "LEDA": ["#header\nLEDA.GRAPH\nstring\nint\n-1\n"],
    "graph6": [nx.to_graph6_bytes(nx.path_graph(3))],
    "DIMACS": ["c a note\np edge 3 2\ne 1 2\ne 2 3\n", "p sp 2 1\na 1 2 5\n"],
    "Turtle": ["@prefix ex: <http://example.org/> .\nex:a ex:b ex:c .\n"],
    "Cypher": ["-- dump\nINSERT INTO edges VALUES (1,2);\n", "CREATE (a:Person)-[:KNOWS]->(b:Person)\n"],
    "drawn with lines": ["shape: (1, 2)\n┌───┬───┐\n│ a ┆ b │\n"],
    "Git LFS": ["version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"],
    "multiline": [
        written(lambda sink: nx.write_multiline_adjlist(nx.path_graph(4), sink)),
        written(lambda sink: nx.write_multiline_adjlist(nx.karate_club_graph(), sink, delimiter=",")),
        "a 2\nb\nc\nb 1\nc\n",
    ],
    "spaces in its names": ["Ana Lee Bo Ray {}\nBo Ray Di Fox {'weight': 2}\n"],
    "N-Triples": ['<http://a/1> <http://a/p> <http://a/2> .\n<http://a/3> <http://a/name> "Bo Ray" .\n'],
    "METIS": ["% note\n4 4\n2 3\n1 3\n1 2 4\n3\n"],
    "edge_index": [
        "0 1 2 3 4\n1 2 3 4 0\n",
        "source,a,b\ntarget,b,c\n",
        "0 2 " * 5 + "\n" + "1 0 " * 5 + "\n" + ".5 " * 10,
    ],
    "in brackets": ["[(1, 2), (2, 3)]", "('a', 'b'),\n('b', 'c'),\n", "[1, 2]\n[2, 3]\n", "tensor([[0, 1],\n [1, 2]])"],
    "W3C": ["2026-03-14 10:00:00 10.0.0.1 GET /p - 192.0.2.1\n"],
    "S3": ['79a5 shop [14/Mar/2026:10:00:00 +0000] 192.0.2.1 - 3E57 REST.GET.OBJECT p "GET /p HTTP/1.1" 200\n'],
    "load balancer": ["tls 2.0 2026-03-14T10:00:00 net/shop/c6e g3d4 192.0.2.1:40600 10.0.0.1:443 5 2\n"],
    "HAProxy": ["haproxy[1]: 192.0.2.1:40600 [14/Mar/2026:10:00:00.655] in shop/web 10/0/30/69/109 200\n"],
    "Squid": ["1773500640.779    180 192.0.2.1 TCP_MISS/200 411 GET http://shop.example/\n"],
}


@pytest.mark.parametrize("kind", [*unsupported.BINARY, *unsupported.TEXT, *unsupported.LAYOUTS], ids=EXAMPLES)
def test_each_is_refused_by_name_with_a_remedy(kind):
    [contents] = (contents for name, contents in EXAMPLES.items() if name in kind.name)
    for content in contents:
        assert f"The file is {kind.name}, which is not read. {kind.remedy}." in error(content)


def test_no_option_makes_text_of_a_picture():
    assert "PNG" in error(EXAMPLES["PNG"][0], format="edge-list", encoding="latin-1")


def test_the_format_overrides_a_guess_from_text():
    assert edges("graph {\n{ }\n", format="edge-list") == {("graph", "{"), ("{", "}")}
