"""Spark's output and the like: a folder or a zip of parts, and quotes that are escaped with a backslash."""

import gzip
import shutil
import zlib

import pandas as pd
import pyarrow as pa
import pytest

from honestone import InputError
from honestone.readers.load import load_file
from honestone.readers.options import ReadLimits, ReadOptions
from tests.support.reading import FILES, edges, ids

BOOKKEEPING = {"_SUCCESS": "", "._SUCCESS.crc": b"crc\0", ".part-00000.csv.crc": b"crc\0", "_committed_1": "{}"}
UUID = "1b9d6bcd-bbfd-4b2d-9b5d-ab8dfbbd4bed"
REQUEST = b'192.0.2.%d - - [14/Mar/2026:10:00:00 +0000] "GET / HTTP/1.1" 200 5\n'


def parquet(**columns):
    return pd.DataFrame(columns).to_parquet()


@pytest.fixture(params=["folder", "zip"])
def read(request, tmp_path):
    def read(files, limits=None, **options):
        for name, content in files.items():
            (path := tmp_path / "out" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        zipped = request.param == "zip" and shutil.make_archive(tmp_path / "out", "zip", tmp_path, "out")
        return load_file(tmp_path / (zipped or "out"), ReadOptions(**options), limits=limits)

    return read


@pytest.mark.parametrize(
    "files",
    [
        {"part-0.csv": "fan,idol\n", "part-1.csv": "fan,idol\na,b", "part-2.csv": "", "part-10.csv": "fan,idol\nb,c\n"},
        {"000000_0": "a\tb\n", "000001_0.deflate": zlib.compress(b"b\tc\n")},
        {"x.0.csv.gz": gzip.compress(b"src,dst\na,b\n"), "x.1.csv.zst": pa.compress(b"b,c\n", "zstd", asbytes=True)},
        {"part-0.json": '{"src":"a","dst":"b"}\n', "part-1.json": '{"dst":"c","src":"b"}\n'},
        {
            f"part-0-{UUID}.snappy.parquet": parquet(src=["a"], dst=["b"]),
            f"part-1-{UUID}.parquet": parquet(dst=["c"], src=["b"]),
        },
        {"src=a/part-0.csv": "dst\nb\n", "src=b/part-0.csv": "dst\nc\n"},
    ],
)
def test_parts_are_one_table(read, files):
    loaded = read(files | BOOKKEEPING)
    assert loaded.first_edges == [("a", "b"), ("b", "c")]
    assert not any("header" in warning for warning in loaded.report.warnings)
    assert loaded.report.read_as.parts == sum(map(bool, files.values()))


@pytest.mark.parametrize("rows", ["src,dst\n1,2\n", "1,2\n", '\n{"src":1,"dst":2}\n', parquet(src=[1], dst=[2])])
def test_partition_folders_are_columns(read, rows):
    report = read({f"at=2026-03-14 {hour}%3A00/part-0": rows for hour in (10, 11)}, time_column="at").report
    assert (report.events, report.first_time, report.last_time) == (2, "2026-03-14T10:00:00Z", "2026-03-14T11:00:00Z")


def test_rotated_logs(read):
    loaded = read(
        {"access.log": REQUEST % 1, "access.log.1": REQUEST % 2, "access.log.2.gz": gzip.compress(REQUEST % 3)}
    )
    assert {"ip:192.0.2.1", "ip:192.0.2.2", "ip:192.0.2.3"} < set(ids(loaded.graph))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (BOOKKEEPING, "no file with rows"),
        ({"edges.csv": "a,b\n", "nodes.csv": "a,1\n"}, "not named as the parts"),
        ({"edges/part-0.csv": "a,b\n", "nodes/part-0.csv": "a,1\n"}, "not named as the parts"),
        ({"part-0.csv": "src,dst\na,b\n", "part-1.csv": "dst,src\nc,b\n"}, r"part-1.csv': Line 1 is a header"),
        ({"part-0.csv": "src,dst\na,b\n", "part-1.csv": "id,name\nc,Cy\n"}, "is a header"),
        ({"part-0.csv": "src,dst\na,b\n", "part-1.csv": "src,dst\nb,c\nd\n"}, r"part-1.csv': Line 3 has 1 cell"),
        ({"part-0": parquet(src=[1], dst=[2]), "part-1": parquet(id=[1], age=[2])}, "the same columns"),
        ({"part-0": parquet(src=[1], dst=[2]), "part-1": parquet(src=["a"], dst=[2])}, "type differs"),
        ({"part-0": parquet(src=[1], dst=[2]), "part-1": FILES["parquet"][:-9]}, "part-1' is cut off"),
        ({"part-0": FILES["parquet"], "_delta_log/0.json": "{}"}, "Delta table"),
        ({"part-0.csv": "a,b\n", "_temporary/0/part-1.csv": "b,c\n"}, "not finished"),
        ({"part-0.csv.snappy": b"\0\0\0\4\0\0\0\6\4\14a,b\n"}, "Hadoop's snappy"),
        ({"g1.net": FILES["pajek"], "g2.net": FILES["pajek"]}, "2 files in the format pajek"),
        ({"g1.xlsx": FILES["xlsx"], "g2.xlsx": FILES["xlsx"]}, "2 files in the format xlsx"),
    ],
)
def test_files_that_are_not_one_table_are_refused(read, files, message):
    with pytest.raises(InputError, match=message):
        read(files)


def test_the_limit_on_size_is_for_all_parts_together(read):
    files = {f"part-{number}.gz": gzip.compress(b"a,b\n" * 100) for number in range(3)}
    with pytest.raises(InputError, match="`max_unpacked_bytes`"):
        read(files, ReadLimits(max_unpacked_bytes=1000))


@pytest.mark.parametrize(
    ("cell", "node"),
    [
        (r'"Al \"Ace\" Ng"', 'Al "Ace" Ng'),
        (r'"12\""', '12"'),
        (r'"a\",b \\"', 'a",b \\'),
        (r'"C:\"', "C:\\"),
        (r'"{""a"":""\""""}"', r'{"a":"\""}'),
    ],
)
def test_a_backslash_escapes_a_quote_only_where_standard_csv_makes_no_sense(cell, node):
    assert edges(f'src,dst\n{cell},~\\x\n"~,",{cell}\n') == {(node, "~\\x"), (node, "~,")}
