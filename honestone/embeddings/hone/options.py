"""The options of the two HONE methods."""

from typing import Literal, Self

from pydantic import Field, model_validator

from honestone.motifs.catalogue import EDGE_ORBITS, Motif
from honestone.options import EmbeddingOptions

Variant = Literal["W", "P", "L", "L_norm", "L_rw"]

MAX_LOCAL_COLUMNS = 8192  # the global factor decomposes a square matrix of this size


class HoneOptions(EmbeddingOptions):
    """The paper's method. Vectors reflect where a node is as well as its role."""

    method: Literal["hone"] = "hone"
    variant: Variant = Field(
        "P",
        description="The matrix made from each motif graph: weights, transition probabilities, or the plain, "
        "normalised or random-walk Laplacian.",
    )
    steps: int = Field(2, ge=1, le=16, description="Each motif graph's powers 1 to `steps` are factored.")
    motifs: tuple[Motif, ...] = Field(
        EDGE_ORBITS, min_length=1, description="Edge orbits, or whole graphlets, whose orbits are then summed."
    )
    delta: int = Field(1, ge=1, lt=2**63, description="A motif graph keeps the edges with at least this count.")
    local_dimensions: int = Field(16, ge=1, le=256, description="Singular vectors taken for each motif and step.")
    diffusion: bool = Field(
        False, description="Also diffuse each node's motif counts, and any features, along each motif graph."
    )

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if len(set(self.motifs)) < len(self.motifs):
            raise ValueError("motifs names a motif twice")
        if len(self.motifs) * self.steps * self.local_dimensions > MAX_LOCAL_COLUMNS:
            raise ValueError(f"motifs x steps x local_dimensions may be at most {MAX_LOCAL_COLUMNS}; lower one")
        return self


class HoneRoleOptions(EmbeddingOptions):
    """Diffused motif counts. Nodes with equal roles get equal vectors, wherever they are."""

    method: Literal["hone-role"] = "hone-role"
    use_features: bool = Field(False, description="Use the graph's `features` too.")
