"""The figures that stitching reports."""

from typing import Literal, get_args

from pydantic import Field

from honestone.data.drift import ModelSummary
from honestone.data.summary import Summary, if_present

LabelSource = Literal["logins", "identifier", "halved sessions"]
Reason = Literal["earlier log", "identifier", "login", "model", "person", "robot"]
REASONS: tuple[Reason, ...] = get_args(Reason)  # the `matches` table stores a reason as its position here
# Whose logins a session lacks: only its own, all of those on its device, or all of its person's.
Hiding = Literal["session", "device", "person"]

_INTERVAL = "The 10th and 90th percentiles of a bootstrap over people."


class JoinQuality(Summary):
    """Pairwise figures on the known people, corrected to the pairs that logins do not settle."""

    precision: float | None = Field(description="Null if no two sessions of known people were joined.")
    precision_interval: list[float] = Field(description=_INTERVAL)
    recall: float
    recall_interval: list[float] = Field(description=_INTERVAL)
    pairs: int = Field(description="The joined pairs of known people's sessions that these figures rest on.")


class _AtThreshold(Summary):
    threshold: float


class JoinQualityAtThreshold(JoinQuality, _AtThreshold):
    """The figures if sessions were joined down to this score."""


class SessionPairRanking(Summary):
    """How well a model ranks pairs of sessions of people who were held out from its training."""

    auc: float = Field(description="On random pairs of one person and of two.")
    average_precision: float | None = if_present("On the candidate pairs. Absent if none of them is one person's.")


class SessionPairModelQuality(SessionPairRanking):
    without_embedding: SessionPairRanking = Field(
        description="The same, for a model trained without the vectors. There are none unless a `method` is given."
    )


class HeldOutReport(Summary):
    """What a model keeps of its training, to repeat in `StitchSummary`. Empty unless logins trained it."""

    precision: float | None = if_present()
    precision_interval: list[float] | None = if_present()
    recall: float | None = if_present()
    recall_interval: list[float] | None = if_present()
    pair_model: SessionPairModelQuality | None = if_present()
    login_rate: float | None = if_present()
    by_threshold: list[JoinQualityAtThreshold] | None = if_present()


class AttributionAtThreshold(Summary):
    """The figures if each anonymous session went to its likeliest person from this probability."""

    threshold: float
    sessions: int = Field(description="The anonymous sessions that reach it.")
    precision: float | None = Field(description="The share of them that would go to the right person.")
    precision_interval: list[float] = Field(description=_INTERVAL)


class AttributionReport(Summary):
    """The first step, which gives anonymous sessions to known people. It is measured on sessions with hidden logins."""

    measured_here: bool = Field(True, description="False if the figures are from the log that trained the model.")
    threshold: float | None = Field(None, description="The lowest probability that joins. Null if none is safe.")
    precision: float | None = if_present("Over sessions, at that threshold.")
    precision_interval: list[float] | None = if_present(_INTERVAL)
    first_guesses_right: float | None = if_present("Of all anonymous sessions, whatever their probabilities.")
    anonymous_because: dict[Hiding, float] | None = if_present(
        "The estimated shares of anonymous sessions that lack only their own login, that are on a device where their "
        "person never logs in, and whose person has no profile."
    )
    by_threshold: list[AttributionAtThreshold] | None = if_present("Strictest first.")


class LargeVisitor(Summary):
    visitor: str
    person: str | None = if_present("Its login.")
    sessions: int
    known: bool = Field(description="Whether someone logged in to one of its sessions.")
    session: str = Field(description="Its first session in this log.")
    robot: bool = Field(False, description="Whether that session is a crawler's or a script's.")


class StitchSummary(ModelSummary):
    verdict: str = Field(description="What was joined, and how far to trust it.")
    precision_measured: bool = Field(description="Whether there were enough logins to measure the precision by.")
    taught_by: LabelSource | None = Field(description="Where the model's training labels came from.")
    threshold: float | None = Field(description="The lowest score that joins sessions. Null if the model joins none.")
    threshold_for_known: float | None = Field(description="The lowest score that gives a session to a known person.")
    joined_outright_by: list[str] = Field(description="Sessions that agree on these attributes are joined unscored.")
    sessions: int
    visitors: int
    returning_visitors: int = Field(description="Visitors that an earlier log had too.")
    merges: int = Field(description="Earlier visitor ids that were merged into another.")
    joins: dict[Reason, int] = Field(description="The number of joins for each reason.")
    largest_visitors: list[LargeVisitor]
    known_people: int = Field(description="People who logged in, in this log or a remembered session.")
    forgotten: int | None = if_present("The visitors that `forget` named and that were found.")
    attribution: AttributionReport | None = if_present("The figures below are of the second step, which joins pairs.")
    precision: float | None = if_present("On held-out people of the training log, at the threshold chosen there.")
    precision_interval: list[float] | None = if_present(_INTERVAL)
    recall: float | None = if_present("On held-out people of the training log, at the threshold chosen there.")
    recall_interval: list[float] | None = if_present(_INTERVAL)
    pair_model: SessionPairModelQuality | None = if_present()
    login_rate: float | None = if_present("The estimated share of known people's sessions that are logged in.")
    by_threshold: list[JoinQualityAtThreshold] | None = if_present("On the training log, strictest first.")
    on_this_log: JoinQuality | None = if_present("For an applied model, the figures on this log's known people.")
    baselines: dict[str, JoinQuality] = Field(description="Simple rules, such as joining sessions with one cookie.")
    beaten_by: list[str] = Field(description="The baselines that keep `min_precision` and have a higher recall.")


class StitchPaperBaseline(Summary):
    auc: float


class StitchPaperSummary(Summary):
    """The figures of the HONE paper's experiment, on balanced pairs of sessions."""

    precision: float
    recall: float
    f1: float
    auc: float
    pairs: int = Field(description="The pairs that were scored.")
    baselines: dict[str, StitchPaperBaseline]
