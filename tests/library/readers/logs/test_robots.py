import json

import pandas as pd
import pytest

from honestone.readers.logs.agents import parse_agent
from tests.support.analytics import CHROME, FIREFOX, GOOGLEBOT
from tests.support.reading import edges, load

PHONE = (
    "Mozilla/5.0 (Linux; Android 10; {}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Mobile Safari/537.36"
)
GOOGLEBOT_PHONE = PHONE.format("Nexus 5X") + " (compatible; Googlebot/2.1; +http://www.google.com/bot.html)"


def as_log(**columns):
    table = pd.DataFrame(columns)
    return table.assign(session=[f"s{row:02}" for row in table.index]).to_csv(index=False)


def log_of(options=None, **columns):
    return load(as_log(**columns), session_column="session", **options or {}).graph.log


def test_an_upgrade_keeps_the_browsers_family():
    content = as_log(ua=[CHROME.format(120), CHROME.format(121), FIREFOX.format(121), "Unheard/1.0"])
    assert {edge for edge in edges(content, session_column="session") if "family" in edge[1]} == {
        ("session:s00", "ua_family:Chrome / Windows"),
        ("session:s01", "ua_family:Chrome / Windows"),
        ("session:s02", "ua_family:Firefox / Linux"),
    }
    assert load(content, session_column="session").report.read_as.columns["ua"].derived == "ua_family"


def test_unknown_agents_add_no_attribute():
    log = log_of(ua=["a", "b"])
    assert (log.attributes, log.left_out, log.browser_family) == (["ua"], ["ua_family"], None)


@pytest.mark.parametrize(
    ("agent", "is_robot"),
    [
        (GOOGLEBOT_PHONE, True),
        ("curl/8.5.0", True),
        ("python-requests/2.32.0", True),
        (CHROME.format(120).replace("Chrome", "HeadlessChrome"), True),
        ("Feedbin - 3 subscribers", True),
        (PHONE.format("CUBOT X30"), False),
        ("Mozilla/4.0 (compatible; MSIE 8.0; Windows NT 6.1; Trident/4.0)", False),
        ("okhttp/4.12.0", False),
        ("Shop/3.1 CFNetwork/1494.0.7 Darwin/23.4.0", False),
    ],
)
def test_robots_are_told_by_their_agent(agent, is_robot):
    assert parse_agent(agent).is_robot == is_robot


def test_a_crawler_is_one_robot_and_a_script_is_one_for_each_address():
    agents = [GOOGLEBOT, GOOGLEBOT_PHONE, "curl/8", "curl/8", "curl/8", CHROME.format(1)]
    log = log_of({"attribute_columns": "page"}, ua=agents, ip=list("abccdd"), page="/")
    assert log.is_robot.tolist() == [True] * 5 + [False]
    assert (pd.factorize(log.robots)[0].tolist(), log.robots[-1]) == ([0, 0, 1, 1, 2, 3], 0)


def test_an_agent_that_logs_in_as_several_users_is_not_one_robot():
    assert not log_of({"user_column": "user"}, ua=[GOOGLEBOT] * 3, user=["ann", "bo", ""]).robots.any()


@pytest.mark.parametrize(
    "column",
    [
        {"is_bot": [False, True]},
        {"br_type": ["Browser", "Robot"]},
        {"derived_contexts": [json.dumps({"data": {"spiderOrRobot": flag}}) for flag in (False, True)]},
    ],
)
def test_robots_are_told_by_the_logs_own_column(column):
    assert log_of(**column).is_robot.tolist() == [False, True]


def test_robots_are_told_by_a_nested_context():
    rows = [{"id": str(n), "contexts_iab": [{"spider_or_robot": flag}]} for n, flag in enumerate([True, False])]
    assert load("\n".join(map(json.dumps, rows)), session_column="id").graph.log.is_robot.tolist() == [True, False]


def test_a_log_with_nothing_to_tell_by_has_no_flags():
    assert log_of(page=["/", "/robots.txt"]).is_robot is None
