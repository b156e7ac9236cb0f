"""What a links job on a timed graph stores."""

from dataclasses import dataclass
from typing import TypeAlias

from honestone.data.result import Result
from honestone.numerics.arrays import Floats
from honestone.tasks.links.forecast.model import ForecastModel, Odds
from honestone.tasks.links.forecast.snapshot import Snapshot
from honestone.tasks.links.forecast.summary import ForecastSummary


@dataclass(frozen=True)
class ForecastIndex:
    snapshot: Snapshot  # after the last event
    odds: Odds
    eigenvalues: Floats | None = None  # of the snapshot's factors, which give a new node its own


ForecastResult: TypeAlias = Result[ForecastSummary, ForecastIndex, ForecastModel]
