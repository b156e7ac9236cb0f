"""Train the pair model, report on it, and predict every node's likeliest missing links.

A tenth of the edges is set aside for the report and takes no part in training. Each training fold hides further
edges, and computes every feature and embedding anew from what is left.
"""

import threading
from dataclasses import replace
from typing import Any

import numpy as np

from honestone.data import int128
from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.data.tables import Coded, Table
from honestone.embeddings.methods import MethodOptions, embed
from honestone.kernels.pairs import are_linked
from honestone.motifs.census import count_orbits
from honestone.motifs.node_orbits import count_node_orbits
from honestone.numerics.arrays import Flags, Floats, Ints, chunks, reciprocal
from honestone.numerics.boosting import BoostedTrees
from honestone.runtime.progress import Progress, silent
from honestone.runtime.threads import blas_pool
from honestone.search.all_nodes import roughly_alike
from honestone.tasks.links import report
from honestone.tasks.links.candidates import best_partners, hubs
from honestone.tasks.links.features import PROFILE, WITHOUT_EMBEDDING, Scene
from honestone.tasks.links.model import PairModel
from honestone.tasks.links.sampling import NonEdges, edge_pairs, lot, on_first_side, without
from honestone.tasks.links.size import check_size

MISSING_SHARE = 0.1  # probabilities assume that there is one missing link for every ten edges
MOST_HIDDEN = 50_000  # edges in one fold, and in all the training folds together
REPORT_LOT, CHECK_LOT = 0.2, 0.32  # non-edges with a lot under the first are the report's; the next stop training
NON_EDGES = 3  # uniform ones for each edge
PREDICTIONS = 10


def predict_links(graph: Graph, options: MethodOptions, progress: Progress = silent) -> Result:
    check_size(graph)
    rng = np.random.default_rng(options.seed)
    non_edges = NonEdges(graph, rng)
    held_out, *folds = split_edges(graph, most_folds=3 if options.method == "graphstone" else 9, rng=rng)
    known = without(graph, held_out)
    model, plain_model = _train(known, folds, non_edges, options, graph.edge_count, progress)

    progress("evaluating")
    scene, methods = scene_of(known, options), report.scorers(graph, model, plain_model)
    drawn = non_edges.uniform(non_edges.tries_for(int(max(len(held_out), 200) / REPORT_LOT * 1.5)))
    drawn = drawn[lot(drawn, options.seed) < REPORT_LOT][: len(held_out)]
    summary = report.evaluate(graph, scene, held_out, drawn, methods, rng)
    summary["suggestions"] = _check_suggestions(graph, scene, model, len(held_out), rng)
    del scene, known

    progress("embedding")
    scene = scene_of(graph, options)
    pairs, scores = _suggest(scene, model, np.arange(graph.node_count, dtype=np.int32), progress)
    table: Table = {
        "source": Coded(pairs[:, 0].copy(), graph.ids),
        "target": Coded(pairs[:, 1].copy(), graph.ids),
        "score": scores,
    }
    summary["base_rate"] = MISSING_SHARE * graph.edge_count / (non_edges.possible - graph.edge_count)
    index = {"scene": {name: part for name, part in vars(scene).items() if name != "graph"}, "hubs": hubs(scene, 1024)}
    return Result(summary, {"predictions": table}, index, vars(model))


def scene_of(graph: Graph, options: MethodOptions) -> Scene:
    census = count_orbits(graph)
    counts = count_node_orbits(census)
    profiles = np.column_stack([int128.as_floats(counts[orbit]).astype(np.float32) for orbit in PROFILE])
    del counts
    embedded = embed(graph, options, count=lambda graph: census)
    return Scene(graph, reciprocal(profiles[:, 0].copy()), profiles, embedded.vectors, embedded.index["norms"])


