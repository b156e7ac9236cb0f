"""The HONE paper's scaling plot, on random graphs of 100 to 10M nodes: python -m benchmarks.scaling"""

from collections import defaultdict

from matplotlib import pyplot

from benchmarks.common import print_table
from benchmarks.generated import random_edges
from benchmarks.rivals import run_peer
from benchmarks.timing import measure, running_service, upload_edges

SIZES = [10**power for power in range(2, 8)]
LARGEST_FOR = {"pycleora": 10**6, "FastRP": 10**6, "ProNE": 10**5, "node2vec": 10**4}
PUBLISHED = 10**7, 19 * 60


def main() -> None:
    seconds, rows = defaultdict(list), []
    with running_service() as service:
        for nodes in SIZES:
            edges = random_edges(nodes)
            for method in ("hone", "hone-role"):
                run = measure(service, graph := upload_edges(service, edges), method=method)
                service.api.call("DELETE", f"/graphs/{graph}")
                indexing = run.job["timings"].get("indexing", 0.0)
                seconds[method].append(run.seconds - indexing)
                rows.append(
                    [f"`{method}`", nodes, run.seconds - indexing, indexing, run.gigabytes, run.estimate, run.stages]
                )
            for peer in (peer for peer, largest in LARGEST_FOR.items() if nodes <= largest):
                taken, gigabytes, _ = run_peer(peer, edges)
                seconds[peer].append(taken)
                rows.append([peer, nodes, taken, "", gigabytes, "", ""])
    print_table(["Method", "Nodes", "Seconds", "Indexing", "Peak GB", "Estimated GB", "Seconds by stage"], rows, 2)

    figure, axes = pyplot.subplots(figsize=(7, 4.4), layout="constrained")
    for name, times in seconds.items():
        axes.loglog(SIZES[: len(times)], times, "--." if name in LARGEST_FOR else "-o", label=name)
    axes.loglog(*PUBLISHED, "k*", markersize=10, label="HONE as published, on its authors' laptop")
    axes.set(xlabel="Nodes, with five edges each", ylabel="Seconds")
    axes.legend(frameon=False, loc="lower right", ncols=2, fontsize="small")
    axes.grid(alpha=0.25)
    figure.savefig("docs/pictures/scaling.png", dpi=110)


if __name__ == "__main__":
    main()
