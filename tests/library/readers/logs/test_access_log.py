from tests.support.reading import error, ids, load

LINE = '10.0.0.1 - ann [14/Mar/2026:10:04:00 -0500] "GET /home HTTP/1.1" 200 512 "-" "Mozilla/5.0"\n'


def test_an_access_log_needs_no_options():
    loaded = load(LINE * 2)
    assert {"ip:10.0.0.1", "page:/home", "user_agent:Mozilla/5.0"} < set(ids(loaded.graph))
    assert (loaded.report.sessions, loaded.graph.log.people.names[0]) == (1, "ann")
    assert loaded.report.read_as.columns["ip"].session_key


def test_one_broken_line_is_skipped_and_more_are_refused():
    assert "The first is line 3" in load(LINE * 2 + "broken\n").report.warnings[0]
    assert "Line 3 is not in the combined log format" in error(LINE * 2 + "broken\n" * 2)
