"""Rank held-out edges among their rivals: the non-edges near one end, which a user would be offered instead."""

from dataclasses import dataclass

import numpy as np

from honestone.kernels.paths import TWO_STEP_BUDGET
from honestone.kernels.reach import reach
from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.links.missing.features import new_scratch
from honestone.tasks.links.missing.split import EdgeSplit
from honestone.tasks.links.pairs import is_non_edge, on_first_side

MAX_RANKED_EDGES = 500
MAX_RIVALS = 500  # for each edge, drawn uniformly from all its rivals


@dataclass(frozen=True)
class RankingLists:
    """Lists of pairs, end to end. Each list is a held-out edge followed by its rivals."""

    pairs: Ints
    lengths: list[int]

    @property
    def mean_rivals(self) -> float:
        return len(self.pairs) / len(self.lengths) - 1 if self.lengths else 0.0

    def mrr_and_hits_at_10(self, scores: Floats) -> tuple[float, float] | tuple[None, None]:
        """From a score for each of `pairs`."""
        if not self.lengths:
            return None, None
        by_list = np.split(scores, np.cumsum(self.lengths)[:-1])
        mrr, hits_at_10 = np.mean([rank_first_score(list_scores) for list_scores in by_list], axis=0)
        return float(mrr), float(hits_at_10)


def draw_ranking_lists(split: EdgeSplit, rng: np.random.Generator) -> RankingLists:
    """An edge's rivals are two steps from one of its ends; with two sides, three steps from its first-side end.

    An edge that has no rival is left out.
    """
    whole, visible, edges = split.whole, split.visible, split.held_out[:MAX_RANKED_EDGES]
    if whole.sides:
        flipped = ~on_first_side(whole, edges[:, 0])
        two_step_count, three_step_count = 0, TWO_STEP_BUDGET
    else:
        flipped = rng.random(len(edges)) < 0.5
        two_step_count, three_step_count = TWO_STEP_BUDGET, 0
    edges = np.where(flipped[:, None], edges[:, ::-1], edges)
    sources = edges[:, 0].copy()
    nearby = reach(visible.indptr, visible.indices, sources, two_step_count, three_step_count, new_scratch(visible))

    lists = []
    for edge, targets in zip(edges, nearby, strict=True):
        pairs = np.column_stack([np.full_like(targets, edge[0]), targets])[targets >= 0]
        rivals = rng.permutation(pairs[is_non_edge(whole, pairs)])[:MAX_RIVALS]
        if len(rivals):
            lists.append(np.vstack([edge, rivals]))
    all_pairs = np.vstack(lists) if lists else np.empty((0, 2), np.int32)
    return RankingLists(all_pairs, [len(pairs) for pairs in lists])


def rank_first_score(scores: Floats) -> tuple[float, float]:
    """The first score's reciprocal rank, and whether it is in the top ten. Each is averaged over its tied ranks."""
    ranks = np.arange((scores > scores[0]).sum(), (scores >= scores[0]).sum()) + 1
    return float((1 / ranks).mean()), float((ranks <= 10).mean())
