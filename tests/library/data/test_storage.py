import gc
import json
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numba
import numpy as np
import psutil
import pytest

from honestone.data.mapping import open_array
from honestone.data.storage import FORMAT, MANIFEST, formerly, read_folder, write_folder
from honestone.errors import NewerFormatError
from honestone.numerics.arrays import Floats


@dataclass(frozen=True)
class Earlier:
    old_name: list[Floats]
    by_column: dict[str, int]


@dataclass(frozen=True)
class Later:
    new_name: Annotated[list[Floats], formerly("old_name", now="new_name")]
    by_column: dict[str, int]
    added: int = 7


def test_a_record_opens_after_its_class_and_fields_have_changed(tmp_path):
    columns = {"$array": 1, "$record": 2, "$$ids": 3}  # a user's names, which look like the manifest's keys
    write_folder(tmp_path / "first", Earlier([np.arange(3.0)], columns))
    write_folder(tmp_path / "second", read_folder(tmp_path / "first", Later))
    read = read_folder(tmp_path / "second", Later)
    assert (read.new_name[0].tolist(), read.by_column, read.added) == ([0, 1, 2], columns, 7)


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / MANIFEST).write_text(json.dumps({"format": FORMAT + 1, "content": {}}))
    with pytest.raises(NewerFormatError, match="Upgrade"):
        read_folder(tmp_path, Later)


def test_threads_open_arrays_while_the_collector_closes_others(tmp_path):
    np.save(tmp_path / "ones.npy", np.ones((3, 4)))

    def open_in_a_cycle(depth):
        if depth:
            return open_in_a_cycle(depth - 1)
        cycle = [open_array(tmp_path / "ones.npy")]
        cycle.append(cycle)
        return cycle[0].sum()

    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    sys.setswitchinterval(1e-5)
    gc.set_threshold(5)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert set(pool.map(open_in_a_cycle, [0, 1, 2, 3] * 1000)) == {12}
    finally:
        sys.setswitchinterval(interval)
        gc.set_threshold(*thresholds)


def test_open_arrays_hold_no_descriptors_and_outlive_their_folder(tmp_path):
    write_folder(tmp_path / "many", [np.arange(float(length)) for length in range(20)])
    gc.collect()
    descriptors = psutil.Process().num_fds()
    arrays = read_folder(tmp_path / "many", list[Floats])
    assert psutil.Process().num_fds() <= descriptors
    arrays[3][:] = 9
    assert read_folder(tmp_path / "many", list[Floats])[3].tolist() == [0, 1, 2]

    view = arrays[5][3:]
    shutil.rmtree(tmp_path / "many")
    del arrays
    assert (view.tolist(), mapped_files_in(tmp_path)) == ([3, 4], 1)
    del view
    assert mapped_files_in(tmp_path) == 0


def mapped_files_in(folder):
    gc.collect()
    return Path("/proc/self/maps").read_text().count(str(folder))


def test_an_array_larger_than_memory_opens_with_the_type_that_kernels_were_compiled_for(tmp_path):
    length = psutil.virtual_memory().total + psutil.swap_memory().total
    with (tmp_path / "sparse.npy").open("wb") as file:
        np.lib.format.write_array_header_1_0(file, {"descr": "<i4", "fortran_order": False, "shape": (length,)})
        file.seek(4 * (length - 1), os.SEEK_CUR)
        file.write(np.int32(7).tobytes())
    array = open_array(tmp_path / "sparse.npy")
    (tmp_path / "sparse.npy").unlink()
    assert (len(array), array[-2:].tolist()) == (length, [0, 7])
    assert numba.typeof(array) == numba.typeof(np.zeros(2, np.int32))


def test_a_file_that_is_cut_off_or_pickled_is_refused(tmp_path):
    np.save(tmp_path / "pickled.npy", np.array([{}] * 9))
    np.save(tmp_path / "cut.npy", np.arange(9))
    os.truncate(tmp_path / "cut.npy", 150)
    for name, cause in {"pickled.npy": "OBJECT", "cut.npy": "smaller than requested"}.items():
        with pytest.raises(ValueError, match=cause):
            open_array(tmp_path / name)
