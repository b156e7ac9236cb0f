"""Stitch a log, with a new model or an earlier one, or repeat the HONE paper's experiment on it."""

from collections.abc import Iterator

from honestone.data.result import Result
from honestone.embeddings import methods
from honestone.errors import OptionError
from honestone.tasks.console import Grid, Line, Paragraph, beside_baselines
from honestone.tasks.stitching import memory, stitch
from honestone.tasks.stitching.model import StitchResult
from honestone.tasks.stitching.options import StitchOptions
from honestone.tasks.stitching.paper import paper_protocol
from honestone.tasks.stitching.sessions import log_of
from honestone.tasks.task import Task


class StitchTask(Task[StitchOptions, StitchResult]):
    result_type = StitchResult

    def check_graph(self) -> None:
        log_of(self.graph)

    def check_fit(self) -> None:
        if self.options.protocol == "paper" and self.previous:
            raise OptionError("The paper's protocol takes no `previous`. Leave it out.")

    def check_apply(self, fitted: StitchResult) -> None:
        fitted.model.check_applies_to(log_of(self.graph))

    def fit(self) -> Result:
        if self.options.protocol == "paper":
            return paper_protocol(self.graph, self.method, self.progress)
        return stitch.fit(self.graph, self.options, self.method, self.progress, self.previous)

    def apply(self, fitted: StitchResult) -> StitchResult:
        return stitch.apply(self.graph, fitted.model, self.options, self.method, self.progress, self.previous)

    def peak_bytes(self, available: float) -> float:
        return memory.peak_bytes(self.graph, methods.peak_bytes(self.graph, self.method, available))

    @staticmethod
    def describe(result: StitchResult) -> Iterator[Line]:
        summary = result.summary
        yield Paragraph(f"{summary.sessions:,} sessions became {summary.visitors:,} visitors. {summary.verdict}")
        if summary.baselines:
            measures = {"Precision": "precision", "Recall": "recall"}
            yield from beside_baselines("On known people", measures, summary, summary.baselines, summary.beaten_by)
        rows = [
            [visitor.visitor, visitor.sessions, "yes" if visitor.known else "no"]
            for visitor in summary.largest_visitors[:3]
        ]
        yield Grid(["Largest visitors", "Sessions", "Logged in"], rows)
