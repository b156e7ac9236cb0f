from datetime import UTC, date, datetime

import numpy as np
import pandas as pd
import pytest

from honestone import HONE, GraphSTONE, HONERole, read_graph
from honestone.data.feature_encoding import FeatureEncoding
from tests.support.reading import error, load, warnings, workbook

RING = "".join(f"n{node},n{(node + 1) % 4}\n" for node in range(4))


def column(*cells, separator=","):
    rows = [f'n{node}{separator}"{cell}"' for node, cell in enumerate(cells)]
    return {"features": "\n".join([f"node{separator}x", *rows])}


def in_words(features, name="x"):
    encoding = FeatureEncoding.fit(features)
    first = next(column for column in encoding.columns if column.feature == name)
    return [encoding.describe(features, first, node).split(" is ")[1] for node in range(len(features.values))]


@pytest.mark.parametrize(
    ("cells", "kind", "expected"),
    [
        (["1.5", "NA", "?", "-2"], "number", ["1.5", "empty", "empty", "-2"]),
        (["n/a", "null", "-", "7"], "number", ["empty", "empty", "empty", "7"]),
        (["1,5", "", "NaN", "1.000"], "number", ["1.5", "empty", "empty", "1000"]),
        (["true", "2", "false", "true"], "number", ["1", "2", "0", "1"]),
        (["#DIV/0!", "2", "#N/A", "N.A"], "number", ["empty", "2", "empty", "empty"]),
        (["$1,200.50", "($3.00)", "-$4", "$ -"], "number", ["1200.5", "-3", "-4", "0"]),
        (["$52,000", "$900", "", "$1,250,000"], "number", ["52000", "900", "empty", "1250000"]),
        (["1.200,50 €", "5 €", "NA", "7"], "number", ["1200.5", "5", "empty", "7"]),
        (["12%", "5,5 %", "0", "-100%"], "number", ["0.12", "0.055", "0", "-1"]),
        (["(1,200.50)", "5", "6", "7"], "number", ["-1200.5", "5", "6", "7"]),
        (["$", "$$", "$5-$10", "$"], "category", ["'$'", "'$$'", "'$5-$10'", "'$'"]),
        (["", "NA", "", ""], "number", ["empty"] * 4),
        (["Yes", "NO", "N/A", "TRUE"], "flag", ["true", "false", "empty", "true"]),
        (["yes", "no", "maybe", "no"], "category", ["'yes'", "'no'", "'maybe'", "'no'"]),
        (["DE", "NA", "DE", "n/a"], "category", ["'DE'", "'NA'", "'DE'", "empty"]),
        (["gold", "NA", "gold", "none"], "category", ["'gold'", "empty", "'gold'", "'none'"]),
        (["+", "-", "+", ""], "category", ["'+'", "'-'", "'+'", "empty"]),
        (["New York", "new  york", " New York ", "Oslo"], "category", ["'New York'"] * 3 + ["'Oslo'"]),
        (["1.2.3", "1.2.3", "10.4.12", "1.2.3"], "category", ["'1.2.3'", "'1.2.3'", "'10.4.12'", "'1.2.3'"]),
        (["192.168.100.101"] * 3 + ["10.0.0.1"], "category", ["'192.168.100.101'"] * 3 + ["'10.0.0.1'"]),
        (
            ["2021-03-04", "", "0001-01-01", "2021-03-04 23:59:59"],
            "date",
            ["2021-03-04", "empty", "empty", "2021-03-04"],
        ),
        (["04.03.2021", "13.03.21", "NaT", "May 1, 1950"], "date", ["2021-03-04", "2021-03-13", "empty", "1950-05-01"]),
        (["2021-03", "4/2021", "Sept 2021", "9999-12-31"], "date", ["2021-03-01", "2021-04-01", "2021-09-01", "empty"]),
        (
            ["04MAR2021", "Wed Oct 10 23:19:24 -0200 2018", "2021年3月5日", "1500-01-01"],
            "date",
            ["2021-03-04", "2018-10-11", "2021-03-05", "1500-01-01"],
        ),
        (["0000-00-00"] * 3 + ["2021-03-04"], "date", ["empty"] * 3 + ["2021-03-04"]),
        (["Octane 2021"] * 4, "category", ["'Octane 2021'"] * 4),
    ],
)
def test_a_column_is_read_by_its_cells(cells, kind, expected):
    features = load(RING, tables=column(*cells)).graph.features
    assert (features.kind_of("x"), in_words(features)) == (kind, expected)


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        (["11", "12 kg", "", "13"], "Line 3, node 'n1', column 'x' ('12 kg') is not a finite number"),
        (["2021-03-04", "2021-02-30", "2021-03-05", ""], "Line 3, node 'n1', column 'x' ('2021-02-30') is not a date"),
        (["13/01/2021", "01/13/2021", "14/01/2021", ""], "('01/13/2021') is not a date"),
        (["03/04/2021", "05/04/2021", "", ""], "Set `date_order`"),
        (["$5", "€6", "$7", "$8"], "('€6') is not a finite number"),
        (["1,5", "2.5", "3", ""], "('2.5') does not fit the decimal comma"),
    ],
)
def test_a_doubtful_cell_is_refused(cells, said):
    assert said in error(RING, tables=column(*cells))


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        (["1", "2", "3"], "1 of the 4 nodes had no row, so their features are empty. The first is 'n3'."),
        (["1"], "may not match the graph's"),
        (["02134", "10001", "02134", ""], "leading zeros"),
        (["4111111111111111", "4111111111111112", "", ""], "may be codes"),
        (["5 kg", "5 kg", "1,200 kg", ""], "write each as a bare number"),
        (["5%", "5%", "6", "7%"], "write each as a bare number"),
        (["4 März 2021", "5 Mai 2021", "6 Okt. 2021", ""], "If it holds dates"),
        (["3/14/85", "4/5/68", "", ""], "'4/5/68' was read as a date in 2068"),
        (["DE", "de", "DE", "FR"], "'de' was read as 'DE'"),
        (["DE", "null", "DE", "FR"], "cells that say 'null' count as empty"),
        (["", "", "", ""], "No node has a number, a date or text in column 'x'"),
        (["ann@x.org", "bob@x.org", "N/A", "N/A"], "was left out: column 'x'"),
    ],
)
def test_what_is_in_doubt_is_warned_of(cells, said):
    assert said in warnings(RING, tables=column(*cells))


