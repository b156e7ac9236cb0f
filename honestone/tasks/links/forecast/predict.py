"""Forecast a timed graph's links from end to end: learn from cuts in its past, report on the last window, predict."""

from dataclasses import replace

import numpy as np

from honestone.data.events import Events
from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.data.tables import Coded, Table
from honestone.embeddings.hone.options import HoneRoleOptions
from honestone.embeddings.options import MethodOptions
from honestone.embeddings.requirements import Requirements
from honestone.errors import InputError
from honestone.numerics.arrays import column_lengths
from honestone.runtime.progress import Progress, silent
from honestone.runtime.threads import blas_pool
from honestone.tasks.links.forecast.calibration import fit_calibration
from honestone.tasks.links.forecast.candidates import QUERY_CANDIDATES
from honestone.tasks.links.forecast.evaluate import MODEL, Evaluation
from honestone.tasks.links.forecast.model import ForecastModel
from honestone.tasks.links.forecast.outcomes import Outcomes
from honestone.tasks.links.forecast.report import summarise
from honestone.tasks.links.forecast.result import ForecastIndex, ForecastResult
from honestone.tasks.links.forecast.setup import Setup
from honestone.tasks.links.forecast.snapshot import Snapshot
from honestone.tasks.links.forecast.suggestions import best_pairs
from honestone.tasks.links.forecast.summary import ForecastSummary
from honestone.tasks.links.forecast.timeline import Timeline
from honestone.tasks.links.forecast.train import Examples, fit_model
from honestone.tasks.links.forecast.windows import ShortHistoryError, Window, Windows
from honestone.tasks.links.options import LinksOptions

TRAINING_SOURCES = 6000  # shared among the windows
MIN_TRAINING_LINKS = 20
# Each cut is embedded anew, which would be the largest cost on a large graph, for a small gain.
MAX_EMBEDDED_EVENTS = 1_000_000
LINKS_PER_NODE = 10
TABLE_CANDIDATES, MIN_CANDIDATES = 4_000_000, 20  # shared among the sources of the table, and the least for each
APPLIED = "The model was trained on an earlier graph, and these figures are that graph's. "


def fit(
    graph: Graph, events: Events, options: LinksOptions, method: MethodOptions, progress: Progress = silent
) -> ForecastResult:
    """Raises `ShortHistoryError` if the events leave nothing to learn from, or nothing to measure by."""
    windows = Windows.of(events, options.horizon_days)
    setup = setup_for(graph, events, windows, options, method)
    progress("training")
    timeline = Timeline.of(graph, events)
    model, summary = _learn(timeline, windows, setup, method, progress)
    if graph.features and method.model_dump().get("use_features"):
        model = replace(model, feature_names=graph.features.names)
    return _predict(timeline, model, summary, method, progress)


def apply(graph: Graph, fitted: ForecastResult, method: MethodOptions, progress: Progress = silent) -> ForecastResult:
    events = check_applies(fitted.model, graph)
    if not fitted.model.feature_names:
        graph = replace(graph, features=None)  # the trees never saw vectors that hold features
    verdict = APPLIED + fitted.summary.verdict.removeprefix(APPLIED)
    summary = fitted.summary.model_copy(update={"verdict": verdict, "from_model": True})
    progress("predicting")
    return _predict(Timeline.of(graph, events), fitted.model, summary, method, progress)


def check_applies(model: ForecastModel, graph: Graph) -> Events:
    """Returns the graph's events if it was read as the model's graph was, and raises otherwise."""
    if graph.events is None:
        raise InputError("The model was fitted on a timed graph. Read this one with `time_column` too.")
    fitted = model.setup
    here = Setup.of(graph, len(graph.events), fitted.window_events, fitted.repeats, fitted.uses_embedding)
    for name, option in {
        "two_sided": "`source_type` and `target_type`",
        "directed": "`directed`",
        "weighted": "`weight_column`",
    }.items():
        if getattr(here, name) != getattr(fitted, name):
            way = "with" if getattr(fitted, name) else "without"
            raise InputError(f"The model's graph was read {way} {option}. Read this one in the same way.")
    Requirements(features=model.feature_names, timed=True).check(graph)
    return graph.events


