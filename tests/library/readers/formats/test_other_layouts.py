"""Text that is not two ends a row: it is read as what it is, or refused with the remedy that works."""

import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from honestone import read_graph
from honestone.errors import InputError
from tests.support.reading import edges, error, ids, load, warnings, workbook, written

TRIANGLE_AND_TAIL = {("a", "b"), ("a", "c"), ("b", "c"), ("c", "d")}
BOXED_ROWS = "| a | b |\n| a | c |\n| b | c |\n| c | d |\n"
K4 = "0 1\n0 2\n0 3\n1 2\n1 3\n2 3\n"

LAYOUTS = {
    "sif": "a pp b c\nb pd c\nc pp d\nd\n",
    "sif with tabs": "a\tinteracts with\tb\tc\nb\tinteracts with\tc\nc\tinteracts with\td\n",
    "tgf": "1 a\n2 b\n3 c\n4 d\n#\n1 2 knows well\n1 3\n2 3\n3 4\n",
    "tgf with no labels": "a\nb\nc\nd\n#\na b\na c\nb c\nc d\n",
    "lgl": "# a\nb 1\nc 2\n# b\nc 3\n# c\nd 1\n",
    "lgl with no weights": "# c\na\nb\nd\n# a\nb\n",
    "adjacency with commas": "a,b,c\nb,c\nc,d\nd\n",
    "adjacency from a spreadsheet": '"a";"b";"c"\n"b";"c";\n"c";"d";\n"d";;\n',
    "adjacency with colons": "a: b, c\nb: c\nc: d\nd:\n",
    "psql": " buyer | seller\n-------+-------\n a     | b\n a     | c\n b     | c\n c     | d\n(4 rows)\n\n",
    "mysql": "+---+---+\n| u | v |\n+---+---+\n" + BOXED_ROWS + "+---+---+\n4 rows in set (0.0 sec)",
    "spark": "+---+---+\n|src|dst|\n+---+---+\n" + BOXED_ROWS + "+---+---+\nonly showing top 4 rows\n",
    "markdown": "| from | to |\n|:-----|---:|\n" + BOXED_ROWS,
    "sqlite": "buyer  seller\n-----  ------\na      b\na      c\nb      c\nc      d\n",
    "sqlcmd": "source,target\n------,------\na,b\na,c\nb,c\nc,d\n\n(4 rows affected)\n",
    "short rulers": "u  v\n-  -\na  b\na  c\nb  c\nc  d\n",
    "underscores": "from,to\n____,__\na,b\na,c\nb,c\nc,d\n",
    "networkx with commas": "a,b,{'weight': 2, 'kind': 1}\na,c,{}\nb,c,{}\nc,d,{}\n",
    "a ruler that pandas numbered": ",from,to\n0,----,--\n1,a,b\n2,a,c\n3,b,c\n4,c,d\n",
    "a note to Excel and no header": "sep=,\na,b\na,c\nb,c\nc,d\n",
    "an underlined title": "Friends\n=======\na,b\na,c\nb,c\nc,d\n",
    "counts above names": "4 4\na b\na c\nb c\nc d\n",
    "triples by name": "subject,predicate,object\na,x,b\na,x,c\nb,y,c\nc,y,d\n",
    "triples by letter": "s,p,o\na,x,b\na,x,c\nb,y,c\nc,y,d\n",
    "triples with a named relation": "user,action,item\na,x,b\na,x,c\nb,y,c\nc,y,d\n",
}


@pytest.mark.parametrize("content", LAYOUTS.values(), ids=LAYOUTS)
def test_the_layout_is_told_from_the_content(content):
    assert edges(content) == TRIANGLE_AND_TAIL


def test_sif_may_have_any_relation_and_names_with_spaces():
    content = "Ana Lee\tdrives\tcar 1\tcar 2\nBo\tsold\tcar 1\nCy\n"
    assert edges(content, "g.sif") == {("Ana Lee", "car 1"), ("Ana Lee", "car 2"), ("Bo", "car 1")}
    assert "Cy" in ids(load(content, "g.sif").graph)
    assert "2 kinds of interaction ('drives', 'sold')" in warnings(content, "g.sif")
    assert edges("a pp 7157\n") == {("7157", "a")}
    assert "triples" in error("a pp b 0.9\n", "g.sif")
    assert edges("g1 pp g2\n") == {("g1", "g2")}
    assert edges("source interaction target score\na pp b 1\n", "g.sif") == {("a", "b")}


