"""Rank the known people for each anonymous session, and give it to the first as far as the precision allows."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from honestone.data.weblog import Log
from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.stitching.joins import JoinBatch
from honestone.tasks.stitching.labels import MIN_RETURNING_PEOPLE, PersonLabels
from honestone.tasks.stitching.people.calibration import Calibration
from honestone.tasks.stitching.people.directory import Directory
from honestone.tasks.stitching.people.hiding import groups_by_hiding
from honestone.tasks.stitching.people.ranker import Ranker, Scored
from honestone.tasks.stitching.people.rehearsal import Rehearsal
from honestone.tasks.stitching.profiles import Profiles
from honestone.tasks.stitching.sessions import NOBODY
from honestone.tasks.stitching.summary import AttributionAtThreshold, AttributionReport, Hiding
from honestone.tasks.stitching.timeline import Timeline

LISTED_PEOPLE = 3  # for each session
MAX_RISK = 2  # times the share of mistakes that is allowed. Many sure joins may not pay for a doubtful one
MIN_ANONYMOUS = 30  # sessions, to tell how they came to be anonymous


@dataclass(frozen=True)
class PersonModel:
    ranker: Ranker
    calibration: Calibration
    report: AttributionReport  # with the threshold


@dataclass(frozen=True)
class Attribution:
    """A row for each anonymous session of the log, and a column for each of its likeliest people, best first."""

    directory: Directory
    report: AttributionReport
    places: Ints
    people: Ints  # padded with -1
    probabilities: Floats

    def joins(self, timeline: Timeline) -> JoinBatch:
        """Each session that passes the threshold, surest first, with a logged-in session of its person."""
        best = self.probabilities[:, 0]
        rows = np.flatnonzero((best >= (self.report.threshold or np.inf)) & timeline.is_new[self.places])
        rows = rows[np.argsort(-best[rows], kind="stable")]
        partners = self.directory.next_sessions(self.places[rows], self.people[rows, 0])
        return JoinBatch("person", np.sort(np.column_stack([self.places[rows], partners])), best[rows])


@dataclass(frozen=True)
class Matching:
    """One log's anonymous sessions, and the profiles to match them against."""

    log: Log
    timeline: Timeline
    logins: PersonLabels
    profiles: Profiles
    min_precision: float
    seed: int

    def fit(self) -> tuple[PersonModel, Attribution] | tuple[None, None]:
        ranker = Ranker.fit(self._directory, self.profiles, self._groups, self.seed)
        if ranker is None:
            return None, None
        scored = self._score(ranker)
        model = self._measured(PersonModel(ranker, Calibration(), AttributionReport()), scored)
        return model, self._attribution(model, scored)

    def apply(self, model: PersonModel) -> Attribution | None:
        """The calibration and the threshold are found anew if this log has the logins for it."""
        if len(self.logins.sizes) == 0:
            return None
        scored = self._score(model.ranker)
        carried = replace(model, report=model.report.model_copy(update={"measured_here": False}))
        return self._attribution(self._measured(carried, scored), scored)

    @cached_property
    def _directory(self) -> Directory:
        return Directory.of(self.profiles, self.logins)

    @cached_property
    def _groups(self) -> dict[Hiding, Ints]:
        return groups_by_hiding(self.timeline.sessions, self.logins, self.log)

    @cached_property
    def _anonymous(self) -> Ints:
        is_anonymous = (self.timeline.sessions.people == NOBODY) & ~self.timeline.is_robot
        return np.flatnonzero(is_anonymous & (self.timeline.positions >= 0)).astype(np.int32)

    def _score(self, ranker: Ranker) -> Scored:
        # No logged-in session is in the group of the anonymous ones, so nothing is hidden.
        return ranker.score(self._directory, self.profiles, self._anonymous, self.logins.people)

    def _measured(self, model: PersonModel, scored: Scored) -> PersonModel:
        if self.logins.returning_count < MIN_RETURNING_PEOPLE or len(self._anonymous) < MIN_ANONYMOUS:
            return model
        rehearsal = Rehearsal.of(model.ranker, self._directory, self.profiles, self._groups, scored, self.seed)
        rows = rehearsal.by_threshold()
        chosen = _loosest_safe(rows, self.min_precision)
        report = AttributionReport(
            measured_here=True,
            **(chosen.model_dump(exclude={"sessions"}) if chosen else {}),
            first_guesses_right=round(rehearsal.first_guesses_right, 4),
            anonymous_because=dict(zip(rehearsal.hidings, rehearsal.shares.round(3).tolist(), strict=True)),
            by_threshold=rows,
        )
        return PersonModel(model.ranker, rehearsal.calibration, report)

    def _attribution(self, model: PersonModel, scored: Scored) -> Attribution:
        probabilities = model.calibration.probabilities(scored.log_odds)
        best = np.argsort(-scored.log_odds, axis=1, kind="stable")[:, :LISTED_PEOPLE]
        people, probabilities = np.take_along_axis(scored.people, best, 1), np.take_along_axis(probabilities, best, 1)
        return Attribution(self._directory, model.report, self._anonymous, people, probabilities)


def _loosest_safe(rows: list[AttributionAtThreshold], min_precision: float) -> AttributionAtThreshold | None:
    lowest = round(1 - MAX_RISK * (1 - min_precision), 6)
    safe = [row for row in rows if row.threshold >= lowest and row.precision_interval[0] >= min_precision]
    return safe[-1] if safe else None
