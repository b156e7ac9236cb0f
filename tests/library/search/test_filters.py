import numpy as np
import pytest

from honestone.errors import OptionError
from honestone.search.filters import Filter
from tests.support.reading import load

NODES = """node,country,age,joined,in stock,age>18,note
a,DE,70,2021-03-04 10:00,True,yes,a=b
b,NA,9,2021-03-05 00:00,False,no,'; DROP TABLE jobs; --
c,BR,70.5,2020-12-31 23:59,True,yes,__import__('os')
d,,,,,,
"""


@pytest.fixture(scope="module")
def graph():
    return load("a,b\nb,c\nc,d\nd,e\n", tables={"nodes": NODES}).graph


def passing(graph, *where, exclude=()):
    return "".join(graph.ids[node] for node in np.flatnonzero(Filter.of(graph, where, exclude).allowed))


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("country=NA", "b"),
        (" country == DE ", "a"),
        ("country!=DE", "bc"),
        ("country=de", ""),
        ("country!=FR", "abc"),
        ("age=70.0", "a"),
        ("age!=70", "bc"),
        ("age<70", "b"),
        ("age<=70", "ab"),
        ("age>70", "c"),
        ("age>=7e1", "ac"),
        ("joined=2021-03-04", "a"),
        ("joined!=2021-03-04", "bc"),
        ("joined<2021-03-04", "c"),
        ("joined<=2021-03-04", "ac"),
        ("joined>2021-03-04", "b"),
        ("joined>=2021-01-01", "ab"),
        ("in stock=TRUE", "ac"),
        ("note=a=b", "a"),
        ("age>18=no", "b"),
        ("note='; DROP TABLE jobs; --", "b"),
        ("note=__import__('os')", "c"),
    ],
)
def test_a_condition_holds_for_no_node_without_a_value(graph, condition, expected):
    assert passing(graph, condition) == expected


def test_all_conditions_hold_and_the_excluded_go(graph):
    assert passing(graph, "age>=70", "country!=DE") == "c"
    assert passing(graph, "age>0", exclude=[" a", "c"]) == "b"
    assert passing(graph, exclude=["b"]) == "acde"


def test_likely_slips_warn(graph):
    first, second = Filter.of(graph, ["country=de", "age=1", "joined>2030-01-01"], ["a", "A", "z"]).warnings
    assert "No node's 'country' is 'de'" in first
    assert "2 ids in `exclude` are not in the graph. The first is 'A'" in second


@pytest.mark.parametrize(
    ("condition", "said"),
    [
        ("town=X", "no attribute 'town'. There are: 'country', 'age'"),
        ("country", "is not a condition"),
        ("country=", "has no value"),
        ("age>=old", "holds numbers, and 'old' is not one"),
        ("age=nan", "holds numbers"),
        ("age>1 or 1=1", "holds numbers"),
        ("country>5", "takes only = and !="),
        ("joined>3/4/2021", "written like 2021-03-04"),
    ],
)
def test_a_faulty_condition_is_refused(graph, condition, said):
    with pytest.raises(OptionError, match=said):
        passing(graph, condition)