def test_options_settle_what_the_cells_cannot():
    features = load(RING, tables=column("02134", "2134", "NA", "02134"), category_columns="X").graph.features
    assert in_words(features) == ["'02134'", "'2134'", "empty", "'02134'"]
    features = load(RING, tables=column("03/04/2021"), date_order="month-first").graph.features
    assert in_words(features)[0] == "2021-03-04"
    assert "for a `features` table" in error(RING, category_columns="x")


def test_one_group_that_shares_a_value_keeps_a_column():
    edges = "".join(f"n{node},n{node + 1}\n" for node in range(200))
    devices = [f"device{node}" for node in range(195)]
    assert load(edges, tables=column(*devices, *["shared"] * 5)).graph.features.names == ["x"]
    assert load(edges, tables=column(*devices, *["namesake"] * 2)).graph.features is None


def test_words_that_recur_among_a_few_numbers_are_grades():
    edges = "".join(f"n{node},n{node + 1}\n" for node in range(19))
    features = load(edges, tables=column(*["0", "1", "2", "3+"] * 5)).graph.features
    assert features.categories["x"].to_arrow().to_pylist() == ["0", "1", "2", "3+"]
    assert "('3+') is not a finite number" in error(edges, tables=column(*["0", "1", "2"] * 6, "3+"))


@pytest.mark.parametrize(
    "table",
    [
        "protein,age,x\nn0,,red\nn1,5,red\nn2,6,blue\nn3,NA,red\n",
        "account,name,x\nn0,Ann,red\nn1,Bob,red\nn2,Cy,blue\nn3,Di,red\n",
        "x,age,account\nred,1,n0\nred,2,n1\nblue,3,n2\nred,4,n3\n",
        "id,user_id,x\n7,n0,red\n8,n1,red\n9,n2,blue\n10,n3,red\n",
    ],
)
def test_the_header_and_the_ids_are_found_among_text(table):
    assert in_words(load(RING, tables={"features": table}).graph.features) == ["'red'", "'red'", "'blue'", "'red'"]


