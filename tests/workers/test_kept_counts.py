import weakref
from types import SimpleNamespace

import numpy as np

from honestone.tasks.motifs.task import motif_tables
from honestone_app.store.files import Attempt, Files
from honestone_workers import preparing
from tests.support.graphs import numbered, random_edges


def test_slow_counts_are_kept_for_the_next_job(tmp_path, monkeypatch):
    graph, files = numbered(random_edges(200)), Files(tmp_path)
    files.mark_paired("any")
    files.write_graph("g", graph)
    files.adopt_graph("g")
    job = SimpleNamespace(graph="g", last_attempt=Attempt("g", "job_1", 1))
    monkeypatch.setattr(preparing, "MIN_COUNTING_SECONDS", float("inf"))
    quick = preparing.kept_counts(graph, job, files)
    assert files.read_counts("g") is None

    monkeypatch.setattr(preparing, "MIN_COUNTING_SECONDS", 0)
    monkeypatch.setattr(preparing, "SAVED_BYTES_A_SECOND", float("inf"))
    written = weakref.ref(preparing.kept_counts(graph, job, files).triangles)
    assert written() is None  # or a large job would hold them to its end
    monkeypatch.delattr(preparing, "count_orbits")
    kept = preparing.kept_counts(graph, job, files)
    assert np.array_equal(kept.counts(slice(None)), quick.counts(slice(None)))
    assert motif_tables(graph, kept).summary == motif_tables(graph, quick).summary
