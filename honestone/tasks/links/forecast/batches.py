"""The features of many pairs, made in batches that fit the processor's cache."""

import numpy as np

from honestone.numerics.arrays import Floats, Ints
from honestone.runtime.parts import stream_parts
from honestone.tasks.links.forecast.features import pair_features
from honestone.tasks.links.forecast.snapshot import Snapshot

BATCH_PAIRS = 6000


def features_in_batches(snapshot: Snapshot, pairs: Ints) -> Floats:
    return np.hstack(list(stream_parts(lambda rows: pair_features(snapshot, pairs[rows]), len(pairs), BATCH_PAIRS)))
