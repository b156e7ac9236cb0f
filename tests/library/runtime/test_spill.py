import numpy as np
import pytest

from honestone.runtime.machine import memory_bytes
from honestone.runtime.spill import available_bytes, spilled, workspace


def test_a_workspace_sets_the_budget_until_it_ends(tmp_path):
    with workspace(tmp_path, 1000):
        assert available_bytes() == 1000
    assert available_bytes() == memory_bytes()


def test_a_spilled_array_keeps_its_values_and_leaves_no_file(tmp_path):
    array = np.arange(12, dtype=np.float32).reshape(3, 4)
    with workspace(tmp_path, 1000):
        copy = spilled(array)
    np.testing.assert_array_equal(copy, array, strict=True)
    assert list(tmp_path.iterdir()) == []


def test_arrays_spill_to_the_workspaces_folder(tmp_path):
    with workspace(tmp_path / "absent", 1000), pytest.raises(FileNotFoundError, match="absent"):
        spilled(np.ones(3))
