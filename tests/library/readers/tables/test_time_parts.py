"""Times that are written as one number, or spread over several columns, in logs and in lists of edges."""

import pandas as pd
import pytest

from tests.support.reading import error, load, warnings

MOMENTS = [pd.Timestamp(moment).timestamp() for moment in ("2026-03-14 09:05", "2026-03-15 15:00")]
ON_THE_HOUR = [MOMENTS[0] - 300, MOMENTS[1]]


def table(names, *rows):
    return f"source,target,{names}\n" + "".join(f"a{number},b,{row}\n" for number, row in enumerate(rows))


@pytest.mark.parametrize(
    ("names", "first", "second", "moments"),
    [
        ("time", "202603140905", "202603151500", MOMENTS),
        ("time", "2026031409", "2026031515", ON_THE_HOUR),
        ("time", "20260314090500000", "20260315150000000", MOMENTS),
        ("time", "20260314T0905", "20260315T1500", MOMENTS),
        ("time", "20260314_100500+0100", "20260315_150000Z", MOMENTS),
        ("date,hour", "2026-03-14,9", "2026-03-15,15", ON_THE_HOUR),
        ("date,hour", "14/03/2026,9 AM", "15/03/2026,3 PM", ON_THE_HOUR),
        ("date,hour,minute", "20260314,9,5", "20260315,15.0,0", MOMENTS),
        ("day,time", "2026-03-14,905", "2026-03-15,1500", MOMENTS),
        ("event_date,event_time", "2026-03-14 00:00:00,09:05:00", "2026-03-15 00:00:00,15:00:00", MOMENTS),
        ("date,time", "46095,0.378472222", "46096,0.625", MOMENTS),
        ("year,month,day,hour,minute", "2026,3,14,9,5", "2026,3,15,15,0", MOMENTS),
    ],
)
def test_logs_find_the_time_and_edges_read_it_alike(names, first, second, moments):
    content = table(names, first, second)
    assert load(content, session_column="source").graph.log.starts.tolist() == moments
    assert load(content, time_column=names).graph.events.times.tolist() == moments


@pytest.mark.parametrize(
    ("names", "row", "pattern"),
    [
        ("time", "2026-14-03 09:05", "%Y-%d-%m %H:%M"),
        ("date,time", "2026-14-03,09:05", "%Y-%d-%m %H:%M"),
        ("date,hour,minute", "03/14/2026,9,5", "%m/%d/%Y"),
        ("time", "2603140905", "%y%m%d%H%M"),
    ],
)
def test_edges_follow_a_pattern(names, row, pattern):
    assert load(table(names, row), time_column=names, time_format=pattern).graph.events.times.tolist() == MOMENTS[:1]


def test_a_finer_time_is_preferred_to_a_date():
    content = table("date,created_at", "2026-03-14,2026-03-14 09:05")
    assert load(content, session_by="source").graph.log.starts.tolist() == MOMENTS[:1]


def test_counts_stay_counts():
    loaded = load(table("time", "202603140905"), session_by="source", time_format="milliseconds")
    assert loaded.graph.log.starts.tolist() == [202603140.905]


@pytest.mark.parametrize("options", [{"session_by": "source"}, {"time_column": "time"}])
def test_doubtful_numbers(options):
    assert "Line 4" in error(table("time", "202603140905", "202603140906", "202603140961"), **options)
    assert "was rounded" in error(table("time", "2.02603E+11", "2.02603E+11"), **options)
    assert "puts them in 1978" in warnings(table("time", "260314090500", "260315150000"), **options)
    assert "puts them in 2052" in warnings(table("time", "2603140905"), **options)


def test_one_stray_does_not_make_minutes_of_hours():
    content = table("date,hour", "2026-03-14,9", "2026-03-14,10", "2026-03-14,120")
    assert "Line 4" in error(content, session_by="source")


def test_seconds_since_midnight_are_not_taken_for_a_clock_time():
    assert "not a time" in error(table("date,time", "2026-03-14,32700"), session_by="source")


def test_sessions_that_are_cut_on_dates_alone_get_a_warning():
    assert "tell only the day" in warnings(table("date", *["2026-03-14"] * 5), session_by="source")
    assert "do not make a time" in error(table("year,hour", "2026,9"), time_column="year,hour")
