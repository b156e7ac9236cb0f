"""The estimator for a kind of job, or for a saved folder. A kind with no hand-written class is given a plain one."""

from dataclasses import field, make_dataclass
from functools import cache
from pathlib import Path
from typing import Any

from honestone.errors import NewerFormatError
from honestone.estimators.base import CLASSES, AnyPath, Estimator, Fitted
from honestone.estimators.embedders import EMBEDDERS, Embedder, OnEmbedding
from honestone.estimators.ids import UserIds
from honestone.estimators.inputs import GraphInput, read_graph
from honestone.estimators.saving import SavedEstimator, read_saved, read_saved_result
from honestone.tasks import KINDS
from honestone.tasks.kind import SERVICE_ONLY, Kind, Params


def estimator_for(kind: Kind, params: Params) -> Estimator:
    """An unfitted estimator with a job's parameters, which are checked here."""
    options, method = kind.parse(params)
    given = options.model_dump(exclude_unset=True, exclude=SERVICE_ONLY)
    for_embedder = method.model_dump(exclude_unset=True, exclude={"method"})
    if kind is Embedder._kind:
        return EMBEDDERS[method.method](**given | for_embedder)
    if kind.default_method and method.model_fields_set - {"seed"}:
        given["embedding"] = EMBEDDERS[method.method](**for_embedder)
    return _class_for(kind)(**given)


def load(path: AnyPath) -> Any:
    """The estimator that `save`, or a command's `--save`, wrote.

    Its arrays are memory-mapped, and no code in the folder is ever run.

    Examples
    --------
    >>> import tempfile, honestone
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     honestone.HONERole(dimensions=8).fit([("a", "b")]).save(folder)
    ...     honestone.load(folder)
    HONERole(dimensions=8)
    """
    saved = read_saved(Path(path))
    estimator, graph = _rebuild(saved.estimator), saved.graph
    nodes = UserIds.of(graph.ids, saved.nodes.integers, saved.nodes.order)
    sessions = None
    if graph.log and saved.sessions:
        sessions = UserIds.of(graph.log.ids, saved.sessions.integers, saved.sessions.order)
    result = read_saved_result(Path(path), saved, estimator._kind.task_type.result_type)
    estimator._state = Fitted(GraphInput(graph, saved.report, nodes, sessions), result)
    return estimator


@cache
def _class_for(kind: Kind) -> type[Estimator]:
    for estimator in CLASSES.values():
        if vars(estimator).get("_kind") is kind:
            return estimator

    def apply(self: Estimator, graph: Any, **read_options: Any) -> Estimator:
        return self._applied(read_graph(graph, **read_options))

    return make_dataclass(
        kind.name.title(),
        [
            (name, option.annotation, field(default=option.default))
            for name, option in kind.options.model_fields.items()
            if name not in SERVICE_ONLY
        ],
        bases=(OnEmbedding if kind.default_method else Estimator,),
        namespace={"_kind": kind, "__doc__": kind.about} | ({"apply": apply} if "model" in kind.inputs else {}),
        kw_only=True,
        eq=False,
        repr=False,
    )


def _rebuild(saved: SavedEstimator) -> Estimator:
    classes = {kind.name.title(): _class_for(kind) for kind in KINDS.values()} | CLASSES
    if saved.class_name not in classes:
        raise NewerFormatError(f"This holds a {saved.class_name}, which this release of honestone lacks. Upgrade.")
    params: dict[str, Any] = {
        name: _rebuild(value) if isinstance(value, SavedEstimator) else value for name, value in saved.params.items()
    }
    estimator = classes[saved.class_name](**params)
    estimator._given = frozenset(params if saved.given is None else saved.given)
    return estimator
