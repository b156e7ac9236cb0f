"""What a stitch result holds beside its tables. The fields' names are part of the stored format."""

from dataclasses import dataclass
from typing import Annotated

from honestone.data.result import Result
from honestone.data.storage import formerly
from honestone.data.weblog import Log
from honestone.errors import InputError
from honestone.numerics.arrays import Ints
from honestone.tasks.stitching.features import PairFeatures
from honestone.tasks.stitching.policy import Policy
from honestone.tasks.stitching.rules import attributes_in
from honestone.tasks.stitching.scorer import Scorer
from honestone.tasks.stitching.sessions import Sessions
from honestone.tasks.stitching.summary import StitchSummary


@dataclass(frozen=True)
class StitchModel:
    """What stitching another log needs. It holds the names of attributes, and none of their values."""

    scorer: Scorer | None  # None if the log had too little to train on
    policy: Policy

    def check_applies_to(self, log: Log) -> None:
        scored_attributes = self.scorer.limits if self.scorer else ()
        needed = {*scored_attributes, *attributes_in(self.policy.rule)}
        if missing := sorted(needed - {*log.attributes, *log.left_out}):
            raise InputError(
                f"The model compares sessions by {', '.join(missing)}, which this log lacks. Its attributes are: "
                f"{', '.join(log.attributes) or 'none'}. Name its columns as in the log that the model was trained on."
            )


@dataclass(frozen=True)
class EarlierValues:
    """For each row of `matches` whose other session is from an earlier log, the digests of that session's values."""

    indptr: Ints
    values: Ints


@dataclass(frozen=True)
class StitchIndex:
    """What queries and the next log need. A session's place is its position in the `Timeline`."""

    places: Ints  # of the log's sessions, in the order of their ids
    people: Ints  # at each place, the digest of the login
    members: Ints  # the log's sessions, sorted by visitor and then by time
    starts: Ints  # where each visitor begins in `members`
    matched: Ints  # for each row of `matches`, the places of its two sessions
    earlier: EarlierValues
    pair_features: Annotated[PairFeatures | None, formerly("scene", now="pair_features")]
    memory: Sessions  # those that the next log is matched against


StitchResult = Result[StitchSummary, StitchIndex, StitchModel]
