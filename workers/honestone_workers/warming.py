"""Run the kernels on tiny inputs, which loads them from numba's cache or compiles them into it."""

from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

from honestone import lazy
from honestone.data.events import Events
from honestone.data.graph import Graph
from honestone.data.names import run_string_kernels
from honestone.data.result import Result
from honestone.kernels.loading import load_if_compiled
from honestone.readers.arrival import Edge
from honestone.readers.load import load_pairs
from honestone.runtime.start_up import starting_up
from honestone.search.distinct import Distinct
from honestone.tasks import KINDS
from honestone.tasks.classify.labels import labels_by_name
from honestone.tasks.inference import Question, infer
from honestone.tasks.links.serving import predictor_for
from honestone.tasks.roles.memberships import memberships
from honestone.tasks.stitching.serving import Stitched
from honestone_app.demo import DEMO_LABELS, DEMO_NODES, demo_edges, demo_log
from honestone_workers.compiling import compiling_for

# The library imports these only where it uses them, which each forked job would otherwise do anew.
LATE_IMPORTS = ("lightgbm", "sklearn.cluster", "sklearn.decomposition", "sklearn.linear_model")


def warm_up() -> None:
    """Load the common libraries and kernels for every forked job. Nothing here may start OpenMP's threads.

    Only the default job's kernels are compiled now. Any other job compiles what it lacks, when its turn comes.
    """
    graph = load_pairs(demo_edges()).graph
    default_job = partial(_run, "embed", graph)
    if load_if_compiled(default_job):
        _import_libraries()
    else:
        with compiling_for(default_job):
            _import_libraries()
        default_job()
    load_if_compiled(partial(_run_common_jobs, graph))


def _import_libraries() -> None:
    with starting_up():
        lazy.import_all()
        for module in LATE_IMPORTS:
            import_module(module)


def _run_common_jobs(graph: Graph) -> None:
    embedding = _run("embed", graph)
    distinct = Distinct.of(embedding.vectors, embedding.index.norms)
    distinct.unit_rows(slice(1))  # the index's kernels, which so small a graph does not reach
    _run("embed", graph, method="hone", variant="L", motifs=("edge", "clique"), steps=1, diffusion=True)
    _run("motifs", graph)


def compile_all() -> None:
    """Every kind of job, and the queries that have kernels."""
    warm_up()
    run_string_kernels()
    graph, log = load_pairs(demo_edges()).graph, demo_log().graph
    _run_common_jobs(graph)
    graph = replace(graph, labels=labels_by_name(graph, DEMO_LABELS))
    results = {name: _run(name, log if kind.reads_log else graph) for name, kind in KINDS.items()}
    _run("embed", graph, method="graphstone", training_steps=1)
    _run("embed", graph, method="hone", motifs=("edge",), nonnegative=True, max_sampled_degree=4)
    _run("embed", graph, method="hone", motifs=("edge",), loss="poisson")
    memberships(np.eye(2, dtype=np.float32), np.arange(2, dtype=np.int32), np.eye(2), np.eye(2))
    predictor_for(graph, results["links"]).suggest(0, 1)
    timed = _with_random_events(graph)
    predictor_for(timed, _run("links", timed)).suggest(0, 1)
    edges = [Edge("new", node, time="1000") for node in DEMO_NODES]  # with times, or they could make no burst
    infer(KINDS["anomalies"], timed, _run("anomalies", timed, like=DEMO_NODES), "new", edges, None, Question())
    Stitched(log, results["stitch"]).visitor(results["stitch"].column("likely_people", "session")[0])


def _with_random_events(graph: Graph, count: int = 1000) -> Graph:
    sources, targets = np.random.default_rng(0).integers(graph.node_count, size=(2, count))
    return graph.with_events(Events.of(sources, targets, np.arange(count, dtype=float), None, directed=False))


def _run(kind: str, graph: Graph, like: list[str] | None = None, **params: Any) -> Result:
    options, method = KINDS[kind].parse(params)
    task = KINDS[kind].task_type(graph=graph, options=options, method=method, like=like, digest_secret="any")
    task.peak_bytes(np.inf)
    return task.run()
