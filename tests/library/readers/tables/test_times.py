import pandas as pd
import pytest

from tests.support.client import as_csv
from tests.support.reading import error, load

MOMENT = pd.Timestamp("2026-03-14 15:04:00").timestamp()


def starts(*times, **options):
    rows = [(f"s{number}", f'"{time}"', "x") for number, time in enumerate(times)]
    return load(as_csv(rows, "session,time,page"), session_column="session", **options).graph.log.starts.tolist()


@pytest.mark.parametrize(
    "spelling",
    [
        "2026-03-14T15:04:00Z",
        "2026-03-14T17:04:00+02:00",
        "2026-03-14 15:04",
        "2026/3/14 15:04:00",
        "14.03.2026 15:04",
        "3/14/2026 3:04:00 PM",
        "3/14/26 15:04",
        "14-Mar-2026 15:04",
        "March 14, 2026 3:04 pm",
        "Sat, 14 Mar 2026 15:04:00 GMT",
        "14/Mar/2026:10:04:00 -0500",
        "20260314150400",
        int(MOMENT),
        int(MOMENT * 1000),
        MOMENT / 86400 + 25569,
    ],
)
def test_spellings_of_one_moment(spelling):
    assert starts(spelling) == [pytest.approx(MOMENT, abs=0.01)]


def test_an_ambiguous_date_is_refused_until_a_row_or_the_user_settles_it():
    assert "day-first or month-first" in error("session,time\ns,01/02/2026\n", session_column="session")
    february, january = (pd.Timestamp(day).timestamp() for day in ("2026-02-01", "2026-01-02"))
    assert starts("01/02/2026", "13/02/2026")[0] == february
    assert starts("01/02/2026", time_format="month-first") == starts("01/02/2026", time_format="%m/%d/%Y") == [january]
    assert "Line 3" in error("session,time\ns,2026-01-02\nt,soon\n", session_column="session")


@pytest.mark.parametrize(
    ("cell", "pattern", "moment"),
    [
        ("2026-05-03", "%Y-%d-%m", "2026-03-05"),
        ("20260314T1504", "%Y%m%dT%H%M", "2026-03-14 15:04"),
        ("01/02/2026", "%m/%d/%Y", "2026-01-02"),
        ("01/02/2026 15:04", "%m/%d/%Y", "2026-01-02 15:04"),
        ("01/02/26", "%d/%m/%Y %H:%M", "2026-02-01"),
        ("17:04 +0200 14/03/2026", "%R %z %-d/%m/%Y", "2026-03-14 15:04"),
        ("1773500640", "%s", "2026-03-14 15:04"),
    ],
)
def test_a_given_pattern_is_followed(cell, pattern, moment):
    assert starts(cell, time_format=pattern) == [pd.Timestamp(moment).timestamp()]


@pytest.mark.parametrize(
    ("cell", "pattern"), [("2026-01-13", "%Y-%d-%m"), ("now", "%Y%m%d"), ("2026", "%Q"), ("11", "%d%d")]
)
def test_a_time_that_does_not_fit_its_pattern_is_refused(cell, pattern):
    assert "Line 2" in error(f"session,time\ns,{cell}\n", session_column="session", time_format=pattern)
