"""Names that a person would take for one. They stay apart, since ids are exact, but never without a word."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.names import Names

MOST_NAMES = 100_000  # more than people type, and ids that a program made may well differ by case alone


def look_alikes(names: Names, what: str) -> list[str]:
    """A warning, if some differ only in letter case, spacing, a final full stop or how their letters are encoded."""
    if len(names) > MOST_NAMES:
        return []
    plain = pc.utf8_lower(pc.utf8_normalize(names.to_arrow(), "NFKC"))
    plain = pc.replace_substring_regex(pc.utf8_rtrim(plain, "."), r"\s+", " ")
    _, (codes,) = Names.encode(pa.chunked_array([plain]))
    shared = np.flatnonzero(np.bincount(codes) > 1)
    if len(shared) == 0:
        return []
    first, second, *_ = (names[position] for position in np.flatnonzero(codes == shared[0]).tolist())
    more = f", as were {len(shared) - 1} more such groups" if len(shared) > 1 else ""
    return [f"The {what} {first!a} and {second!a} look alike, and were kept apart{more}. Spell one thing one way."]
