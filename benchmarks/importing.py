"""The memory of an import from Parquet parts, beside an upload's: python -m benchmarks.importing [EDGES NODES]"""

import argparse
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.common import anonymous_bytes, print_table
from benchmarks.timing import running_service
from honestone.numerics.arrays import chunks
from tests.support.servers import Deployment

PART_ROWS = 5_000_000
MAX_UPLOADED_EDGES = 20_000_000
ASYNC = {"Prefer": "respond-async"}


def write_parts(folder: Path, edges: int, nodes: int) -> Path:
    """Both ends of each edge are drawn evenly."""
    folder.mkdir()
    rng = np.random.default_rng(0)
    for number, rows in enumerate(chunks(edges, PART_ROWS)):
        sources, targets = rng.integers(nodes, size=(2, rows.stop - rows.start))
        pq.write_table(pa.table({"source": sources, "target": targets}), folder / f"part-{number:05}.parquet")
    return folder


def watched(service: Deployment, graph: dict) -> list[object]:
    """The graph's size, and the peak of the service's largest process while it loaded."""
    peak = 0
    while graph["status"] == "loading":
        peak = max(peak, *map(anonymous_bytes, [service.server, *service.server.children(recursive=True)]))
        time.sleep(0.05)
        graph = service.api.get(f"/graphs/{graph['id']}")
    assert graph["status"] == "ready", graph
    return [f"{graph['edges']:,}", f"{graph['nodes']:,}", peak / 1e9, graph["stored_bytes"] / 1e9]


def rows(edges: int, nodes: int) -> Iterator[list[object]]:
    with tempfile.TemporaryDirectory() as folder:
        parts = write_parts(Path(folder) / "edges", edges, nodes)
        with running_service(import_prefixes=parts.as_uri()) as service:
            graph = service.api.call("POST", "/graphs", json={"uri": parts.as_uri()}, headers=ASYNC)
            yield ["Import", *watched(service, graph)]
            if edges <= MAX_UPLOADED_EDGES:
                with Path(shutil.make_archive(str(parts), "zip", parts)).open("rb") as file:
                    graph = service.api.call("POST", "/graphs", files={"file": file}, headers=ASYNC)
                yield ["Upload", *watched(service, graph)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edges", type=float, nargs="?", default=20e6)
    parser.add_argument("nodes", type=float, nargs="?", default=2e6)
    asked = parser.parse_args()
    print_table(["Way", "Edges", "Nodes", "Peak GB", "Stored GB"], rows(int(asked.edges), int(asked.nodes)), 2)
