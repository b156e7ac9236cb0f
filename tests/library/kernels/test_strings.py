import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from honestone.data.names import Names

# Few letters and long shared starts, so that ties run through several rounds of the sort.
strings = st.tuples(st.sampled_from(["", "a" * 6, "a" * 15]), st.text("ab\0é😀", max_size=4)).map("".join)


def check_against_python(*columns):
    names, codes = Names.encode(*(pa.chunked_array([own[:2], own[2:]], pa.string()) for own in columns))
    distinct = sorted({string for own in columns for string in own}, key=str.encode)
    assert names.to_arrow().to_pylist() == distinct
    assert [[distinct[code] for code in own] for own in codes] == list(columns)


@given(st.lists(st.lists(strings, max_size=60), max_size=3))
def test_strings_are_numbered_in_the_order_of_their_bytes(columns):
    check_against_python(*columns)


def test_the_table_grows_between_batches():
    check_against_python([f"n{number * 7919 % 150_001}" for number in range(200_000)], ["n5", "new"])
