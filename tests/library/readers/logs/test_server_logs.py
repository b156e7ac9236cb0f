"""Logs from behind proxies, and those of IIS, CloudFront and AWS's load balancers."""

import csv
import io
from urllib.parse import quote

import pandas as pd
import pytest

from tests.support.reading import error, ids, load, warnings

AGENT = "Mozilla/5.0 (KHTML, like Gecko)"
VISITORS = ["192.0.2.1", "192.0.2.2", "2001:db8::3"]
MOMENT = pd.Timestamp("2026-03-14 10:00").timestamp()

REQUEST = '[14/Mar/2026:10:0{minute}:00 +0000] "GET /p?q=1 HTTP/1.1" 200 5 "-" "{agent}"'
BALANCED = "2026-03-14T10:0{minute}:00.000000Z shop {ip}:{port} 10.0.0.1:80 0.1 -1 0.0 200 - 34 366 "
BALANCED += '"GET https://shop.example:443/p?q=1 HTTP/1.1" "{agent}" - -'
IIS = "#Software: IIS\n#Fields: date time s-ip cs-uri-stem cs-uri-query cs-username c-ip cs(User-Agent) sc-status"
IIS_LINE = "2026-03-14 10:0{minute}:00 10.0.0.1 /p q=1 - {ip} {plus} 200"
CLOUDFRONT = "#Version: 1.0\n#Fields: date time c-ip cs-uri-stem cs(User-Agent) cs-uri-query x-forwarded-for"


def log(line, header=None):
    """Two requests from each visitor."""
    spellings = {"agent": AGENT, "plus": AGENT.replace(" ", "+"), "twice": quote(quote(AGENT))}
    lines = [
        line.format(ip=ip, bracketed=f"[{ip}]" if ":" in ip else ip, minute=at, port=40600 + at, **spellings)
        for at, ip in enumerate(VISITORS * 2)
    ]
    return "\n".join([header, *lines] if header else lines) + "\n"


def values(loaded, kind):
    return [node.partition(":")[2] for node in ids(loaded.graph) if node.startswith(f"{kind}:")]


LOGS = {
    "nginx's stock format": log(f'10.0.0.1 - - {REQUEST} "{{ip}}"'),
    "a chain of proxies": log(f'10.0.0.1 - - {REQUEST} "unknown, {{ip}}, 203.0.113.9"'),
    "a content network": log(f'203.0.113.{{minute}} - - {REQUEST} "{{ip}}"'),
    "forwarded with a port": log(f'10.0.0.1 - - {REQUEST} "{{bracketed}}:{{port}}"'),
    "a labelled field": log(f'10.0.0.1 - - {REQUEST} "shop.example" rt=0.{{minute}} xff="{{ip}}, 10.0.0.2"'),
    "an unquoted field": log(f"10.0.0.1 - - {REQUEST} {{ip}}, 10.0.0.2 0.003"),
    "nothing forwarded": log(f'{{ip}} - - {REQUEST} "-"'),
    "upstream servers": log(f'{{ip}} - - {REQUEST} 0.1 [shop] "10.0.1.{{minute}}:8080"'),
    "the server's own address": log(f'{{ip}} - - {REQUEST} "203.0.113.9"'),
    "upstream servers in containers": log(f'{{ip}} - - {REQUEST} "-" 172.17.0.{{minute}}:{{port}}'),
    "the server, then the visitor": log(f'10.0.0.1 - - {REQUEST} "10.0.0.9" "{{bracketed}}:200{{minute}}"'),
    "a list first": log(f"{{ip}}, 10.0.0.2, 10.0.0.3 - - {REQUEST}"),
    "a quoted list first": log(f'"{{ip}}, 10.0.0.2" - - {REQUEST}'),
    "a list, then the proxy": log(f"{{ip}}, 10.0.0.2 10.0.0.{{minute}} - - {REQUEST}"),
    "the proxy, then the visitor": log(f"10.0.0.1 ({{ip}}) - - {REQUEST}"),
    "an empty forwarded-for": log(f"{{ip}} - - - {REQUEST}"),
    "%v %h": log(f"shop.example {{ip}} - - {REQUEST}"),
    "%v:%p %h": log(f"203.0.113.9:443 {{ip}} - - {REQUEST}"),
    "ports": log(f"{{ip}}:{{port}} - - {REQUEST}"),
    "short ports": log(f"{{ip}}:200{{minute}} - - {REQUEST}"),
    "brackets": log(f"{{bracketed}}:{{port}} - - {REQUEST}"),
    "syslog": log(f"Mar  4 10:00:00 web nginx[7]: {{ip}} - - {REQUEST}"),
    "a classic balancer": log(BALANCED),
    "an application balancer": log(f"h2 {BALANCED}"),
    "IIS": log(IIS_LINE, IIS),
    "IIS behind a proxy": log(IIS_LINE.replace("{ip}", "10.0.0.2") + " {ip},+10.0.0.3", f"{IIS} X-Forwarded-For"),
    "IIS with the date above": log(IIS_LINE[11:], "#Date: 2026-03-14 09:00:00\n" + IIS.replace("date ", "")),
    "IIS with a field called proxy": log(IIS_LINE + " {ip}", f"{IIS} proxy"),
    "CloudFront": log("2026-03-14\t10:0{minute}:00\t{ip}\t/p\t{twice}\tq=1\t-", CLOUDFRONT),
    "CloudFront from a sheet": log('3/14/2026,10:0{minute}:00 AM,{ip},/p,"{agent}",q=1,-', f"{CLOUDFRONT},,,,,,"),
}


