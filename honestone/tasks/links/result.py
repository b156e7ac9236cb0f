"""What a links job stores. The names of the fields are part of the stored format."""

from dataclasses import dataclass
from typing import Annotated, TypeAlias

from pydantic import AliasChoices, Field

from honestone.data.result import Result
from honestone.numerics.arrays import Ints
from honestone.tasks.links.features import NodeFeatures
from honestone.tasks.links.model import PairModel
from honestone.tasks.links.summary import LinksSummary

__all__ = ["LinksIndex", "LinksResult", "PairModel"]


@dataclass(frozen=True)
class LinksIndex:
    """What queries need besides the graph and the model."""

    # Format 1 stores this field as `scene`.
    node_features: Annotated[NodeFeatures, Field(validation_alias=AliasChoices("node_features", "scene"))]
    hubs: Ints  # for each side of the graph, a row of its nodes by falling degree, padded with -1


LinksResult: TypeAlias = Result[LinksSummary, LinksIndex, PairModel]
