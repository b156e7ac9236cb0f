import pytest

from tests.support.reading import edges, error, ids, load, warnings

BANNER = "%%MatrixMarket matrix coordinate real general\n"


@pytest.mark.parametrize(
    "top", ["%%MatrixMarket matrix coordinate pattern symmetric\n% note\n", "%MatrixMarket matrix coordinate\n", ""]
)
def test_the_size_line_is_no_edge_and_every_row_is_a_node(top):
    content = top + "4 4 2\n2 1\n  3\t02 \n"
    assert edges(content, "g.mtx") == {("1", "2"), ("2", "3")}
    assert ids(load(content, "g.mtx").graph) == ["1", "2", "3", "4"]


def test_values_and_direction_are_ignored_aloud_or_kept():
    content = BANNER + "2 2 1\n1 2 .5\n"
    assert "values were ignored" in warnings(content)
    assert "direction was ignored" in warnings(content)
    assert load(content, weight_column="weight", directed=True).graph.weights.tolist() == [0.5, 0]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("3 3 2\n1 2 1\n", "promises 2 entries"),
        ("3 3 1\n1 4 1\n", "Line 3: Column index out of bounds. Rows run from 1 to 3"),
        ("% note\n3 3 2\n1 2 1\n\n4 1 1\n", "Line 6: Row index"),
        ("3 3 1\n1 2.5 1\n", "Line 3"),
        ("3 3 90000000000\n1 2 1\n", "promises 90000000000 entries"),
        ("3 3 1\n0 1 1\n", "Line 3"),
        ("3 3 1\na 1 1\n", "Line 3"),
        ("9000000000 9000000000 1\n1 2 1\n", "claims 9000000000 nodes"),
        ("3 3 0\n", "no entries"),
        ("", "should give the rows"),
    ],
)
def test_faults_are_named(body, said):
    assert said in error(BANNER + body)


def test_comments_plus_signs_and_an_unfinished_last_line_are_allowed():
    content = BANNER + "3 3 2\n1 2 +2\n% note\n2 3 1e+1 "
    assert load(content, weight_column="weight").graph.weights.tolist() == [2, 2, 10, 10]


@pytest.mark.parametrize("value", ["1,5", "1.0D+02", "nan"])
def test_a_bad_weight_names_its_line(value):
    assert error(f"{BANNER}3 3 2\n1 2 1\n\n2 3 {value}\n", weight_column="weight").startswith("Line 5")
