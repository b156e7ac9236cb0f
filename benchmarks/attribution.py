"""Which known person is this session? Beside a rule and Splink: python -m benchmarks.attribution DATA [PART ...]

`real` hides the logins of half of the sessions of each public log. `promise` counts how often the precision is kept.
"""

import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.common import data_arguments, print_table
from benchmarks.generated import random_edges
from benchmarks.stitching import quality
from benchmarks.timing import PEERS, measure, peers_python, run_script, running_service, yardstick
from honestone import Stitcher
from honestone.tasks.stitching.generated_log import example_log

PRECISION, PROMISED, SEEDS = 0.8, 0.9, 20
# The columns of the rule: a session goes to the only known person who has its values of these.
RULES = {
    "deskdrop": ["user_agent", "region"],
    "apache-access": ["user_agent"],
    "proxy-150users": ["site"],
    "wikispeedia": ["page"],
}


def by_rule(events: pd.DataFrame, columns: list[str]) -> pd.Series:
    """Where a session's values point to several people, it goes to none."""
    owners = events[events["user"] != ""].groupby(columns)["user"].agg(["first", "nunique"]).query("nunique == 1")
    pointed = events.join(owners["first"], on=columns).groupby("session")["first"].agg(["first", "nunique"])
    return pointed.query("nunique == 1")["first"]


def figures(given: pd.Series, truth: pd.Series) -> list[object]:
    """The precision, and the share of the anonymous sessions in `truth` that went to the right person."""
    given = given.reindex(truth.index)
    right = (given == truth).sum()
    return [right / given.count() if given.count() else "none given", right / len(truth)]


def real_rows(data: Path) -> Iterator[list[object]]:
    unit = yardstick(random_edges(1_000_000))
    with running_service() as service, tempfile.TemporaryDirectory() as folder:
        for name, columns in RULES.items():
            events = pd.read_csv(data / "stitching" / name / "events.csv.gz", dtype=str, keep_default_na=False)
            people = pd.read_csv(data / "stitching" / name / "users.csv", dtype=str, index_col="session")["user"]
            is_known = np.random.default_rng(7).random(len(people)) < 0.5
            events, truth = events.assign(user=events["session"].map(people[is_known]).fillna("")), people[~is_known]
            events.to_parquet(file := Path(folder) / "log.parquet")

            graph = service.api.upload(file.read_bytes(), session_column="session", user_column="user")["id"]
            run = measure(service, graph, kind="stitch", min_precision=PRECISION)
            given, guesses = (
                pd.DataFrame(service.api.table(run.job["id"], table)).groupby("session")["person"].first()
                for table in ("visitors", "likely_people")
            )
            yield [name, "honestone", *figures(given, truth), figures(guesses, truth)[1], run.seconds / unit]
            yield ["", f"The only user of {columns}", *figures(by_rule(events, columns), truth), "", ""]
            seconds, _ = run_script(peers_python(), PEERS / "stitch.py", file, PRECISION)
            visitors = pd.read_parquet(file).set_index("session")["visitor"]
            yield ["", "Splink", *figures(visitors[visitors.isin(people[is_known])], truth), "", seconds / unit]


def promise_rows() -> Iterator[list[object]]:
    found = []
    for seed in range(SEEDS):
        events, truth = (table.to_pandas() for table in example_log(2000, seed))
        people = truth.set_index("session")["person"]
        stitcher = Stitcher(min_precision=PROMISED).fit(events, session_column="session", user_column="user")
        visitors = stitcher.table("visitors").set_index("session")
        anonymous = people.drop(events.loc[events["user"] != "", "session"].unique())
        found.append([figures(visitors["person"], anonymous)[0], quality(visitors["visitor"], events, people)[0]])
    for name, precisions in zip(("Sessions given to known people", "Joined pairs"), np.transpose(found), strict=True):
        yield [name, f"{np.count_nonzero(precisions >= PROMISED)} of {SEEDS}", precisions.min(), precisions.mean()]


if __name__ == "__main__":
    parser = data_arguments(__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", default=["real", "promise"])
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", UserWarning)
    if "real" in arguments.parts:
        header = ["Log", "Tool", "Precision", "Share given rightly", "First guesses right", "Yardsticks"]
        print_table(header, real_rows(arguments.data))
    if "promise" in arguments.parts:
        print_table([f"Precision, with {PROMISED} asked", "Kept", "Lowest", "Mean"], promise_rows())
