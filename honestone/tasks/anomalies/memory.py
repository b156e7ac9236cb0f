"""The job's estimated peak memory."""

from honestone.data.feature_encoding import estimated_width
from honestone.data.graph import Graph
from honestone.embeddings.hone.role import profile_bytes
from honestone.motifs.census import census_bytes
from honestone.runtime.peak_memory import FLOAT32, FLOAT64, INT32, INT64, output_bytes, panel_bytes
from honestone.tasks.anomalies.oddness.features import BLOCK_COLUMNS
from honestone.tasks.node_inputs import recipe

NODE_COLUMNS = 16  # of evidence, counts, traits and strengths, at 8 bytes each


def oddness_bytes(graph: Graph) -> float:
    return max(census_bytes(graph) + _motif_count_bytes(graph), _finding_bytes(graph))


def resemblance_bytes(graph: Graph) -> float:
    """The census is held throughout."""
    census = census_bytes(graph)
    profiles = profile_bytes(graph, recipe.ROLES)
    making_inputs = _findings_bytes(graph) + max(
        recipe.peak_bytes(graph), census + recipe.joining_bytes(graph) + profiles
    )
    return max(oddness_bytes(graph), census + _finding_bytes(graph), making_inputs)


def _motif_count_bytes(graph: Graph) -> float:
    return output_bytes(2 * FLOAT32 * len(graph.indices))


def _findings_bytes(graph: Graph) -> float:
    flags = output_bytes(len(graph.indices)) + len(graph.indices) * bool(graph.events)  # of strangers, and of bursts
    return flags + NODE_COLUMNS * FLOAT64 * graph.node_count


def _finding_bytes(graph: Graph) -> float:
    """While the findings are made."""
    entries, nodes = len(graph.indices), graph.node_count
    motif_counts, promise = _motif_count_bytes(graph), output_bytes(FLOAT32 * entries)
    weights = 2 * FLOAT64 * entries if graph.weights is not None else 0  # without their signs, and the negative ones
    event_ends = 2 * (INT32 + INT64) * len(graph.events or ())  # joined, and as `bincount` copies them
    times = 3 * FLOAT64 * entries + event_ends if graph.events else 0
    features = 0.0
    if graph.features:
        cells = nodes * (estimated_width(graph.features) - int(graph.features.has_gaps.sum()))  # gaps get no columns
        encoded = (FLOAT32 * bool(graph.features.categories) + 2) * cells  # numbers are not copied; two flags for gaps
        features = encoded + 5 * panel_bytes(nodes, BLOCK_COLUMNS) + 2 * FLOAT32 * entries
    return motif_counts + _findings_bytes(graph) + promise + max(times, weights, features)
