from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from honestone.data.events import DAY, Events
from honestone.tasks.links.forecast.windows import ShortHistoryError, Windows


def events_on(days):
    times = np.asarray(days, float) * DAY
    return Events(np.zeros(len(times), np.int32), np.ones(len(times), np.int32), times)


DAILY = events_on(range(1000))


def test_the_default_horizon_is_the_time_of_the_last_twentieth():
    windows = Windows.of(events_on([*range(950), *range(951, 1051, 2)]), None)
    assert (windows.horizon_days, windows.report_days, windows.report) == (100, 100, (950, 1000))
    assert windows.training == [(stop - 50, stop) for stop in range(950, 550, -50)]


@pytest.mark.parametrize(
    ("horizon_days", "report_days", "training_events", "training_windows"),
    [(30, 30, 30, 8), (200, 200, 80, 7), (5000, 334, 80, 5), (0.5, 20, 20, 8)],
    ids=["as asked", "long", "too long", "too short"],
)
def test_the_report_is_for_the_horizon_if_the_history_allows(
    horizon_days, report_days, training_events, training_windows
):
    windows = Windows.of(DAILY, horizon_days)
    assert (windows.horizon_days, windows.report_days) == (horizon_days, report_days)
    assert windows.report == (1000 - report_days, 1000)
    assert [stop - cut for cut, stop in windows.training] == [training_events] * training_windows


@given(
    events_per_day=st.lists(st.integers(10, 40), min_size=20, max_size=60),
    horizon_days=st.none() | st.floats(0.01, 100),
)
def test_windows_follow_each_other_and_never_part_events_of_one_time(events_per_day, horizon_days):
    events = events_on(np.repeat(np.arange(len(events_per_day)), events_per_day))
    windows = Windows.of(events, horizon_days)
    latest_first = [windows.report, *windows.training]
    assert windows.report.stop == len(events)
    assert all(later.cut == earlier.stop for later, earlier in pairwise(latest_first))
    assert all(0 < cut < stop and events.times[cut - 1] < events.times[cut] for cut, stop in latest_first)


@pytest.mark.parametrize("horizon_days", [None, 1, 1000])
@pytest.mark.parametrize(
    ("days", "reason"),
    [
        ([7] * 500, "Every event has the same time"),
        (range(199), "There are 199 events, and it takes 200"),
        ([0] * 250 + [1] * 250, "too few different times"),
        ([0] * 495 + [1, 2, 3, 4, 5], "too few different times"),
        ([0, 1, 2, 3, 4] + [5] * 495, "too few different times"),
    ],
)
def test_a_history_that_cannot_be_cut_says_why(days, reason, horizon_days):
    with pytest.raises(ShortHistoryError, match=reason):
        Windows.of(events_on(days), horizon_days)
