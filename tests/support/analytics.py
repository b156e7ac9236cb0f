"""One small shop's traffic, written as each analytics tool would export it."""

import uuid
from functools import cache

import numpy as np
import pandas as pd

from honestone.readers.logs.snowplow_tsv import FIELDS

CHROME = (
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/{}.0.0.0 Safari/537.36"
)
FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:{0}.0) Gecko/20100101 Firefox/{0}.0"
SAFARI = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_{0} like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "Version/17.{0} Mobile/15E148 Safari/604.1"
)
GOOGLEBOT = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)"
BROWSERS, VISITS, EVENTS = 48, 4, 2  # each browser has this many visits, and each visit this many events
START = 1_772_445_600


def token(*seed):
    return str(uuid.uuid5(uuid.NAMESPACE_URL, repr(seed)))


@cache
def traffic():
    """Every sixth browser logs in, at its first visit. Visits begin at the same second in pairs of browsers."""
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "browser": browser,
            "visit": VISITS * browser + visit,
            "began": (began := START + 86400 * visit + 60 * (browser // 2)),
            "seconds": began + 30 * event,
            "time": pd.Timestamp(began + 30 * event, unit="s"),
            "cookie": token("cookie", browser),
            "login": f"user{browser}" if browser % 6 == visit == 0 else None,
            "ip": f"192.0.2.{browser // 2}",
            "agent": (CHROME, FIREFOX, SAFARI)[browser % 3].format(120 + visit // 2),
            "city": f"City {browser % 7}",
            "page": f"/products/{rng.integers(30)}",
            "event_id": token(browser, visit, event),
        }
        for browser in range(BROWSERS)
        for visit in range(VISITS)
        for event in range(EVENTS)
    )


def snowplow():
    events = traffic()
    filled = {
        "app_id": "shop",
        "event_id": events.event_id,
        "event_fingerprint": events.event_id.str[:23],
        "user_id": events.login,
        "user_ipaddress": events.ip,
        "user_fingerprint": (events.browser % 12).map(token),
        "domain_userid": events.cookie,
        "network_userid": events.cookie.map(token),
        "domain_sessionid": events.visit.map(token),
        "domain_sessionidx": events.visit % VISITS + 1,
        "ip_isp": "ISP " + (events.browser % 5).astype(str),
        "geo_city": events.city,
        "geo_zipcode": events.city.str[-1] + "000",
        "page_urlpath": events.page,
        "page_url": "https://shop.example" + events.page,
        "useragent": events.agent,
        "br_cookies": 1,
        "contexts": '{"schema":"iglu:contexts","data":[]}',
    }
    for name in ("etl_tstamp", "collector_tstamp", "dvce_created_tstamp", "derived_tstamp"):
        filled[name] = events.time.dt.strftime("%Y-%m-%d %H:%M:%S.000" if name != "etl_tstamp" else "%Y-%m-%d 23:00:00")
    return pd.DataFrame(filled).reindex(columns=FIELDS)


def ga4():
    def parameter(key, text=None, number=None):
        return {"key": key, "value": {"string_value": text, "int_value": number, "double_value": None}}

    return [
        {
            "event_date": f"{row.time:%Y%m%d}",
            "event_timestamp": row.seconds * 10**6,
            "event_name": "page_view",
            "event_params": [
                parameter("page_location", text=row.page),
                parameter("ga_session_id", number=row.began),
                parameter("ga_session_number", number=row.visit % VISITS + 1),
            ],
            "user_id": row.login if isinstance(row.login, str) else None,
            "user_pseudo_id": f"{1000 + row.browser}.1770000000",
            "device": {
                "category": "desktop",
                "web_info": {"browser": ("Chrome", "Firefox", "Safari")[row.browser % 3]},
            },
            "geo": {"city": row.city},
            "items": [{"item_id": f"sku{item}"} for item in range(row.browser % 3)],
        }
        for row in traffic().itertuples()
    ]


def segment():
    return [
        {
            "anonymousId": row.cookie,
            "userId": row.login if isinstance(row.login, str) else None,
            "messageId": row.event_id,
            "type": "page",
            "timestamp": f"{row.time.isoformat()}.000Z",
            "context": {"ip": row.ip, "userAgent": row.agent, "page": {"path": row.page}},
            "properties": {"offer": {"code": 7} if row.Index % 2 else "none"},  # tracked properties have any shape
        }
        for row in traffic().itertuples()
    ]


def matomo():
    return [
        {
            "idSite": 1,
            "idVisit": int(visit),
            "visitIp": (first := events.iloc[0]).ip,
            "visitorId": first.cookie[-12:],
            "fingerprint": token(first.browser % 12)[-12:],
            "actionDetails": [{"type": "action", "url": page} for page in events.page],
            "firstActionTimestamp": int(first.began),
            "lastActionTimestamp": int(events.seconds.max()),
            "userId": first.login if isinstance(first.login, str) else None,
            "customVariables": {"1": {"customVariableName1": "plan"}} if visit % 2 else [],
            "city": first.city,
        }
        for visit, events in traffic().groupby("visit")
    ]
