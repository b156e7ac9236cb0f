"""Imported by the server that uploads are forked from, so that none of them has to load the readers' kernels."""

import pyarrow as pa

from honestone.data.names import Names

Names.encode(pa.chunked_array([["any id"]]))
