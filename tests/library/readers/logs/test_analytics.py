import csv
import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest

import honestone
from tests.support import analytics
from tests.support.analytics import BROWSERS, START, VISITS, traffic
from tests.support.reading import edges, error, ids, load, warnings, written


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def parquet(records):
    return written(lambda sink: pyarrow.parquet.write_table(pa.Table.from_pylist(records), sink))


def flat(records):
    return pd.json_normalize(records, sep="_")


def flat_ga4():
    table = flat(analytics.ga4()).drop(columns=["event_params", "items"])
    return table.assign(ga_session_id=traffic().began, page_location=traffic().page)


def ga4_with_json_cells():
    """As BigQuery's console saves a CSV."""
    table = pd.DataFrame(analytics.ga4())
    cells = {name: [json.dumps({name: cell}, indent=1) for cell in table[name]] for name in ("event_params", "geo")}
    return table.assign(**cells).drop(columns=["device", "items"]).to_csv(index=False)


def matomo_csv():
    table = pd.DataFrame(analytics.matomo())
    urls = {f"url (actionDetails {n})": [actions[n]["url"] for actions in table.actionDetails] for n in range(2)}
    return table.drop(columns=["actionDetails", "customVariables"]).assign(**urls).to_csv(index=False).encode("utf-16")


def matomo_database():
    columns = traffic()[["visit", "time", "login", "page"]].set_axis(
        ["idvisit", "server_time", "user_id", "url"], axis=1
    )
    return columns.assign(idvisitor=[bytes([255, browser]) for browser in traffic().browser]).to_parquet()


# How to write each file; then its tool, its identifiers, and the attribute that holds its pages.
SNOWPLOW = "Snowplow", ["domain_userid", "network_userid"], "page_urlpath"
NESTED_GA4 = "GA4", ["user_pseudo_id"], "event_params_page_location"
SEGMENT = "Segment", ["anonymous_id"], "context_page_path"
MATOMO = "Matomo", ["visitor_id"], "action_details_url"
EXPORTS = {
    "snowplow csv": (lambda: analytics.snowplow().to_csv(index=False), *SNOWPLOW),
    "snowflake's upper case": (lambda: analytics.snowplow().rename(columns=str.upper).to_parquet(), *SNOWPLOW),
    "enriched tsv": (
        lambda: analytics.snowplow().to_csv(sep="\t", header=False, index=False, quoting=csv.QUOTE_NONE, quotechar="'"),
        *SNOWPLOW,
    ),
    "ga4 parquet": (lambda: parquet(analytics.ga4()), *NESTED_GA4),
    "ga4 json": (lambda: json_lines(analytics.ga4()), *NESTED_GA4),
    "ga4 json array": (lambda: json.dumps(analytics.ga4()), *NESTED_GA4),
    "ga4 json in csv": (ga4_with_json_cells, *NESTED_GA4),
    "ga4 flat": (lambda: flat_ga4().to_csv(index=False), "GA4", ["user_pseudo_id"], "page_location"),
    "segment json": (lambda: json_lines(analytics.segment()), *SEGMENT),
    "segment warehouse": (lambda: flat(analytics.segment()).to_csv(index=False), *SEGMENT),
    "matomo json": (lambda: json.dumps(analytics.matomo(), indent=1), *MATOMO),
    "matomo csv": (matomo_csv, *MATOMO),
    "matomo database": (matomo_database, "Matomo", ["idvisitor"], "url"),
}


