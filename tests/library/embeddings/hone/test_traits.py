from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from honestone.embeddings.hone.options import HoneRoleOptions
from honestone.embeddings.hone.traits import graph_traits, requirements_for, trait_names
from honestone.embeddings.methods import apply, embed
from honestone.errors import InputError
from tests.support.client import as_csv
from tests.support.reading import load

# `e` has only a self-loop, and so no events.
ROWS = [
    ("a", "b", 4, 0),
    ("b", "a", -1, 30),
    ("a", "c", -2, 90),
    ("a", "c", -3, 100),
    ("d", "a", 1, 60),
    ("e", "e", 1, 5),
]


def graph_of(rows=ROWS, directed=True, weighted=True, timed=True):
    options = {"weight_column": "weight" if weighted else None, "time_column": "time" if timed else None}
    return load(as_csv(rows, "source,target,weight,time"), directed=directed, **options).graph


def fit(graph):
    return embed(graph, HoneRoleOptions())


def unsigned(rows):
    return [(source, target, abs(weight), time) for source, target, weight, time in rows]


def test_known_traits():
    graph = graph_of()
    traits = {name: column.tolist() for name, column in graph_traits(graph, requirements_for(graph, [])).items()}
    assert traits == {
        "in_degree": [2, 1, 1, 0, 0],
        "out_degree": [2, 1, 0, 1, 0],
        "reciprocity": [1 / 3, 1, 0, 0, 0],
        "positive_in_strength": [1, 4, 0, 0, 0],
        "positive_out_strength": [4, 0, 0, 1, 0],
        "negative_in_strength": [1, 0, 5, 0, 0],
        "negative_out_strength": [5, 1, 0, 0, 0],
        "unreturned_in": [1, 0, 1, 0, 0],
        "unreturned_out": [1, 0, 0, 1, 0],
        "age": [100, 100, 10, 40, 0],
        "idle_time": [0, 70, 0, 40, 100],
        "recent_events": [2, 0, 2, 0, 0],
    }


@pytest.mark.parametrize(("directed", "weighted", "timed", "signed"), list(product([False, True], repeat=4)))
def test_traits_are_named_as_they_are_made(directed, weighted, timed, signed):
    graph = graph_of(ROWS if signed else unsigned(ROWS), directed, weighted, timed)
    requirements = requirements_for(graph, [])
    names = trait_names(requirements)
    assert list(graph_traits(graph, requirements)) == names
    if not (timed or (weighted and signed)):
        assert set(names) <= {"in_degree", "out_degree", "reciprocity", "strength", "in_strength", "out_strength"}


def test_neither_the_unit_nor_the_origin_of_time_matters():
    graph = graph_of()
    fitted = fit(graph)
    shifted = replace(graph, events=replace(graph.events, times=graph.events.times * 3600.1 + 1.7e9))
    np.testing.assert_allclose(apply(shifted, fitted.model).vectors, fitted.vectors, atol=1e-5)
    np.testing.assert_allclose(fit(shifted).vectors, fitted.vectors, atol=1e-5)


def test_a_model_without_times_ignores_them():
    fitted = fit(graph_of(timed=False))
    assert (apply(graph_of(), fitted.model).vectors == fitted.vectors).all()
    assert (fit(graph_of([(*row[:3], 7) for row in ROWS])).vectors == fitted.vectors).all()


def test_a_model_says_what_a_graph_lacks():
    model = fit(graph_of()).model
    with pytest.raises(InputError, match="`time_column` too"):
        apply(graph_of(timed=False), model)
    with pytest.raises(InputError, match="the same time"):
        apply(graph_of([(*row[:3], 7) for row in ROWS]), model)


def test_only_a_signed_model_takes_negative_weights():
    with pytest.raises(InputError, match="no negative weights, and this one has some"):
        apply(graph_of(), fit(graph_of(unsigned(ROWS))).model)
    signed = fit(graph_of())
    without_signs = apply(graph_of(unsigned(ROWS)), signed.model).vectors
    assert np.isfinite(without_signs).all()
    assert not np.allclose(without_signs, signed.vectors, atol=0.01)
    assert np.isfinite(fit(graph_of([(u, v, -abs(weight), time) for u, v, weight, time in ROWS])).vectors).all()
