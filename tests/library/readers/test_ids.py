"""Ids that are probably not what their owner means: the warnings, and the options that they name."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from honestone import InputError, read_graph
from honestone.readers.id_spelling import by_value
from tests.support.reading import edges, error, ids, load, warnings

TYPES = {"source_type": "user", "target_type": "item"}


def test_numbers_by_value():
    spellings = {
        "1.0": "1", "007": "7", "+1e+05": "100000", "-0.0": "0", ".50": "0.5", "1.5E3": "1500", "user:2.00": "user:2",
        "9007199254740993.0": "9007199254740993", "1e99": "1e99", "1.2.3": "1.2.3", "a:1.0": "a:1.0", "": "",
    }  # fmt: skip
    assert by_value(pa.array(spellings), ["user"]).to_pylist() == list(spellings.values())


@pytest.mark.parametrize(("plain", "twin"), [("1", "1.0"), ("100000", "1e+05")])
def test_one_number_in_two_spellings(plain, twin):
    content = f"source,target\n{plain},x\n{twin},y\n"
    assert (load(content).report.nodes, load(content, numeric_ids=True).report.warnings) == (4, [])
    assert f"'{plain}' and '{twin}' are one number and two nodes. Set `numeric_ids`" in warnings(content)
    assert f"'user:{twin}'" in warnings(content, **TYPES)
    assert edges(content, numeric_ids=True) == {(plain, "x"), (plain, "y")}


@pytest.mark.parametrize("rows", ["007,7", "1e5,100000", "1.1,1.10", "NA,DE\nDE,FR"])
def test_ids_that_raise_no_doubt(rows):
    assert warnings(f"source,target\n{rows}\n") == ""


def test_ids_that_a_spreadsheet_rounded():
    assert "a spreadsheet rounded" in warnings("source,target\n1.23457E+15,a\n")


def test_null_ids():
    content = "source,target,weight,time\na,b,1,2026-03-14\nc,\\N,2,2026-03-15\nNULL,d,3,2026-03-16\n"
    assert "became nodes: NULL, \\N." in warnings(content)
    loaded = load(f"{content}e,,4,2026-03-17\n", null_ids="NULL,\\N", weight_column="weight", time_column="time")
    assert (ids(loaded.graph), loaded.graph.events.weights.tolist()) == (list("abcde"), [1])
    assert loaded.report.warnings[0].startswith("3 rows gave no edge")
    assert ids(load(content, null_ids="NULL,\\N", **TYPES).graph) == ["item:b", "item:d", "user:a", "user:c"]
    assert "no edges" in error("source,target\na,NULL\n", null_ids="NULL")


def test_tables_about_nodes_follow_the_options():
    tables = {
        "nodes": "id\n3.0\nNULL\n",
        "features": "id,age\n1.0,5\n2.0,6\n,7\n",
        "labels": "id,label\n2.0,x\n1e0,y\n",
    }
    graph = load("source,target\n1,2\n", tables=tables, numeric_ids=True, null_ids="NULL").graph
    assert (ids(graph), graph.features.values[:2, 0].tolist()) == (["1", "2", "3"], [5, 6])
    assert graph.labels.values.tolist() == [1, 0]
    assert "set `numeric_ids`" in error("source,target\n1,2\n", tables={"labels": "id,label\n1.0,x\n"})


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_version_may_take_up_the_options_and_hands_them_on():
    first = read_graph([("1", "2"), ("2", "3")])
    assert "`numeric_ids`" in read_graph([("2.0", "4")], parent=first).report["warnings"][0]
    second = read_graph([("2.0", "4"), ("NULL", "4")], parent=first, numeric_ids=True, null_ids="NULL")
    nodes = pd.DataFrame({"id": ["6.0"]})
    third = read_graph([("4.0", "5"), ("5", "NULL")], parent=second, remove=[("1.0", "2.0")], nodes=nodes)
    assert (third.nodes.tolist(), third.report["edges"]) == (list("23456"), 3)
    with pytest.raises(InputError, match="has the id '007'"):
        read_graph([("007", "b")], parent=read_graph([("007", "a")]), numeric_ids=True)


def test_the_logins_of_a_log():
    content, options = "session,user,page\ns,42,/\nt,42.0,/\n", {"session_column": "session", "user_column": "user"}
    assert "one number and two people" in warnings(content, **options)
    assert load(content, numeric_ids=True, **options).graph.log.people.to_arrow().to_pylist() == ["42", "42"]


def rows(*columns):
    return "".join("\t".join(map(str, row)) + "\n" for row in zip(*columns, strict=True))


def test_users_and_items_with_no_header():
    rng = np.random.default_rng(0)
    users, others, items, stars = (rng.integers(1, top + 1, 900) for top in (90, 90, 160, 5))
    for content in (rows(users, items), rows(items, users, stars), rows(users, others), "% bip unweighted\n1 1\n1 2\n"):
        assert "set `source_type` and `target_type`" in warnings(content)
    assert "source_type" not in warnings(rows(users, items), **TYPES)
    in_order, without_loops = np.sort([users, items], axis=0), np.array([users, others])[:, users != others]
    for content in (rows(*in_order, stars), rows(*without_loops, stars[users != others])):
        assert warnings(content).count("source_type") == 0
