"""The best few targets of each of many sources."""

from collections.abc import Iterator

from honestone.numerics.arrays import Floats, Ints
from honestone.runtime.parts import stream_parts
from honestone.tasks.links.forecast.batches import BATCH_PAIRS
from honestone.tasks.links.forecast.candidates import candidate_pairs
from honestone.tasks.links.forecast.features import pair_features
from honestone.tasks.links.forecast.model import ForecastModel, Odds
from honestone.tasks.links.forecast.ranking import best_of_each
from honestone.tasks.links.forecast.snapshot import Snapshot


def best_pairs(
    model: ForecastModel, snapshot: Snapshot, odds: Odds, sources: Ints, candidates: int, count: int
) -> Iterator[tuple[Ints, Floats]]:
    """Batches of pairs, with their scores before calibration. Each source has at most `count`, best first."""

    def best_in(batch: slice) -> tuple[Ints, Floats]:
        pairs = candidate_pairs(snapshot, sources[batch], candidates)
        scores = model.scores(pair_features(snapshot, pairs), pairs, odds)
        best, _ = best_of_each(pairs[:, 0], scores, count)
        return pairs[best], scores[best]

    return stream_parts(best_in, len(sources), max(BATCH_PAIRS // candidates, 1))
