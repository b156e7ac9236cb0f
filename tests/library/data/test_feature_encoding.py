import tracemalloc

import numpy as np
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal

from honestone.data.feature_encoding import (
    EncodedColumn,
    FeatureEncoding,
    encoding_bytes,
    estimated_width,
    finite_values,
)
from honestone.data.features import Features
from honestone.data.names import Names
from honestone.data.storage import read_folder, write_folder
from honestone.errors import InputError

NAN = np.nan


def features_of(kinds=None, **columns):
    """A column of strings is of categories."""
    kinds, categories, values = dict(kinds or {}), {}, []
    for name, cells in columns.items():
        if any(isinstance(cell, str) for cell in cells):
            categories[name], _ = Names.encode(pa.chunked_array([[cell for cell in cells if cell]]))
            kinds[name] = "category"
            values.append([categories[name].find(cell) if cell else NAN for cell in cells])
        else:
            values.append(cells)
    return Features(list(columns), np.array(values, np.float32).T, kinds, categories)


PEOPLE = features_of(
    {"verified": "flag", "joined": "date"},
    age=[0.1, NAN, 12.5, 30],
    country=["FR", "DE", "FR", None],
    verified=[1, 0, 1, 1],
    joined=[18690.75, 0, -0.5, 1],
)
DEVICES = features_of(device=["x1"] * 14 + ["x2"] * 2 + [f"single{number}" for number in range(30)] + [None])


def test_a_category_becomes_a_column_for_each_value_with_the_commonest_first():
    encoding = FeatureEncoding.fit(PEOPLE)
    assert encoding.columns[1:3] == [EncodedColumn("country", "category", name) for name in ("FR", "DE")]
    assert_array_equal(encoding.encode(PEOPLE)[1:, :4], [[NAN, 0, 1, 0], [12.5, 1, 0, 1], [30, NAN, NAN, 1]])


def test_a_category_with_many_values_counts_the_nodes_that_share_each():
    encoding = FeatureEncoding.fit(DEVICES)
    assert [column.category or column.kind for column in encoding.columns] == ["x1", "x2", "frequency"]
    assert_array_equal(encoding.encode(DEVICES)[[0, 14, 16, -1]], [[1, 0, 14], [0, 1, 2], [0, 0, 1], [NAN] * 3])
    assert encoding.encode(features_of(device=["new", "x2", "new"])).tolist() == [[0, 0, 2], [0, 1, 1], [0, 0, 2]]


def test_plain_numbers_are_not_copied():
    features = features_of(x=[1, 2], y=[3, 4])
    encoding = FeatureEncoding.fit(features)
    assert encoding.encode(features) is encoding.encode_finite(features) is features.values


@pytest.mark.parametrize("cells", [[1, 2], [1, NAN], list("abcdefgh"), [*"abcdefghijklmnopqrstuvwxyz", None]])
def test_the_estimates_cover_what_encoding_makes(cells):
    features = features_of(**dict.fromkeys("xyz", cells)).of_nodes(np.arange(100_000) % len(cells))
    tracemalloc.start()
    width = finite_values(features).shape[1]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert estimated_width(features) == width
    assert peak == pytest.approx(encoding_bytes(features), rel=0.3, abs=200_000)


def test_a_stored_encoding_matches_columns_by_name_and_categories_by_text(tmp_path):
    write_folder(tmp_path / "encoding", FeatureEncoding.fit(PEOPLE))
    encoding = read_folder(tmp_path / "encoding", FeatureEncoding)
    other = features_of(joined=[NAN, NAN], extra=[1, 2], verified=[0, 1], country=["AT", "de"], age=[5, 6])
    assert_array_equal(encoding.encode(other), [[5, 0, 0, 0, NAN], [6, 0, 1, 1, NAN]])


def test_gaps_take_the_fitted_mean_and_are_marked():
    encoding = FeatureEncoding.fit(features_of(x=[1, NAN, 3], y=[2, 4, 6], kind=["a", "b", None]))
    other = features_of(x=[NAN, 9], y=[NAN, 9], kind=[NAN, NAN])
    assert encoding.encode_finite(other).tolist() == [[2, 4, 0.5, 0.5, 1, 1], [9, 9, 0.5, 0.5, 0, 1]]
    assert [column.feature for column in encoding.finite_columns] == ["x", "y", "kind", "kind", "x", "kind"]


def test_with_no_fitted_means_gaps_take_those_of_the_graph():
    assert FeatureEncoding.of_numbers(["x"]).encode_finite(features_of(x=[1, NAN, 5])).tolist() == [[1], [3], [5]]


@pytest.mark.parametrize(
    ("features", "column", "node", "words"),
    [
        (PEOPLE, 0, 0, "age is 0.1"),
        (PEOPLE, 0, 1, "age is empty"),
        (PEOPLE, 0, 3, "age is 30"),
        (PEOPLE, 1, 1, "country is 'DE'"),
        (PEOPLE, 1, 3, "country is empty"),
        (PEOPLE, 3, 1, "verified is false"),
        (PEOPLE, 4, 0, "joined is 2021-03-04"),
        (PEOPLE, 4, 2, "joined is 1969-12-31"),
        (DEVICES, 2, 0, "device is 'x1', which 14 nodes share"),
        (DEVICES, 2, 16, "device is 'single0', which no other node has"),
    ],
)
def test_a_cell_in_words(features, column, node, words):
    encoding = FeatureEncoding.fit(features)
    assert encoding.describe(features, encoding.columns[column], node) == words


@pytest.mark.parametrize(
    ("other", "said"),
    [
        (None, "this graph has none"),
        (features_of(kind=["a"]), r"lacks \['on'\]"),
        (features_of(kind=[7], on=[1]), "'kind' held categories when the model was fitted, and holds numbers"),
        (features_of(kind=["a"], on=[2]), "'on' held true and false"),
    ],
)
def test_other_columns_are_refused(other, said):
    with pytest.raises(InputError, match=said):
        FeatureEncoding.fit(features_of({"on": "flag"}, kind=["a"], on=[1])).check(other)
