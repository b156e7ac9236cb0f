"""The options of the two HONE methods."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from honestone.motifs.catalogue import EDGE_ORBITS, Motif
from honestone.motifs.summary import MaxSampledDegree
from honestone.options import EmbeddingOptions

Variant = Literal["W", "P", "L", "L_norm", "L_rw"]
Loss = Literal["squared", "poisson"]
MotifDegree = Literal["out", "in", "total"]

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
    diffuse_by: Literal["variant", "L_norm"] = Field(
        "variant", description="The matrix that diffuses. The normalised Laplacian turns `diffusion` on."
    )
    diffuse_into: Literal["Y", "Z"] = Field(
        "Y",
        description="Factor the diffused columns with the local factors (Y), or append them to the vectors (Z), which "
        "turns `diffusion` on and makes the vectors longer than `dimensions`.",
    )
    nonnegative: bool = Field(
        False, description="Keep every factor at or above zero, so that a vector is a mixture. Needs `variant` W or P."
    )
    loss: Loss = Field(
        "squared", description="What the factors minimise. Poisson factors are rates, so they are always non-negative."
    )
    motif_degree: MotifDegree | None = Field(
        None,
        description="In a directed graph, follow the edges forwards (out), backwards (in) or both ways (total), and "
        "normalise by that degree. By default, direction is ignored.",
    )
    max_sampled_degree: MaxSampledDegree = None

    @property
    def has_nonnegative_factors(self) -> bool:
        return self.nonnegative or self.loss == "poisson"

    @model_validator(mode="before")
    @classmethod
    def _turn_diffusion_on(cls, given: Any) -> Any:
        if isinstance(given, dict) and (given.get("diffuse_by") == "L_norm" or given.get("diffuse_into") == "Z"):
            return {"diffusion": True, **given}
        return given

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if len(set(self.motifs)) < len(self.motifs):
            raise ValueError("motifs names a motif twice")
        if len(self.motifs) * self.steps * self.local_dimensions > MAX_LOCAL_COLUMNS:
            raise ValueError(f"motifs x steps x local_dimensions may be at most {MAX_LOCAL_COLUMNS}; lower one")
        if self.has_nonnegative_factors and self.variant.startswith("L"):
            raise ValueError(
                "a Laplacian's links are negative, so non-negative or Poisson factors could fit only its diagonal; "
                "use variant W or P"
            )
        if not self.diffusion and (self.diffuse_by, self.diffuse_into) != ("variant", "Y"):
            raise ValueError("diffuse_by and diffuse_into need diffusion; leave them out, or turn it on")
        return self


class HoneRoleOptions(EmbeddingOptions):
    """Diffused motif counts. Nodes with equal roles get equal vectors, wherever they are."""

    method: Literal["hone-role"] = "hone-role"
    use_features: bool = Field(False, description="Use the graph's `features` too.")
