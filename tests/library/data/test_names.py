from unittest.mock import patch

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from honestone.data.names import FEW_STRINGS, Names

# Few letters and long common prefixes, so that ties run through several rounds of the sort.
strings = st.tuples(st.sampled_from(["", "a" * 6, "a" * 15]), st.text("ab\0é😀", max_size=4)).map("".join)


def check_against_python(*columns):
    names, codes = Names.encode(*(pa.chunked_array([column[:2], column[2:]], pa.string()) for column in columns))
    distinct = sorted({string for column in columns for string in column}, key=str.encode)
    assert names.to_arrow().to_pylist() == distinct
    assert [[distinct[code] for code in column] for column in codes] == list(columns)


@pytest.mark.parametrize("few_strings", [0, FEW_STRINGS], ids=["by kernels", "by Arrow"])
@given(st.lists(st.lists(strings, max_size=60), max_size=3))
def test_strings_are_numbered_in_the_order_of_their_bytes(few_strings, columns):
    with patch("honestone.data.names.FEW_STRINGS", few_strings):
        check_against_python(*columns)


def test_the_table_grows_between_batches():
    check_against_python([f"n{number * 7919 % 150_001}" for number in range(FEW_STRINGS)], ["n5", "new"])


@given(st.sets(strings, min_size=1), st.lists(strings))
def test_a_name_is_found_at_its_sorted_position_or_not_at_all(present, wanted):
    names, _ = Names.encode(pa.chunked_array([list(present)]))
    position_of = {name: position for position, name in enumerate(sorted(present, key=str.encode))}
    wanted = [*wanted, *position_of]
    assert [names.find(name) for name in wanted] == [position_of.get(name) for name in wanted]
    assert names.find_all(wanted).tolist() == [position_of.get(name, -1) for name in wanted]
