"""Find ids from part of their text, whatever its case and accents."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from honestone.data.names import Names
from honestone.numerics.arrays import Flags, Ints, highest

# Letters that Unicode does not take apart into a plain letter and an accent.
PLAIN_LETTERS = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ς": "σ"}  # noqa: RUF001


def matching(names: Names, text: str, count: int) -> Ints:
    """The best matches: the id itself, the same but for case and accents, those that begin so, those that hold it."""
    if not text:
        return np.arange(min(count, len(names)))
    exact, wanted = names.to_arrow(), _plain(pa.array([text], pa.large_string()))[0].as_py()
    plain = _plain(exact)
    found = np.flatnonzero(_flags(pc.match_substring(plain, wanted)))
    exact, plain = exact.take(found), plain.take(found)
    signs = [  # the strongest first
        pc.equal(exact, text),
        pc.equal(plain, wanted),
        pc.ends_with(plain, f":{wanted}"),  # a typed id, asked for without its type
        pc.starts_with(exact, text),
        pc.starts_with(plain, wanted),
    ]
    closeness = np.select(list(map(_flags, signs)), list(range(len(signs), 0, -1)))
    return found[highest(closeness, count)]


def _plain(texts: pa.Array) -> pa.Array:
    """In lower case and without accents. Only the texts that are not ASCII take the slow way."""
    lower, is_other = pc.ascii_lower(texts), pc.invert(pc.string_is_ascii(texts))
    if not pc.any(is_other).as_py():
        return lower
    others = pc.utf8_lower(pc.utf8_normalize(texts.filter(is_other), "NFKD"))
    others = pc.replace_substring_regex(others, r"\p{Mn}", "")
    for letter, plain in PLAIN_LETTERS.items():
        others = pc.replace_substring(others, letter, plain)
    return pc.replace_with_mask(lower, is_other, others)


def _flags(array: pa.BooleanArray) -> Flags:
    return array.to_numpy(zero_copy_only=False)  # type: ignore[no-any-return]
