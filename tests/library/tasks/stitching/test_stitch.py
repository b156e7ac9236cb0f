from dataclasses import asdict, replace

import numpy as np
import pytest
from pydantic import ConfigDict, TypeAdapter

from honestone.errors import InputError
from honestone.tasks.stitching.generated_log import example_log
from honestone.tasks.stitching.model import StitchResult
from honestone.tasks.stitching.serving import Stitched
from tests.support.jobs import run_job, task_of
from tests.support.reading import load

MIN_PRECISION = 0.8


def apply(graph, fitted, **inputs):
    task = replace(task_of("stitch", graph, fitted, min_precision=MIN_PRECISION), **inputs)
    task.check()
    return task.run()


def read(events):
    return load(events.to_csv(index=False), session_column="session", user_column="user").graph


@pytest.fixture(scope="module")
def events():
    return example_log(people=300, seed=3)[0].to_pandas()


@pytest.fixture(scope="module")
def graph(events):
    return read(events)


@pytest.fixture(scope="module")
def fitted(graph):
    return run_job("stitch", graph, min_precision=MIN_PRECISION)


def visitors_of(result):
    return [result.text("visitors", "visitor", row) for row in range(result.summary.sessions)]


def test_a_fitted_model_stitches_other_people_with_no_training(fitted):
    other_events, truth = (table.to_pandas() for table in example_log(people=300, seed=4))
    stages = []
    applied = apply(read(other_events), fitted, progress=stages.append)

    assert "scoring" in stages
    assert "training" not in stages
    assert applied.model is fitted.model
    assert applied.summary.by_threshold == fitted.summary.by_threshold
    assert "on_this_log" in applied.summary.model_dump()
    assert "on_this_log" not in fitted.summary.model_dump()

    people = truth.sort_values("session").person.to_numpy()
    by_model = [applied.text("matches", "reason", row) == "model" for row in range(sum(applied.summary.joins.values()))]
    one, other = (people[applied.column("matches", end)[by_model]] for end in ("session", "other_session"))
    assert len(one) > 50
    assert np.mean(one == other) > MIN_PRECISION


def test_a_model_refuses_a_log_that_lacks_its_attributes(events, fitted):
    with pytest.raises(InputError, match="compares sessions by ip, which this log lacks"):
        apply(read(events.drop(columns="ip")), fitted)


def test_a_log_that_is_sent_again_keeps_its_visitors(graph, fitted):
    again = apply(graph, fitted, previous=fitted)
    assert visitors_of(again) == visitors_of(fitted)
    assert again.summary.returning_visitors == fitted.summary.visitors


def test_a_result_is_rebuilt_from_the_fields_of_format_1(graph, fitted):
    index = asdict(fitted.index)
    index["scene"] = index.pop("pair_features")
    model = asdict(replace(fitted.model, people=None))
    model["policy"]["report"] = fitted.model.policy.report.model_dump()
    stored = {"summary": fitted.summary.model_dump(), "tables": fitted.tables, "index": index, "model": model}

    adapter = TypeAdapter(tuple[StitchResult], config=ConfigDict(arbitrary_types_allowed=True))
    (rebuilt,) = adapter.validate_python([stored])
    assert (rebuilt.summary, rebuilt.model) == (fitted.summary, replace(fitted.model, people=None))
    pairs = np.arange(40, dtype=np.int32).reshape(-1, 2)
    assert Stitched(graph, rebuilt).explain(pairs) == Stitched(graph, fitted).explain(pairs)
