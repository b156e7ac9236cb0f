import weakref
from types import SimpleNamespace

import numpy as np

from honestone.motifs.report import motif_tables
from honestone_app.store.files import Files
from honestone_workers import task
from tests.support.graphs import numbered, random_edges


def test_slow_counts_are_kept_for_the_next_job(tmp_path, monkeypatch):
    graph, files = numbered(random_edges(200)), Files(tmp_path)
    files.write_graph("g", graph)
    files.adopt_graph("g")
    own = task.Task(SimpleNamespace(graph="g", id="job_1", attempt=1), None, graph, None, None, None, files, 0)
    quick = own.count(graph)
    assert files.read_counts("g") is None

    monkeypatch.setattr(task, "LEAST_SECONDS", 0)
    monkeypatch.setattr(task, "SAVED_BYTES_A_SECOND", float("inf"))
    written = weakref.ref(own.count(graph).counts)
    assert written() is None  # or a large job would hold them to its end
    monkeypatch.delattr(task, "count_orbits")
    kept = own.count(graph)
    assert np.array_equal(kept.counts, quick.counts)
    assert motif_tables(graph, kept).summary == motif_tables(graph, quick).summary
