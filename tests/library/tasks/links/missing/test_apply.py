from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from honestone.data.features import Features
from honestone.embeddings.graphstone.options import GraphstoneOptions
from honestone.embeddings.hone.options import HoneRoleOptions
from honestone.errors import InputError
from honestone.tasks.links.missing.model import MISSING_SHARE
from honestone.tasks.links.missing.predict import apply, check_applies, fit
from honestone.tasks.links.missing.sampling import NonEdgeSampler
from honestone.tasks.links.missing.serving import Predictor
from honestone.tasks.links.pairs import count_possible_pairs
from tests.library.tasks.links.missing.graphs import two_sided
from tests.support.graphs import from_networkx

OPTIONS = HoneRoleOptions(dimensions=8)
KARATE = from_networkx(nx.karate_club_graph())
PURCHASES = two_sided(np.random.default_rng(0).integers(0, 20, (80, 2)), 20, 20)


def with_features(graph, *names):
    return replace(graph, features=Features(list(names), np.random.default_rng(0).random((34, len(names)), np.float32)))


def scores_of(result):
    return result.column("predictions", "score")


@pytest.mark.parametrize("graph", [KARATE, PURCHASES], ids=["one side", "two sides"])
@pytest.mark.parametrize("is_format_1", [False, True])
def test_applying_the_model_to_its_graph_gives_the_fitted_predictions(graph, is_format_1):
    fitted = fit(graph, OPTIONS)
    if is_format_1:
        summary = fitted.summary.model_copy(update={"verdict": None})
        fitted = replace(fitted, summary=summary, model=replace(fitted.model, sides=[], feature_names=None))
    applied = apply(graph, fitted, OPTIONS)
    np.testing.assert_array_equal(scores_of(applied), scores_of(fitted))
    pairs = np.column_stack([applied.column("predictions", end) for end in ("source", "target")])
    np.testing.assert_allclose(scores_of(applied), Predictor(graph, fitted).score(pairs), rtol=1e-4)
    assert "from the earlier graph" in applied.summary.verdict


def test_probabilities_follow_the_base_rate_of_a_graph_that_has_grown():
    small, middle, large = (from_networkx(nx.powerlaw_cluster_graph(n, 4, 0.3, seed=0)) for n in (500, 1000, 2500))
    fitted = fit(small, OPTIONS)
    applied = apply(large, fitted, OPTIONS)
    non_edge_count = count_possible_pairs(large) - large.edge_count
    assert applied.summary.base_rate == MISSING_SHARE * large.edge_count / non_edge_count
    assert (applied.summary.auc, applied.model.trees) == (fitted.summary.auc, fitted.model.trees)
    non_edges = NonEdgeSampler(large, np.random.default_rng(0)).uniform(100_000)
    mean_probability = Predictor(large, applied).score(non_edges).mean()
    assert 1 / 1.5 < mean_probability / applied.summary.base_rate < 1.5  # the base rate fell to a fifth

    in_two_steps = apply(large, apply(middle, fitted, OPTIONS), OPTIONS)
    np.testing.assert_allclose(scores_of(in_two_steps), scores_of(applied))


def test_a_model_needs_the_sides_that_it_was_fitted_on_and_some_non_edges():
    plain, with_sides = fit(KARATE, OPTIONS), fit(PURCHASES, OPTIONS)
    for fitted, graph, reason in [
        (plain, PURCHASES, "this one has two sides"),
        (with_sides, KARATE, "fitted on a graph with two sides"),
        (with_sides, replace(PURCHASES, sides=["item", "user"]), "the other way round"),
        (plain, from_networkx(nx.complete_graph(5)), "too dense"),
    ]:
        with pytest.raises(InputError, match=reason):
            check_applies(fitted, graph)
    too_small_to_fit = apply(from_networkx(nx.path_graph(3)), plain, OPTIONS)
    assert too_small_to_fit.column("predictions", "target").tolist() == [2, 0]


def test_features_are_needed_if_the_embedding_used_them_and_ignored_if_not():
    fitted = fit(with_features(KARATE, "age"), HoneRoleOptions(dimensions=8, use_features=True))
    check_applies(fitted, with_features(KARATE, "age"))
    with pytest.raises(InputError, match=r"lacks \['age'\]"):
        check_applies(fitted, KARATE)
    check_applies(fit(with_features(KARATE, "age"), OPTIONS), KARATE)

    options = GraphstoneOptions(training_steps=5, walk_length=5, dimensions=8)  # it uses any features that a graph has
    fitted = fit(KARATE, options)
    applied = apply(with_features(KARATE, "age"), fitted, options)
    np.testing.assert_array_equal(applied.index.node_features.vectors, fitted.index.node_features.vectors)
