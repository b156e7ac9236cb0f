"""Score a graph's nodes by their oddness, or by their resemblance to examples, with a new model or an earlier one."""

from collections.abc import Iterator, Sequence

import numpy as np

from honestone.data.result import Result
from honestone.errors import InputError
from honestone.motifs.census import Census
from honestone.numerics.arrays import Ints
from honestone.options import Options
from honestone.tasks.anomalies import console, memory
from honestone.tasks.anomalies.oddness.motif_counts import MotifCounts
from honestone.tasks.anomalies.oddness.score import Oddness, OddnessModel
from honestone.tasks.anomalies.resemblance.bags import TreeInputs
from honestone.tasks.anomalies.resemblance.examples import KeptExamples, Pool, find_examples, types_of
from honestone.tasks.anomalies.resemblance.report import summarise
from honestone.tasks.anomalies.resemblance.score import ResemblanceModel, Scored
from honestone.tasks.anomalies.result import (
    PATTERN_NAMES,
    AnomaliesIndex,
    AnomaliesModel,
    AnomaliesResult,
    main_patterns,
    tables_of,
    top_anomalies,
)
from honestone.tasks.anomalies.summary import ODD, OddnessSummary
from honestone.tasks.console import Line
from honestone.tasks.node_inputs.recipe import InputRecipe
from honestone.tasks.task import Task

SEARCH_CUT_SHORT = "The graph has too many dense groups to try them all, so the faintest were not looked for."
EXAMPLES_NOT_HERE = (
    "The model gives weight to being near a known example, and its own are not in this graph. "
    "If you know of any here, name them in `like`."
)


class AnomaliesTask(Task[Options, AnomaliesResult]):
    result_type = AnomaliesResult

    def check_fit(self) -> None:
        if self.like is not None:
            examples, _ = find_examples(self.graph, self.like)
            Pool.of(self.graph, types_of(self.graph, examples), examples).check()

    def check_apply(self, fitted: AnomaliesResult) -> None:
        fitted.model.oddness.check(self.graph)
        if self.like is not None:
            if fitted.model.resemblance is None:
                raise InputError("The model was fitted with no examples, so it takes no `like`. Leave out one of them.")
            find_examples(self.graph, self.like)

    def fit(self) -> AnomaliesResult:
        if self.like is not None:
            return self._fit_to_examples(self.like)
        model, oddness = OddnessModel.fit(self.graph, MotifCounts.of(self._census()), self.progress)
        return self._by_oddness(AnomaliesModel(model), oddness)

    def apply(self, fitted: AnomaliesResult) -> AnomaliesResult:
        model = fitted.model
        if model.resemblance:
            return self._apply_examples(model, model.resemblance)
        return self._by_oddness(model, model.oddness.apply(self.graph, MotifCounts.of(self._census()), self.progress))

    def peak_bytes(self, available: float) -> float:
        has_examples = self.model.model.resemblance is not None if self.model else self.like is not None
        return memory.resemblance_bytes(self.graph) if has_examples else memory.oddness_bytes(self.graph)

    @staticmethod
    def describe(result: AnomaliesResult) -> Iterator[Line]:
        return console.describe(result.summary)

    def _census(self) -> Census:
        self.progress("counting motifs")
        return self.count_orbits(self.graph)

    def _fit_to_examples(self, like: Sequence[str]) -> AnomaliesResult:
        graph, progress, census = self.graph, self.progress, self._census()
        examples, warnings = find_examples(graph, like)
        oddness_model, oddness = OddnessModel.fit(graph, MotifCounts.of(census), progress)
        recipe, block = InputRecipe.fit(graph, progress, lambda _: census)
        inputs = TreeInputs(block, oddness)
        model, scored = ResemblanceModel.fit(graph, recipe, inputs, examples, self.options.seed, progress)
        return self._by_resemblance(AnomaliesModel(oddness_model, model), oddness, scored, warnings)

    def _apply_examples(self, model: AnomaliesModel, resemblance: ResemblanceModel) -> AnomaliesResult:
        graph, progress, census = self.graph, self.progress, self._census()
        examples, warnings = self._known_examples(resemblance.examples)
        if len(examples) == 0 and resemblance.blend.uses_closeness:
            warnings.append(EXAMPLES_NOT_HERE)
        oddness = model.oddness.apply(graph, MotifCounts.of(census), progress)
        inputs = TreeInputs(resemblance.recipe.apply(graph, progress, lambda _: census), oddness)
        scored = resemblance.apply(graph, inputs, examples, self.options.seed, progress)
        return self._by_resemblance(model, oddness, scored, warnings)

    def _known_examples(self, kept: KeptExamples) -> tuple[Ints, list[str]]:
        if self.like is not None:
            return find_examples(self.graph, self.like)
        return kept.namesakes_in(self.graph) if kept.are_in(self.graph) else np.zeros(0, np.int32), []

    def _by_oddness(self, model: AnomaliesModel, oddness: Oddness) -> AnomaliesResult:
        self.progress("explaining")
        index = AnomaliesIndex.of(oddness.scores, oddness)
        codes, counts = np.unique(main_patterns(oddness)[index.scores >= ODD], return_counts=True)
        summary = OddnessSummary(
            odd_nodes=int(counts.sum()),
            patterns={PATTERN_NAMES[codes[at]]: int(counts[at]) for at in np.argsort(-counts, kind="stable")},
            top=top_anomalies(self.graph, model, index),
            warnings=_search_warnings(oddness),
        )
        return Result(summary, tables_of(self.graph, index), index, model)

    def _by_resemblance(
        self, model: AnomaliesModel, oddness: Oddness, scored: Scored, warnings: list[str]
    ) -> AnomaliesResult:
        self.progress("explaining")
        index = AnomaliesIndex.of(scored.scores, oddness, scored.resemblance)
        top = top_anomalies(self.graph, model, index)
        summary = summarise(self.graph, scored, oddness.scores, top, warnings + _search_warnings(oddness))
        return Result(summary, tables_of(self.graph, index), index, model)


def _search_warnings(oddness: Oddness) -> list[str]:
    return [] if oddness.findings.groups.is_complete else [SEARCH_CUT_SHORT]
