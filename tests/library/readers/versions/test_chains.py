"""Each version in a random chain is the graph that one upload of the outcome gives, array for array."""

from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest

from honestone import read_graph
from honestone.readers.versions import edges
from tests.support.reading import assert_same

START = 1_700_000_000
IDS = [f"{prefix}{number}" for prefix in ("", "é", "n") for number in range(14)]
REPORTED = ["nodes", "edges", "events", "first_time", "last_time", "self_loops_dropped", "attributes", "features"]


class History:
    """The slow, obvious twin: it keeps every table whole, in pandas."""

    def __init__(self, seed, timed, directed, weighted, typed):
        self.rng, self.timed, self.directed, self.typed = np.random.default_rng(seed), timed, directed, typed
        self.columns = ["from", "to", *["amount"] * weighted, *["at"] * timed]
        self.options = {"directed": directed}
        self.options |= {"time_column": "at"} if timed else {}
        self.options |= {"weight_column": "amount"} if weighted else {}
        self.options |= {"source_type": "user", "target_type": "item"} if typed else {}
        self.several_classes = seed % 3 == 0
        self.rows, self.tables = self.random_rows(60, day=0), {}

    def random_rows(self, count, day):
        ids = IDS[: 20 + 4 * day]
        rows = {
            "from": self.rng.choice(ids, count),
            "to": self.rng.choice(ids, count),
            "amount": self.rng.integers(-4, 5, count) / 4,  # their sums are exact in any order
            "at": START + self.rng.integers(3 * day, 3 * day + 8, count),  # with many ties, and some that come late
        }
        return pd.DataFrame(rows)[self.columns]

    def random_table(self, part, ids):
        ids = self.rng.choice(ids, min(len(ids), 3 if part == "nodes" else 9), replace=False)

        def column(*values):
            return self.rng.choice(np.array(values, object), len(ids))

        columns = {
            "nodes": {"age": self.rng.integers(90, size=len(ids)), "land": column("DE", "FR", "NA", "SE")},
            "features": {
                "size": column(0.5, 2.0, 7.0, 9.0, None),
                "name": [f"Name {self.rng.integers(100)}" for _ in ids],  # left out, or not, as its repeats come and go
                "plan": column("free", "paid", "trial", "staff", None),
                "joined": column("2020-01-05", "2021-03-04"),
            },
            "labels": {"a": column(0, 1), "b": column(0, 1)}
            if self.several_classes
            else {"label": column("bad", "good", "rare", "good", None)},
        }
        return pd.DataFrame({"node": ids, **columns[part]})

    def node_ids(self):
        ends = [prefix + self.rows[end] for end, prefix in (("from", "user:"), ("to", "item:"))]
        ends = ends if self.typed else [self.rows["from"], self.rows["to"]]
        return sorted({*ends[0], *ends[1], *self.tables.get("nodes", {"node": []})["node"]})

    def change(self, day):
        """Apply random changes, and return them as `read_graph` takes them."""
        changes = {}
        if self.rng.random() < 0.7:
            changes["remove"] = pd.concat([self.rows.sample(4, random_state=day), self.random_rows(3, day)]).iloc[:, :2]
            pairs = set(changes["remove"].itertuples(index=False, name=None))
            pairs |= set() if self.directed or self.typed else {pair[::-1] for pair in pairs}
            self.rows = self.rows[[pair not in pairs for pair in zip(self.rows["from"], self.rows["to"], strict=True)]]
        added = self.random_rows(self.rng.choice([0, 1, 12, 25]), day)
        self.rows = pd.concat([self.rows, added])
        if self.timed and self.rng.random() < 0.6:
            changes["since"] = int(self.rows["at"].quantile(0.2))
            self.rows = self.rows[self.rows["at"] >= changes["since"]]
        return added, changes | self.change_tables()

    def change_tables(self):
        changes = {}
        for part in ("nodes", "features", "labels"):
            ids = self.node_ids()
            if self.rng.random() < 0.5:
                spare = [f"user:spare{number}" for number in range(3)]
                changes[part] = self.random_table(part, ids + spare * (part == "nodes"))
                self.tables[part] = pd.concat([self.tables.get(part), changes[part]]).drop_duplicates(
                    "node", keep="last"
                )
            if part != "nodes" and part in self.tables:  # a node's rows go with it
                self.tables[part] = self.tables[part][self.tables[part]["node"].isin(ids)]
        return changes

    def whole(self):
        return read_graph(self.rows, **self.options, **self.tables)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("seed", "kind"), list(enumerate(product([False, True], repeat=4))))
def test_a_chain_of_versions_equals_whole_uploads(seed, kind, monkeypatch):
    history = History(seed, *kind)
    history.change_tables()
    version = history.whole()
    for day in range(1, 5):
        monkeypatch.setattr(edges, "MAX_SPLICED_SHARE", 0 if day == 2 else 100)  # a small graph is seldom spliced
        added, changes = history.change(day)
        version, whole = read_graph(added, parent=version, **changes), history.whole()
        assert_same(replace(version.graph, origin=None), replace(whole.graph, origin=None))
        for name in REPORTED + ["duplicates_merged"] * history.timed:
            assert version.report[name] == whole.report[name], name
