"""`POST /graphs/rows`."""

import gzip

import pytest

from tests.support.client import refusal


def rows_of(api, content, name="edges.csv", **options):
    return api.http.post("/graphs/rows", files={"file": (name, content)}, data=options)


def test_the_rows_are_those_that_an_upload_reads(service, api):
    content = gzip.compress(
        ("# exported today\nfrom;to;to\n" + "".join(f"José;{n};x\n" for n in range(20))).encode("cp1252")
    )
    table = rows_of(api, content, "edges.csv.gz", encoding="cp1252").json()
    assert (table["columns"], table["names"]) == (["from", "to", "3"], ["from", "to", "to"])
    assert table["rows"] == [["José", str(number), "x"] for number in range(8)]

    options = {"encoding": "cp1252", "source_column": "from", "target_column": "3"}
    preview = api.call("POST", "/graphs/preview", files={"file": content}, data=options)
    assert preview["first_edges"][0] == ["José", "x"]
    assert not any(service.data.glob("uploads/*"))


@pytest.mark.parametrize(
    ("content", "options", "columns", "first_rows"),
    [
        ("a,b\nb,c\n", {}, ["1", "2"], [["a", "b"]]),
        ("a,b\nb,c\n", {"header": "true"}, ["a", "b"], [["b", "c"]]),
        ("visit,page\nfirst,home\n", {"session_column": "visit"}, ["visit", "page"], [["first", "home"]]),
        ("source,target\na,\n", {"weight_column": "absent"}, ["source", "target"], [["a", ""]]),
        ("graph [ node [ id 1 ] ]", {}, [], []),
    ],
)
def test_options_change_the_table_and_a_bad_graph_still_has_one(api, content, options, columns, first_rows):
    table = rows_of(api, content, **options).json()
    assert (table["columns"], table["rows"][:1]) == (columns, first_rows)


def test_refusals(api):
    assert "Line 2" in refusal(rows_of(api, "a,b\nb\nc,d\n"), 422, "invalid_input")
    assert "`separator`" in refusal(rows_of(api, "a,b\n", separator="many"), 422, "invalid_option")
    assert "no `file`" in refusal(api.http.post("/graphs/rows", files={"header": (None, "true")}), 422)
    assert "multipart" in refusal(api.http.post("/graphs/rows", json={}), 422)