def setup_for(graph: Graph, events: Events, windows: Windows, options: LinksOptions, method: MethodOptions) -> Setup:
    is_default = method.model_dump(exclude={"seed"}) == HoneRoleOptions().model_dump(exclude={"seed"})
    uses_embedding = len(events) <= MAX_EMBEDDED_EVENTS or not is_default
    return Setup.of(graph, len(events), windows.training_events, options.repeats, uses_embedding)


def _learn(
    timeline: Timeline, windows: Windows, setup: Setup, method: MethodOptions, progress: Progress
) -> tuple[ForecastModel, ForecastSummary]:
    rng, targets = np.random.default_rng(method.seed), timeline.graph.side_ranges[-1]
    max_sources = TRAINING_SOURCES // (len(windows.training) + 1)

    def study(window: Window) -> tuple[Snapshot, Outcomes, Examples]:
        snapshot = Snapshot.at(timeline, window.cut, setup, method)
        outcomes = Outcomes.of(timeline, snapshot, window)
        return snapshot, outcomes, Examples.of(snapshot, outcomes, targets, max_sources, rng)

    earlier = []
    for position, window in enumerate(windows.training, start=1):
        earlier.append(study(window)[-1])
        progress("training", position / (len(windows.training) + 1))
    snapshot, outcomes, latest = study(windows.report)
    _check_enough(sum(int(window.pairs.labels.sum()) for window in earlier), outcomes, setup)

    # The model that is measured has not seen the last window. The one that is served has.
    with blas_pool() as pool:
        measured, served = pool.map(lambda used: fit_model(setup, used, method.seed), (earlier, [*earlier, latest]))
    del earlier, latest

    progress("evaluating")
    evaluation = Evaluation.of(measured, snapshot, outcomes, rng)
    baseline = None if evaluation.winner() == MODEL else evaluation.winner()
    slope, intercept = fit_calibration(replace(measured, served_baseline=baseline), snapshot, outcomes, rng)
    intercept += float(np.log(windows.horizon_days / windows.report_days))
    served = replace(served, served_baseline=baseline, slope=slope, intercept=intercept)
    return served, summarise(timeline, windows, snapshot, outcomes, evaluation)


def _check_enough(training_links: int, last_window: Outcomes, setup: Setup) -> None:
    if training_links < MIN_TRAINING_LINKS or len(last_window.keys) == 0:
        remedy = "" if setup.repeats else " If pairs meet again and again, `repeats` forecasts that."
        where = (
            "the last window has none"
            if training_links >= MIN_TRAINING_LINKS
            else f"training would have {training_links}"
        )
        raise ShortHistoryError(f"Too few links form between nodes that are already known: {where}.{remedy}")


def _predict(
    timeline: Timeline, model: ForecastModel, summary: ForecastSummary, method: MethodOptions, progress: Progress
) -> ForecastResult:
    progress("predicting")
    graph, snapshot = timeline.graph, Snapshot.at(timeline, len(timeline.events), model.setup, method)
    odds, side = model.odds_at(snapshot), graph.side_ranges[0]
    candidates = int(np.clip(TABLE_CANDIDATES // len(side), MIN_CANDIDATES, QUERY_CANDIDATES))
    sources = np.arange(side.start, side.stop, dtype=np.int32)
    batches = []
    for batch in best_pairs(model, snapshot, odds, sources, candidates, LINKS_PER_NODE):
        batches.append(batch)
        if len(batches) % 50 == 0 and len(batch[0]):
            progress("predicting", (batch[0][-1, 0] - side.start).item() / len(side))
    predictions: Table = {
        "source": Coded(np.concatenate([pairs[:, 0] for pairs, _ in batches]), graph.ids),
        "target": Coded(np.concatenate([pairs[:, 1] for pairs, _ in batches]), graph.ids),
        "score": np.concatenate([model.calibrated(scores) for _, scores in batches]),
    }
    eigenvalues = snapshot.factor_signs * column_lengths(snapshot.factors) ** 2
    return Result(summary, {"predictions": predictions}, ForecastIndex(snapshot, odds, eigenvalues), model)
