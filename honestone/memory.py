from typing import Any

from honestone.graph import Graph


def peak_bytes(graph: Graph, kind: str, params: dict[str, Any], available: int | None) -> int:
    return 300_000_000 + 4 * graph.node_count * int(params.get("dimensions", 128))
