from dataclasses import replace

import numpy as np
import pytest

from honestone.errors import InputError
from tests.support.graphs import numbered
from tests.support.jobs import task_of


def test_a_graph_with_more_edges_than_the_kernels_can_number_is_refused():
    def with_edges(count):
        return replace(numbered([(0, 1)]), indices=np.broadcast_to(np.int32(0), 2 * count))

    task_of("motifs", with_edges(2**31 - 1)).check()
    with pytest.raises(InputError, match="at most 2,147,483,647 edges, and this graph has 2,147,483,648"):
        task_of("motifs", with_edges(2**31)).check()
