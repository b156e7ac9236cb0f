"""GraphML, GEXF, GML, Pajek and node-link JSON, as their tools write them."""

import json

import pytest

from tests.support.reading import arcs, edges, error, load, warnings


def graphml(body, keys="", default="undirected"):
    namespace = "http://graphml.graphdrawing.org/xmlns"
    return f'<graphml xmlns="{namespace}">{keys}<graph edgedefault="{default}">{body}</graph></graphml>'


def gexf(body, default="undirected", namespace="http://gexf.net/1.3"):
    return f'<gexf xmlns="{namespace}"><graph defaultedgetype="{default}">{body}</graph></gexf>'


def gml(body):
    return "graph [\n" + "".join(f'node [ id {n} label "{name}" ]\n' for n, name in enumerate("abc")) + f"{body}\n]"


GEXF_MIXED = '<edges><edge source="a" target="b" type="directed" weight="2"/><edge source="c" target="b" {}/></edges>'
MIXED = {
    "graphml": graphml(
        '<edge source="a" target="b"><data key="weight">2</data></edge><edge source="c" target="b" directed="false"/>',
        default="directed",
    ),
    "gexf": gexf(GEXF_MIXED.format("")),
    "gexf with a mutual edge": gexf(GEXF_MIXED.format('type="mutual"'), default="directed"),
    "gml": gml("edge [ source 0 target 1 weight 2 directed 1 ] edge [ source 2 target 1 directed 0 ]"),
    "pajek": "*Vertices 3\n1 a\n2 b\n3 c\n*Arcs\n1 2 2\n*Edges\n3 2\n",
    "graphology": json.dumps(
        {
            "options": {"type": "mixed"},
            "edges": [
                {"source": "a", "target": "b", "attributes": {"weight": 2}},
                {"source": "c", "target": "b", "undirected": True},
            ],
        }
    ),
}


@pytest.mark.parametrize("content", MIXED.values(), ids=MIXED)
def test_among_arcs_an_undirected_edge_goes_both_ways(content):
    assert arcs(content, weight_column="weight", directed=True) == {"ab": 2, "bc": 1, "cb": 1}
    assert arcs(content, weight_column="weight") == {"ab": 2, "ba": 2, "bc": 1, "cb": 1}
    assert "direction was ignored" in warnings(content)


def test_both_arcs_of_an_edge_have_its_time():
    content = gexf('<edges><edge source="a" target="b" type="mutual" start="7"/></edges>')
    assert load(content, time_column="start", directed=True).graph.events.times.tolist() == [7, 7]


def test_the_edges_of_an_undirected_file_point_as_they_are_listed():
    content = gml("edge [ source 2 target 0 ]")
    assert arcs(content, directed=True) == {"ca": 1}
    assert "the way that it is listed" in warnings(content, directed=True)


@pytest.mark.parametrize(
    "namespace", ["http://www.gexf.net/1.3", "http://www.gephi.org/gexf", "https://gexf.net/2", ""]
)
def test_gexf_may_have_any_namespace(namespace):
    nodes = '<nodes><node id="0" label="a"><viz:size value="big"/></node><node id="1" label="b"/></nodes>'
    assert edges(gexf(f'{nodes}<edges><edge source="0" target="1"/></edges>', namespace=namespace)) == {("a", "b")}


def test_gexf_attributes_may_be_undeclared_or_have_defaults():
    content = gexf(
        '<attributes class="edge"><attribute id="0" title="calls"><default>4</default></attribute></attributes><edges>'
        '<edge source="a" target="b"><attvalues><attvalue for="0" value="2"/><attvalue for="x" value=""/></attvalues>'
        '</edge><edge source="b" target="c"/></edges>'
    )
    assert arcs(content, weight_column="calls", directed=True) == {"ab": 2, "bc": 4}


