"""One run of a kind of job: its inputs, and what each kind must say how to do with them."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic

from typing_extensions import TypeVar

from honestone.data.drift import ModelSummary
from honestone.data.graph import Graph
from honestone.data.profile import Figures
from honestone.data.result import Result
from honestone.embeddings.methods import Embedding, check_options
from honestone.embeddings.options import MethodOptions
from honestone.errors import InputError
from honestone.motifs.census import Counter, count_orbits
from honestone.motifs.cost import CountingCost, counting_cost
from honestone.numerics.arrays import Floats
from honestone.options import Options
from honestone.runtime.progress import Progress, silent
from honestone.tasks.console import Grid, Line
from honestone.tasks.drift.compare import drift_from, profile_of
from honestone.tasks.drift.figures import figures_of

MAX_EDGES = 2**31 - 1  # the kernels number edges in 32 bits

OptionsT = TypeVar("OptionsT", bound=Options, default=Any)
ResultT = TypeVar("ResultT", bound=Result, default=Any)


@dataclass(frozen=True, kw_only=True)
class Task(ABC, Generic[OptionsT, ResultT]):
    """A subclass sets `result_type`, and writes `fit` and `peak_bytes`. To take a `model`, it writes `apply` too."""

    result_type: ClassVar[Any]  # ResultT, by which stored results are read back
    maps_outputs: ClassVar[bool] = True  # False if a cluster does only its scoring, and so saves it no memory

    graph: Graph
    options: OptionsT
    method: MethodOptions
    model: ResultT | None = None  # an earlier result, whose model is applied in place of fitting
    embedding: Embedding | None = None  # an earlier embedding of this graph, to use in place of `method`
    previous: ResultT | None = None
    like: Sequence[str] | None = None  # the ids of known examples
    forget: Sequence[str] | None = None  # logins or visitor ids, to erase from what a result hands to the next
    digest_secret: str | None = field(default=None, repr=False)
    progress: Progress = silent
    count_orbits: Counter = count_orbits
    job_id: str | None = None  # None outside the service

    def check(self) -> None:
        """Raise `InputError` for whatever can be seen to be wrong at once. The API calls this, so it must be quick."""
        if (edges := self.graph.edge_count) > MAX_EDGES:
            raise InputError(f"A job takes at most {MAX_EDGES:,} edges, and this graph has {edges:,}.")
        self.check_graph()
        if self.model:
            self.check_apply(self.model)
        elif self.lacks_features:
            raise InputError("`use_features` needs features, and the graph has none. Give it a `features` table.")
        else:
            check_options(self.graph, self.method)
            self.check_fit()

    def run(self) -> Result:
        result = self.apply(self.model) if self.model else self.fit()
        return self._with_drift(result) if isinstance(result.summary, ModelSummary) else result

    @abstractmethod
    def fit(self) -> Result:
        """Fit a model to the graph. The result holds that model, and what it gives for this graph."""

    def apply(self, fitted: ResultT) -> Result:
        """Apply an earlier result's model to the graph, with no fitting."""
        raise NotImplementedError(f"{type(self).__name__} takes no model.")

    @abstractmethod
    def peak_bytes(self, available: float) -> float:
        """The size of the arrays that are alive at the fullest stage, on a worker with this much memory."""

    def least_stored_bytes(self) -> int:
        """What the stored result is sure to take, so that one that cannot fit a quota is refused before any work."""
        return 0

    def counting_cost(self) -> CountingCost | None:
        """The time to count the graph's motifs once. By default, a job counts them if its embedding does."""
        if self.embedding or self.method.method == "graphstone":
            return None
        return counting_cost(self.graph, can_estimate=False)

    def check_graph(self) -> None:
        if self.graph.edge_count == 0:
            raise InputError("This log's sessions have no values, so its graph has no edges. It can only be stitched.")

    def check_fit(self) -> None:
        """By default, any graph will do."""

    def check_apply(self, fitted: ResultT) -> None:
        """By default, a model applies to any graph."""

    def may_be_refused(self) -> bool:
        """Whether the options may be wrong in a way that only running shows. The API then waits briefly to see."""
        return False

    def figures(self) -> Figures:
        """What must not move far if the model is to hold."""
        return figures_of(self.graph)

    @staticmethod
    def describe(result: ResultT) -> Iterator[Line]:
        """The report that the command prints."""
        yield Grid(["Figure", "Value"], list(result.summary.model_dump().items()))

    @property
    def lacks_features(self) -> bool:
        """Whether features were asked for in so many words, and the graph has none."""
        given = self.method.model_dump(exclude_unset=True)
        return bool(given.get("use_features")) and self.graph.features is None

    def space_of(self, vectors: Floats) -> str | None:
        """Vectors are comparable when one fit made them all, so a space is named after that fit."""
        if source := self.model or self.embedding:
            return source.summary.space
        return self.job_id or hashlib.sha256(vectors[:: 1 + len(vectors) // 1000].tobytes()).hexdigest()[:16]

    def _with_drift(self, result: Result) -> Result:
        """An embedding that was applied becomes part of this job's model, and is its oldest part."""
        is_embedding_applied = self.embedding is not None and self.embedding.summary.drift is not None
        earlier = self.model or (self.embedding if is_embedding_applied else None)
        if earlier is None:
            return replace(result, fitted_on=profile_of(self.graph, self.figures()))
        drift = drift_from(earlier.fitted_on, self.graph, self.figures(), "model" if self.model else "embedding")
        return replace(result, summary=result.summary.model_copy(update={"drift": drift}), fitted_on=earlier.fitted_on)
