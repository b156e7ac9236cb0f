import pytest

from tests.support.analytics import token, traffic
from tests.support.reading import load


def read(columns, *known, **options):
    """The known columns keep their values and lose their names."""
    table = traffic()[["visit", "time", *known]].rename(columns={"ip": "x", "agent": "y"}).assign(**columns)
    return load(table.to_csv(index=False), session_column="visit", **options).graph.log


def test_an_address_and_an_agent_are_told_by_their_look():
    log = read({"ip_isp": traffic().city, "browser_language": traffic().city}, "ip", "agent")
    assert log.meanings == {"address": "x", "browser": "y"}


def test_an_identifier_is_found_by_the_browsers_and_addresses_that_agree():
    events = traffic()
    decoys = {
        "shared_by_strangers": (events.browser % 12).map(token),
        "of_a_home": events.ip.map(token),
        "of_a_page": events.page.map(token),
        "of_a_visit": events.visit.map(token),
    }
    assert read(decoys | {"k": events.cookie}, "ip", "agent").identifiers == ["k"]
    assert read({"k": events.cookie}).identifiers == []


def test_an_identifier_is_found_by_the_logins_that_agree():
    events = traffic()
    columns = {"who": events.browser.where(events.visit % 4 < 3), "k": events.cookie, "home": events.ip.map(token)}
    assert read(columns, user_column="who").identifiers == ["k"]


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"cookie": "", "device_id": "cookie"}, ["device_id"]),
        ({"cookie": "event_id", "device_id": "cookie"}, ["device_id"]),
        ({"fingerprint": "city", "cookie": "cookie", "device_id": "browser"}, ["cookie", "device_id"]),
        ({"has_cookie": "city", "ga_session_number": "city"}, []),
    ],
)
def test_a_name_is_trusted_unless_the_values_belie_it(columns, expected):
    assert read({name: traffic().get(source, "") for name, source in columns.items()}).identifiers == expected


def test_the_user_may_name_several():
    columns = {"cookie": traffic().cookie, "a": traffic().browser, "b": traffic().browser // 2}
    log = read(columns, identifier_column="b,a")
    assert (log.identifiers, log.meanings["identifier"]) == (["b", "a"], "b")
