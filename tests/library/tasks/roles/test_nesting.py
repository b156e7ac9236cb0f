import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings

from honestone.tasks.roles.clustering import Stretched
from honestone.tasks.roles.coreset import Coreset
from honestone.tasks.roles.nesting import nest, stabilities
from tests.support.graphs import from_networkx, small_graphs
from tests.support.jobs import run_job

COLUMNS = {"coarse_roles": "coarse_role", "roles": "role", "fine_roles": "fine_role"}


def grouped(points, count):
    stretched = Stretched.of(Coreset.of(np.array(points, np.float32), np.ones(len(points), int)))
    return stretched, nest(stretched, stretched.cluster(count), stretched.coreset.emphasis)


def test_near_roles_merge_and_a_role_splits_at_its_gap():
    places = [centre + side for centre in (0, 10, 100, 110) for side in (-1.1, -0.9, 0.9, 1.1)]
    stretched, groupings = grouped([[place, 1] for place in places], 4)
    rising = np.argsort(stretched.coreset.points[:, 0])
    sizes_along_the_line = [
        np.diff(np.flatnonzero(np.diff(labels[rising], prepend=-1, append=-1))).tolist() for labels in groupings
    ]
    assert sizes_along_the_line == [[4] * 4, [8] * 2, [2] * 8]


def test_separate_clusters_are_stable_and_slices_of_a_ring_are_not():
    rng = np.random.default_rng(0)
    blobs = np.array([[0, 0], [20, 0], [10, 17]]).repeat(100, axis=0) + rng.standard_normal((300, 2))
    angles = np.linspace(0, 2 * np.pi, 300, endpoint=False)
    assert stabilities(*grouped(blobs, 3))[0].tolist() == [1, 1, 1]
    assert stabilities(*grouped(np.column_stack([np.cos(angles), np.sin(angles)]), 3))[0].max() < 0.8


def assert_nested_and_named_apart(result):
    summary, roles = result.summary, result.column("roles", "role")
    assert [summary.roles[role].coarse_role for role in roles] == result.column("roles", "coarse_role").tolist()
    fine_roles = result.column("roles", "fine_role")
    assert all(fine in summary.roles[role].fine_roles for role, fine in zip(roles, fine_roles, strict=True))
    assert sorted(fine for role in summary.roles for fine in role.fine_roles) == list(range(len(summary.fine_roles)))
    for grouping, column in COLUMNS.items():
        outlines = getattr(summary, grouping)
        assert [role.size for role in outlines] == np.bincount(result.column("roles", column)).tolist()
        assert len({role.name for role in outlines}) == len(outlines)
        assert all(0 < role.stability <= 1 for role in outlines)


@settings(max_examples=12)
@given(small_graphs())
def test_the_groupings_of_any_graph_nest(graph):
    assert_nested_and_named_apart(run_job("roles", from_networkx(graph)))


@pytest.mark.parametrize("options", [{"roles": 1}, {"roles": 20}, {"method": "hone", "roles": 8}])
def test_the_groupings_nest_with_any_options(options):
    result = run_job("roles", from_networkx(nx.karate_club_graph()), **options)
    assert_nested_and_named_apart(result)
    assert len(result.summary.coarse_roles) == max(options["roles"] // 2, 1)