def split_edges(graph: Graph, most_folds: int, rng: np.random.Generator) -> list[Ints]:
    """The edges of the report, then those of each training fold."""
    edges = graph.edge_count
    held_out, rest = np.split(edge_pairs(graph)[rng.permutation(edges)], [min(edges // 10, MOST_HIDDEN)])
    # Hiding few leaves the graph as it will be when served, but a small graph must give more to learn from.
    size = max(len(held_out), min(edges // 5, 600))
    folds = max(1, min(most_folds, MOST_HIDDEN // size))
    return [held_out.copy(), *(rest[rng.choice(len(rest), size, replace=False)] for _ in range(folds))]


def _train(
    known: Graph, folds: list[Ints], non_edges: NonEdges, options: MethodOptions, edges: int, progress: Progress
) -> tuple[PairModel, PairModel]:
    """The model, and the same without its embedding features."""
    uniform = non_edges.tries_for(NON_EDGES * len(folds[0]))
    walks = {2: 0 if known.sides else len(folds[0]), 3: len(folds[0]) * (2 if known.sides else 1)}
    rows: list[tuple[Floats, Flags, Flags]] = []
    for position, hidden in enumerate(folds):
        progress("training", position / len(folds))
        scene = scene_of(without(known, hidden), options)
        nearby = [non_edges.nearby(scene.graph, steps, tries) for steps, tries in walks.items()]
        drawn = np.vstack([non_edges.uniform(uniform), *nearby])
        pairs = np.vstack([hidden, drawn[lot(drawn, options.seed) >= REPORT_LOT]])
        lots, true = lot(pairs, options.seed), np.arange(len(pairs)) < len(hidden)
        checked = np.where(true, lots * (1 - REPORT_LOT) + REPORT_LOT, lots) < CHECK_LOT
        rows.append((scene.features(pairs), true, checked))
        del scene
    features, true, checked = map(np.concatenate, zip(*rows, strict=True))

    # Scoring every node's candidates is the largest cost on a large graph, and is proportional to the trees.
    rounds = 300 if known.node_count < 100_000 else 60
    with blas_pool() as pool:
        inputs = features, features[:, WITHOUT_EMBEDDING]
        full, plain = pool.map(lambda own: BoostedTrees.fit(own, true, checked, rounds, options.seed), inputs)
    kept = len(folds) * (1 - REPORT_LOT)
    model = PairModel(
        full.text,
        uniform_rate=kept * uniform / non_edges.possible,
        two_step_rate=kept * walks[2] / known.node_count,
        three_step_rate=kept * walks[3] / known.node_count,
        trained_share=int(true.sum()) / (MISSING_SHARE * edges),
    )
    return model, replace(model, trees=plain.text, uses_embedding=False)


def _suggest(scene: Scene, model: PairModel, sources: Ints, progress: Progress = silent) -> tuple[Ints, Floats]:
    graph = scene.graph
    budget = int(np.clip(2_000_000 // graph.node_count, 20, 100))
    sides = on_first_side(graph, np.arange(graph.node_count)) if graph.sides else None
    busiest, own = hubs(scene, budget // 10), threading.local()

    def best_of(rows: slice) -> tuple[Ints, Floats]:
        if not hasattr(own, "scratch"):
            own.scratch = scene.scratch()
        nodes = sources[rows]
        return best_partners(scene, model, nodes, alike[nodes], busiest, 8 * budget // 10, PREDICTIONS, own.scratch)

    found, pieces = [], list(chunks(len(sources), 512))
    with blas_pool() as pool:
        alike = roughly_alike(scene.vectors, budget // 10, sides)
        for position, piece in enumerate(pool.map(best_of, pieces)):
            progress("predicting", position / len(pieces))
            found.append(piece)
    return np.concatenate([pairs for pairs, _ in found]), np.concatenate([scores for _, scores in found])


def _check_suggestions(
    whole: Graph, scene: Scene, model: PairModel, hidden: int, rng: np.random.Generator
) -> dict[str, Any]:
    """Do the probabilities mean what they say? Count the hidden edges among some nodes' suggestions."""
    sources = np.sort(rng.permutation(whole.node_count)[:2000]).astype(np.int32)
    as_hidden = replace(model, trained_share=model.trained_share * MISSING_SHARE * whole.edge_count / hidden)
    pairs, scores = _suggest(scene, as_hidden, sources)
    found = int(are_linked(whole.indptr, whole.indices, pairs).sum())
    return {"made": len(pairs), "expected_right": round(float(scores.sum()), 1), "right": found}
