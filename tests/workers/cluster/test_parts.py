"""Each way of cutting work gives known values, both here and on a cluster."""

import gc
import os
from contextlib import nullcontext

import numpy as np
import pytest

from honestone.data.storage import read_folder, write_folder
from honestone.errors import InputError
from honestone.kernels.shares import first_row
from honestone.numerics.arrays import Array
from honestone.runtime.parts import Output, add_up, fill_parts, fill_rows, map_in_turn, map_parts
from honestone_app.errors import UnavailableError
from honestone_workers.cluster import parcels, tasks

LENGTH = 100_000  # too long for an array to travel inside its parcel


@pytest.fixture(params=["here", "cluster"])
def anywhere(request):
    with request.getfixturevalue("on_dask")() if request.param == "cluster" else nullcontext():
        yield


def filled_with_squares():
    numbers = np.arange(LENGTH)
    output = Output((LENGTH,), np.int64)
    return fill_parts(lambda rows, out: np.square(numbers[rows], out=out[rows]), LENGTH, 7000, output)[0]


def test_results_come_in_order(anywhere):
    numbers = np.arange(LENGTH)
    sums = map_parts(lambda rows: int(numbers[rows].sum()), LENGTH, 40_000)
    assert sums == [799_980_000, 2_399_980_000, 1_799_990_000]


def test_parts_fill_rows_columns_and_ranges_of_their_own(anywhere):
    starts = np.array([0, 1, 1, 4, 6, 6])

    def fill(items, by_row, by_column, ragged):
        numbers = np.arange(items.start, items.stop)
        by_row[items], by_column[:, items] = numbers[:, None], [numbers, -numbers]
        ragged[starts[items.start] : starts[items.stop]] = numbers.repeat(np.diff(starts)[items])

    outputs = Output((5, 2), np.int8), Output((2, 5), np.float32, axis=1), Output((6,), np.int64, starts=starts)
    by_row, by_column, ragged = fill_parts(fill, 5, 2, *outputs)
    assert by_row.tolist() == [[0, 0], [1, 1], [2, 2], [3, 3], [4, 4]]
    assert by_column.tolist() == [[0, 1, 2, 3, 4], [0, -1, -2, -3, -4]]
    assert ragged.tolist() == [0, 2, 2, 2, 3, 3]


def test_a_kernel_fills_its_share_of_the_rows(anywhere):
    indptr = np.array([0, 1, 3, 60_000, 60_004, 120_000])

    def lengths(out, thread, threads):
        rows = slice(first_row(indptr, thread, threads), first_row(indptr, thread + 1, threads))
        out[rows] = np.diff(indptr)[rows]

    assert fill_rows(indptr, lengths, Output((5,), np.int32))[0].tolist() == [1, 2, 59_997, 4, 59_996]


def test_shares_are_summed_across_blocks(on_dask):
    def count(sums, untouched, share, shares):
        sums[[0, -1]] += 1
        sums[1 + share] -= 10

    with on_dask():
        sums, untouched = add_up(0, count, Output((tasks.BLOCK_ITEMS + 5,), np.int8), Output((3,), np.int64))
    assert (sums[:4].tolist(), sums[-1], sums.sum(), untouched.tolist()) == ([2, -10, -10, 0], 2, -16, [0, 0, 0])


def test_views_and_large_results_arrive_whole(on_dask):
    matrix = np.asfortranarray(np.arange(4 * LENGTH).reshape(LENGTH, 4))
    views = [matrix, matrix[::-1, 1], matrix.T[2:], np.broadcast_to(matrix[:, 0], (2, LENGTH))]
    with on_dask():
        found = list(map_in_turn(lambda view: (os.getpid(), view.flags.f_contiguous, view + 1), views))
    assert os.getpid() not in [pid for pid, _, _ in found]
    for view, (_, is_fortran, plus_one) in zip(views, found, strict=True):
        assert is_fortran == view.flags.f_contiguous
        np.testing.assert_array_equal(plus_one, view + 1)


def test_an_array_that_has_changed_is_sent_again(on_dask):
    numbers = np.zeros(LENGTH)
    with on_dask():
        assert map_parts(lambda rows: numbers[rows].sum(), LENGTH, 60_000) == [0, 0]
        numbers[-1] = 7
        assert map_parts(lambda rows: numbers[rows].sum(), LENGTH, 60_000) == [0, 7]


def test_a_file_lasts_as_long_as_its_array_and_is_stored_without_a_copy(on_dask, tmp_path):
    with on_dask():
        squares = filled_with_squares()
        gc.collect()
        (file,) = [path for path in (tmp_path / "scratch").iterdir() if path.name != "open"]
        write_folder(tmp_path / "stored", [squares])
        assert file.stat().st_nlink == 2
        del squares
        assert not file.exists()
    assert read_folder(tmp_path / "stored", list[Array])[0][[3, -1]].tolist() == [9, 99_999**2]


def test_an_error_in_a_part_is_the_jobs_error(on_dask):
    def refuse(rows):
        raise InputError("No.")

    with on_dask(), pytest.raises(InputError, match=r"^No\.$"):
        map_parts(refuse, 2, 1)


def test_a_worker_with_other_code_is_refused(on_dask, monkeypatch):
    monkeypatch.setattr(parcels, "_code_digest", lambda: bytes(32))
    with on_dask(), pytest.raises(UnavailableError, match="another version of honestone"):
        map_parts(str, 2, 1)


def test_a_worker_that_cannot_see_the_files_says_so(on_dask, tmp_path):
    with on_dask():
        (tmp_path / "scratch" / "open").unlink()
        with pytest.raises(UnavailableError, match="is gone, or is not shared with this Dask worker"):
            map_parts(str, 2, 1)