@pytest.mark.parametrize(("write", "tool", "identifiers", "pages"), EXPORTS.values(), ids=EXPORTS)
def test_an_export_needs_no_options(write, tool, identifiers, pages):
    loaded = load(write())
    graph, log = loaded.graph, loaded.graph.log
    assert (loaded.report.read_as.export, loaded.report.sessions) == (tool, BROWSERS * VISITS)
    assert (log.identifiers, len(graph.of_type(identifiers[0]))) == (identifiers, BROWSERS)
    assert (log.starts.min(), set(log.ends - log.starts)) == (START, {30})
    assert np.count_nonzero(log.people.codes >= 0) == BROWSERS / 6
    assert graph.degrees[graph.of_type(pages)].sum() == len(traffic().drop_duplicates(["visit", "page"]))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_nested_data_frame_needs_no_options():
    report = honestone.read_graph(pa.Table.from_pylist(analytics.ga4()).to_pandas()).report
    columns = report["read_as"]["columns"]
    assert report["sessions"] == BROWSERS * VISITS
    assert [columns[name]["became"] for name in ("event_params", "event_params.ga_session_id")] == [
        "unnested",
        "session",
    ]
    assert columns["items.item_id"]["values"] == 1  # the other is in most sessions


def test_the_useful_columns_of_a_wide_log_are_chosen():
    loaded = load(analytics.snowplow().to_csv(index=False))
    columns = loaded.report.read_as.columns
    assert loaded.graph.log.meanings == {
        "identifier": "domain_userid",
        "address": "user_ipaddress",
        "browser": "useragent",
    }
    assert {name: columns[name].reason for name in ("tr_city", "app_id", "etl_tstamp", "geo_zipcode", "event_id")} == {
        "tr_city": "it is empty",
        "app_id": "it has one value nearly everywhere",
        "etl_tstamp": "it is a further time",
        "geo_zipcode": "it repeats 'geo_city'",
        "event_id": "it is unique to each event",
    }
    assert (len(columns), len(loaded.report.warnings)) == (131, 1)


def test_a_telling_column_is_chosen_from_among_noise():
    events, rng = traffic(), np.random.default_rng(0)
    table = pd.DataFrame({f"c{n}": rng.integers(20, size=BROWSERS * VISITS)[events.visit] for n in range(60)})
    content = table.assign(visit=events.visit, cookie=events.cookie, last=events.city).to_csv(index=False)
    attributes = load(content, session_column="visit").graph.log.attributes
    assert (attributes[-2:], len(attributes) < 20) == (["cookie", "last"], True)
    assert "at most 32" in error(content, session_column="visit", attribute_columns=",".join(table))


def test_columns_that_were_given_another_part_still_satisfy_an_older_model():
    table = analytics.snowplow()[["domain_sessionid", "domain_userid", "derived_tstamp", "user_id"]]
    log = load(table.to_csv(index=False), session_column="domain_sessionid").graph.log
    assert (log.attributes, log.left_out) == (["domain_userid"], ["derived_tstamp", "user_id"])


def test_events_that_lack_a_session_id_are_cut_by_their_visitor_or_login():
    table = flat_ga4()[:8].astype({"ga_session_id": "Int64"})
    table.loc[2:, "ga_session_id"] = None
    table.loc[4:, "user_pseudo_id"] = None
    table.loc[4:5, "user_id"] = "ann"
    loaded = load(table.to_csv(index=False))
    sessions = loaded.graph.log.rows.sessions
    assert pd.factorize(sessions[:6])[0].tolist() == [0, 0, 1, 1, 2, 2]
    assert (loaded.graph.log.ids[sessions[0]], sessions[6:].tolist()) == (f"1000.1770000000.{START}", [-1, -1])


def test_a_session_id_that_visitors_share_is_warned_of():
    content = parquet(analytics.ga4())
    assert "different visitors can have the same" in warnings(content, session_column="ga_session_id")
    assert "holds lists" in error(content, session_column="items.item_id")


def test_a_list_of_ids_stays_a_list_of_edges():
    assert edges("anonymous_id,user_id,timestamp\na,ann,2026-03-14\n") == {("a", "ann")}
    content = flat_ga4().to_csv(index=False)
    assert "/products/0" in ids(load(content, source_column="user_pseudo_id", target_column="page_location").graph)


def test_a_broken_export_names_its_fault():
    assert "Line 385 has 2 fields" in error(EXPORTS["enriched tsv"][0]() + "shop\tweb\n")
    assert "may be cut off" in error(json.dumps(analytics.matomo())[:-9])
