"""Rank each held-out edge among its rivals: all the other nodes that one of its ends could be offered.

The rivals must come from the same population as the edge. A held-out edge often joins distant nodes, so against nearby
rivals alone the best score would be "has no common neighbour".

Scoring every rival costs too much. The likely ones are all scored, and a weighted sample stands for the others.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import digamma

from honestone.data.graph import Graph
from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.links.missing.candidates import find_hubs, gather_candidates
from honestone.tasks.links.missing.features import new_scratch
from honestone.tasks.links.missing.split import EdgeSplit
from honestone.tasks.links.pairs import is_non_edge, on_first_side

MAX_RANKED_EDGES = 500
NEARBY_RIVALS, HUB_RIVALS, SAMPLED_RIVALS = 240, 40, 300  # the most that are scored for each edge
TOP = 10


@dataclass(frozen=True)
class RankingLists:
    """Lists of pairs, end to end. Each list is a held-out edge followed by its rivals."""

    pairs: Ints
    weights: Floats  # how many pairs each one stands for
    lengths: Ints

    @property
    def mean_rivals(self) -> float:
        return float(self.weights.sum()) / len(self.lengths) - 1 if len(self.lengths) else 0.0

    def mrr_and_hits_at_10(self, scores: Floats) -> tuple[float, float] | tuple[None, None]:
        """From a score for each of `pairs`. An edge's figures are averaged over the ranks that it ties for."""
        if not len(self.lengths):
            return None, None
        starts = np.cumsum(self.lengths) - self.lengths
        edge_scores = scores[starts].repeat(self.lengths)
        ahead = np.add.reduceat(self.weights * (scores > edge_scores), starts)
        tied = np.add.reduceat(self.weights * (scores == edge_scores), starts)  # with the edge itself
        # The difference of digammas is the sum of 1 / rank, from rank `ahead + 1` to rank `ahead + tied`.
        reciprocal_ranks = (digamma(ahead + tied + 1) - digamma(ahead + 1)) / tied
        hits = np.clip(TOP - ahead, 0, tied) / tied
        return float(reciprocal_ranks.mean()), float(hits.mean())


def ranked_pair_count(graph: Graph) -> int:
    """The most pairs that the lists have together."""
    rivals = min(NEARBY_RIVALS + HUB_RIVALS + SAMPLED_RIVALS, graph.node_count)
    return min(MAX_RANKED_EDGES, graph.edge_count // 10) * rivals


def draw_ranking_lists(split: EdgeSplit, rng: np.random.Generator) -> RankingLists:
    """Rank each edge from a random end, or with two sides from its first-side end. One with no rival is left out.

    Nodes with no visible edge take no part. A graph that lacked the held-out edges would not list them, so being
    alone gives away that a node's edge was hidden.
    """
    whole, visible = split.whole, split.visible
    has_edge = visible.degrees > 0
    edges = split.held_out[has_edge[split.held_out].all(axis=1)][:MAX_RANKED_EDGES]
    flipped = ~on_first_side(whole, edges[:, 0]) if whole.sides else rng.random(len(edges)) < 0.5
    edges = np.where(flipped[:, None], edges[:, ::-1], edges).astype(np.int32)

    hubs = find_hubs(visible, HUB_RIVALS)
    likely_rows = gather_candidates(visible, edges[:, 0].copy(), NEARBY_RIVALS, hubs, new_scratch(visible)).nodes
    partner_side = whole.side_ranges[-1]
    partners = partner_side.start + np.flatnonzero(has_edge[partner_side.start : partner_side.stop])
    sample_size = min(SAMPLED_RIVALS, len(partners))

    lists, weights = [], []
    for edge, likely_row in zip(edges, likely_rows, strict=True):
        likely = np.unique(likely_row[(likely_row >= 0) & has_edge[likely_row]])
        sampled = np.setdiff1d(rng.choice(partners, sample_size, replace=False), likely)
        targets = np.concatenate([likely, sampled]).astype(np.int32)
        target_weights = np.repeat([1, len(partners) / sample_size], [len(likely), len(sampled)])
        pairs = np.column_stack([np.full_like(targets, edge[0]), targets])
        is_rival = is_non_edge(whole, pairs)
        if is_rival.any():
            lists.append(np.vstack([edge, pairs[is_rival]]))
            weights.append(np.append(1, target_weights[is_rival]))
    if not lists:
        return RankingLists(np.empty((0, 2), np.int32), np.empty(0), np.empty(0, int))
    return RankingLists(np.vstack(lists), np.concatenate(weights), np.array([len(pairs) for pairs in lists]))
