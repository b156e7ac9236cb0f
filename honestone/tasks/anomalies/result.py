"""The job's result: its tables, and all that it says about one node."""

from dataclasses import dataclass
from typing import TypeAlias, get_args

import numpy as np
import pyarrow as pa

from honestone.data.ego import Ego
from honestone.data.graph import Graph
from honestone.data.names import Names
from honestone.data.result import Result
from honestone.data.tables import Coded, Table
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.tasks.anomalies.oddness.patterns import NodePatterns
from honestone.tasks.anomalies.oddness.score import MIN_STRENGTH, Oddness, OddnessModel
from honestone.tasks.anomalies.resemblance.reasons import resemblance_reasons
from honestone.tasks.anomalies.resemblance.score import Resemblance, ResemblanceModel
from honestone.tasks.anomalies.summary import Anomaly, OddnessSummary, PatternName, ResemblanceSummary
from honestone.tasks.words import counted

TOP = 10
PATTERN_NAMES: list[PatternName] = sorted(get_args(PatternName))


@dataclass(frozen=True)
class AnomaliesModel:
    oddness: OddnessModel
    resemblance: ResemblanceModel | None = None


@dataclass(frozen=True)
class AnomaliesIndex:
    scores: Floats
    sorted_scores: Floats  # rising, without those of the known examples
    oddness: Oddness
    resemblance: Resemblance | None

    @classmethod
    def of(cls, scores: Floats, oddness: Oddness, resemblance: Resemblance | None = None) -> "AnomaliesIndex":
        unknown_scores = scores[~resemblance.pool.is_example] if resemblance else scores
        return cls(scores, np.sort(unknown_scores), oddness, resemblance)

    @property
    def is_known(self) -> Flags:
        return self.resemblance.pool.is_example if self.resemblance else np.zeros(len(self.scores), bool)


AnomaliesResult: TypeAlias = Result[OddnessSummary | ResemblanceSummary, AnomaliesIndex, AnomaliesModel]


def explain(graph: Graph, model: AnomaliesModel, index: AnomaliesIndex, node: int) -> Anomaly:
    patterns = NodePatterns(Ego.of(graph, node), model.oddness, index.oddness, node, graph.indptr[node])
    return anomaly_of(patterns, float(index.scores[node]), model, index)


def anomaly_of(found: NodePatterns, score: float, model: AnomaliesModel, index: AnomaliesIndex) -> Anomaly:
    ego, patterns, known = found.ego, found.by_sign(), None
    if model.resemblance and index.resemblance:
        reasons = resemblance_reasons(
            ego, model.resemblance, index.resemblance, found.oddness, patterns, found.row, score
        )
        known = ego.node < ego.graph.node_count and bool(index.is_known[ego.node])
    else:
        ordinary = f"It has {counted(ego.degree, 'link')}, and nothing sets it apart."
        reasons = [pattern.reason for pattern in patterns.values()] or [ordinary]
    not_higher = np.searchsorted(index.sorted_scores, index.sorted_scores.dtype.type(score), side="right")
    rank = 1 + len(index.sorted_scores) - int(not_higher)
    return Anomaly(node=ego.id, score=score, rank=rank, known=known, reasons=reasons, patterns=list(patterns.values()))


def top_anomalies(graph: Graph, model: AnomaliesModel, index: AnomaliesIndex) -> list[Anomaly]:
    """One node stands for each group, or a single ring would fill the list."""
    groups, is_listed = index.oddness.findings.groups, ~index.is_known
    if index.resemblance:
        is_listed &= index.resemblance.pool.is_ranked & (index.scores > 0)
    else:
        is_listed &= index.oddness.strongest >= MIN_STRENGTH
    nodes = np.flatnonzero(is_listed)
    nodes = nodes[np.argsort(-index.scores[nodes], kind="stable")]
    is_in_group = index.oddness.strengths["group"][nodes] >= MIN_STRENGTH
    stands_for = np.where(is_in_group, graph.node_count + groups.group_of(groups.best_seats[nodes]), nodes)
    firsts = np.sort(np.unique(stands_for, return_index=True)[1])[:TOP]
    return [explain(graph, model, index, node) for node in nodes[firsts].tolist()]


def main_patterns(oddness: Oddness) -> Ints:
    """Each node's most prominent, as a position in PATTERN_NAMES, or -1 if none is worth naming."""
    groups = oddness.findings.groups
    codes, greatest = np.full(len(groups.best_seats), -1, np.int8), np.zeros(len(groups.best_seats))
    for sign in oddness.strengths:
        prominence = oddness.prominence(sign)
        nodes = np.flatnonzero(prominence > greatest)
        greatest[nodes] = prominence[nodes]
        if sign == "group":
            codes[nodes] = _group_patterns(groups.is_block[groups.group_of(groups.best_seats[nodes])])
        else:
            codes[nodes] = PATTERN_NAMES.index(sign)
    return codes


def tables_of(graph: Graph, index: AnomaliesIndex) -> dict[str, Table]:
    names, _ = Names.encode(pa.chunked_array([PATTERN_NAMES]))
    anomalies: Table = {"node": Coded.each_of(graph.ids), "score": index.scores}
    anomalies["pattern"] = Coded(main_patterns(index.oddness), names)
    if index.resemblance:
        anomalies["known"] = index.is_known

    groups = index.oddness.findings.groups
    seats = np.arange(len(groups.members))
    group_of_seat = groups.group_of(seats)
    members: Table = {
        "group": group_of_seat,
        "pattern": Coded(_group_patterns(groups.is_block)[group_of_seat], names),
        "side": (seats >= groups.splits[group_of_seat]).astype(np.int8),
        "node": Coded(groups.members, graph.ids),
        "links_inside": groups.seat_links,
        "score": index.scores[groups.members],
    }
    return {"anomalies": anomalies, "groups": members}


def _group_patterns(is_block: Flags) -> Ints:
    return np.where(is_block, PATTERN_NAMES.index("lockstep"), PATTERN_NAMES.index("near_clique")).astype(np.int8)
