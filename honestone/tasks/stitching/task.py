"""Stitch a log, with a new model or an earlier one, or repeat the HONE paper's experiment on it."""

from collections.abc import Iterator

from honestone.data.profile import Figures
from honestone.data.result import Result
from honestone.embeddings import methods
from honestone.errors import OptionError
from honestone.tasks.console import Grid, Line, Paragraph, beside_baselines
from honestone.tasks.stitching import memory
from honestone.tasks.stitching.figures import session_figures
from honestone.tasks.stitching.handover import Handover, check_key
from honestone.tasks.stitching.model import StitchResult
from honestone.tasks.stitching.options import StitchOptions
from honestone.tasks.stitching.paper import paper_protocol
from honestone.tasks.stitching.secrecy import DigestKey
from honestone.tasks.stitching.sessions import log_of
from honestone.tasks.stitching.stitch import Stitching
from honestone.tasks.stitching.training import Setup
from honestone.tasks.task import Task
from honestone.tasks.words import counted

SHOWN_THRESHOLDS = (0.99, 0.9, 0.8, 0.7, 0.5)


class StitchTask(Task[StitchOptions, StitchResult]):
    result_type = StitchResult
    maps_outputs = False

    def check_graph(self) -> None:
        log_of(self.graph)
        if self.previous:
            check_key(self.previous.index, DigestKey(self.digest_secret))

    def check_fit(self) -> None:
        if self.options.protocol == "paper" and self.previous:
            raise OptionError("The paper's protocol takes no `previous`. Leave it out.")

    def check_apply(self, fitted: StitchResult) -> None:
        fitted.model.check_applies_to(log_of(self.graph))

    def fit(self) -> Result:
        if self.options.protocol == "paper":
            return paper_protocol(self.graph, self.method, self.progress)
        return self._stitching().fit()

    def apply(self, fitted: StitchResult) -> StitchResult:
        return self._stitching().apply(fitted.model)

    def peak_bytes(self, available: float) -> float:
        graph, method = self.graph, self.method
        embedding = None
        if self._embeds:
            embedding = methods.peak_bytes(graph, method, available), methods.vector_width(graph, method)
        remembered = self.previous.index.memory if self.previous else None
        return memory.peak_bytes(graph, remembered, self.model is None, embedding)

    def figures(self) -> Figures:
        return session_figures(self.graph)

    @property
    def _embeds(self) -> bool:
        if self.model:
            return bool(self.model.model.scorer and self.model.model.scorer.uses_embedding)
        return self.options.use_embedding or self.options.protocol == "paper"

    def _stitching(self) -> Stitching:
        self.progress("preparing")
        earlier, key = self.previous.index if self.previous else None, DigestKey(self.digest_secret)
        setup = Setup(self.method.seed, self.method if self._embeds else None, self.progress)
        return Stitching(self.graph, self.options, setup, Handover.open(self.graph, earlier, self.forget or (), key))

    @staticmethod
    def describe(result: StitchResult) -> Iterator[Line]:
        summary = result.summary
        sessions, visitors = counted(summary.sessions, "session"), counted(summary.visitors, "visitor")
        yield Paragraph(f"{sessions} became {visitors}. {summary.verdict}")
        if summary.attribution and summary.attribution.by_threshold:
            shown = [row for row in summary.attribution.by_threshold if row.threshold in SHOWN_THRESHOLDS]
            cells = [[row.threshold, row.sessions, row.precision, row.precision_interval[0]] for row in shown]
            yield Grid(["To known people from", "Sessions", "Precision", "At least"], cells)
        if summary.baselines:
            measures = {"Precision": "precision", "Recall": "recall"}
            yield from beside_baselines("On known people", measures, summary, summary.baselines, summary.beaten_by)
        rows = [
            [
                f"{visitor.visitor} (robot)" if visitor.robot else visitor.visitor,
                visitor.sessions,
                visitor.person or ("yes" if visitor.known else "no"),
            ]
            for visitor in summary.largest_visitors[:3]
        ]
        yield Grid(["Largest visitors", "Sessions", "Logged in"], rows)
