"""The exports of analytics tools: how each is recognised, and what its columns are for.

Names are compared without case or punctuation, so `context_ip` in a warehouse and `context.ip` in JSON are one name.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from honestone.readers.tables.vocabulary import squashed

MIN_COLUMNS = 4  # a narrower table with such names is more likely a list of edges between ids


@dataclass(frozen=True, kw_only=True)
class Export:
    """Each tuple has the names that a column may go by, best first."""

    name: str
    marks: tuple[str, ...]  # it has one of these, a visitor and a time
    visitor: tuple[str, ...]  # the tool's own id of a browser
    time: tuple[str, ...]
    end_time: tuple[str, ...] = ()  # where a row is a whole session
    session: tuple[str, ...] = ()
    session_of_visitor: tuple[str, ...] = ()  # tells only one visitor's sessions apart
    user: tuple[str, ...] = ("user_id",)
    json_columns: tuple[str, ...] = ()  # records, which a CSV holds as JSON text
    useful: tuple[str, ...]  # attributes that are always chosen, so that one day's model finds them in the next log

    def describes(self, names: Sequence[str]) -> bool:
        present = set(map(squashed, names))
        return all(present & set(map(squashed, wanted)) for wanted in (self.marks, self.visitor, self.time))


SNOWPLOW = Export(
    name="Snowplow",
    marks=("domain_sessionid", "domain_sessionidx", "event_id", "useragent"),
    visitor=("domain_userid",),
    time=("derived_tstamp", "collector_tstamp", "dvce_created_tstamp", "dvce_tstamp"),
    session=("domain_sessionid",),
    session_of_visitor=("domain_sessionidx",),
    useful=("page_urlpath", "refr_urlhost", "geo_city", "br_lang", "os_timezone", "dvce_screenwidth"),
)
GA4 = Export(
    name="GA4",
    marks=("event_name", "event_params", "ga_session_id", "event_params.ga_session_id"),
    visitor=("user_pseudo_id",),
    time=("event_timestamp",),
    session_of_visitor=("ga_session_id", "event_params.ga_session_id"),  # the second in which the session began
    json_columns=("event_params", "user_properties", "device", "geo", "traffic_source"),
    useful=(
        *("page_location", "event_params.page_location", "geo.city", "device.language"),
        *("device.operating_system", "device.mobile_model_name", "device.web_info.browser"),
    ),
)
SEGMENT = Export(
    name="Segment",
    marks=("message_id", "received_at", "sent_at", "original_timestamp", "context", "context_ip", "context_user_agent"),
    visitor=("anonymous_id",),
    time=("timestamp", "received_at", "original_timestamp", "sent_at"),
    json_columns=("context",),
    useful=("context_page_path", "context_locale", "context_timezone", "context_device_model"),
)
MATOMO = Export(
    name="Matomo",
    marks=("idVisit",),
    visitor=("visitorId", "idvisitor"),
    time=("server_time", "firstActionTimestamp", "visit_first_action_time", "serverTimestamp"),
    end_time=("lastActionTimestamp", "visit_last_action_time"),
    session=("idVisit",),
    useful=(
        *("actionDetails.url", "city", "languageCode", "resolution", "operatingSystemName", "deviceModel"),
        *("idaction_url", "location_city", "location_browser_lang", "config_resolution", "config_os"),
    ),
)
EXPORTS = (SNOWPLOW, GA4, SEGMENT, MATOMO)


def export_with(names: Sequence[str]) -> Export | None:
    """The export that has columns of these names."""
    if len(names) < MIN_COLUMNS:
        return None
    return next((export for export in EXPORTS if export.describes(names)), None)