@pytest.mark.parametrize("options", [{}, {"data": False}, {"delimiter": ","}, {"delimiter": "\t"}])
def test_networkx_tuples_are_nodes(options):
    graph = nx.Graph([((0, 1), (0, ("it's", -2))), ("a", (0, 1))])
    expected = {('(0, ("it\'s", -2))', "(0, 1)"), ("(0, 1)", "a")}
    assert edges(written(lambda sink: nx.write_edgelist(graph, sink, **options))) == expected


def test_tuples_are_nodes_of_an_adjacency_list_too():
    grid = nx.grid_2d_graph(2, 2)
    assert edges(written(lambda sink: nx.write_adjlist(grid, sink))) == {(str(u), str(v)) for u, v in grid.edges}


@pytest.mark.parametrize(("top", "rest"), [("4 6\n", ""), ("6 4\n", ""), ("4 4 6\n", " 1")])
def test_a_row_of_counts_is_skipped_aloud(top, rest):
    content = top + K4.replace("\n", f"{rest}\n")
    assert ids(load(content).graph) == ["0", "1", "2", "3"]
    assert "was skipped. If it is an edge, set `skip_lines` to 0" in warnings(content)
    assert "4" in ids(load(content, skip_lines=0).graph)


def test_counts_may_be_written_as_floats():
    assert len(edges("4.0 6.0\n" + K4.replace("\n", ".0\n").replace(" ", ".0 "))) == 6


def test_what_stands_above_an_adjacency_list_is_no_node_in_silence():
    rows = LAYOUTS["adjacency with commas"]
    assert ids(load(f"sep=,\n{rows}").graph) == ids(load(f"```csv\n{rows}```\n").graph) == ["a", "b", "c", "d"]
    assert "set `skip_lines` to 1" in warnings(f"Friends\n{rows}")
    assert not warnings(rows)


def test_a_row_that_may_be_counts_or_an_edge_is_kept_aloud():
    path = "5 4\n4 3\n3 2\n2 1\n1 0\n"
    assert len(edges(path)) == 5
    assert "read as an edge. If it is none, set `skip_lines` to 1" in warnings(path)
    assert "read as an edge" in warnings("5 3\n0 1\n1 2\n2 3\n")
    assert edges("2 1\nfrom to\n1 2\n") == {("1", "2")}
    assert "skipped as a title" in warnings("2 1\nfrom to\n1 2\n")
    assert not warnings("9 6\n" + K4)


