import pandas as pd
import pytest

from honestone.data.graph import Graph
from honestone.data.storage import read_folder, write_folder
from honestone.data.tables import batches
from tests.support.reading import load

PATH = "a,b\nb,c\n"


def values(graph):
    return next(batches(graph.attributes)).to_pydict()


def test_attributes_follow_the_nodes_and_are_stored(tmp_path):
    loaded = load(PATH, tables={"nodes": "country,node,age\nNA,d,70\n,a,0.1\nDE,c,NA\n"})
    assert loaded.report.attributes == {"country": "text", "age": "number"}
    write_folder(tmp_path / "graph", loaded.graph)
    stored = read_folder(tmp_path / "graph", Graph)
    assert values(stored) == {"country": [None, None, "DE", "NA"], "age": [0.1, None, None, 70]}


@pytest.mark.parametrize(
    ("cells", "expected", "warning"),
    [
        (["0", "1", "1"], [0, 1, 1], None),
        (["1,5", "-2", "1.000,25"], [1.5, -2, 1000.25], None),
        (["1700000000000001", "1e300", "-"], [1700000000000001, 1e300, None], None),
        (["True", "FALSE", ""], ["true", "false", None], None),
        (["NA", "NA", "NA"], ["NA", "NA", "NA"], None),
        (["", "", ""], [None, None, None], None),
        (["02134", "10115", "90210"], ["02134", "10115", "90210"], None),
        (["9007199254740993", "1", "2"], ["9007199254740993", "1", "2"], None),
        (["2021-03-04", "2020-01-01", ""], ["2021-03-04", "2020-01-01", None], None),
        (["9", "70", "old"], ["9", "70", "old"], "it has 'old' among its numbers"),
        (["1,234", "5", "6"], ["1,234", "5", "6"], "Set `decimal`"),
    ],
)
def test_a_column_is_numbers_only_if_nothing_is_lost(cells, expected, warning):
    loaded = load(PATH, tables={"nodes": "node\tx\na\t{}\nb\t{}\nc\t{}\n".format(*cells)})
    assert values(loaded.graph) == {"x": expected}
    assert [warning in said for said in loaded.report.warnings] == ([True] if warning else [])


def test_typed_columns():
    table = pd.DataFrame({"node": [*"abc"], "price": [0.1, 2, None], "new": [True, False, None], "tags": [[1], [], []]})
    loaded = load(PATH, tables={"nodes": table.astype({"price": "float32"}).to_parquet()})
    assert values(loaded.graph) == {"price": [0.1, 2, None], "new": ["true", "false", None]}
    assert "'tags' was ignored" in loaded.report.warnings[0]


@pytest.mark.parametrize(
    ("nodes", "expected", "warning"),
    [
        (
            "node,x\na,1\nb,2\nc,3\na,4\n",
            {"x": [4, 2, 3]},
            "a later row is about the same node. The first is about 'a'",
        ),
        ("node,x,x\na,1,7\nb,2,8\nc,3,9\n", {"x": [1, 2, 3]}, "Two columns are called 'x'"),
        ("a,1\nb,2\nc,3\n", {"2": [1, 2, 3]}, "No header was found"),
    ],
)
def test_faults_only_warn(nodes, expected, warning):
    loaded = load(PATH, tables={"nodes": nodes})
    assert values(loaded.graph) == expected
    assert warning in loaded.report.warnings[0]
