"""Every benchmark, one after another, which takes about two hours: python -m benchmarks DATA"""

import subprocess
import sys

from benchmarks.common import data_arguments

GENERATED = (
    "limits",
    "first_run",
    "speed",
    "warm_fits",
    "scaling",
    "loading",
    "importing",
    "versions",
    "serving",
    "filters",
    "infer",
    "memory",
    "soak",
    "topics_picture",
)
ON_DATA = (
    "rivals",
    "forecast",
    "missing_links",
    "drift",
    "hone_tables",
    "hone_options",
    "roles",
    "role_counts",
    "classify",
    "anomalies",
    "newcomers",
    "graphstone",
    "training_step",
    "stitching",
    "attribution",
)

data = data_arguments(__doc__).parse_args().data
for name in (*GENERATED, *ON_DATA):
    print(f"\n## {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *[data] * (name in ON_DATA)], check=True)
