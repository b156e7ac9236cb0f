"""Loading edges with string ids, beside pandas' C engine: python -m benchmarks.loading"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from benchmarks.common import print_table
from benchmarks.generated import random_edges
from benchmarks.timing import csv_bytes, run_script

TIMED = "import sys, time; {}; started = time.perf_counter(); {}; print(time.perf_counter() - started)"
READERS = {
    "honestone, to a sorted graph": (
        "from pathlib import Path; from honestone.readers.load import ReadOptions, load_file; "
        "import honestone_app.uploads.preload",
        "load_file(Path(sys.argv[1]), ReadOptions())",
    ),
    "pandas, to numbered ends": (
        "import pandas as pd",
        "ends = pd.read_csv(sys.argv[1], dtype=str, engine='c'); pd.factorize(pd.concat([ends.source, ends.target]))",
    ),
}


def rows(file: Path) -> Iterator[list[object]]:
    for nodes in (1_000_000, 10_000_000):
        ends = (pc.utf8_replace_slice(pa.array(end).cast(pa.string()), 0, 0, "user_") for end in random_edges(nodes).T)
        file.write_bytes(csv_bytes(source=next(ends), target=next(ends)).replace(b'"', b""))
        for name, code in READERS.items():
            runs = [
                run_script(sys.executable, "-c", TIMED.format(*code), file) for _ in range(3 if nodes < 10**7 else 1)
            ]
            yield [name, 5 * nodes, *min(runs)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print_table(["Reader", "Edges", "Seconds", "Peak GB"], rows(Path(folder) / "edges.csv"), 2)
