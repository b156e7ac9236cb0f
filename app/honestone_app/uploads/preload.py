"""The fork server imports this to load the readers' kernels once, for all of its children."""

import pyarrow as pa

from honestone.data.names import Names

Names.encode(pa.chunked_array([["any id"]]))
