"""Stitching beside Splink, with half of the people logged in: python -m benchmarks.stitching DATA [PART ...]"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics.cluster import pair_confusion_matrix

from benchmarks.common import data_arguments, print_table
from benchmarks.generated import random_edges
from benchmarks.timing import PEERS, measure, peers_python, run_script, running_service, yardstick
from honestone.tasks.stitching.generated_log import example_log

PRECISION = 0.9
MAX_EMBEDDED = 200_000  # sessions
PUBLIC = ("apache-access", "wikispeedia", "proxy-150users")
Log = tuple[str, pd.DataFrame, pd.Series]


def generated(people: int) -> Log:
    events, truth = (table.to_pandas() for table in example_log(people, seed=7))
    return f"generated, {len(truth):,} sessions", events, truth.set_index("session")["person"]


def public(folder: Path) -> Log:
    events = pd.read_csv(folder / "events.csv.gz", dtype=str, keep_default_na=False)
    people = pd.read_csv(folder / "users.csv", dtype=str, index_col="session")["user"]
    known = people.isin(np.random.default_rng(7).permutation(people.unique().to_numpy())[: people.nunique() // 2])
    return folder.name, events.assign(user=events["session"].map(people[known]).fillna("")), people


def quality(visitors: pd.Series, events: pd.DataFrame, people: pd.Series) -> list[object]:
    """Pairwise precision and recall, over the pairs that logins do not settle."""
    known = people.index.isin(events.loc[events["user"] != "", "session"])
    true, found = pd.factorize(people)[0], pd.factorize(visitors[people.index])[0]
    (_, wrong), (missed, right) = pair_confusion_matrix(true, found) - pair_confusion_matrix(true[known], found[known])
    return [right / (right + wrong) if right + wrong else "none joined", right / (right + missed)]


def rows(logs: Iterator[Log]) -> Iterator[list[object]]:
    with running_service() as service, tempfile.TemporaryDirectory() as folder:
        for name, events, people in logs:
            events.to_parquet(file := Path(folder) / "log.parquet")
            graph = service.api.upload(file.read_bytes(), session_column="session", user_column="user")["id"]
            run = measure(service, graph, kind="stitch", min_precision=PRECISION)
            found = pd.DataFrame(service.api.table(run.job["id"], "visitors")).set_index("session")["visitor"]
            aucs = [run.job["summary"]["pair_model"]["auc"], ""]
            if len(people) < MAX_EMBEDDED:
                aucs[1] = service.api.finish(graph, kind="stitch", method="hone")["summary"]["pair_model"]["auc"]
            memory = f"{run.gigabytes:.1f} ({run.estimate:.1f})"
            yield [name, "honestone", *quality(found, events, people), *aucs, f"{run.seconds:.0f}", memory, run.stages]

            seconds, gigabytes = run_script(peers_python(), PEERS / "stitch.py", file, PRECISION)
            found = pd.read_parquet(file).set_index("session")["visitor"]
            yield ["", "Splink", *quality(found, events, people), "", "", f"{seconds:.0f}", f"{gigabytes:.1f}", ""]


if __name__ == "__main__":
    parser = data_arguments(__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", default=["small", "large"])
    arguments = parser.parse_args()
    header = ["Log", "Tool", "Precision", "Recall", "Pair AUC", "With HONE", "Seconds", "GB (estimate)", "By stage"]
    if "small" in arguments.parts:
        print_table(
            header, rows(iter([*(public(arguments.data / "stitching" / name) for name in PUBLIC), generated(2000)]))
        )
    if "large" in arguments.parts:
        print(f"\nOne yardstick is {yardstick(random_edges(1_000_000)):.2f} s.")
        print_table(header, rows(map(generated, (20_000, 200_000))))
