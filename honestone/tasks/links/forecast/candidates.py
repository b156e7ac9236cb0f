"""The pairs that are worth scoring for each source: old partners, nearby nodes, similar items and active nodes."""

import numpy as np

from honestone.kernels.recent_paths import (
    RANKINGS,
    RECENT_THREE_STEP,
    SIMILAR_THREE_STEP,
    THREE_STEP,
    TWO_STEP,
    Budget,
    find_candidates,
)
from honestone.numerics.arrays import Ints
from honestone.tasks.links.forecast.snapshot import Snapshot

QUERY_CANDIDATES = 400  # for each node of a query, or of the report
# Shares of a source's candidates. Recently active nodes fill the rest, and whatever these leave unused.
PARTNER_SHARE = 0.25
RANKING_SHARES = {TWO_STEP: 0.12, THREE_STEP: 0.08, RECENT_THREE_STEP: 0.15, SIMILAR_THREE_STEP: 0.05}
ITEM_MODEL_SHARE = 0.15


def candidate_pairs(snapshot: Snapshot, sources: Ints, count: int, target_side: int = -1) -> Ints:
    """At most `count` pairs for each source, in the order of the sources. Only the first side's use the item model."""
    two_sided = snapshot.setup.two_sided
    by_ranking = np.array([int(RANKING_SHARES[ranking] * count) for ranking in range(RANKINGS)])
    if two_sided:
        by_ranking[TWO_STEP] = 0
    items = int(ITEM_MODEL_SHARE * count) if two_sided and target_side != 0 else 0
    budget = Budget(int(PARTNER_SHARE * count), by_ranking, items, count)
    sources = np.ascontiguousarray(sources, np.int32)
    targets, counts = find_candidates(
        snapshot.partners, snapshot.item_model, snapshot.popular[target_side], budget, sources
    )
    return np.column_stack([sources.repeat(counts), targets[np.arange(count) < counts[:, None]]])