@pytest.mark.parametrize("kind", LOGS)
def test_each_kind_of_log_gives_the_same_visits(kind):
    loaded = load(LOGS[kind])
    assert [values(loaded, kind) for kind in ("ip", "page", "user_agent")] == [VISITORS, ["/p?q=1"], [AGENT]]
    assert sorted(loaded.graph.log.starts - MOMENT) == [0, 60, 120]
    assert (loaded.graph.log.people.codes < 0).all()
    assert set(loaded.graph.log.attributes) <= {"ip", "page", "referrer", "user_agent", "user_agent_family"}


@pytest.mark.parametrize("kind", ["a chain of proxies", "an application balancer", "CloudFront"])
@pytest.mark.parametrize(("opened_at", "saved_with"), [(",", ","), ("\t", ";"), (" ", ","), (" ", "\t")])
def test_a_log_that_a_spreadsheet_saved(kind, opened_at, saved_with):
    rows = list(csv.reader(LOGS[kind].splitlines(), delimiter="\t" if kind == "CloudFront" else opened_at))
    width = max(map(len, rows)) + 1
    csv.writer(saved := io.StringIO(), delimiter=saved_with).writerows(row + [""] * (width - len(row)) for row in rows)
    assert ids(load(saved.getvalue()).graph) == ids(load(LOGS[kind]).graph)


def test_a_table_that_quotes_a_logs_lines_stays_a_table():
    content = pd.DataFrame({"line": LOGS["ports"].splitlines(), "session": range(6)}).to_csv(index=False)
    assert load(content, session_column="session").report.sessions == 6


def test_a_forwarded_address_is_reported_and_can_be_overridden():
    assert "On 6 lines, `ip` is the address that a proxy forwarded for" in warnings(LOGS["nginx's stock format"])
    assert load(LOGS["nginx's stock format"], session_by="proxy").report.sessions == 1


def test_a_proxy_that_forwards_nothing_is_noticed():
    assert "X-Forwarded-For" in warnings(log(f"10.0.0.1 - - {REQUEST}".replace("{agent}", "Browser/{minute}")))


@pytest.mark.parametrize(
    ("head", "ip", "login"),
    [
        ("192.0.2.1, 10.0.0.1 - Ann Lee", "192.0.2.1", "Ann Lee"),
        ("shop.example client.example identd ann", "client.example", "ann"),
        ("[2001:db8::1]:40600 - ann", "2001:db8::1", "ann"),
        ("::ffff:192.0.2.1 - ann", "192.0.2.1", "ann"),
        ("2001:db8::1:8080 - ann", "2001:db8::1:8080", "ann"),
    ],
)
def test_the_address_and_the_login(head, ip, login):
    loaded = load(log(f"{head} {REQUEST}"))
    assert (values(loaded, "ip"), loaded.graph.log.people.names[0]) == ([ip], login)


def test_the_fields_of_a_w3c_log_may_change_and_keep_their_names():
    restarted = LOGS["IIS"] + "#Fields: c-ip cs-username date time\n192.0.2.9 CORP\\ann 2026-03-14 11:00:00\ncut\n"
    loaded = load(restarted, session_by="c-ip", user_column="cs-username", attribute_columns="c-ip,sc-status")
    assert (loaded.report.sessions, values(loaded, "sc_status")) == (4, ["200"])
    assert loaded.graph.log.people.names.find("CORP\\ann") is not None
    assert "The first is line 11" in loaded.report.warnings[0]


def test_the_format_of_iis_itself():
    loaded = load(
        log("{ip}, ann, 03/14/26, 10:0{minute}:00, W3SVC1, WEB, 10.0.0.1, 45, 163, 3223, 200, 0, GET, /p, -,")
    )
    assert (values(loaded, "ip"), values(loaded, "page"), loaded.graph.log.people.names[0]) == (VISITORS, ["/p"], "ann")
    assert sorted(loaded.graph.log.starts - MOMENT) == [0, 60, 120]


def test_a_firewalls_log_in_the_w3c_format_is_no_web_log():
    assert load("#Fields: src-ip dst-ip\n10.0.0.1 10.0.0.2\n10.0.0.1 10.0.0.3\n").report.read_as.format == "edge-list"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (IIS, "no requests"),
        (f"{IIS}\nonly three cells\n", "Line 3 is not in the form"),
        ("#Fields: c-ip cs-uri\n192.0.2.1 /\n", "no `date` or `time`"),
        (LOGS["a classic balancer"] + "cut\ncut\n", "Line 7 is not in the log format of a classic"),
    ],
)
def test_refusals(content, message):
    assert message in error(content)


def test_ports_in_a_tables_key_are_noticed():
    assert "addresses with ports" in warnings(log("177350064{minute},192.0.2.1:{port}", "time,ip"), session_by="ip")


def test_a_line_with_only_a_form_feed_is_blank():
    """Found by fuzzing."""
    assert load("#note x\n1 2\n\f\n2 3\n").report.edges == 2