@pytest.mark.parametrize(
    ("content", "said", "remedy", "expected"),
    [
        (
            "a;b\nb;c;d\ne\nf;a;g;h\n",
            "set `format` to adjacency-list",
            {"format": "adjacency-list"},
            "ab af bc bd fg fh",
        ),
        ("node,friends\na,b,c\nb,d\n", "set `format` to adjacency-list", {"format": "adjacency-list"}, "ab ac bd"),
        (
            workbook(pd.DataFrame([["a", "b", "c"], ["b", "d", None], ["e", None, None]]), header=False, index=False),
            "set `format` to adjacency-list",
            {"format": "adjacency-list"},
            "ab ac bd",
        ),
        ("# note\n3\n2\n0 1\n1 2\n", "set `skip_lines` to 3", {"skip_lines": 3}, "01 12"),
        ("3 2\n0 1 5\n1 2 5\n", "set `skip_lines` to 1", {"skip_lines": 1}, "01 12"),
        ("a,likes,x\nb,owns,y\n", "`target_column` to 3", {"source_column": "1", "target_column": "3"}, "ax by"),
        ("1 WORKS_AT 7\n2 WORKS_AT 8\n", "triples", {"source_column": "1", "target_column": "3"}, "17 28"),
        ("Q1 P31 Q5\nQ2 P17 Q6\n", "triples", {"source_column": "1", "target_column": "3"}, "Q1Q5 Q2Q6"),
        (
            ",x,y,z\na,1,0,1\nb,0,1,0\n",
            "adjacency-matrix",
            {"format": "adjacency-matrix"},
            "column:xrow:a column:yrow:b column:zrow:a",
        ),
        ("a -> x\nb -> y\n", "triples", {"target_column": "3"}, "ax by"),
        (
            "drug_id,effect,disease_id\na,treats,x\nb,causes,y\n",
            "`target_column` to disease_id",
            {"source_column": "drug_id", "target_column": "disease_id"},
            "ax by",
        ),
        (
            "dept,manager,employee\nx,a,b\nx,b,c\n",
            "columns 'dept', 'manager', 'employee'",
            {"source_column": "manager", "target_column": "employee"},
            "ab bc",
        ),
        ("Id,Label\n0,a\n1,b\n", "a table about nodes", {"source_column": "Id"}, "0a 1b"),
        ("0,1,1,2\n1,0,2,1\n", "`edge_index.T`", {"format": "edge-list"}, "01"),
        ("0 1 0 0 1\n1 0 0 0 0\n0 0 1 0 0\n", "set `format` to adjacency-matrix", {"format": "edge-list"}, "01"),
    ],
)
def test_a_refusal_names_the_remedy_that_works(content, said, remedy, expected):
    assert said in error(content)
    assert sorted(map("".join, edges(content, **remedy))) == expected.split()


def test_an_adjacency_list_asks_for_its_separator_only_when_in_doubt():
    assert edges("Ana Lee,Bo Ray,Cy\n", format="adjacency-list") == {("Ana Lee", "Bo Ray"), ("Ana Lee", "Cy")}
    assert edges("a\tb c\n", format="adjacency-list") == {("a", "b"), ("a", "c")}
    assert "Set `separator`" in error("a b,c\n", format="adjacency-list")


def test_a_misspelt_column_shows_a_header_that_was_not_recognised():
    assert "['dept', 'boss', 'staff']" in error("dept,boss,staff\nx,a,b\nx,b,c\n", source_column="manager")


@pytest.mark.parametrize("notes", [[["Read me first"], ["Made in May"]], [["Author", "Ann"], ["Draft", None]]])
def test_a_first_sheet_of_notes_points_to_the_others(notes):
    def write(sink):
        with pd.ExcelWriter(sink, engine="xlsxwriter") as book:
            pd.DataFrame(notes).to_excel(book, sheet_name="Notes", header=False, index=False)
            pd.DataFrame({"from": ["a"], "to": ["b"]}).to_excel(book, sheet_name="Edges", index=False)

    message = error(written(write))
    assert "and not 'Edges'. Set `sheet`" in message
    assert "separator" not in message
    assert edges(written(write), sheet="Edges") == {("a", "b")}


def test_an_edge_index_is_refused_however_it_is_saved():
    index = np.array([[0, 1, 2, 3, 4], [1, 2, 3, 4, 0]])
    long_index = "\n".join([",".join(["123456"] * 160_000)] * 2)
    frame = pd.DataFrame(index)
    saved = [frame.to_csv(), frame.to_csv(index=False), frame.rename(columns=str).to_parquet(), long_index]
    for content in (*saved, written(lambda sink: np.savetxt(sink, index))):
        assert "`edge_index`" in error(content)
    for source in (index, frame):
        with pytest.raises(InputError, match="transpose"):
            read_graph(source)
    assert read_graph(index.T).report["edges"] == 5


@pytest.mark.parametrize(
    "content",
    [
        "node label\n1 0\n2 0\n2 1\n",
        "id,name,age\n7,Ann,30\n9,Bo,41\n",
        "node,f0,f1,f2,f3\n7,0,1,0,1\n9,1,0,1,1\n",
        "Id,Label,group\n0,Ann,x\n1,Bo,x\n2,Cy,y\n",
    ],
)
def test_a_table_about_nodes_is_refused(content):
    assert "a table about nodes and not a graph" in error(content)


