import gzip
import io
import json

import numpy as np
import pandas as pd
import pytest

from tests.support.client import as_csv
from tests.support.reading import edges, error, load, warnings

ROWS = [
    ("s1", "2026-03-14 10:00:00", "007", "ann"),
    ("s1", "2026-03-14 10:05:00", "7", ""),
    ("s2", "2026-03-15", "7", ""),
]
HEADER = "Visit,When,Cookie ID,Login"
LOG = {"session_column": "visit", "time_column": "when", "user_column": "login"}


def parquet():
    sink, frame = io.BytesIO(), pd.DataFrame(ROWS, columns=HEADER.split(","))
    frame.assign(When=pd.to_datetime(frame["When"], format="ISO8601")).to_parquet(sink)
    return sink.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        as_csv(ROWS, HEADER),
        "March\n\n" + as_csv(ROWS, HEADER).replace(",", ";"),
        gzip.compress(
            "".join(json.dumps(dict(zip(HEADER.split(","), row, strict=True))) + "\n" for row in ROWS).encode()
        ),
        gzip.compress(parquet()),
    ],
    ids=["csv", "titled", "json lines", "parquet"],
)
def test_a_log_links_sessions_to_typed_values(content):
    expected = {("cookie_id:007", "session:s1"), ("cookie_id:7", "session:s1"), ("cookie_id:7", "session:s2")}
    assert edges(content, **LOG) == expected
    loaded = load(content, **LOG)
    assert (loaded.graph.log.ends - loaded.graph.log.starts).tolist() == [300, 0]
    assert [column.became for column in loaded.report.read_as.columns.values()] == [
        "session",
        "time",
        "attribute",
        "user",
    ]


def test_columns_that_would_leak_or_tell_nothing_are_left_out_aloud():
    rows = [
        (f"s{n // 2}", f"e{n}", f"p{n % 7}", *(("ann", "ann@x.example") if n < 10 else ("", ""))) for n in range(40)
    ]
    content, options = (
        as_csv(rows, "session,event_id,page,user,email"),
        {"session_column": "session", "user_column": "user"},
    )
    assert load(content, **options).graph.log.attributes == ["page"]
    assert "'email' was left out, since it is filled only on logged-in rows" in warnings(content, **options)
    assert "'event_id' was left out, since it is unique to each event" in warnings(content, **options)
    assert load(content, attribute_columns="email,page", **options).graph.log.attributes == ["page", "email"]


def test_rows_with_no_session_are_counted():
    assert "2 rows have no session" in warnings("session,page\ns,a\n,b\n-,c\n", session_column="session")


def test_a_cut_sessions_id_depends_only_on_its_key_and_start():
    rows = [("a", 1_700_000_000), ("a", 1_700_001_800), ("a", 1_700_003_601), ("b", 1_700_000_000)]
    whole, part = (load(as_csv(events, "ip,time"), session_by="ip").graph.log for events in (rows, rows[2:3]))
    assert np.sort(whole.events).tolist() == [1, 1, 2]
    assert whole.ids.find(part.ids[0]) is not None


def test_a_log_that_is_read_as_edges_says_what_it_lacks():
    hint = "If it is a web log, give `session_column`"
    assert hint in error("Session ID,user,ip\ns1,,10.0.0.1\ns2,bo,10.0.0.2\n")
    assert hint in warnings("Session ID,user,ip\ns1,ana,10.0.0.1\ns2,bo,10.0.0.2\n")
    assert hint not in warnings("src_ip,dst_ip,port\na,b,80\nb,c,22\n")


def test_a_separator_at_the_end_of_each_line_makes_no_attribute():
    assert load("session,ip,\ns1,a,\ns2,a,\n", session_column="session").graph.log.attributes == ["ip"]
