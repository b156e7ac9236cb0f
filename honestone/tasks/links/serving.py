"""The stored result of a links job, whichever way it was made, and the object that answers its queries."""

from typing import TypeAlias, cast

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.tasks.links.forecast.model import ForecastModel
from honestone.tasks.links.forecast.result import ForecastIndex, ForecastResult
from honestone.tasks.links.forecast.serving import Forecaster
from honestone.tasks.links.forecast.summary import ForecastSummary
from honestone.tasks.links.missing.model import PairModel
from honestone.tasks.links.missing.result import LinksIndex, LinksResult
from honestone.tasks.links.missing.serving import Predictor
from honestone.tasks.links.missing.summary import LinksSummary

AnyLinksResult: TypeAlias = Result[
    LinksSummary | ForecastSummary, LinksIndex | ForecastIndex, PairModel | ForecastModel
]
LinkServer: TypeAlias = Predictor | Forecaster  # both have `score`, `explain` and `suggest`


def as_forecast(result: AnyLinksResult) -> ForecastResult | None:
    return cast(ForecastResult, result) if isinstance(result.model, ForecastModel) else None


def predictor_for(graph: Graph, result: AnyLinksResult) -> LinkServer:
    if forecast := as_forecast(result):
        return Forecaster(graph, forecast)
    return Predictor(graph, cast(LinksResult, result))
