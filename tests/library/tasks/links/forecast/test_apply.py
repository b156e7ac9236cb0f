"""A forecast's model on another graph, when the embedding can use the nodes' features."""

import numpy as np
import pandas as pd
import pytest

from honestone.errors import InputError
from tests.support.events import club_events, timed_graph
from tests.support.jobs import run_job

EVENTS = club_events(250, clubs=3, members=15)
CLUBS = pd.DataFrame({"node": range(45), "club": np.arange(45) // 15})
FEW_CUTS = {"horizon_days": 3}


def test_a_model_that_used_features_needs_them():
    fitted = run_job("links", timed_graph(EVENTS, features=CLUBS), use_features=True, **FEW_CUTS)
    with pytest.raises(InputError, match=r"lacks \['club'\]"):
        run_job("links", timed_graph(EVENTS), model=fitted, use_features=True)


def test_a_model_that_saw_no_features_ignores_them():
    graphstone = {"method": "graphstone", "training_steps": 1, "walks": 5, "walk_length": 5, "dimensions": 8}
    fitted = run_job("links", timed_graph(EVENTS), **graphstone, **FEW_CUTS)
    applied = run_job("links", timed_graph(EVENTS, features=CLUBS), model=fitted, **graphstone)
    np.testing.assert_array_equal(applied.index.snapshot.vectors, fitted.index.snapshot.vectors)
