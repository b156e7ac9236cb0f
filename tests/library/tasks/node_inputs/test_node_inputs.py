from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from honestone import read_graph
from honestone.data.ego import Ego
from honestone.data.graph import INWARD
from honestone.motifs.census import count_orbits
from honestone.runtime.progress import silent
from honestone.tasks.node_inputs.columns import Column
from honestone.tasks.node_inputs.neighbours import Neighbourhoods
from honestone.tasks.node_inputs.reasons import NodeStory, strongest_topics
from honestone.tasks.node_inputs.recipe import InputRecipe, input_width

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

RATINGS = pd.DataFrame(
    [("a", "x", -2, 0), ("b", "x", -4, 10), ("c", "x", 3, 20), ("x", "c", 1, 30), ("a", "b", 5, 100)],
    columns=["source", "target", "rating", "day"],
).assign(day=lambda rows: pd.to_datetime("2020-01-01") + pd.to_timedelta(rows["day"], "D"))
TRADERS = pd.DataFrame({"node": ["a", "b", "c", "x"], "spent": [10, 30, None, 500], "land": ["DE", "DE", "FR", "FR"]})


def inputs_of(graph):
    return InputRecipe.fit(graph, silent, count_orbits)


def story_of(graph, node):
    (recipe, inputs), row = inputs_of(graph), graph.ids.find(node)
    effects = np.zeros(len(inputs.columns))
    return NodeStory(Ego.of(graph, row), inputs.columns, inputs.values[row], inputs.usual(), effects, recipe.features)


@pytest.fixture(scope="module")
def ratings():
    return read_graph(RATINGS, directed=True, weight_column="rating", time_column="day", features=TRADERS).graph


@pytest.mark.parametrize("direction", [None, INWARD])
def test_summaries_equal_those_of_a_loop_over_the_neighbours(direction):
    rng, network = np.random.default_rng(0), nx.gnm_random_graph(60, 120, seed=1, directed=True)
    graph = read_graph(network, directed=True).graph
    values = np.where(rng.random((60, 19)) < 0.3, np.nan, rng.standard_normal((60, 19)))
    rows = np.arange(0, 60, 2)
    found = Neighbourhoods.of(graph, direction).only(rows).mean_min_max(values)
    around = network.pred if direction else network.to_undirected().adj
    for position, row in enumerate(rows):
        theirs = pd.DataFrame(values[[graph.ids.find(str(other)) for other in around[int(graph.ids[row])]]])
        np.testing.assert_allclose(found[:, position], [theirs.mean(), theirs.min(), theirs.max()], atol=1e-6)


@pytest.mark.parametrize(
    ("view", "name", "said"),
    [
        ("own", "degree", "It has 3 links, where 2 is usual."),
        ("own", "triangles", "It has 1 triangle."),
        ("min", "degree", "Its lowest neighbour has 1 link, where 2 is usual."),
        ("own", "unreturned_in_share", "It linked back to 1 of the 3 nodes that link to it."),
        ("own", "mean_in_weight", "It has a mean incoming weight of -1, where 1 is usual."),
        ("own", "idle_time", "It has been idle for 70 days, where 35 days is usual."),
        (
            "in_mean",
            "age",
            "On average, the nodes that link to it have been in the graph for 90 days, where 100 days is usual.",
        ),
        ("own", "spent", "Its spent is 500, where 30 is usual."),
        ("mean", "spent", "The mean spent among its neighbours is 20, where 260 is usual."),
        ("own", "land", "Its land is 'FR'."),
        ("max", "land", "For 67% of its neighbours, land is 'DE', where 50% is usual."),
    ],
)
def test_a_column_in_words(ratings, view, name, said):
    story = story_of(ratings, "x")
    assert story.about([(column.view, column.name) for column in story.columns].index((view, name))) == said


@pytest.mark.parametrize("node", ["a", "c"])
def test_every_column_has_words_even_where_it_is_empty(ratings, node):
    story = story_of(ratings, node)
    sentences = [story.about(position) for position in range(len(story.columns))]
    assert [text for text in sentences if "nan" in text.lower() or "{" in text] == []


def test_a_recipe_gives_the_same_columns_again(ratings):
    recipe, inputs = inputs_of(ratings)
    again = recipe.apply(ratings, silent, count_orbits)
    assert again.columns == inputs.columns
    np.testing.assert_allclose(again.values, inputs.values, atol=1e-5)
    assert len(inputs.columns) <= input_width(ratings)


def test_the_words_behind_principal_components_are_named():
    words = pd.DataFrame(np.random.default_rng(0).random((200, 300)) < 0.02).add_prefix("w").astype(float)
    words.loc[:99, ["w7", "w8", "w9"]] = 1
    graph = read_graph(nx.cycle_graph(200), features=words.rename_axis("node").reset_index()).graph
    story = story_of(graph, "5")
    first = story.columns.index(Column("features", "own", axis=0))
    story = replace(story, effects=1.0 * (np.arange(len(story.columns)) == first))
    assert set(story.reasons()[0].removesuffix(".").replace(",", "").split()[-3:]) == {"w7", "w8", "w9"}


def test_columns_of_one_topic_add_up_and_weak_topics_are_left_out():
    columns = [Column("structure", view, "degree") for view in ("own", "mean", "max")]
    columns += [Column("structure", "own", name) for name in ("triangles", "clustering")]
    assert strongest_topics(columns, np.array([0.5, 0.3, 0.4, 0.05, -2])) == [2, 0]
    assert strongest_topics(columns, -np.ones(5)) == []