def test_numbers_that_happen_to_name_nodes_are_not_taken_for_the_ids():
    assert "call only that one `node`" in error("1,2\n2,3\n", tables={"features": "id,rank,x\n7,1,0\n8,2,0\n9,3,0\n"})


def test_a_first_row_with_a_gap_is_not_lost_as_a_header():
    assert "is about node 'ann'" in error("ann,bob\nbob,cy\n", tables={"features": "ann,NA\nbob,1\ncy,2\n"})


def test_a_data_frame_keeps_its_kinds():
    frame = pd.DataFrame(
        {
            "name": ["Ann", "Bob", "Cy"],
            "age": pd.array([30, None, 50], "Int64"),
            "verified": [True, None, False],
            "tier": pd.Categorical(["gold", "gold", None]),
            "seen": [datetime(2021, 3, 4, 12, tzinfo=UTC), None, datetime(1970, 1, 2, tzinfo=UTC)],
            "born": [date(1969, 12, 31), None, None],
        },
        index=["a", "b", "c"],
    )
    with pytest.warns(UserWarning, match="left out: column 'name'"):
        features = read_graph([("a", "b"), ("b", "c")], features=frame).graph.features
    assert features.kinds == {"verified": "flag", "tier": "category", "seen": "date", "born": "date"}
    nan = np.nan
    np.testing.assert_array_equal(
        features.values, [[30, 1, 0, 18690.5, -1], [nan, nan, 0, nan, nan], [50, 0, nan, 1, nan]]
    )


@pytest.mark.parametrize(
    ("features", "expected"),
    [
        ({"a": {"x": 1, "y": 2}, "b": {"y": 4}}, [[1, 2], [np.nan, 4]]),
        ({"b": [3, 4], "a": [1, 2]}, [[1, 2], [3, 4]]),
        ({"node": ["b", "a"], "x": [3, 1]}, [[1], [3]]),
        (pd.DataFrame({"x": pd.arrays.SparseArray([0, 5])}, ["a", "b"]), [[0], [5]]),
        (pd.DataFrame({"x": [np.array([1.0, 2.0]), None]}, ["a", "b"]), [[1, 2], [np.nan, np.nan]]),
        (pd.DataFrame({"x": pd.cut([1, 2], [0, 10])}, ["a", "b"]), [[0], [0]]),
    ],
)
def test_features_in_memory(features, expected):
    np.testing.assert_array_equal(read_graph([("a", "b")], features=features).graph.features.values, expected)


def test_categorical_numbers_are_numbers_with_a_warning_unless_they_are_named():
    frame = pd.DataFrame({"x": pd.Categorical([10001, 10001])}, ["a", "b"])
    with pytest.warns(UserWarning, match="may be codes were read as numbers in column 'x'"):
        assert read_graph([("a", "b")], features=frame).graph.features.kinds == {}
    assert read_graph([("a", "b")], features=frame, category_columns="x").graph.features.kinds == {"x": "category"}


@pytest.mark.parametrize("save", [pd.DataFrame.to_parquet, workbook], ids=["parquet", "xlsx"])
def test_typed_files_keep_their_kinds(save):
    frame = pd.DataFrame(
        {"node": ["a", "b"], "x": [1.5, None], "on": [False, True], "seen": [None, date(1970, 1, 3)], "tier": "gold"}
    )
    features = load("a,b\n", tables={"features": save(frame)}).graph.features
    assert features.kinds == {"on": "flag", "seen": "date", "tier": "category"}
    np.testing.assert_array_equal(features.values, [[1.5, 0, np.nan, 0], [np.nan, 1, 2, 0]])


@pytest.mark.filterwarnings("ignore:In `features`")
@pytest.mark.parametrize(
    "estimator",
    [HONERole(use_features=True), HONE(diffusion=True), GraphSTONE(training_steps=5, walk_length=5)],
    ids=type,
)
def test_each_method_takes_categories_and_gaps(estimator):
    def vectors(tiers):
        frame = pd.DataFrame({"node": range(10), "tier": tiers, "age": [None, *range(9)]})
        return np.asarray(
            estimator.fit_transform(read_graph([(node, node // 2) for node in range(12)], features=frame))
        )

    first, second = vectors(["gold", "free"] * 5), vectors(["gold"] * 5 + ["free"] * 5)
    assert np.isfinite(first).all()
    assert not np.allclose(first, second, atol=1e-3)
