"""Forecast a timed graph's links, find an untimed graph's missing ones, or repeat the HONE paper's experiment."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import cast

from honestone.data.events import Events
from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.embeddings import methods
from honestone.embeddings.hone.role import profile_bytes
from honestone.errors import InputError, OptionError
from honestone.runtime.peak_memory import FLOAT32
from honestone.tasks.console import Line
from honestone.tasks.links import console
from honestone.tasks.links.forecast import memory as forecast_memory
from honestone.tasks.links.forecast import predict as forecast
from honestone.tasks.links.forecast.setup import Setup
from honestone.tasks.links.forecast.windows import ShortHistoryError, Windows
from honestone.tasks.links.missing import memory as missing_memory
from honestone.tasks.links.missing import predict as missing
from honestone.tasks.links.missing.paper import paper_bytes, paper_protocol
from honestone.tasks.links.missing.requirements import check_size
from honestone.tasks.links.missing.result import LinksResult
from honestone.tasks.links.missing.verdict import FORECAST_HINT
from honestone.tasks.links.options import LinksOptions
from honestone.tasks.links.serving import AnyLinksResult, as_forecast
from honestone.tasks.task import Task


class LinksTask(Task[LinksOptions, AnyLinksResult]):
    result_type = AnyLinksResult
    maps_outputs = False

    def check_fit(self) -> None:
        if self.options.protocol == "paper" and "steps" in self.method.model_fields_set:
            raise OptionError("The paper's protocol chooses `steps` itself, from 1 to 4. Leave it out.")
        if self._events:
            try:
                Windows.of(self._events, self.options.horizon_days)
            except ShortHistoryError as error:
                self._check_fallback(error)
        elif self._forecast_option:
            remedy = "Leave out `protocol`" if self.graph.events else "Read this one with `time_column`"
            raise OptionError(f"`{self._forecast_option}` is for a forecast on a timed graph. {remedy}.")
        else:
            check_size(self.graph)

    def fit(self) -> Result:
        if self.options.protocol == "paper":
            return paper_protocol(self._untimed_graph, self.method, self.progress)
        if self._events is None:
            return missing.fit(self.graph, self.method, self.progress)
        try:
            return forecast.fit(self.graph, self._events, self.options, self.method, self.progress)
        except ShortHistoryError as error:
            self._check_fallback(error)
            warning = f"{error} So the times were ignored, and this finds missing links."
        result = missing.fit(self._untimed_graph, self.method, self.progress)
        verdict = (result.summary.verdict or "").replace(FORECAST_HINT, "")
        return replace(result, summary=result.summary.model_copy(update={"warnings": [warning], "verdict": verdict}))

    def check_apply(self, fitted: AnyLinksResult) -> None:
        if earlier := as_forecast(fitted):
            forecast.check_applies(earlier.model, self.graph)
        else:
            missing.check_applies(cast(LinksResult, fitted), self._untimed_graph)

    def apply(self, fitted: AnyLinksResult) -> AnyLinksResult:
        if earlier := as_forecast(fitted):
            return forecast.apply(self.graph, earlier, self.method, self.progress)
        return missing.apply(self._untimed_graph, cast(LinksResult, fitted), self.method, self.progress)

    def peak_bytes(self, available: float) -> float:
        if self.options.protocol == "paper":
            return paper_bytes(self._untimed_graph, self.method, available)
        profile_width = profile_bytes(self.graph, self.method) // (FLOAT32 * self.graph.node_count)
        width = methods.vector_width(self.graph, self.method) + profile_width  # both are kept for each node
        trains = self.model is None
        if self._events and (setup := self._forecast_setup(self._events)):
            embedding = methods.peak_bytes(self.graph, self.method, available)
            return forecast_memory.peak_bytes(self.graph, len(self._events), setup, embedding, width, trains)
        embedding = methods.peak_bytes(self._untimed_graph, self.method, available, counts_motifs=False)
        return missing_memory.peak_bytes(self.graph, embedding, width, trains)

    @staticmethod
    def describe(result: AnyLinksResult) -> Iterator[Line]:
        return console.describe(result)

    @property
    def _events(self) -> Events | None:
        """None unless this job is to be a forecast."""
        return None if self.options.protocol == "paper" else self.graph.events

    @property
    def _untimed_graph(self) -> Graph:
        """The events would give away every edge that is hidden."""
        return replace(self.graph, events=None)

    @property
    def _forecast_option(self) -> str | None:
        """An option that was set, and that only a forecast can honour."""
        return "repeats" if self.options.repeats else "horizon_days" if self.options.horizon_days else None

    def _check_fallback(self, cause: ShortHistoryError) -> None:
        """Raise unless the job can look for missing links in place of a forecast."""
        if self._forecast_option:
            raise InputError(
                f"{cause} So there can be no forecast, which `{self._forecast_option}` asks for."
            ) from None
        try:
            check_size(self.graph)
        except InputError as error:
            raise InputError(f"{cause} {error}") from None

    def _forecast_setup(self, events: Events) -> Setup | None:
        if self.model:
            earlier = as_forecast(self.model)
            return earlier.model.setup if earlier else None
        with suppress(ShortHistoryError):
            windows = Windows.of(events, self.options.horizon_days)
            return forecast.setup_for(self.graph, events, windows, self.options, self.method)
        return None
