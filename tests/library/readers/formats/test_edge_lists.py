import gzip

import pytest

from tests.support.reading import edges, error, load, warnings

ROWS = "Ana,Bo\nBo,Zoë\nZoë,Ana\nZoë,Di\n"
CLEAN = "source,target\n" + ROWS
EDGES = {("Ana", "Bo"), ("Bo", "Zoë"), ("Ana", "Zoë"), ("Di", "Zoë")}


def each_row(template):
    return "".join(template.format(*row.split(","), n=n, m=n + 1) + "\n" for n, row in enumerate(ROWS.split()))


SAME_AS_CLEAN = {
    "clean": CLEAN,
    "no header": ROWS,
    "no last line end": CLEAN.strip(),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "one space": CLEAN.replace(",", " "),
    "aligned": each_row("  {:8} {}  "),
    "padded": CLEAN.replace(",", " , "),
    "no-break spaces": CLEAN.replace(",", ",\u00a0"),
    "quoted": each_row('"{}","{}"'),
    "quoted and padded": each_row('"{}", "{}" '),
    "quoted with spaces": each_row('"{}"   "{}"'),
    "windows": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": CLEAN.replace("\n", "\r"),
    "excel unicode": CLEAN.replace(",", "\t").encode("utf-16"),
    "gzip": gzip.compress(CLEAN.encode()),
    "capitals": " SOURCE , Target\n" + ROWS,
    "from and to": "From,To\n" + ROWS,
    "numbered names": "node1,node2\n" + ROWS,
    "id names": "user_id,friend_id\n" + ROWS,
    "neo4j": ":START_ID,:END_ID\n" + ROWS,
    "comments": "# made today, by us\n% and more\n\n" + CLEAN,
    "commented header": "# from to\n" + ROWS.replace(",", " "),
    "hash header": "#node1\tnode2\n" + ROWS.replace(",", "\t"),
    "closing comment": ROWS.replace(",", " ") + "# end\n",
    "title": "Friends, as of May\n\n" + CLEAN,
    "title with no gap": "Friends, as of May\n" + CLEAN,
    "padded title": "Friends,\nMay 2026,\n,\n" + CLEAN,
    "title and no header": "Friends of ours\n" + ROWS,
    "title above semicolons": "Friends, as of May\n" + CLEAN.replace(",", ";"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\n", "\n,\n\n  \n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators on rows": "source,target\n" + each_row("{},{},"),
    "empty first column": ",source,target\n" + each_row(",{},{}"),
    "pandas index": ",source,target\n" + each_row("{n},{},{}"),
    "pandas index and no names": ",0,1\n" + each_row("{n},{},{}"),
    "row numbers and no header": each_row("{m},{},{}"),
    "R": '"from" "to"\n' + each_row('"{m}" "{}" "{}"'),
    "other columns first": "when,weight,target,source\n" + each_row("2026-01-0{m},{n},{1},{0}"),
    "unfamiliar names": "date,buyer,seller\n" + each_row("2026-01-0{m},{},{}"),
    "decimal commas": each_row("{};{};0,{m}"),
    "notes of two lines": "source,target,note\n" + each_row('{},{},"one\ntwo"'),
    "networkx": each_row("{} {} {{'weight': {m}, 'kind': 'a b'}}") + "Ana Bo {}\n",
    "two files joined": CLEAN + CLEAN,
}


@pytest.mark.parametrize("content", SAME_AS_CLEAN.values(), ids=SAME_AS_CLEAN)
def test_reads_as_the_clean_file(content):
    assert edges(content) == EDGES


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("TP53,007\n007,7\n7,NA\nNA,9007199254740993\n", {"007 TP53", "007 7", "7 NA", "9007199254740993 NA"}),
        ("node1,node2\nnode3,node4\n", {"node1 node2", "node3 node4"}),
        ("a,b\nc,d\n", {"a b", "c d"}),
        ("a,b\n", {"a b"}),
        ("#python,ann\n#java,ann\n", {"#java ann", "#python ann"}),
        ("http://x/y#z http://x/y\n", {"http://x/y http://x/y#z"}),
        ("1 2\t0,5\n2 3\t0,7\n", {"1 2", "2 3"}),
        ('5" disk,drive\ndrive,bay\n', {'5" disk drive', "bay drive"}),
        ("x,from\nfrom,to\nto,x\n", {"from x", "from to", "to x"}),
    ],
)
def test_rows_that_look_like_something_else_are_edges(content, expected):
    assert {" ".join(edge) for edge in edges(content)} == expected


def test_names_keep_their_commas_and_inner_spaces():
    assert edges('"Lee, Ana",Bo  Ray\n') == edges("from;to\nLee, Ana;Bo  Ray\n") == {("Bo  Ray", "Lee, Ana")}


