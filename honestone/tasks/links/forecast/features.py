"""The features of a pair of nodes at one cut. The pair's first node is its source, and the second its target."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from honestone.kernels.pairs import compare_vectors
from honestone.kernels.recent_paths import (
    DAMPED,
    LATEST,
    PLAIN,
    RECEIVED,
    RECENT,
    SENT,
    factor_products,
    gather_columns,
    sum_paths,
)
from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.links.forecast.node_traits import trait_names
from honestone.tasks.links.forecast.past import pair_history_names
from honestone.tasks.links.forecast.setup import Setup
from honestone.tasks.links.forecast.snapshot import Snapshot

# Each kind of path, by the channel of its step from the source and that of its step to the target.
TWO_STEP_PATHS = {
    "common_partners": (PLAIN, PLAIN),
    "resource_allocation": (DAMPED, DAMPED),
    "recent_common_partners": (RECENT, RECENT),
    "latest_common_partners": (LATEST, LATEST),
}
THREE_STEP_PATHS = {
    "paths_of_3": (DAMPED, DAMPED),
    "paths_of_3_recent_at_target": (DAMPED, RECENT),
    "paths_of_3_recent_at_source": (RECENT, DAMPED),
    "paths_of_3_latest_at_target": (DAMPED, LATEST),
    "paths_of_3_latest_at_source": (LATEST, DAMPED),
    "paths_of_3_latest_at_both": (LATEST, LATEST),
    "shared_audience_at_target": (DAMPED, PLAIN),
    "shared_audience_at_source": (PLAIN, DAMPED),
}
DIRECTED_TWO_STEP_PATHS = {
    "forwards_paths": (SENT, RECEIVED),
    "backwards_paths": (RECEIVED, SENT),
    "common_targets": (SENT, SENT),
    "common_sources": (RECEIVED, RECEIVED),
}
DIRECTED_THREE_STEP_PATHS = {"paths_of_3_from_sent_to_received": (SENT, RECEIVED)}
# These also come divided by the root of both nodes' degrees, which shows a close match between two small nodes.
PER_DEGREE = ("paths_of_3", "paths_of_3_latest_at_target", "paths_of_3_latest_at_source", "paths_of_3_latest_at_both")


@dataclass(frozen=True)
class Layout:
    """Which features there are. They come in groups, each of which one kernel or formula fills."""

    two_step_terms: Ints
    three_step_terms: Ints
    names: list[str]
    groups: dict[str, slice]

    def row(self, name: str) -> int:
        return self.names.index(name)

    @cached_property
    def mirror(self) -> list[int]:
        """The order of the rows that turns the features of (a, b) into those of (b, a), in a symmetric graph."""
        swap = {"source": "target", "target": "source"}
        return [self.row("_".join(swap.get(word, word) for word in name.split("_"))) for name in self.names]


@cache
def layout_of(setup: Setup) -> Layout:
    # Two steps never lead from one side of a graph to the other.
    two_step = {} if setup.two_sided else TWO_STEP_PATHS | (DIRECTED_TWO_STEP_PATHS if setup.directed else {})
    three_step = THREE_STEP_PATHS | (DIRECTED_THREE_STEP_PATHS if setup.directed else {})
    groups = {
        "paths": [*two_step, *three_step, *(["item_model", "item_model_on_latest"] if setup.two_sided else [])],
        "per_degree": [f"{name}_per_degree" for name in PER_DEGREE],
        "factors": ["factor_product", "factor_cosine"],
        "embedding": ["embedding_cosine", "embedding_distance"] if setup.uses_embedding else [],
        "pair_history": pair_history_names(setup),
        "source": [f"source_{name}" for name in trait_names(setup)],
        "target": [f"target_{name}" for name in trait_names(setup)],
    }
    stops = np.cumsum([len(names) for names in groups.values()]).tolist()
    return Layout(
        np.array(list(two_step.values()), np.int32).reshape(-1, 2),
        np.array(list(three_step.values()), np.int32),
        names=[name for names in groups.values() for name in names],
        groups={
            group: slice(stop - len(names), stop) for (group, names), stop in zip(groups.items(), stops, strict=True)
        },
    )


def pair_features(snapshot: Snapshot, pairs: Ints) -> Floats:
    """A row for each feature, and a column for each pair. It is quickest when a source's pairs are consecutive."""
    layout, pairs = layout_of(snapshot.setup), np.ascontiguousarray(pairs, np.int32)
    features = np.empty((len(layout.names), len(pairs)), np.float32)
    group = {name: features[rows] for name, rows in layout.groups.items()}
    terms = layout.two_step_terms, layout.three_step_terms
    entries = sum_paths(snapshot.partners, snapshot.item_model, *terms, pairs, group["paths"])
    gather_columns(snapshot.pair_history, entries, group["pair_history"])
    gather_columns(snapshot.traits, pairs[:, 0].astype(np.int64), group["source"])
    gather_columns(snapshot.traits, pairs[:, 1].astype(np.int64), group["target"])
    factor_products(snapshot.factors, snapshot.factor_signs, pairs, group["factors"])
    if snapshot.setup.uses_embedding:
        group["embedding"][:] = compare_vectors(snapshot.vectors, pairs).T
    degree_product = features[layout.row("source_degree")] * features[layout.row("target_degree")]
    group["per_degree"][:] = features[[layout.row(name) for name in PER_DEGREE]] / np.sqrt(
        np.maximum(degree_product, 1)
    )
    return features