def test_graphml_keys_may_be_undeclared_unnamed_shared_or_have_defaults():
    keys = (
        '<key id="k" for="edge" attr.name="weight"><default>4</default></key><key id="k" for="node" attr.name="name"/>'
    )
    body = (
        '<node id="0"><data key="k">a</data><data key="labels">:P</data></node>'
        '<edge source="0" target="b"><data key="k">2</data></edge><edge source="b" target="c"/>'
    )
    assert arcs(graphml(body, keys + '<key id="d"/>'), weight_column="weight", directed=True) == {"ab": 2, "bc": 4}


def test_yed_labels_name_the_nodes():
    node = '<node id="n{0}"><data key="d"><y:Shape><y:NodeLabel>{0}<y:M/></y:NodeLabel></y:Shape></data></node>'
    assert edges(graphml(node.format("a") + node.format("b") + '<edge source="na" target="nb"/>')) == {("a", "b")}


@pytest.mark.parametrize("value", ["NaN", "-Inf", "Inf", "nan", "NA", "true", "1e-05", '"two\n\nlines"', "[ x -nan ]"])
def test_an_unused_gml_value_may_be_anything(value):
    content = gml(f"edge [ source 0 target 1 _score {value} weight 5e-01 ]")
    assert arcs(content, weight_column="weight", directed=True) == {"ab": 0.5}


def test_gml_as_graphviz_converts_dot():
    content = (
        'graph [\n version 2\n directed 1\n node [ id 0 name "a" ]\n node [ id 1 name "n" label "b&amp;c&copy=1" ]\n'
    )
    assert edges(content + " edge [ id 1 source 0 target 1 ]\n]") == {("a", "b&c&copy=1")}


@pytest.mark.parametrize("top", ["Friends, as of May\n\n", '*Network "x\n/* note */\n'])
def test_text_may_come_before_the_vertices(top):
    assert edges(f"{top}*Vertices 2\n*Edges\n1 2\n") == {("1", "2")}
    assert "line 3, was skipped" in warnings(f"{top}*Vertices 2\n*Edges\n1 2\n")
    assert not warnings("% note\n*Network x\n*Vertices 2\n*Edges\n1 2\n")


@pytest.mark.parametrize("rows", ["1 0\n2 3\n", "0 0 1 0\n0 0 2 3\n1 2 0 0\n0 3 0 0\n"])
def test_a_two_mode_matrix_links_the_first_vertices_to_the_rest(rows):
    content = f"*Vertices 4 2\n1 a\n2 b\n3 x\n4 y\n*Matrix\n{rows}"
    assert arcs(content, weight_column="weight") == {"ax": 1, "bx": 2, "by": 3, "xa": 1, "xb": 2, "yb": 3}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (gml("edge [ source 0 target 1 weight NaN ]"), "('NaN') is not a finite number"),
        (gml("edge [ source 0 target 7 ]"), "edge on line 5 names the node '7'"),
        (gml("node [ id 0 ]"), "node on line 5 repeats the id '0'"),
        (gml("edge [ source 0 ]"), "line 5 of the GML file should have one `target`"),
        (gml('edge [ label "a ]'), "Line 5 of the GML file has '\"'"),
        (gml("edge [ source 0 target 1"), "cut off"),
        (graphml('\n<edge source="a"/>'), "edge on line 2 has no `target`"),
        (graphml("<hyperedge/>"), "hyperedges"),
        (graphml('<node id="a"><graph/></node>'), "holds 2 graphs"),
        ("*Vertices 3\n*Matrix\n0 1 1\n1 0 0\n", "has 2 rows, and should have 3"),
        ("*Vertices 3 1\n*Matrix\n1 1 1\n", "Line 3 is a row of the Pajek file's matrix, so it should be 2 numbers"),
        ("*Vertices 2\n*Edges\n1 2 1\n*Partition x\n", "Line 4 begins a section '*partition'"),
    ],
    ids=range(12),
)
def test_faults_are_named(content, said):
    assert said in error(content, weight_column="weight")