def test_repeats_and_loops_are_counted():
    report = load("a,b\nb,a\na,b\na,a\nb,c\nc,a\nz,z\n").report
    assert (report.nodes, report.edges, report.duplicates_merged, report.self_loops_dropped) == (4, 3, 2, 2)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("a,b,1\nb,c,100\n", "`weight_column`"),
        ("# Directed graph\n1 2\n", "direction was ignored"),
        ("user_id,item_id\n42,42\n42,7\n", "share ids"),
        ("Our friends\n" + CLEAN, "skipped as a title"),
        ("buyer,seller\n" + ROWS, "set `header` to true"),
        ("a;x,b\nc;y,b\n", "fits too"),
        ("source,target\ntarget,sink\n", "set `header` to false"),
    ],
)
def test_nothing_is_ignored_or_doubted_in_silence(content, said):
    assert said in warnings(content)


def test_a_clean_file_has_no_warnings():
    assert warnings(CLEAN) == warnings(ROWS) == warnings("# undirected\n1 2\n") == ""


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("buyer,seller\na,b\n", {"header": True}, {("a", "b")}),
        ("source,target\n", {"header": False}, {("source", "target")}),
        ("a;x,b\n", {"separator": "comma"}, {("a;x", "b")}),
        ("a:b\n", {"separator": ":"}, {("a", "b")}),
        ("Zoë,a\n".encode("cp1252"), {"encoding": "cp1252"}, {("Zoë", "a")}),
        ("x,y\n%a,b\n", {"skip_lines": 1}, {("%a", "b")}),
        ("Paid By,x,Paid\na,1,b\n", {"source_column": "paid_by", "target_column": "PAID"}, {("a", "b")}),
        ("a,likes,b\nb,likes,c\n", {"source_column": "1", "target_column": "3"}, {("a", "b"), ("b", "c")}),
        ("42,42\n", {"source_type": "user", "target_type": "item"}, {("item:42", "user:42")}),
    ],
)
def test_each_guess_has_an_override(content, options, expected):
    assert edges(content, **options) == expected


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "empty"),
        ("# only\n# comments\n", "only comments"),
        ("source,target\n", "no rows below"),
        ("source\na\nb\n", "one column"),
        ("a,a\n", "joins a node to itself"),
        ("source,target\na,b\n\nc\nd,e\n", "Line 4 has 1 cell"),
        ("c\na,b\nd,e\n", "Line 1 has 1 cell"),
        ("a,b\nLee, Ana,c\nd,e\n", "Line 2 has 3 cells"),
        ("Ana Lee,Bo Ray\nBo Ray;Di Fox\nDi Fox,Ana Lee\n", "Line 2 has 1 cell"),
        ("a b\nNew York c\nd e\n", "Line 2 has 3 cells"),
        ("a,b\n\n \nc,\n", "Line 4, column '2' is empty"),
        ('a,b\nc,"d\ne,f\n', "Line 2 has a quote"),
        ('a,b\nc,"d', "Line 2 has a quote"),
        ('a,b,x\nc,d,"y\ne,f,"z\ng,h,w\n', "Line 2 has a quote"),
        ('a,b\n"Weird Al" Y,c\n', "Line 2 has a quote"),
        ('a,b\nc,"d\ne",f\n'.replace(",f", ""), "Line 2, column '2'"),
        ("a,b\nZoë,c\n".encode("cp1252"), "Line 2 is not utf-8 text. If this is a text file, name its encoding"),
        (bytes(range(9)), "Line 1 is not utf-8"),
        (gzip.compress(CLEAN.encode() * 50)[:-12], "cut off"),
        ("a," + "x" * 2049, "longer than 2048 bytes"),
        ("a,x,b\nb,x,c\n", "unclear which of the columns"),
    ],
)
def test_faults_are_named(content, said):
    assert said in error(content)


def test_a_fault_far_into_a_file_names_its_line():
    rows = "".join(f"{number},{number + 1}\n" for number in range(400_000))
    assert "Line 400001 has 1 cell" in error(rows + "7\n1,2\n")
    assert "Line 400001 is not utf-8" in error(rows.encode() + b"\xff,1\n")


def test_a_missing_column_lists_those_present():
    assert "'source', 'target'" in error(CLEAN, weight_column="amount")


@pytest.mark.parametrize(
    ("directed", "weights", "directions"), [(False, [6, 6, 0, 0], None), (True, [4, 2, 0, 0], [3, 3, 1, 2])]
)
def test_weights_add_up_and_directions_are_kept(directed, weights, directions):
    graph = load("a,b,1\nb,a,2\na,b,3\nb,c,0\n", weight_column="3", directed=directed).graph
    assert graph.weights.tolist() == weights
    assert (graph.directions if directions is None else graph.directions.tolist()) == directions
