"""An evaluation as the job's summary, with a verdict in words."""

from datetime import UTC, datetime, timedelta

import numpy as np

from honestone.data.events import DAY, Events
from honestone.data.graph import Graph
from honestone.tasks.links.forecast.evaluate import MODEL, Evaluation
from honestone.tasks.links.forecast.outcomes import Outcomes
from honestone.tasks.links.forecast.snapshot import Snapshot
from honestone.tasks.links.forecast.summary import ForecastCases, ForecastSummary
from honestone.tasks.links.forecast.timeline import Timeline
from honestone.tasks.links.forecast.windows import Windows

FEW_NODES = 50
LONG_SILENCE = 0.4  # of the whole history


def summarise(
    timeline: Timeline, windows: Windows, snapshot: Snapshot, outcomes: Outcomes, evaluation: Evaluation
) -> ForecastSummary:
    """`snapshot` and `outcomes` are those of the report's window."""
    served, events, is_known = evaluation.winner(), timeline.events, snapshot.degrees > 0
    latest = events[windows.report.cut :]
    cases = ForecastCases(
        start=_moment(events.times[windows.report.cut - 1]),
        end=_moment(events.times[-1]),
        nodes=len(outcomes.gainers),
        measured_nodes=evaluation.measured_nodes,
        links=evaluation.links,
        share_with_newcomers=round(1 - float(np.mean(is_known[latest.sources] & is_known[latest.targets])), 4),
    )
    links_in_a_horizon = len(outcomes.keys) * windows.horizon_days / windows.report_days
    return ForecastSummary(
        **dict(evaluation.quality(served)),
        verdict=_verdict(evaluation, windows.report_days),
        horizon_days=windows.horizon_days,
        served_by=served,
        baselines={name: evaluation.quality(name) for name in evaluation.recalls if name != served},
        beaten_by=evaluation.beaten_by(),
        candidate_recall=round(evaluation.candidate_recall, 4),
        held_out=cases,
        training_windows=len(windows.training),
        uses_embedding=snapshot.setup.uses_embedding,
        base_rate=min(1, links_in_a_horizon / _possible_pairs(timeline.graph, snapshot, outcomes)),
        warnings=_silence_warnings(events, windows) + _warnings(windows, cases),
    )


def _verdict(evaluation: Evaluation, days: float) -> str:
    rival = evaluation.best_baseline()
    model, baseline = (evaluation.quality(name).recall_at_10 for name in (MODEL, rival))
    verdict = (
        f"Trained on what came before the last {_days(days)}, the model had a recall@10 of {model:.3f} on them. "
        f"The best simple rule, {rival.replace('_', ' ')}, had {baseline:.3f}."
    )
    if evaluation.winner() != MODEL:
        return f"{verdict} The model could not beat it, so that rule is served."
    return f"{verdict} That lead is within the noise, so the model is served." if baseline > model else verdict


def _warnings(windows: Windows, cases: ForecastCases) -> list[str]:
    warnings = []
    if windows.report_days != windows.horizon_days:
        cause = "long for this history" if windows.report_days < windows.horizon_days else "short to hold enough events"
        warnings.append(
            f"`horizon_days` is too {cause}, so the figures are for {_days(windows.report_days)}. "
            "The probabilities are scaled to the horizon."
        )
    if cases.measured_nodes < FEW_NODES:
        warnings.append(f"The figures rest on few nodes ({cases.measured_nodes}), so mind their intervals.")
    return warnings


def _silence_warnings(events: Events, windows: Windows) -> list[str]:
    """One mistyped date is enough to stretch the last window, and with it the horizon."""
    times = events.times[windows.report.cut - 1 :]
    before = int(np.argmax(np.diff(times)))
    silence, whole = times[before + 1] - times[before], events.times[-1] - events.times[0]
    if silence <= LONG_SILENCE * whole:
        return []
    resumed = _moment(times[before + 1])
    return [
        f"Nothing happened for {_days(silence / DAY)} before {resumed:%Y-%m-%d}. If the times from then on are "
        "mistakes, so are the horizon and the probabilities."
    ]


def _moment(seconds: float) -> datetime:
    """`datetime.fromtimestamp` refuses times before 1970 on Windows."""
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=float(seconds))


def _days(days: float) -> str:
    return f"{days:,.0f} days" if days >= 100 else f"{days:.3g} days"


def _possible_pairs(graph: Graph, snapshot: Snapshot, outcomes: Outcomes) -> int:
    """Ordered pairs of known nodes, as `Outcomes` counts them."""
    side, sources = graph.side_ranges[-1], outcomes.sources
    targets = np.count_nonzero(snapshot.degrees[side.start : side.stop]) - (0 if graph.sides else 1)
    is_closed = ~snapshot.partners.is_offered[
        snapshot.partners.indptr[sources[0]] : snapshot.partners.indptr[sources[-1] + 1]
    ]
    return int(len(sources) * targets - np.count_nonzero(is_closed))
