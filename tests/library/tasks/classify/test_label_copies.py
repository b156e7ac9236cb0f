import numpy as np
import pandas as pd
import pytest

from honestone import read_graph
from honestone.tasks.classify.examples import Examples
from honestone.tasks.classify.label_copies import label_copies

NODES = np.arange(60)
IS_BAD = NODES % 4 == 0


@pytest.mark.parametrize(
    ("values", "is_copy"),
    [
        (IS_BAD, True),
        (np.where(IS_BAD, -7, 3), True),
        (np.where(IS_BAD, "closed", "open"), True),
        (np.where(IS_BAD, "chargeback", None), True),
        (np.where(NODES % 3 == 0, np.nan, IS_BAD), True),
        (IS_BAD | (NODES == 1), False),
        (IS_BAD + NODES / 100, False),
        (np.where(NODES < 2, IS_BAD, np.nan), False),  # two cells agree by chance
    ],
)
def test_a_copy_is_found_however_it_is_written(values, is_copy):
    features, labels = (pd.DataFrame({"node": NODES, "x": column}) for column in (values, IS_BAD * 1))
    graph = read_graph([(node, node + 1) for node in NODES[:-1]], features=features, labels=labels).graph
    assert label_copies(graph.features, Examples.of(graph.labels)) == ["x"] * is_copy
