"""Forecast links beside simple rules and recommenders, on the same cuts in time: python -m benchmarks.forecast DATA"""

import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

import honestone
from benchmarks.common import data_arguments, print_table
from benchmarks.timing import PEERS, peers_python
from honestone.data.events import DAY

CUTS = (0.6, 0.7, 0.8, 0.9)  # shares of the events
JUDGED_SHARE = 0.05
TOP = 10


@dataclass(frozen=True)
class History:
    name: str
    events: pd.DataFrame  # `source`, `target` and `time` in seconds, oldest first
    two_sided: bool

    @classmethod
    def of(cls, name: str, table: pd.DataFrame, two_sided: bool) -> Self:
        """The table's first two columns are an event's ends, and its last is the time."""
        events = table.iloc[:, [0, 1, -1]].set_axis(["source", "target", "time"], axis=1).dropna()
        if not two_sided:
            events = events[events["source"] != events["target"]]
        return cls(name, events.astype({"time": float}).sort_values("time", kind="stable"), two_sided)

    @classmethod
    def read(cls, path: Path, two_sided: bool) -> Self:
        return cls.of(path.name.split(".")[0], pd.read_csv(path, sep=None, engine="python", dtype=str), two_sided)


@dataclass(frozen=True)
class Cut:
    """Known nodes are numbered from 0. With two sides, each side has a numbering of its own."""

    pairs: np.ndarray  # the past's events
    times: np.ndarray
    two_sided: bool
    horizon_days: float
    new_links: dict[int, set[int]]  # for each node, or user, that gained any

    @classmethod
    def of(cls, history: History, share: float) -> Self:
        times = history.events["time"].to_numpy()
        # Events of one time stay on one side of each boundary.
        cut, stop = (times.searchsorted(times[int(end * len(times))]) for end in (share, share + JUDGED_SHARE))
        ends = history.events[["source", "target"]].to_numpy()[:stop]
        sides = ends[:cut].T if history.two_sided else [ends[:cut]] * 2
        pairs = np.column_stack([pd.Index(np.unique(sides[end])).get_indexer(ends[:, end]) for end in (0, 1)])

        def links_in(rows: np.ndarray) -> set[tuple[int, int]]:
            known = rows[(rows >= 0).all(axis=1)]
            return set(map(tuple, (known if history.two_sided else np.vstack([known, known[:, ::-1]])).tolist()))

        new_links: dict[int, set[int]] = {}
        for source, target in sorted(links_in(pairs[cut:]) - links_in(pairs[:cut])):
            new_links.setdefault(source, set()).add(target)
        return cls(pairs[:cut], times[:cut], history.two_sided, (times[stop - 1] - times[cut - 1]) / DAY, new_links)

    def recall(self, suggestions: np.ndarray | list[list[int]]) -> float:
        """`suggestions` has a row for each key of `new_links`."""
        cases = zip(self.new_links.values(), suggestions, strict=True)
        return float(np.mean([len(true.intersection(row)) / min(len(true), TOP) for true, row in cases]))


class Trial(NamedTuple):
    method: str
    settings: str
    recall: float
    cpu_seconds: float


def run_honestone(cut: Cut) -> Iterator[Trial]:
    events = pd.DataFrame({"source": cut.pairs[:, 0], "target": cut.pairs[:, 1], "time": cut.times})
    sides: dict[str, Any] = {"source_type": "user", "target_type": "item"} if cut.two_sided else {}
    started = time.process_time()
    model = honestone.LinkPredictor(horizon_days=cut.horizon_days).fit(events, time_column="time", **sides)
    seconds = time.process_time() - started
    suggestions = [
        [int(str(target).removeprefix("item:")) for target in model.links(node, TOP)["node"]]
        for node in (f"user:{source}" if cut.two_sided else source for source in cut.new_links)
    ]
    yield Trial("honestone", "", cut.recall(suggestions), seconds)
    yield Trial("What its report said", "", model.summary_["recall_at_10"], seconds)


def run_peers(cut: Cut) -> Iterator[Trial]:
    with tempfile.TemporaryDirectory() as folder:
        past, answers = Path(folder) / "past.npz", Path(folder) / "suggestions.npz"
        np.savez(past, pairs=cut.pairs, queries=list(cut.new_links), two_sided=cut.two_sided)
        subprocess.run([peers_python(), PEERS / "recommend.py", past, answers], check=True)
        with np.load(answers) as arrays:
            yield from map(
                Trial, arrays["peers"], arrays["settings"], map(cut.recall, arrays["suggestions"]), arrays["seconds"]
            )


def compare(cuts: list[Cut]) -> Iterator[list[object]]:
    """Each method at the settings with the best mean recall on these very cuts, which favours the peers."""
    trials = pd.DataFrame([trial for cut in cuts for run in (run_honestone, run_peers) for trial in run(cut)])
    for method, tried in trials.groupby("method", sort=False):
        settings = tried.groupby("settings")["recall"].mean().idxmax()
        best = tried[tried["settings"] == settings]
        yield [method, best["recall"].mean(), *best["recall"], f"{best['cpu_seconds'].mean():.2f}", settings]


def public_histories(data: Path) -> Iterator[History]:
    for name in ("college-messages", "bitcoin-otc"):
        yield History.read(data / "time" / f"{name}.csv.gz", two_sided=False)
    folder = data / "stitching" / "deskdrop"
    readings = pd.read_csv(folder / "events.csv.gz").merge(pd.read_csv(folder / "users.csv"), on="session")
    yield History.of(folder.name, readings[["user", "article", "timestamp"]], two_sided=True)


if __name__ == "__main__":
    parser = data_arguments(__doc__)
    layout = "as text with a header: the two ends first, and the time in seconds last"
    for flag, kind in {"--events": "among nodes of one kind", "--user-items": "of users and items"}.items():
        parser.add_argument(
            flag, type=Path, action="append", default=[], metavar="FILE", help=f"more events {kind}, {layout}"
        )
    arguments = parser.parse_args()
    for history in (
        *public_histories(arguments.data),
        *(History.read(path, two_sided=False) for path in arguments.events),
        *(History.read(path, two_sided=True) for path in arguments.user_items),
    ):
        cuts = [Cut.of(history, share) for share in CUTS]
        judged = ", ".join(f"{len(cut.new_links):,}" for cut in cuts)
        print(f"\n{history.name} has {len(history.events):,} events. The nodes judged at each cut: {judged}.")
        header = ["Method", "Recall@10", *(f"At {share:.0%}" for share in CUTS), "CPU seconds", "Best settings"]
        print_table(header, compare(cuts))
