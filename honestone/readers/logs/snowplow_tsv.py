"""Snowplow's enriched events, as its pipeline writes them: 131 fields between tabs, with no header and no quoting."""

import re

import numpy as np
import pyarrow.compute as pc

from honestone.errors import InputError
from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.report import ReadAs
from honestone.readers.tables.header import ExpectedColumns
from honestone.readers.tables.table import Table, trim

_URL_PARTS = "{0}_urlscheme {0}_urlhost {0}_urlport {0}_urlpath {0}_urlquery {0}_urlfragment"
FIELDS = f"""
    app_id platform etl_tstamp collector_tstamp dvce_created_tstamp event event_id txn_id
    name_tracker v_tracker v_collector v_etl
    user_id user_ipaddress user_fingerprint domain_userid domain_sessionidx network_userid
    geo_country geo_region geo_city geo_zipcode geo_latitude geo_longitude geo_region_name
    ip_isp ip_organization ip_domain ip_netspeed
    page_url page_title page_referrer {_URL_PARTS.format("page")} {_URL_PARTS.format("refr")}
    refr_medium refr_source refr_term mkt_medium mkt_source mkt_term mkt_content mkt_campaign
    contexts se_category se_action se_label se_property se_value unstruct_event
    tr_orderid tr_affiliation tr_total tr_tax tr_shipping tr_city tr_state tr_country
    ti_orderid ti_sku ti_name ti_category ti_price ti_quantity
    pp_xoffset_min pp_xoffset_max pp_yoffset_min pp_yoffset_max
    useragent br_name br_family br_version br_type br_renderengine br_lang
    br_features_pdf br_features_flash br_features_java br_features_director br_features_quicktime
    br_features_realplayer br_features_windowsmedia br_features_gears br_features_silverlight
    br_cookies br_colordepth br_viewwidth br_viewheight os_name os_family os_manufacturer os_timezone
    dvce_type dvce_ismobile dvce_screenwidth dvce_screenheight doc_charset doc_width doc_height
    tr_currency tr_total_base tr_tax_base tr_shipping_base ti_currency ti_price_base base_currency
    geo_timezone mkt_clickid mkt_network etl_tags dvce_sent_tstamp refr_domain_userid refr_dvce_tstamp
    derived_contexts domain_sessionid derived_tstamp event_vendor event_name event_format event_version
    event_fingerprint true_tstamp
""".split()

_TIME = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d")


def begins_with_an_enriched_event(file: InputFile) -> bool:
    cells = file.first_lines[0].split("\t")
    return len(cells) == len(FIELDS) and _TIME.match(cells[FIELDS.index("collector_tstamp")]) is not None


def read_snowplow_tsv(file: InputFile, expected: ExpectedColumns) -> Table:
    lines = file.text.lines()
    is_filled = pc.not_equal(pc.utf8_trim_whitespace(lines), "").to_numpy()
    if not is_filled.any():
        raise InputError("The file has no rows.")
    rows, line_numbers = pc.split_pattern(lines.filter(is_filled), "\t"), np.flatnonzero(is_filled) + 1
    widths = pc.list_value_length(rows).to_numpy()
    if (widths != len(FIELDS)).any():
        row = (widths != len(FIELDS)).argmax()
        raise InputError(
            f"Line {line_numbers[row]} has {widths[row]} fields, and an enriched event of Snowplow has {len(FIELDS)}. "
            "Complete or remove it."
        )
    columns, was_padded = zip(*(trim(pc.list_element(rows, field)) for field in range(len(FIELDS))), strict=True)
    read_as = file.text.read_as | ReadAs(format=SNOWPLOW_TSV.name)
    return Table(FIELDS, list(columns), line_numbers, read_as, trimmed=np.flatnonzero(was_padded).tolist())


SNOWPLOW_TSV = FileFormat(
    "snowplow-tsv", read_table=read_snowplow_tsv, has_signature=begins_with_an_enriched_event, is_log=True
)
