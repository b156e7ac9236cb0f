"""Look for every sign of oddness, and weigh each against what is usual among the node's peers."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal, Self, TypeAlias

import numpy as np

from honestone.data.graph import Graph
from honestone.embeddings.hone.traits import requirements_for
from honestone.embeddings.requirements import Requirements
from honestone.errors import InputError
from honestone.numerics.arrays import Array, Floats, Ints
from honestone.runtime.progress import Progress
from honestone.tasks.anomalies.oddness.bursts import Bursts
from honestone.tasks.anomalies.oddness.features import ExtremeValues, FeatureNorms, WholeRows
from honestone.tasks.anomalies.oddness.groups import Groups
from honestone.tasks.anomalies.oddness.motif_counts import MotifCounts
from honestone.tasks.anomalies.oddness.neighbours import ObscureNeighbours, Strangers
from honestone.tasks.anomalies.oddness.norms import TraitNorm, strength_of, usual_evidence
from honestone.tasks.anomalies.oddness.peers import peer_ranges, type_names
from honestone.tasks.anomalies.oddness.traits import DISTANCE, MISFIT, TRAITS, trait_totals
from honestone.tasks.anomalies.summary import NodePattern

Sign: TypeAlias = Literal["group", NodePattern]

MIN_STRENGTH = 1  # of a sign that is worth naming
USUAL_SURPRISE = 3  # of an extreme value, in natural logarithms, for a strength of about 1
TRAIT_PROMINENCE = 0.5  # an extreme trait often follows from a pattern, such as a ring's triangles, which says more


@dataclass(frozen=True)
class Findings:
    """The evidence in a graph, before it is weighed."""

    groups: Groups
    strangers: Strangers
    obscure_neighbours: ObscureNeighbours
    trait_totals: dict[str, Array]
    bursts: Bursts | None
    extreme_values: ExtremeValues | None
    whole_rows: WholeRows | None

    @classmethod
    def of(
        cls,
        graph: Graph,
        motifs: MotifCounts,
        requirements: Requirements,
        norms: FeatureNorms | None,
        progress: Progress,
    ) -> Self:
        progress("finding patterns")
        with ThreadPoolExecutor(1) as thread:  # the search for groups is serial, and would leave a core idle
            groups = thread.submit(Groups.finder(graph, motifs))
            strangers, obscure_neighbours = Strangers.find(graph, motifs), ObscureNeighbours.find(graph)
            totals = trait_totals(graph, motifs, requirements)
            bursts = Bursts.find(graph, graph.events) if requirements.timed and graph.events else None
            extreme_values = ExtremeValues.find(graph.features, norms) if norms and graph.features else None
            rows = WholeRows.find(graph, graph.features, norms) if norms and graph.features else None
        return cls(groups.result(), strangers, obscure_neighbours, totals, bursts, extreme_values, rows)

    @property
    def evidence(self) -> dict[Sign, Floats]:
        """That of the signs which are judged by one usual value."""
        evidence: dict[Sign, Floats] = {
            "group": self.groups.evidence,
            "strangers": self.strangers.evidence,
            "obscure_neighbours": self.obscure_neighbours.evidence,
        }
        return {**evidence, "burst": self.bursts.evidence} if self.bursts else evidence


@dataclass(frozen=True)
class PeerNorms:
    """What is usual among the nodes of one type."""

    evidence: dict[Sign, float]
    traits: dict[str, TraitNorm]
    distance: TraitNorm | None
    misfit: TraitNorm | None

    @classmethod
    def fit(cls, findings: Findings, peers: slice, degrees: Ints) -> Self:
        totals, rows = findings.trait_totals, findings.whole_rows
        return cls(
            {sign: usual_evidence(sign, evidence[peers], degrees) for sign, evidence in findings.evidence.items()},
            {name: TraitNorm.fit(TRAITS[name], totals[name][peers], degrees) for name in totals},
            TraitNorm.fit(DISTANCE, rows.distances[peers], degrees) if rows else None,
            TraitNorm.fit(MISFIT, rows.misfits[peers] * degrees, degrees) if rows else None,
        )

    def trait_strengths(self, findings: Findings, nodes: slice, degrees: Ints) -> dict[str, Floats]:
        return {
            name: norm.strengths(TRAITS[name], findings.trait_totals[name][nodes], degrees)
            for name, norm in self.traits.items()
        }

    def strengths(self, findings: Findings, peers: slice, degrees: Ints) -> dict[Sign, Floats]:
        strengths = {sign: evidence[peers] / self.evidence[sign] for sign, evidence in findings.evidence.items()}
        strengths["extreme_trait"] = np.max([*self.trait_strengths(findings, peers, degrees).values()], axis=0)
        if findings.extreme_values and (rows := findings.whole_rows) and self.distance and self.misfit:
            strengths["extreme_feature"] = strength_of(findings.extreme_values.surprise[peers] / USUAL_SURPRISE)
            strengths["unusual_features"] = self.distance.strengths(DISTANCE, rows.distances[peers], degrees)
            strengths["unlike_neighbours"] = self.misfit.strengths(MISFIT, rows.misfits[peers] * degrees, degrees)
        return strengths


@dataclass(frozen=True)
class Oddness:
    findings: Findings
    strengths: dict[Sign, Floats]  # for each node

    @property
    def scores(self) -> Floats:
        """The root of the summed squares, so that one strong sign counts for more than several faint ones."""
        return np.sqrt(sum(map(np.square, self.strengths.values())))  # type: ignore[no-any-return]

    def prominence(self, sign: Sign, nodes: int | slice = slice(None)) -> Floats:
        """What orders the signs that are worth naming. The others have 0."""
        strengths = self.strengths[sign][nodes]
        return strengths * (strengths >= MIN_STRENGTH) * (TRAIT_PROMINENCE if sign == "extreme_trait" else 1)

    @property
    def strongest(self) -> Floats:
        return np.max([*self.strengths.values()], axis=0)  # type: ignore[no-any-return]


@dataclass(frozen=True)
class OddnessModel:
    requirements: Requirements
    types: list[str]
    peers: list[PeerNorms]  # for each type, or one for a graph that has none
    features: FeatureNorms | None

    @classmethod
    def fit(cls, graph: Graph, motifs: MotifCounts, progress: Progress) -> tuple[Self, Oddness]:
        requirements = requirements_for(graph, features=[])
        features = FeatureNorms.fit(graph, graph.features) if graph.features and graph.features.names else None
        findings = Findings.of(graph, motifs, requirements, features, progress)
        norms = [PeerNorms.fit(findings, peers, graph.degrees[peers]) for peers in peer_ranges(graph)]
        model = cls(requirements, type_names(graph), norms, features)
        return model, model._weigh(graph, findings)

    def check(self, graph: Graph) -> None:
        self.requirements.check(graph)
        if self.features:
            self.features.encoding.check(graph.features)
        if type_names(graph) != self.types:
            fitted, found = (" and ".join(names) or "no type" for names in (self.types, type_names(graph)))
            raise InputError(
                f"The model was fitted on nodes of {fitted}, and this graph's are of {found}. "
                "Read it with the same `source_type` and `target_type`."
            )

    def apply(self, graph: Graph, motifs: MotifCounts, progress: Progress) -> Oddness:
        return self._weigh(graph, Findings.of(graph, motifs, self.requirements, self.features, progress))

    def _weigh(self, graph: Graph, findings: Findings) -> Oddness:
        strengths: dict[Sign, Floats] = {}
        for norms, peers in zip(self.peers, peer_ranges(graph), strict=True):
            for sign, values in norms.strengths(findings, peers, graph.degrees[peers]).items():
                strengths.setdefault(sign, np.zeros(graph.node_count, np.float32))[peers] = values
        return Oddness(findings, strengths)
