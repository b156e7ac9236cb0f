"""Requests to S3. Each takes a file system and a path in it, and its arguments and its reply can be pickled."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pyarrow import fs

CHUNK_BYTES = 16 * 2**20
PARALLEL_TRANSFERS = 4

T = TypeVar("T")


def exists(s3: fs.FileSystem, path: str) -> bool:
    return bool(s3.get_file_info(path).is_file)


def sizes(s3: fs.FileSystem, path: str) -> dict[str, int]:
    """The bytes of every object under a folder, by the rest of its key. pyarrow pages the listing."""
    found = s3.get_file_info(fs.FileSelector(path, allow_not_found=True, recursive=True))
    return {entry.path.removeprefix(f"{path}/"): entry.size for entry in found if entry.is_file}


def names(s3: fs.FileSystem, path: str) -> list[str]:
    """Of the objects and folders directly in a folder. Some stores list a folder for a while after it is emptied."""
    return [entry.base_name for entry in s3.get_file_info(fs.FileSelector(path, allow_not_found=True))]


def get(s3: fs.FileSystem, path: str) -> bytes:
    with s3.open_input_file(path) as file:
        return bytes(file.read())


def put(s3: fs.FileSystem, path: str, content: bytes) -> None:
    with s3.open_output_stream(path, compression=None) as stream:
        stream.write(content)


def delete(s3: fs.FileSystem, path: str) -> None:
    with suppress(FileNotFoundError):
        s3.delete_file(path)


def delete_folder(s3: fs.FileSystem, path: str) -> None:
    # pyarrow then makes an empty object for the parent, which must not bring back a deleted graph's folder.
    if s3.get_file_info(path).type == fs.FileType.Directory:
        with suppress(FileNotFoundError):
            s3.delete_dir(path)


def upload(s3: fs.FileSystem, path: str, folder: Path, file_names: list[str]) -> None:
    def send(name: str) -> None:
        with (folder / name).open("rb") as file, s3.open_output_stream(f"{path}/{name}", compression=None) as stream:
            while chunk := file.read(CHUNK_BYTES):
                stream.write(chunk)

    _in_parallel(send, file_names)


def download(s3: fs.FileSystem, path: str, folder: Path, file_sizes: dict[str, int]) -> None:
    """Each chunk has a request of its own, since one file is often most of a result."""

    def fetch(chunk: tuple[str, int]) -> None:
        name, start = chunk
        size = min(CHUNK_BYTES, file_sizes[name] - start)
        with s3.open_input_file(f"{path}/{name}") as source, (folder / name).open("r+b") as file:
            file.seek(start)
            if file.write(source.read_at(size, start)) != size:
                raise ConnectionError(f"Only a part of {name} arrived")

    for name in file_sizes:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    _in_parallel(fetch, [(name, start) for name, size in file_sizes.items() for start in range(0, size, CHUNK_BYTES)])


def _in_parallel(transfer: Callable[[T], None], items: Iterable[T]) -> None:
    """The first failure cancels the transfers that have not begun."""
    with ThreadPoolExecutor(PARALLEL_TRANSFERS) as pool:
        list(pool.map(transfer, items))
