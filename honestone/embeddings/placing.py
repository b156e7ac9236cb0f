"""Which embeddings can give a vector to a new node, and what they keep for that."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.data.arrival import Arrival
from honestone.embeddings.hone.arrival import Placed
from honestone.embeddings.hone.role import HoneRoleModel
from honestone.embeddings.methods import EmbeddingModel
from honestone.errors import InputError
from honestone.numerics.arrays import Floats

MAX_VALUE = 1e15  # of a vector, so that float32 holds its squared length
RUN_AGAIN = (
    "This result is from an earlier release, which did not keep what new nodes need. "
    "Run the job again, or apply it to the same graph as `model`. If it used an `embedding`, run that again first."
)
_REMEDIES = {"hone": "", "graphstone": ", or add the node to a version of the graph and apply this job as `model`"}


@dataclass(frozen=True)
class Placer:
    model: HoneRoleModel
    profiles: Floats

    @classmethod
    def of(cls, model: EmbeddingModel | None, profiles: Floats | None) -> Self:
        """Raises `InputError` if these cannot place a node."""
        if not isinstance(model, HoneRoleModel | None):
            raise InputError(
                f"This result rests on the method `{model.method}`, which cannot give a vector to one new node. "
                f"Run the job with `hone-role`, which can{_REMEDIES[model.method]}."
            )
        if model is None or profiles is None:
            raise InputError(RUN_AGAIN)
        return cls(model, profiles)

    @property
    def uses_features(self) -> bool:
        return self.model.pca is not None

    def place(self, arrival: Arrival) -> Placed:
        with np.errstate(over="ignore", invalid="ignore"):
            placed = Placed.of(arrival, self.model, self.profiles)
        if not abs(placed.vector).max() < MAX_VALUE:
            raise InputError("A feature is too far from those of the graph to give a vector. Check its unit.")
        return placed
