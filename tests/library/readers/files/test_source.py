import bz2
import gzip
import lzma

import pytest

from honestone.readers.options import ReadLimits
from tests.support.reading import FILES, edges, error, zipped


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, zipped])
@pytest.mark.parametrize("kind", ["csv", "graphml", "parquet", "xlsx"])
def test_packed_files(pack, kind):
    assert edges(pack(FILES[kind])) == {("a", "b"), ("b", "c")}
    assert "cut off" in error(pack(FILES[kind])[:-20])


def test_limits_on_what_a_file_unpacks_to():
    limits = ReadLimits(max_unpacked_bytes=10_000, max_whole_bytes=100)
    for pack in (gzip.compress, zipped):
        assert "`max_unpacked_bytes`" in error(pack(b"a,b\n" * 5000), limits=limits)
    for kind in ("graphml", "gml", "node-link"):
        assert "`max_whole_bytes`" in error(FILES[kind], limits=limits)
