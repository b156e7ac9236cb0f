"""Python's values as the service takes them: in a path, in JSON, and as the parts of an upload."""

import csv
import io
import sys
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from datetime import date
from os import PathLike
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from urllib.parse import quote
from zipfile import ZipFile

from honestone_client.errors import InputError
from honestone_client.records import Record

TABLE_PARTS = ("file", "nodes", "features", "labels", "remove")

Part = tuple[str | None, IO[bytes] | bytes]  # a file's name and content, or None and a field's value


def in_path(name: object) -> str:
    """Dots are encoded too, or a node called `..` would be taken as a step up."""
    return quote(str(name), safe="").replace(".", "%2E")


def as_json(value: Any) -> Any:
    """A graph or job becomes its id, and the containers of NumPy and pandas become Python's."""
    if isinstance(value, Record):
        return value.id
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Mapping):
        return {str(key): as_json(item) for key, item in value.items()}
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, str):
        return list(map(as_json, value))
    return value


def as_cells(value: Any) -> Any:
    """As `as_json`, for a few rows or cells: a data frame becomes its records, and a missing value None."""
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(value, pandas.DataFrame):
        value = value.to_numpy(object) if isinstance(value.columns, pandas.RangeIndex) else value.to_dict("records")
    if hasattr(value, "items"):
        return {str(name): as_cells(cell) for name, cell in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str):
        return list(map(as_cells, value))
    return None if (pandas.isna(value) if pandas else value != value) else as_json(value)


def as_texts(values: Any) -> list[str]:
    """One id or condition, or several."""
    is_several = isinstance(values, Iterable) and not isinstance(values, str)
    return list(map(str, values if is_several else [values]))


def is_uri(edges: Any) -> bool:
    return isinstance(edges, str) and edges.startswith(("s3://", "file://"))


def form_of(options: Mapping[str, Any], open_files: ExitStack) -> dict[str, Part]:
    return {
        name: _table_part(name, value, open_files) if name in TABLE_PARTS else (None, _field_text(value).encode())
        for name, value in options.items()
        if value is not None
    }


def _field_text(value: Any) -> str:
    value = as_json(value)
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


def _table_part(name: str, table: Any, open_files: ExitStack) -> Part:
    """A file is streamed from the disk, and a folder of parts goes as a zip."""
    if isinstance(table, str | PathLike) and Path(table).is_dir():
        return f"{Path(table).resolve().name}.zip", _zipped(Path(table), open_files.enter_context(TemporaryFile()))
    if isinstance(table, str | PathLike):
        return Path(table).name, open_files.enter_context(Path(table).open("rb"))
    pandas = sys.modules.get("pandas")  # whoever has a frame has imported it
    if pandas and isinstance(table, pandas.DataFrame | pandas.Series):
        return _frame_part(pandas.DataFrame(table))
    if hasattr(table, "__arrow_c_stream__"):
        import pyarrow.parquet

        pyarrow.parquet.write_table(pyarrow.table(table), sink := io.BytesIO())
        return "table.parquet", sink.getvalue()
    return "table.csv", _rows_as_csv(name, table)


def _zipped(folder: Path, file: IO[bytes]) -> IO[bytes]:
    """Part files are compressed already as a rule, so they are only stored."""
    with ZipFile(file, "w", strict_timestamps=False) as archive:
        for path in folder.rglob("*"):
            archive.write(path, path.relative_to(folder))
    file.seek(0)
    return file


def _frame_part(frame: Any) -> Part:
    """An index is sent if it has a name, or holds text. Unnamed integers are taken to be the numbers of the rows."""
    if any(frame.index.names):
        frame = frame.reset_index(drop=frame.index.name in frame.columns)
    frame, keeps_index = frame.rename(columns=str), frame.index.dtype.kind not in "iu"
    try:
        return "table.parquet", frame.to_parquet(index=keeps_index)
    except (ImportError, TypeError, ValueError):  # no pyarrow, or a column that mixes numbers and text
        return "table.csv", frame.to_csv(index=keeps_index).encode()


def _rows_as_csv(name: str, rows: Any) -> bytes:
    """Rows have no header, so only those whose columns are plain are taken: pairs, or the ids of `nodes`."""
    fault = InputError(f"`{name}` is a path or a data frame. Edges may also be a list of pairs, and `nodes` of ids.")
    if isinstance(rows, dict | bytes) or not isinstance(rows, Iterable) or name in ("features", "labels"):
        raise fault
    header = ["node"] if name == "nodes" else ["source", "target"]
    writer = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL)
    writer.writerow(header)
    for cells in map(as_texts, rows):
        if len(cells) != len(header):
            raise fault
        writer.writerow(cells)
    return text.getvalue().encode()
