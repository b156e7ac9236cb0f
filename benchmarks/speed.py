"""Whole jobs, from POST to succeeded, in yardsticks and gigabytes: python -m benchmarks.speed [PART ...]"""

import argparse
from collections.abc import Iterator

import numpy as np

from benchmarks.common import print_table
from benchmarks.generated import chung_lu, planted_partition, random_edges, session_graph
from benchmarks.rivals import run_peer
from benchmarks.timing import Measured, csv_bytes, measure, running_service, upload_edges, upload_events, yardstick
from tests.support.servers import Deployment

NODES, LABELS = 1_000_000, 100_000
METHODS = ("hone", "hone-role")
PARTS = (
    "embed",
    "peers",
    "threads",
    "hubs",
    "kinds",
    "forecast",
    "classify",
    "anomalies",
    "graphstone",
    "most_edges",
    "largest",
)
Rows = Iterator[list[object]]


class Speed:
    def __init__(self) -> None:
        self._unit = yardstick(random_edges(NODES))
        print(f"\nOne yardstick is {self._unit:.2f} s.")

    def row(self, name: str, run: Measured) -> list[object]:
        return [name, run.seconds, run.seconds / self._unit, run.gigabytes, run.estimate, run.stages]

    def rows(self, edges: np.ndarray, jobs: dict[str, dict[str, object]], threads: int | None = None) -> Rows:
        with running_service(threads) as service:
            for name, params in jobs.items():
                graph = upload_edges(service, edges)  # anew, so that no job finds another's motif counts
                yield self.row(name, measure(service, graph, **params))
                service.api.call("DELETE", f"/graphs/{graph}")

    def methods(self, edges: np.ndarray, note: str, threads: int | None = None) -> Rows:
        return self.rows(edges, {f"`{method}`{note}": {"method": method} for method in METHODS}, threads)

    def embed(self) -> Rows:
        return self.methods(random_edges(NODES), "")

    def peers(self) -> Rows:
        """From a peer's own form of the graph to vectors in memory."""
        for peer in ("pycleora", "FastRP"):
            seconds, gigabytes, _ = run_peer(peer, random_edges(NODES))
            yield [peer, seconds, seconds / self._unit, gigabytes, "", ""]

    def threads(self) -> Rows:
        return self.methods(random_edges(NODES), ", one thread", 1)

    def hubs(self) -> Rows:
        return self.methods(chung_lu(NODES), ", Chung-Lu")

    def kinds(self) -> Rows:
        return self.rows(random_edges(NODES), {f"`{kind}`": {"kind": kind} for kind in ("motifs", "roles", "links")})

    def forecast(self) -> Rows:
        graphs = {
            "random": (random_edges(NODES), {}),
            "Chung-Lu, directed": (chung_lu(NODES), {"directed": True}),
            "Chung-Lu, users and items": (chung_lu(NODES), {"source_type": "user", "target_type": "item"}),
        }
        with running_service() as service:
            for name, (edges, fields) in graphs.items():
                graph = upload_events(service, edges, **fields)
                yield self.row(f"`links` on 5M events, {name}", measure(service, graph, kind="links"))

    def classify(self) -> Rows:
        """A class follows one of the node's features, another of its neighbours', and noise."""
        edges, features = random_edges(NODES), random_features()
        around = np.bincount(edges.ravel(), features["f1"][edges[:, ::-1].ravel()], NODES) / 3
        scores = (features["f0"] + around + np.random.default_rng(1).normal(size=NODES))[:LABELS]
        content = csv_bytes(source=edges[:, 0], target=edges[:, 1])
        tables = {"features": csv_bytes(node=np.arange(NODES), **features)}
        with running_service() as service:
            for quantiles in ([0.9], [0.2, 0.4, 0.6, 0.8]):
                labels = csv_bytes(node=np.arange(LABELS), label=np.digitize(scores, np.quantile(scores, quantiles)))
                graph = service.api.upload(content, tables=tables | {"labels": labels})["id"]
                yield self.row(f"`classify`, {len(quantiles) + 1} classes", measure(service, graph, kind="classify"))
                service.api.call("DELETE", f"/graphs/{graph}")

    def anomalies(self) -> Rows:
        tables = {"features": csv_bytes(node=np.arange(NODES), **random_features())}
        with running_service() as service:
            for name, edges in {"random": random_edges(NODES), "Chung-Lu": chung_lu(NODES)}.items():
                content, like = csv_bytes(source=edges[:, 0], target=edges[:, 1]), edges[:1000, 0].tolist()
                for note, params in {"": {}, " with `like`": {"like": like}}.items():
                    graph = service.api.upload(content, tables=tables)["id"]
                    run = measure(service, graph, kind="anomalies", **params)
                    yield self.row(f"`anomalies`{note}, 16 features, {name}", run)
                    service.api.call("DELETE", f"/graphs/{graph}")

    def graphstone(self) -> Rows:
        edges = planted_partition(NODES)
        with running_service() as service:
            run = measure(service, upload_edges(service, edges), method="graphstone")
            yield self.row(f"`graphstone`, Recall@0.5 {recall_at_half(service, run.job['id'], edges):.3f}", run)

    def most_edges(self) -> Rows:
        """Needs 12 GB of disk. The upload takes longer than the job."""
        edges = np.random.default_rng(0).integers(10 * NODES, size=(100 * NODES, 2), dtype=np.int32)
        return self.rows(edges, {"`hone-role`, 10M nodes and 100M edges": {"method": "hone-role"}})

    def largest(self) -> Rows:
        """Needs 55 GB of disk."""
        jobs = {"`hone` with diffusion, 22.8M nodes": {"method": "hone", "diffusion": True}}
        return self.rows(session_graph(22_800_000, 61_300_000), jobs)


def random_features(count: int = 16) -> dict[str, np.ndarray]:
    rng = np.random.default_rng(0)
    return {f"f{column}": rng.normal(size=NODES).round(3) for column in range(count)}


def recall_at_half(service: Deployment, job: str, edges: np.ndarray, count: int = 5000) -> float:
    """The share of edges in the better half of a list of as many edges as random pairs."""
    pairs = np.vstack([edges[:count], np.column_stack([edges[count : 2 * count, 0], edges[-count:, 1]])])
    return float(np.mean(np.argsort(service.api.scores(job, *pairs.tolist()))[count:] < count))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS)
    parts, speed = parser.parse_args().parts, Speed()
    header = ["Job", "Seconds", "Yardsticks", "Peak GB", "Estimated GB", "Seconds by stage"]
    print_table(header, (row for part in parts for row in getattr(speed, part)()), digits=1)
