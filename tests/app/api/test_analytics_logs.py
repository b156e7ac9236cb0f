from tests.support import analytics
from tests.support.analytics import GOOGLEBOT


def test_an_export_is_stitched_with_no_options_and_every_row_comes_back(api):
    events = analytics.snowplow()[:40].copy()  # five browsers, of which the last two are one crawler
    events.loc[24:, "useragent"] = GOOGLEBOT
    events["domain_sessionid"] += "  "
    events.loc[9, ["domain_sessionid", "domain_userid"]] = None
    graph = api.upload(events.to_csv(index=False))
    assert (graph["read_as"]["export"], graph["read_as"]["robot_sessions"]) == ("Snowplow", 8)
    assert "ids in column 'domain_sessionid' were trimmed" in " ".join(graph["warnings"])

    job = api.run(graph["id"], kind="stitch")
    rows = api.table(job, "rows")
    assert [(row["row"], row["line"]) for row in rows] == [(number, number + 1) for number in range(1, 41)]
    visitors = [row["visitor"] for row in rows]
    expected = [visitors[min(row - row % 8, 24)] for row in range(40)]
    assert (visitors, len(set(expected))) == ([*expected[:9], None, *expected[10:]], 4)
    assert [row["robot"] for row in rows] == [False] * 24 + [True] * 16
    assert api.about("visitors", rows[-1]["session"], job=job)["robot"]
