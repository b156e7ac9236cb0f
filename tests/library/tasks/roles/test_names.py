import networkx as nx
import numpy as np
import pytest

from honestone.data.traits import NodeTraits, Scale
from honestone.tasks.roles.names import Landmarks, name_parts, name_roles
from tests.support.graphs import from_networkx, numbered, shaded_network
from tests.support.jobs import run_job

USUAL = {"degree": 4, "neighbour_degree": 10, "cohesion": 0.1, "triangle": 1, "clique": 0, "cycle": 2}
TRAITS = NodeTraits({}, {trait: Scale(median, 1, 1) for trait, median in USUAL.items()})
LANDMARKS = Landmarks(usual=4, hub=30, top_hubs=np.empty(0, int))


def names_of(*roles, with_hubs=()):
    return name_roles([USUAL | role for role in roles], TRAITS, LANDMARKS, np.array(with_hubs, int))


@pytest.mark.parametrize(
    ("roles", "names"),
    [
        ([{"degree": 0}, {"degree": 1}, {"degree": 2}], ["isolated nodes", "peripheral leaves", "peripheral nodes"]),
        ([{}, {"degree": 9}, {"cohesion": 0.4}], ["connectors", "well-linked connectors", "members of loose groups"]),
        ([{"cohesion": 1, "clique": 4, "neighbour_degree": 40}], ["clique members next to hubs"]),
        ([{"degree": 30, "cohesion": 0}, {"degree": 30, "cohesion": 0.5}], ["hubs", "hubs of a dense core"]),
        (
            [{"degree": 30}, {"degree": 100}, {"degree": 300}],
            ["minor hubs between groups", "hubs between groups", "major hubs between groups"],
        ),
        (
            [{"degree": 1, "neighbour_degree": 30}, {"degree": 1, "neighbour_degree": 300}],
            ["peripheral leaves next to minor hubs", "peripheral leaves next to major hubs"],
        ),
        ([{"cycle": 1}, {"cycle": 50}], ["connectors, in fewer squares", "connectors, in more squares"]),
        (
            [{"degree": 3}, {"degree": 6, "neighbour_degree": 8}, {"degree": 6, "neighbour_degree": 12}],
            [
                "connectors, with fewer links",
                "connectors, with more links and smaller neighbours",
                "connectors, with more links and larger neighbours",
            ],
        ),
        ([{}, {}], ["connectors, group 1", "connectors, group 2"]),
    ],
)
def test_a_name_says_what_sets_a_role_apart(roles, names):
    assert list(map(str, names_of(*roles))) == names


def test_a_role_with_a_few_hubs_says_so_and_so_does_only_the_part_that_has_them():
    whole = names_of({"degree": 9}, with_hubs=[0])
    assert str(whole[0]) == "hubs and well-linked connectors"
    parts = name_parts([USUAL | {"degree": 7}, USUAL | {"degree": 20}], [0, 0], whole, TRAITS.scales, np.array([1]))
    assert list(map(str, parts)) == [
        "well-linked connectors, with fewer links",
        "hubs and well-linked connectors, with more links",
    ]


def test_hubs_are_called_hubs_in_every_grouping_and_a_description_has_three_traits():
    graph = numbered(shaded_network())
    result = run_job("roles", graph)
    for column in ("name", "coarse_name", "fine_name"):
        names = [result.text("roles", column, node) for node in np.argsort(graph.degrees)[-10:]]
        assert all("hubs" in name.split(" next to ")[0] for name in names)
    described = [role.description for role in result.summary.roles if role.name != "isolated nodes"]
    assert {text.count("the median node") for text in described} == {3}


def test_nodes_without_links_do_not_make_the_others_well_linked():
    graph = nx.disjoint_union_all([nx.cycle_graph(10), nx.star_graph(9), nx.empty_graph(100)])
    names = {role.name for role in run_job("roles", from_networkx(graph), roles=4).summary.roles}
    assert names == {"isolated nodes", "connectors", "peripheral leaves next to hubs", "hubs of stars"}
