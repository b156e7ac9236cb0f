"""What a links job reports."""

from typing import Literal

from pydantic import Field

from honestone.data.drift import ModelSummary
from honestone.data.summary import Summary, if_present


class LinksQuality(Summary):
    """How well one way of scoring pairs finds the held-out edges."""

    auc: float = Field(description="ROC AUC of the held-out edges against random non-edges.")
    average_precision: float = Field(description="On the same pairs as `auc`.")
    mrr: float | None = Field(
        description="A held-out edge's mean reciprocal rank among all the nodes that one of its ends is not linked to. "
        "It is estimated from the likely nodes and a sample of the others. Null if no edge could be ranked."
    )
    hits_at_10: float | None = Field(description="The share of ranked edges that are in the top ten. Null with `mrr`.")


class LinksHeldOut(Summary):
    """The pairs that quality was measured on. Training saw none of them."""

    edges: int = Field(description="Edges that were held out.")
    non_edges: int = Field(description="Random non-edges that they were compared with.")
    ranked_edges: int = Field(description="Held-out edges behind `mrr` and `hits_at_10`. Both ends have other edges.")
    mean_rivals: float = Field(description="The mean number of non-edges that each of those was ranked among.")


class LinksSuggestions(Summary):
    """A check of the probabilities on a sample of nodes. They are calibrated if `expected_right` is near `right`."""

    made: int = Field(description="Links suggested for the sampled nodes.")
    expected_right: float = Field(description="The sum of their probabilities.")
    right: int = Field(description="Those that are held-out edges.")


class LinksSummary(LinksQuality, ModelSummary):
    """The pair model's quality on held-out edges, beside simpler scores."""

    split: Literal["random"] = Field("random", description="The held-out edges were chosen at random, and not by time.")
    verdict: str | None = if_present("What the figures measure, and which baselines did better, in one sentence.")
    from_model: bool | None = if_present(
        "True if the job applied an earlier `model`. Every figure but `base_rate` is then the earlier graph's."
    )
    baselines: dict[str, LinksQuality] = Field(
        description="The same figures for simpler scores, and for the model without its embedding."
    )
    beaten_by: list[str] = Field(
        description="The baselines that have a higher `auc`, `mrr` or `hits_at_10` than the model."
    )
    held_out: LinksHeldOut
    suggestions: LinksSuggestions
    base_rate: float = Field(description="The share of all unlinked pairs that the probabilities assume to be true.")
    warnings: list[str] = Field([], description="Says so if the graph has times, and they could not be used.")


class LinksPaperBaseline(Summary):
    """A simpler score, on the HONE paper's experiment."""

    auc: float = Field(description="ROC AUC of the hidden edges against random non-edges.")


class LinksPaperSummary(Summary):
    """The HONE paper's experiment: logistic regression on the mean of each pair's two vectors."""

    auc: float = Field(description="Cross-validated ROC AUC of the hidden edges against random non-edges.")
    steps: int | None = Field(description="The `steps` that were chosen for `hone`. Null for other methods.")
    inverse_penalty: float = Field(description="The C that was chosen for logistic regression.")
    pairs: int = Field(description="The pairs behind `auc`. The choices were made on others.")
    baselines: dict[str, LinksPaperBaseline] = Field(description="The product of the two nodes' degrees.")
