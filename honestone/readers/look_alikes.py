"""Warn of names that a person would take to be the same, such as `Bob` and `BOB`. Ids are exact, so they stay apart."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.names import Names

# So many names were made by a program and not typed, and a program's ids may well differ by case alone.
MAX_NAMES_CHECKED = 100_000


def look_alike_warnings(names: Names, noun: str) -> list[str]:
    """One warning if any names differ only in letter case, spacing, a final full stop or Unicode form."""
    if len(names) > MAX_NAMES_CHECKED:
        return []
    normalised = pc.utf8_lower(pc.utf8_normalize(names.to_arrow(), "NFKC"))
    normalised = pc.replace_substring_regex(pc.utf8_rtrim(normalised, "."), r"\s+", " ")
    _, (group_of_name,) = Names.encode(pa.chunked_array([normalised]))
    groups = np.flatnonzero(np.bincount(group_of_name) > 1)
    if len(groups) == 0:
        return []
    first, second = (names[position] for position in np.flatnonzero(group_of_name == groups[0])[:2].tolist())
    more = f", as were {len(groups) - 1} more such groups" if len(groups) > 1 else ""
    return [f"The {noun} {first!a} and {second!a} look alike, and were kept apart{more}. Spell one thing one way."]
