"""Inputs that once crashed a parser or stalled it. `benchmarks/fuzz.py` finds such inputs."""

import pytest

from tests.support.reading import error


@pytest.mark.parametrize(
    ("content", "options", "said"),
    [
        ("\n# b\x08c 2\n", {"skip_lines": 1}, "no rows"),
        ("\n# b\x08aaa\n", {"skip_lines": 1}, "no rows"),
        ("a b {}\n" * 5 + "a" + " {" * 20_000, {}, "Line 6 has 20001 cells"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_it_is_refused_with_its_cause(content, options, said):
    assert said in error(content, **options)
