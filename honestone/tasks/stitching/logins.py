"""The text of the logins whose digests sessions have, so that tables can name a person."""

import numpy as np
import pyarrow as pa

from honestone.data.digests import digests_of, positions_in
from honestone.data.names import Names
from honestone.data.tables import Coded
from honestone.numerics.arrays import Ints


def login_column(logins: Names, people: Ints) -> Coded:
    """The login of each of these digests. It has no value for one that is not among `logins`."""
    return Coded(positions_in(digests_of(logins), people), logins)


def logins_of(people: Ints, *sources: Names) -> Names:
    """Those of the logins in `sources` that have these digests."""
    texts = [source.to_arrow().filter(np.isin(digests_of(source), people)) for source in sources]
    return Names.encode(pa.chunked_array(texts))[0]