@pytest.mark.parametrize(
    "content",
    [
        "id,x,y\n0,0.5,0.3\n1,0.2,0.9\n",
        "user_id,gender,age\nu1,m,3\nu2,f,4\n",
        "a 0\nb 1\nc 0\nd 1\n",
        "name,age\nAnn,30\nBo,41\n",
        "id,community\n0,1\n1,1\n2,0\n",
        "".join(f"{node} {node % 3}\n" for node in range(30)),
        "".join(f"user{node},town{node % 4}\n" for node in range(10)),
    ],
)
def test_what_may_be_a_table_about_nodes_gets_a_warning(content):
    assert "a table about nodes and not a graph" in warnings(content)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("# train\n1 2\n2 3\n# test\n3 4\n", "12 23 34"),
        ("# edges\na,b\nb,c\n", "ab bc"),
        ("# edges\n1 2.0\n2 3.0\n", "12.0 23.0"),
        ("# 1\n1 2\n2 3\n# 2\n1 3\n", "12 13 23"),
        ("1 2\n2 3\n3 1\n#\n1 3\n", "12 13 23"),
        ("graph a {}\na b {}\n", "ab agraph"),
        ("dl n\nn p\n", "dln np"),
        ("c d\np q\n", "cd pq"),
        ("ORC1,ORC2\nORC2,GIF8\n", "GIF8ORC2 ORC1ORC2"),
        ("ann,james,friend\ncy,james,colleague\n", "annjames cyjames"),
        ("u1,books,view\nu2,books,buy\n", "booksu1 booksu2"),
        ("a,shop.at,x\nb,shop.in,y\n", "ashop.at bshop.in"),
        ("a,likes,0.5\nb,likes,2\n", "alikes blikes"),
        ("a,to,2026-03-14\nb,to,2026-03-15\n", "ato bto"),
        ("1 2 5 2019 3\n2 3 4 2020 1\n", "12 23"),
        ("user,action,seconds\na,x,3\nb,y,4\n", "ax by"),
        ("id,friend_id\n1,2\n3,4\n", "12 34"),
        ("id,parent_id\n1,0\n2,0\n3,1\n", "01 02 13"),
        ("name,class\na,1\na,2\nb,1\n", "1a 1b 2a"),
        ("id,node1,node2,node3\n1,5,6,7\n2,6,7,8\n", "56 67"),
        ("id,buyer,seller\n1,a,b\n2,b,c\n", "ab bc"),
        ("-,a\na,--\n", "--a -a"),
        ('"Lee, A" "Ray, B"\n"Ray, B" "Fox, D"\n', None),
    ],
)
def test_edge_lists_that_resemble_something_else_are_still_read(content, expected):
    assert load(content).report.read_as.format == "edge-list"
    assert sorted(map("".join, edges(content))) == (expected.split() if expected else ["Fox, DRay, B", "Lee, ARay, B"])
    assert "about nodes" not in warnings(content)


def test_lists_of_neighbours_in_one_cell_get_a_warning():
    assert "lists of nodes" in warnings('node,neighbours\na,"b,c"\nb,"c,d"\nc,a\n')
    assert "lists of nodes" not in warnings("Ann,Ann Lee\nLee,Bo Ray\nBo Ray,Cy Fox\n")


def test_a_table_with_gaps_is_no_adjacency_list():
    rows = "".join(f"n{n},n{n + 1}" + [",,", ",n0,", ",n0,n1"][n % 3] + "\n" for n in range(90))
    assert len(edges("Staff\nstaff,boss,mentor,buddy\n" + rows)) == 90


def test_tables_about_nodes_are_not_taken_for_other_formats():
    assert load("a,b\n", tables={"features": "# a\na 0.5\nb 1.5\n"}).report.features == 1
    assert load("1,2\n", tables={"features": "1,0,1,1,2\n2,1,0,2,1\n"}).report.features == 4


@pytest.mark.parametrize("document", [{"a": ["b", "c"], "b": ["c"]}, {"from": {"0": "a"}, "to": {"0": "b"}}])
def test_one_json_document_is_not_one_edge(document):
    assert "laid out in another way" in error(json.dumps(document))
