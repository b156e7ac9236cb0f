from datetime import datetime

import numpy as np
import pandas as pd
import pytest

from honestone import HONERole, InputError
from honestone.readers.arrival import MAX_EDGES
from tests.support.graphs import star

pytestmark = pytest.mark.filterwarnings("ignore:Columns .payer.")

PAYMENTS = pd.DataFrame(
    {"payer": [1, 2, 3, 3], "payee": [2, 3, 1, 4], "amount": [5, 1, 2, 9], "at": pd.date_range("2026-01-01", periods=4)}
)
ACCOUNTS = pd.DataFrame({"node": [1, 2, 3, 4], "age": [20, 30, None, 50], "tier": ["a", "b", "a", "b"]})
COLUMNS = {"source_column": "payer", "target_column": "payee", "weight_column": "amount", "time_column": "at"}


@pytest.fixture(scope="module")
def model():
    return HONERole(use_features=True).fit(PAYMENTS, directed=True, features=ACCOUNTS, **COLUMNS)


def test_edges_and_features_in_any_container(model):
    edges, row = pd.DataFrame([(9, 1, 4, datetime(2026, 1, 3))], columns=PAYMENTS.columns), {"age": np.nan, "tier": "b"}
    accounts = pd.concat([ACCOUNTS, pd.DataFrame([row | {"node": 9}])])
    grown = model.apply(pd.concat([PAYMENTS, edges]), directed=True, features=accounts, **COLUMNS)
    for given in (edges, [(9, 1, np.int8(4), "2026-01-03")], edges.to_dict("records")):
        for features in (row, pd.Series(row), pd.DataFrame([row]), [None, "b"]):
            np.testing.assert_allclose(model.infer(9, given, features)["vector"], grown.vectors_[-1], atol=1e-4)


def test_a_known_node_keeps_the_features_that_are_not_named(model):
    grown = model.apply(PAYMENTS, directed=True, features=ACCOUNTS.assign(age=[45, 30, None, 50]), **COLUMNS)
    np.testing.assert_allclose(model.infer(1, features={"age": 45})["vector"], grown.vectors_[0], atol=1e-4)


def test_what_was_assumed_warns_and_what_is_wrong_raises(model):
    with pytest.warns(UserWarning, match="had none, so each weighs 1"):
        model.infer(1, [(1, 4, "2026-01-03")])
    for edges, cause in (
        ([(9,)], "needs a `source`"),
        ([(9, 1, "x", 0)], "not a number"),
        ([(9, 1, -1, 0)], "negative"),
    ):
        with pytest.raises(InputError, match=cause):
            model.infer(9, edges)
    with pytest.raises(InputError, match="limited to 10,000"):
        model.infer(9, np.ones((MAX_EDGES + 1, 2)))


def test_numeric_ids_are_read_as_the_graphs_were():
    answer = HONERole().fit([(1, 2), (2, 3)], numeric_ids=True).infer("04", [("4.0", "3.0")])
    assert (answer["node"], answer["unknown"]) == ("4", [])


def test_a_known_hub_gets_its_stored_answer():
    model = HONERole(dimensions=4).fit([*map(tuple, star(MAX_EDGES + 1)), (1, -1)])
    with pytest.warns(UserWarning, match="without the changes"):
        assert model.infer(0, [(0, -1)])["vector"] == model.vectors_[1].tolist()
