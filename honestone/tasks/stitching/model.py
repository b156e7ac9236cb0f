"""What a stitch result holds beside its tables. The fields' names are part of the stored format."""

from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np

from honestone.data.digests import combine
from honestone.data.names import Names
from honestone.data.result import Result
from honestone.data.storage import formerly
from honestone.data.weblog import Log
from honestone.errors import InputError
from honestone.numerics.arrays import Ints
from honestone.tasks.stitching.features import PairFeatures
from honestone.tasks.stitching.people.attribution import PersonModel
from honestone.tasks.stitching.people.directory import Directory
from honestone.tasks.stitching.policy import Policy
from honestone.tasks.stitching.rules import attributes_in
from honestone.tasks.stitching.scorer import Scorer
from honestone.tasks.stitching.sessions import Sessions
from honestone.tasks.stitching.summary import StitchSummary
from honestone.tasks.stitching.visitors import Matches


@dataclass(frozen=True)
class StitchModel:
    """What stitching another log needs. It holds the names of attributes, and none of their values."""

    scorer: Scorer | None  # None if the log had too little to train on
    policy: Policy
    people: PersonModel | None = None  # None unless logins trained it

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
    """For each row of `matches` with a session of an earlier log, the digests of the values that the two share."""

    indptr: Ints
    values: Ints

    @classmethod
    def of(cls, sessions: Sessions, matches: Matches) -> Self:
        """It keeps no value that the session in this log lacks, so these digests need no key."""
        with_earlier = np.flatnonzero(matches.positions[:, 1] < 0)
        own, earlier = (sessions.take(places) for places in matches.places[with_earlier].T)
        own_entries, earlier_entries = (combine(side.rows.astype(np.int64), side.values) for side in (own, earlier))
        is_shared = np.isin(earlier_entries, own_entries)
        counts = np.bincount(with_earlier[earlier.rows[is_shared]], minlength=len(matches.places))
        return cls(np.cumulative_sum(counts, include_initial=True), earlier.values[is_shared])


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
    key_fingerprint: str | None = None  # of the key to their values' digests, if they have one
    logins: Names | None = None  # of the people in the timeline
    directory: Directory | None = None
    positions: Ints | None = None  # the inverse of `places`, with -1 for a session of an earlier log


StitchResult = Result[StitchSummary, StitchIndex, StitchModel]
