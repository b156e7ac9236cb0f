"""Why a model gave a pair its score."""

import numpy as np
from pydantic import BaseModel, Field

from honestone.numerics.arrays import Floats


class Evidence(BaseModel):
    feature: str
    value: float
    log_odds: float = Field(description="What this feature adds to the pair's log odds.")


class Explanation(BaseModel):
    linked: bool = Field(description="Whether the pair is an edge already, or one visitor.")
    evidence: list[Evidence] = Field(description="The features that matter most for this pair.")
    shared: list[str] = Field(description="Up to ten shared neighbours, rarest first.")


def strongest_evidence(names: list[str], values: Floats, effects: Floats, count: int = 5) -> list[Evidence]:
    """The features that moved one pair's log odds most."""
    return [
        Evidence(feature=names[at], value=float(f"{values[at]:.4g}"), log_odds=round(float(effects[at]), 3))
        for at in np.argsort(-abs(effects), kind="stable")[:count]
        if effects[at] and np.isfinite(values[at])
    ]
