"""How odd a new node is, or how much it resembles the examples, and why."""

from dataclasses import replace

import numpy as np

from honestone.data.arrival import Arrival
from honestone.embeddings.placing import RUN_AGAIN
from honestone.errors import InputError
from honestone.tasks.anomalies.oddness.arrival import oddness_of
from honestone.tasks.anomalies.oddness.patterns import NodePatterns
from honestone.tasks.anomalies.oddness.peers import position_of_type
from honestone.tasks.anomalies.oddness.score import Oddness
from honestone.tasks.anomalies.resemblance.bags import TreeInputs
from honestone.tasks.anomalies.resemblance.closeness import closeness_of
from honestone.tasks.anomalies.resemblance.score import Resemblance, ResemblanceModel
from honestone.tasks.anomalies.result import AnomaliesResult, anomaly_of, explain
from honestone.tasks.anomalies.summary import Anomaly, Pattern
from honestone.tasks.inference import Inference
from honestone.tasks.node_inputs.arrival import star_inputs


class AnomaliesInference(Inference[AnomaliesResult]):
    answer_type = Anomaly

    def check(self) -> None:
        if not self.result.index.oddness.findings.obscure_neighbours.mean_logs:
            raise InputError(RUN_AGAIN)

    @property
    def uses_features(self) -> bool:
        return self.result.model.oddness.features is not None

    def inferred(self, arrival: Arrival) -> Anomaly:
        model, index = self.result.model, self.result.index
        oddness = oddness_of(arrival, model.oddness, index.oddness.findings)
        score, found = oddness.scores.item(), None
        if model.resemblance and index.resemblance:
            score, found = self._resemblance(arrival, model.resemblance, index.resemblance, oddness)
        patterns = NodePatterns(arrival, model.oddness, oddness, row=0, first_entry=0)
        anomaly = anomaly_of(patterns, score, model, replace(index, resemblance=found))
        return anomaly.model_copy(update={"patterns": list(map(self._in_stored_group, anomaly.patterns))})

    def stored(self, node: int) -> Anomaly:
        return explain(self.graph, self.result.model, self.result.index, node)

    def _resemblance(
        self, arrival: Arrival, model: ResemblanceModel, stored: Resemblance, oddness: Oddness
    ) -> tuple[float, Resemblance]:
        inputs = star_inputs(arrival, model.recipe, stored.inputs).take(np.array([0]))
        found = replace(
            stored, inputs=inputs, closeness=closeness_of(arrival, stored.pool.is_example, stored.closeness)
        )
        if position_of_type(arrival) not in model.types:
            return float(self.result.index.sorted_scores[0]), found
        row = TreeInputs(inputs, oddness).rows(slice(1))
        by_trees = np.mean([bag.scores(row) for bag in model.bags], axis=0)
        return model.blend.scores(np.column_stack([by_trees, found.closeness])).item(), found

    def _in_stored_group(self, pattern: Pattern) -> Pattern:
        """A group takes its number in the job's table from most of its members there. A new one has none."""
        if pattern.group is None:
            return pattern
        groups, fellows = self.result.index.oddness.findings.groups, [*pattern.nodes, *(pattern.other_side or [])]
        is_fellow = np.isin(groups.members, self.graph.ids.find_all(fellows))
        counts = np.bincount(groups.group_of(np.flatnonzero(is_fellow)), minlength=1)
        return pattern.model_copy(update={"group": int(counts.argmax()) if 2 * counts.max() > len(fellows) else None})
