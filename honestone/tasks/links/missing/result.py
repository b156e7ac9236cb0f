"""What a links job stores. The names of the fields are part of the stored format."""

from dataclasses import dataclass
from typing import Annotated, TypeAlias

from honestone.data.result import Result
from honestone.data.storage import formerly
from honestone.numerics.arrays import Ints
from honestone.tasks.links.missing.features import NodeFeatures
from honestone.tasks.links.missing.model import PairModel
from honestone.tasks.links.missing.summary import LinksSummary

__all__ = ["LinksIndex", "LinksResult", "PairModel"]


@dataclass(frozen=True)
class LinksIndex:
    """What queries need besides the graph and the model."""

    node_features: Annotated[NodeFeatures, formerly("scene", now="node_features")]
    hubs: Ints  # for each side of the graph, a row of its nodes by falling degree, padded with -1


LinksResult: TypeAlias = Result[LinksSummary, LinksIndex, PairModel]
