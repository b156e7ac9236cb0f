"""What a model joins, beyond the sessions that logins join."""

from dataclasses import dataclass, field

from honestone.tasks.stitching.precision import threshold_for_known
from honestone.tasks.stitching.summary import HeldOutReport, LabelSource


@dataclass(frozen=True)
class Policy:
    verdict: str  # tells the user what was joined, and why
    taught_by: LabelSource | None = None
    threshold: float | None = None  # the lowest linkage that joins two clusters; None if the scorer joins nothing
    rule: list[str] = field(default_factory=list)  # sessions that agree on these attributes are joined unscored
    report: HeldOutReport = field(default_factory=HeldOutReport)
    caution: float = 1  # see `precision.caution_for`
    floor_for_known: float = 0  # matching against profiles decides the less sure cases better than a pair can

    @property
    def threshold_for_known(self) -> float | None:
        return (
            None if self.threshold is None else threshold_for_known(self.threshold, self.caution, self.floor_for_known)
        )
