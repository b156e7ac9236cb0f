"""Whole jobs on a random graph, in yardsticks and gigabytes: python -m benchmarks.speed [CASE ...]"""

import argparse
from collections.abc import Iterator

from benchmarks.common import print_table
from benchmarks.timing import measure, running_service, upload_edges, yardstick
from tests.graphs import random_edges

CASES = {
    "hone": {"method": "hone"},
    "hone-role": {},
    "motifs": {"kind": "motifs"},
    "roles": {"kind": "roles"},
}


def rows(cases: list[str], nodes: int) -> Iterator[list[object]]:
    edges = random_edges(nodes)
    unit = yardstick(edges)
    yield ["yardstick", unit, 1.0, "", ""]
    with running_service() as service:
        graph = upload_edges(service, edges)
        for case in cases:
            run = measure(service, graph, **CASES[case])
            stages = ", ".join(f"{stage} {seconds:.1f}" for stage, seconds in run.job["timings"].items())
            yield [f"`{case}`", run.seconds, run.seconds / unit, run.gigabytes, stages]
            service.api.call("DELETE", f"/jobs/{run.job['id']}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--nodes", type=int, default=1_000_000)
    arguments = parser.parse_args()
    header = ["Job", "Seconds", "Yardsticks", "Peak GB", "Seconds by stage"]
    print_table(header, rows(arguments.cases or list(CASES), arguments.nodes), digits=1)
