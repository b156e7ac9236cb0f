import pandas as pd
import pyarrow as pa
import pytest

import honestone
from honestone.errors import InputError
from tests.support import analytics
from tests.support.analytics import CHROME, GOOGLEBOT

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

LOG = {"session_column": "session", "user_column": "user"}
BROWSER = CHROME.format(120)
ACCESS_LOG = (
    '10.0.0.1 - - [14/Mar/2026:10:00:00 +0000] "GET /a HTTP/1.1" 200 5 "-" "-"\n'
    "broken\n"
    '10.0.0.2 - - [14/Mar/2026:10:00:00 +0000] "GET /b HTTP/1.1" 404 5 "-" "Lynx"\n'
    '10.0.0.1 - - [14/Mar/2026:12:00:00 +0000] "GET /c HTTP/1.1" 200 5 "-" "-"\n'
)


def day(rows, **earlier):
    events = pd.DataFrame(rows, columns=["session", "user", "cookie", "ip", "user_agent"])
    return honestone.Stitcher().fit(events, **LOG, **earlier)


def groups(visitors):
    return pd.factorize(visitors)[0].tolist()


def test_a_crawler_is_one_visitor_in_every_log_and_never_a_person():
    rows = [("a", "ann", "c1", "1", BROWSER), ("b", "", "c1", "1", GOOGLEBOT), ("c", "", "c1", "1", BROWSER)]
    monday = day([*rows, ("d", "", "c2", "2", GOOGLEBOT)])
    table = monday.table("visitors")
    assert (groups(table.visitor), table.robot.tolist()) == ([0, 1, 0, 1], [False, True, False, True])
    assert (monday.visitor("d")["robot"], monday.visitor("d")["joins"][0]["reason"]) == (True, "robot")
    assert monday.score_pairs([("b", "d"), ("a", "b")]).tolist() == [1, 0]

    tuesday = day([("e", "", "c3", "3", GOOGLEBOT), ("f", "", "c2", "2", BROWSER)], previous=monday)
    assert tuesday.visitors_["e"] == monday.visitors_["b"] != tuesday.visitors_["f"]
    assert day(rows, previous=monday).visitors_.equals(monday.visitors_[:3])


def test_visitors_outlast_the_first_log_in_which_times_are_read():
    events = pd.DataFrame({"session": ["a"], "cookie": ["c1"]})
    untimed = honestone.Stitcher().fit(events, session_column="session")
    timed = events.assign(session="b", derived_tstamp="2026-03-14 10:00:00")
    assert untimed.apply(timed, session_column="session", previous=untimed).visitors_["b"] == untimed.visitors_["a"]


def test_sessions_join_on_any_identifier():
    events = pd.DataFrame({"session": list("abcd"), "cookie": list("1123"), "device_id": list("7889")})
    stitcher = honestone.Stitcher().fit(events, session_column="session")
    assert groups(stitcher.visitors_) == [0, 0, 0, 1]
    assert stitcher.summary_["joined_outright_by"] == ["cookie or device_id"]
    assert groups(stitcher.apply(events, session_column="session").visitors_) == [0, 0, 0, 1]
    with pytest.raises(InputError, match="device_id, which this log lacks"):
        stitcher.apply(events.drop(columns="device_id"), session_column="session")


def test_padded_ids_are_warned_of_and_lose_no_row(tmp_path):
    events = pd.DataFrame({"session": ["s1  ", " s2", None, "s3 "], "cookie": list("aabb"), "visitor": 7}, [9, 9, 4, 2])
    with pytest.warns(UserWarning, match="ids in column 'session' were trimmed"):
        honestone.Stitcher().fit(events, session_column="session").save(tmp_path / "saved")
    stitcher = honestone.load(tmp_path / "saved")
    labelled = stitcher.label(events)
    assert labelled[events.columns].equals(events)
    assert groups(labelled.stitched_visitor) == [0, 0, -1, 1]
    assert stitcher.label(events[::-1]).equals(labelled[::-1])
    assert stitcher.label(pa.table({"session": ["s3"], "page": ["/"]})).visitor[0] == stitcher.visitors_["s3"]
    with pytest.raises(InputError, match="'s4' is not in the log"):
        stitcher.label(events.assign(session="s4"))


def test_every_line_of_an_access_log_is_labelled(tmp_path):
    (path := tmp_path / "access.log").write_text(ACCESS_LOG)
    stitcher = honestone.Stitcher().fit(path)
    labelled = stitcher.label(path)
    assert (labelled.text.tolist(), groups(labelled.session)) == (ACCESS_LOG.splitlines(), [0, -1, 1, 2])
    rows = stitcher.table("rows")
    assert (rows.line.tolist(), rows.visitor.tolist()) == ([1, 3, 4], labelled.visitor.dropna().tolist())
    assert sorted(stitcher.table("sessions").user_agent) == ["-", "-", "Lynx"]


def test_a_nested_export_keeps_its_columns(tmp_path):
    events = pa.Table.from_pylist(analytics.ga4()[:24]).to_pandas()
    events.to_parquet(path := tmp_path / "events.parquet")
    stitcher = honestone.Stitcher().fit(path)
    for labelled in (stitcher.label(path), stitcher.label(events)):
        assert (labelled.geo[0], groups(labelled.visitor)) == ({"city": "City 0"}, groups(events.user_pseudo_id))
