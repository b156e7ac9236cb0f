"""What all estimators share: parameters, running their kind's task, tables and saving."""

import copy
import warnings
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Self

import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from honestone.data.drift import Drift, ModelSummary
from honestone.data.result import Result
from honestone.embeddings.graphstone.options import GraphstoneOptions
from honestone.estimators.arrival import edges_of, features_of
from honestone.estimators.inputs import GraphInput, Where, as_conditions, as_ids, read_graph
from honestone.estimators.saving import Saved, SavedEstimator, write_saved
from honestone.exports import export_file, table_named
from honestone.numerics.arrays import Floats
from honestone.options import Options
from honestone.runtime.progress_bars import progress_bars
from honestone.tasks.inference import Question, infer
from honestone.tasks.kind import Kind, Params
from honestone.tasks.task import Task

AnyPath = str | PathLike[str]

CLASSES: dict[str, type["Estimator"]] = {}  # every estimator, by the name under which it is saved


@dataclass(frozen=True)
class Fitted:
    """A result, with the graph that it is about."""

    input: GraphInput
    result: Result

    @cached_property
    def summary(self) -> dict[str, Any]:
        return self.result.summary.model_dump(mode="json")  # type: ignore[no-any-return]

    @property
    def drift(self) -> Drift | None:
        return self.result.summary.drift if isinstance(self.result.summary, ModelSummary) else None

    @cached_property
    def vectors(self) -> Floats:
        return self.copy_vectors()

    def copy_vectors(self) -> Floats:
        """In the user's order of nodes."""
        return self.result.unpack(self.result.vectors[self.input.node_ids.order])


@dataclass(kw_only=True, eq=False, repr=False)
class Estimator(BaseEstimator):  # type: ignore[misc]
    """A subclass names its `_kind`, and has a field for each of that kind's options."""

    seed: int = Options().seed
    verbose: bool = False

    _kind: ClassVar[Kind]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        CLASSES[cls.__name__] = cls

    def __new__(cls, **params: Any) -> Self:
        """Note which parameters are given. As in a request, giving a default can differ from leaving it out."""
        estimator: Self = super().__new__(cls)
        estimator._given = frozenset(params)
        return estimator

    def set_params(self, **params: Any) -> Self:
        super().set_params(**params)
        self._given: frozenset[str] = self._given.union(params)
        return self

    def __sklearn_clone__(self) -> Self:
        clone: Self = super().__sklearn_clone__()
        clone._given = self._given
        return clone

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_state")

    def fit(self, graph: Any, y: None = None, **read_options: Any) -> Self:
        """`graph` and `read_options` are as for `read_graph`. `y` is ignored."""
        return self._fit(read_graph(graph, **read_options))

    @property
    def nodes_(self) -> pd.Index:
        """The user's ids, in the order of the rows: a matrix's or NetworkX's order, and otherwise sorted."""
        return self._fitted.input.nodes

    @property
    def summary_(self) -> dict[str, Any]:
        """What the service's job would have as its `summary`."""
        return self._fitted.summary

    def table(self, name: str | None = None) -> pd.DataFrame:
        """One of the tables that the service's job would have; by default the first."""
        result = self._fitted.result
        return self._fitted.input.frame(result, table_named(result, name))

    def infer(
        self,
        node: Hashable,
        edges: Any = (),
        features: Any = None,
        *,
        where: Where = (),
        exclude: Iterable[Hashable] = (),
        node_type: str | None = None,
        label: Hashable | None = None,
        **options: Any,
    ) -> dict[str, Any]:
        """What this would say of a node that its graph lacks, or of a known node with more edges. Nothing changes.

        `edges` has tuples as for `read_graph`, and `features` the node's values by name. `options` are `k`, `exact`
        and `explain`. The answer is that of `POST /infer`, with ids as text. What was ignored raises a warning.
        """
        graph, result = self._fitted.input.graph, self._fitted.result
        question = Question(
            where=as_conditions(where),
            exclude=as_ids(exclude),
            type=node_type,
            label=None if label is None else str(label),
            **options,
        )
        edges, features = edges_of(edges, graph), features_of(features)
        answer = infer(self._kind, graph, result, str(node).strip(), edges, features, question)
        for warning in answer["warnings"]:
            warnings.warn(warning, stacklevel=2)
        return answer

    def export(self, path: AnyPath, table: str | None = None) -> None:
        """Write a table, in the format of the path's extension."""
        result = self._fitted.result
        export_file(self._fitted.input.graph, result, table_named(result, table), Path(path))

    def save(self, path: AnyPath) -> None:
        """Write a folder for `honestone.load`, with the graph and the result. An earlier one there is replaced."""
        source = self._fitted.input
        sessions = source.session_ids.to_order() if source.session_ids else None
        saved = Saved(self._to_saved(), source.graph, source.report, source.node_ids.to_order(), sessions)
        write_saved(Path(path), saved, self._fitted.result)

    @property
    def _fitted(self) -> Fitted:
        check_is_fitted(self)
        return self._state

    def _job_params(self) -> Params:
        """The parameters that were given, in one flat namespace, as a request to the service has them."""
        defaults = {field.name: field.default for field in fields(self) if field.name != "verbose"}
        return {
            name: getattr(self, name)
            for name, default in defaults.items()
            if name in self._given or getattr(self, name) is not default
        }

    def _task(self, source: GraphInput, **inputs: Any) -> Task:
        options, method = self._kind.parse(self._job_params())
        return self._kind.task_type(graph=source.graph, options=options, method=method, **inputs)

    def _run(self, source: GraphInput, task: Task) -> Self:
        task.check()
        with progress_bars(self.verbose) as progress:
            self._state = Fitted(source, replace(task, progress=progress).run())
        return self

    def _fit(self, source: GraphInput, **inputs: Any) -> Self:
        task = self._task(source, **inputs)
        # The service refuses this. Here it only warns, since programs that pass `use_features=True` have always run.
        if task.lacks_features and isinstance(task.method, GraphstoneOptions):
            warnings.warn("`use_features` is set, and the graph has no features. None were used.", stacklevel=3)
            task = replace(task, method=task.method.model_copy(update={"use_features": False}))
        return self._run(source, task)

    def _applied(self, source: GraphInput, **inputs: Any) -> Self:
        applied = copy.copy(self)._run(source, self._task(source, model=self._fitted.result, **inputs))
        if (drift := applied._fitted.drift) and drift.refit:
            warnings.warn(drift.verdict, stacklevel=3)
        return applied

    def _to_saved(self) -> SavedEstimator:
        def plain(value: Any) -> Any:
            if isinstance(value, Estimator):
                return value._to_saved()
            return value.tolist() if hasattr(value, "tolist") else value  # a grid search hands over NumPy's numbers

        params = {name: plain(value) for name, value in self.get_params(deep=False).items()}
        return SavedEstimator(type(self).__name__, params, sorted(self._given))
