import networkx as nx
import numpy as np
import pytest

from honestone import HONERole, LinkPredictor, load
from honestone.errors import InputError

RING = nx.cycle_graph(6)
NODES = {"node": list(RING), "size": [10 * node for node in RING]}


def test_neighbours_are_filtered_after_saving(tmp_path):
    HONERole().fit(RING, nodes=NODES).save(tmp_path / "model")
    model = load(tmp_path / "model")
    assert model.neighbours(0, where="size>=30", exclude=4)["node"].tolist() == [3, 5]
    found = model.neighbours_of_vector(model.vectors_[0], where=["size<30", "size!=10"])
    assert found.to_dict("list") == {"node": [0, 2], "score": [1, 1]}
    with pytest.warns(UserWarning, match="The first is '9'"):
        assert model.neighbours(0, exclude=np.array([1, 2, 9]))["node"].tolist() == [3, 4, 5]
    with pytest.raises(InputError, match="a condition as text"):
        model.neighbours(0, where=[("size", ">", 1)])
    with pytest.raises(InputError, match="not a flat list"):
        model.neighbours_of_vector(model.vectors_)
    np.testing.assert_equal(model.score_pairs([(0, 9), (0, 1)], skip_unknown=True), [np.nan, 1])


def test_links_are_filtered():
    graph = nx.connected_caveman_graph(12, 7)
    graph.remove_edge(10, 11)
    model = LinkPredictor().fit(graph, nodes={"node": list(graph), "club": [node // 7 for node in graph]})
    assert model.links(10, where="club=1")["node"].tolist() == [11]
    assert sorted(model.links(10, where="club=5", exclude=[35, 36])["node"]) == [37, 38, 39, 40, 41]
