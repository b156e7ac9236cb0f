"""The peak memory of stitching, foreseen from a log's size. All terms are in bytes.

The fullest stage is either the embedding or the work on the candidates. A remainder is the part of a measured peak
that the named arrays do not account for.
"""

from honestone.data.graph import Graph

# While embedding, for each edge between a session and a value:
SESSION_ENTRY = 8 + 1 + 4  # `Sessions`: the value's digest, its attribute and its visits
PROFILE_ENTRY = 4 + 4  # `Profiles`: a column and a weight
EMBEDDED_EDGE = 4 + 2 * 4  # `session_vectors`: the entry's row, and the edge in both directions
MEASURED_REMAINDER_PER_EDGE = 67

# While working on the candidates, for each session:
SESSION_FIELDS = 8 * 8 + 4  # `Sessions`: the row pointer, seven 64-bit fields and the number of events
VECTOR = 128 * 4  # at the default number of dimensions
PROFILE = 8 + 2 * 8 + 10 * 4  # `Profiles`: the row pointer, two times, and the traits of four attributes
CONTEXT = 8 + 2 * 4 + 3 * (4 + 4) + 1 + 4  # `Context`: the row pointer, traits, chains and sizes, kind and rarity
CANDIDATES = 12  # in a large log, `first_candidates` finds ten by values, one by vectors and one by time
MEASURED_REMAINDER_PER_SESSION = 260  # includes the entries of the sessions, the profiles and the pools

# For each candidate:
SCORED_PAIR = 8 + 4 + 2 * 4 + 8  # its key, its first score, its two sessions and its second score
CONTEXT_EDGE = 2 * (4 + 4)  # `Context`: a column and a weight in both directions
CLUSTERING_EDGE = 6 * 8  # `average_linkage`: two clusters, a total, a rank, a linkage and a priority

# For each row of the log:
TABLE_ROW = 5 * 4 + 2  # `table_of_rows`: its number, line, session, visitor and person, and two flags


def peak_bytes(graph: Graph, embedding_bytes: float | None) -> float:
    per_edge = SESSION_ENTRY + PROFILE_ENTRY + EMBEDDED_EDGE + MEASURED_REMAINDER_PER_EDGE
    per_candidate = SCORED_PAIR + CONTEXT_EDGE + CLUSTERING_EDGE
    per_session = SESSION_FIELDS + PROFILE + CONTEXT + CANDIDATES * per_candidate + MEASURED_REMAINDER_PER_SESSION
    session_count = len(graph.log.ids) if graph.log else 0
    rows = TABLE_ROW * len(graph.log.rows.lines) if graph.log and graph.log.rows else 0
    if embedding_bytes is None:
        return per_session * session_count + rows
    return max(embedding_bytes + per_edge * graph.edge_count, (per_session + VECTOR) * session_count + rows)
