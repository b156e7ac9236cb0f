import numpy as np
import pytest

from honestone.tasks.stitching.pair_keys import keys_of
from honestone.tasks.stitching.pools import Pools
from honestone.tasks.stitching.profiles import Profiles
from honestone.tasks.stitching.sessions import Sessions
from tests.support.reading import load


def test_sessions_with_nothing_in_common_are_compared_through_their_pools():
    log = load("session,page\na,x\nb,y\nc,y\nd,x\ne,z\nf,z\n", session_column="session").graph
    profiles = Profiles.of(Sessions.of(log, 0), {"page": np.inf})
    scored = keys_of(np.array([[0, 1], [2, 3], [3, 4]]))
    pools = Pools.of(profiles, scored, np.array([0.95, 0.95, 0.5]))

    features = pools.features(profiles, np.array([[0, 2], [0, 4], [0, 1]], np.int32))
    by_name = dict(zip(Pools.feature_names(profiles), features.T.tolist(), strict=True))
    assert by_name["pooled_page_cosine"] == pytest.approx([1, 0, np.nan], nan_ok=True)
    assert (by_name["lesser_pool"], by_name["greater_pool"]) == ([2, 1, 2], [2, 2, 2])
