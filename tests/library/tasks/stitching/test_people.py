"""The kernels and the estimates behind matching sessions against people."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax

from honestone import read_graph
from honestone.kernels import habits, likely_owners
from honestone.tasks.stitching.generated_log import example_log
from honestone.tasks.stitching.labels import PersonLabels
from honestone.tasks.stitching.people.calibration import Calibration
from honestone.tasks.stitching.people.directory import Directory, feature_names
from honestone.tasks.stitching.people.hiding import mixture
from honestone.tasks.stitching.profiles import Profiles
from honestone.tasks.stitching.timeline import Timeline

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
QUERIES = np.arange(0, 100, 7, dtype=np.int32)


@pytest.fixture(scope="module")
def indexed():
    """So small that no window cuts a value's uses or a person's sessions short."""
    events = example_log(people=25, seed=2)[0].to_pandas()
    graph = read_graph(events, session_column="session", user_column="user").graph
    sessions = Timeline.of(graph, None, 30).sessions
    profiles = Profiles.of(sessions, dict.fromkeys(sessions.attributes, np.inf))
    directory = Directory.of(profiles, PersonLabels.of(sessions.people))
    assert np.diff(directory.starts).max() <= habits.REACH
    return profiles, directory


def hidden_groups(directory, by_person):
    return directory.people if by_person else np.arange(len(directory.people), dtype=np.int32)


@pytest.mark.parametrize("by_person", [False, True])
def test_shares_equal_those_counted_by_hand(indexed, by_person):
    profiles, directory = indexed
    groups, kinds, person_count = (
        hidden_groups(directory, by_person),
        len(profiles.attributes),
        len(directory.starts) - 1,
    )
    weights = np.pad(profiles.matrix.toarray(), [(0, 0), (0, 1)], constant_values=1)
    importances = np.random.default_rng(0).random((kinds + 1, 2), np.float32)
    rows, scratch = (profiles.indptr, profiles.columns, profiles.weights), np.full(person_count, -1, np.int32)
    found = likely_owners.likely_owners(
        rows, profiles.kinds, importances, directory.uses, groups, QUERIES, 3, 10_000, scratch
    )
    for query, people, shares in zip(QUERIES, *found, strict=True):
        expected = np.zeros((person_count, kinds + 1, 2))
        for column in np.flatnonzero(weights[query]):
            uses = np.flatnonzero((weights[:, column] > 0) & (directory.people >= 0) & (groups != groups[query]))
            before = np.count_nonzero(uses < query)
            nearness = 1 / np.concatenate([np.arange(before, 0, -1), np.arange(1, len(uses) - before + 1)])
            for layer, counts in enumerate((np.ones(len(uses)), nearness)):
                by_user = np.bincount(directory.people[uses], counts, person_count) / (counts.sum() + 0.5)
                expected[:, np.append(profiles.kinds, kinds)[column], layer] += weights[query, column] ** 2 * by_user
        assert people.tolist() == np.argsort(-(importances * np.sqrt(expected)).sum(axis=(1, 2)))[:3].tolist()
        np.testing.assert_allclose(shares, expected[people], atol=1e-5)


@pytest.mark.parametrize("by_person", [False, True])
def test_habits_equal_those_counted_by_hand(indexed, by_person):
    profiles, directory = indexed
    groups, weights = hidden_groups(directory, by_person), profiles.matrix.toarray()
    even = np.ones((len(profiles.attributes) + 1, 2), np.float32)
    people, rows = directory.candidates(profiles, QUERIES, groups, even)
    table = pd.DataFrame(rows, columns=feature_names(profiles))
    for (_, found), row, rank in zip(table.iterrows(), *np.nonzero(people >= 0), strict=True):
        query, theirs = QUERIES[row], directory.sessions_of(people[row, rank])
        theirs = theirs[groups[theirs] != groups[query]]
        (start, end), (starts, ends) = profiles.times[query], profiles.times[theirs].T
        signed_gaps = np.maximum(starts - end, start - ends)
        gaps = signed_gaps.clip(0)
        nearness, in_hours, in_days = (scale / (scale + gaps) for scale in (600, 3 * 3600, 5 * 86_400))
        products = weights[theirs] * weights[query]
        matches, hours_apart = products @ directory.surprises, abs((starts - start + 43_200) % 86_400 - 43_200) / 3600
        expected = {
            "sessions_read": len(theirs),
            "seconds_since_last": signed_gaps[theirs < query].min(initial=1e9),
            "seconds_to_next": signed_gaps[theirs > query].min(initial=1e9),
            "sessions_within_hours": in_hours.sum(),
            "sessions_within_days": in_days.sum(),
            "time_of_day_likeness": (1 - hours_apart / 3).clip(0).mean(),
            "best_match": matches.max(),
            "best_match_within_hours": (matches * in_hours).max(),
            "matches_within_days": matches @ in_days,
        }
        for kind, attribute in enumerate(profiles.attributes):
            shared = products * (profiles.kinds == kind)
            likeness = shared.sum(axis=1)
            expected |= {
                f"{attribute}_usual_likeness": likeness.mean(),
                f"{attribute}_nearby_likeness": np.average(likeness, weights=nearness),
                f"{attribute}_likeness_within_hours": likeness @ in_hours,
                f"{attribute}_rarest_shared": profiles.rarities[shared.any(axis=0)].max(initial=0),
                f"{attribute}_seconds_to_shared": gaps[likeness > 0].min(initial=1e9),
            }
        assert found[list(expected)].to_dict() == pytest.approx(expected, rel=1e-4, abs=1e-5)


def test_a_mixture_is_recovered():
    ways = np.array([[10.0, 20, 70], [30, 60, 10], [90, 9, 1]])
    np.testing.assert_allclose(mixture(100 * ways, [0.2, 0.3, 0.5] @ ways), [0.2, 0.3, 0.5], atol=0.005)


def test_calibration_recovers_the_odds_of_none_of_them():
    rng = np.random.default_rng(0)
    log_odds = rng.normal(0, 3, (20_000, 3))
    log_odds[::2, 2] = -np.inf
    chosen = rng.multinomial(1, softmax(np.pad(0.7 * log_odds - 2, [(0, 0), (0, 1)]), axis=1)).astype(bool)
    found = Calibration.fit(log_odds, chosen[:, :3], np.ones(len(chosen)))
    assert (found.scale, found.shift) == pytest.approx((0.7, -2), abs=0.06)
