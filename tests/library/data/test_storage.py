import json
from dataclasses import dataclass
from typing import Annotated

import numpy as np
import pytest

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
