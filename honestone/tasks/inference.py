"""Answer for a node that the graph lacks, or for new edges of one that it has. Nothing is stored.

A kind of job declares an `Inference`. The route, the estimators and the command all call `infer`.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Generic

from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypeVar

from honestone.data.arrival import Arrival
from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.errors import InputError, OptionError
from honestone.readers.arrival import MAX_EDGES, Edge, NewEdges, as_spelled_in
from honestone.readers.arrival_features import Row, read_feature_row
from honestone.search.filters import Filter
from honestone.tasks import KINDS
from honestone.tasks.kind import Kind

ResultT = TypeVar("ResultT", bound=Result, default=Any)


class Question(BaseModel):
    """What may be asked beside the node. Each is as in the job's own query."""

    model_config = ConfigDict(extra="forbid")

    k: int = Field(10, ge=1, description="How many neighbours or links.")
    where: list[str] = []
    exclude: list[str] = []
    type: str | None = Field(None, description="Only neighbours of this type.")
    exact: bool = Field(False, description="Scan every vector, even if the result has an index.")
    explain: bool = Field(False, description="Add an `explanation` to each neighbour or link.")
    label: str | None = Field(None, description="A class to ask about, in place of the likeliest.")


class Notes(BaseModel):
    """What every answer has."""

    is_new: bool = Field(description="Whether the graph lacks the node.")
    unknown: list[str] = Field(description="The other ends that the graph lacks. Their edges were left out.")
    warnings: list[str] = Field(description="Whatever was ignored or assumed.")


@dataclass(frozen=True)
class Inference(ABC, Generic[ResultT]):
    answer_type: ClassVar[type[BaseModel]]  # which has `node` and `reasons`
    takes: ClassVar[tuple[str, ...]] = ()  # the fields of `Question` that it reads

    graph: Graph
    result: ResultT
    question: Question

    @abstractmethod
    def check(self) -> None:
        """Raise `InputError` if this result cannot answer, and say what can."""

    @property
    @abstractmethod
    def uses_features(self) -> bool: ...

    @abstractmethod
    def inferred(self, arrival: Arrival) -> BaseModel:
        """What the model would say on the graph that has the new edges and features."""

    @abstractmethod
    def stored(self, node: int) -> BaseModel:
        """What the job says of a node as it is."""

    @cached_property
    def passing(self) -> Filter:
        return Filter.of(self.graph, self.question.where, self.question.exclude)


def infer(
    kind: Kind, graph: Graph, result: Result, name: str, edges: Sequence[Edge], features: Row | None, question: Question
) -> dict[str, Any]:
    """The fields of the kind's answer, and those of `Notes`."""
    inference = _inference(kind, graph, result, question)
    (name,) = as_spelled_in(graph, [name])
    node = found if (found := graph.ids.find(name)) is not None else graph.node_count
    new = NewEdges.read(graph, name, edges)
    warnings = [*new.warnings, *inference.passing.warnings]
    if graph.features and not inference.uses_features:
        if features:
            warnings.append("The job used no features, so these were ignored.")
        graph, features = replace(graph, features=None), None
    row = read_feature_row(graph, node, features, warnings)

    if found is not None and row is None and len(new.spokes.others) == 0:
        answer = inference.stored(node)
    elif found is not None and len(graph.neighbours(node)) > MAX_EDGES:
        warnings.append(f"The node has over {MAX_EDGES:,} links already, so this is its answer without the changes.")
        answer = inference.stored(node)
    else:
        answer = inference.inferred(Arrival.at(graph, name, node, new.spokes, row, new.has_times))
    return answer.model_dump() | dict(Notes(is_new=found is None, unknown=new.unknown, warnings=warnings))


def _inference(kind: Kind, graph: Graph, result: Result, question: Question) -> Inference:
    if (inference_type := kind.inference_type) is None:
        able = [name for name, other in KINDS.items() if other.inference]
        raise InputError(f"A {kind.name} job cannot answer for a new node. These kinds can: {', '.join(able)}.")
    # `k` is let through, so that one request suits every kind.
    for name in sorted(question.model_dump(exclude_defaults=True).keys() - {"k", *inference_type.takes}):
        raise OptionError(f"`{name}` does not apply to a job of kind {kind.name}. Leave it out.")
    inference = inference_type(graph, result, question)
    inference.check()
    return inference
