"""Sparse matrices saved by `scipy.sparse.save_npz`. Nodes are named by their row numbers, from 0."""

from honestone.errors import InputError
from honestone.lazy import sp
from honestone.readers.file_format import FileFormat, InputFile
from honestone.readers.formats.matrices import sparse_edges
from honestone.readers.parsed import Parsed
from honestone.readers.report import ReadAs


def read_npz(file: InputFile) -> Parsed:
    try:
        matrix = sp.load_npz(file.source.path)  # it refuses pickles
        if hasattr(matrix, "check_format"):  # the compressed layouts do not check their indices unless asked
            matrix.check_format(full_check=True)
    except Exception as error:
        raise InputError(f"This is not a sparse matrix as `scipy.sparse.save_npz` writes one ({error}).") from None
    return sparse_edges(matrix, file.options, ReadAs(compression=file.source.compression))


NPZ = FileFormat("npz", read_edges=read_npz, is_binary=True)
