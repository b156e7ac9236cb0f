"""The peak memory of stitching, foreseen from a log's size. All terms are in bytes.

The fullest stage is either the embedding or the work on the candidates. A remainder is the part of a measured peak
that the named arrays do not account for.
"""

from honestone.data.graph import Graph
from honestone.runtime.peak_memory import vector_bytes
from honestone.search.all_nodes import searching_bytes
from honestone.tasks.stitching.sessions import Sessions, log_of
from honestone.tasks.stitching.training import training_bytes

# While embedding, for each edge between a session and a value:
SESSION_ENTRY = 8 + 1 + 4  # `Sessions`: the value's digest, its attribute and its visits
PROFILE_ENTRY = 4 + 4  # `Profiles`: a column and a weight
EMBEDDED_EDGE = 4 + 2 * 4  # `session_vectors`: the entry's row, and the edge in both directions
MEASURED_REMAINDER_PER_EDGE = 67

# While working on the candidates, for each session:
SESSION_FIELDS = 8 * 8 + 4  # `Sessions`: the row pointer, seven 64-bit fields and the number of events
PROFILE = 8 + 2 * 8 + 10 * 4  # `Profiles`: the row pointer, two times, and the traits of four attributes
CONTEXT = 8 + 2 * 4 + 3 * (4 + 4) + 1 + 4  # `Context`: the row pointer, traits, chains and sizes, kind and rarity
CANDIDATES = 12  # in a large log, `first_candidates` finds ten by values, one by vectors and one by time
MEASURED_REMAINDER_PER_SESSION = 260  # includes the entries of the sessions, the profiles and the pools

# For each candidate:
SCORED_PAIR = 8 + 4 + 2 * 4 + 8  # its key, its first score, its two sessions and its second score
CONTEXT_EDGE = 2 * (4 + 4)  # `Context`: a column and a weight in both directions
CLUSTERING_EDGE = 6 * 8  # `average_linkage`: two clusters, a total, a rank, a linkage and a priority

# For each value of a remembered session:
HANDOVER_ENTRY = SESSION_ENTRY + 3 * 8  # `Handover.open`: its copy, its code, and its digest both keyed and plain

# For each row of the log:
TABLE_ROW = 5 * 4 + 2  # `table_of_rows`: its number, line, session, visitor and person, and two flags


def peak_bytes(graph: Graph, remembered: Sessions | None, trains: bool, embedding: tuple[float, int] | None) -> float:
    """`remembered` has the sessions of `previous`. `embedding` has that step's peak, and its vectors' width."""
    log = log_of(graph)
    sessions = len(log.ids) + len(remembered or ())
    per_candidate = SCORED_PAIR + CONTEXT_EDGE + CLUSTERING_EDGE
    per_session = SESSION_FIELDS + PROFILE + CONTEXT + CANDIDATES * per_candidate + MEASURED_REMAINDER_PER_SESSION
    rows = TABLE_ROW * len(log.rows.lines) if log.rows else 0
    handover = SESSION_FIELDS * len(remembered) + HANDOVER_ENTRY * len(remembered.values) if remembered else 0
    # Training ends before the rest is made, but its pieces are small enough for the allocator to keep them.
    training = training_bytes(sessions, len(log.attributes)) if trains else 0
    joining = per_session * sessions + rows + handover + training
    if embedding is None:
        return joining
    (embedding_bytes, width), growth = embedding, sessions / len(log.ids)
    per_edge = SESSION_ENTRY + PROFILE_ENTRY + EMBEDDED_EDGE + MEASURED_REMAINDER_PER_EDGE
    vectors = vector_bytes(sessions, width) + searching_bytes(sessions, width)
    return max(growth * (embedding_bytes + per_edge * graph.edge_count), joining + vectors)
