"""Drift in plain sentences. `part` is what was fitted: the model, or the embedding that a job was given."""

from collections.abc import Iterator

from honestone.data.drift import Drift, DriftMeasure
from honestone.tasks.console import Grid, Line, Paragraph

REVERSED_LINKS = "one-way links that were reversed"
NAMED_MEASURES = 3  # in a verdict


def no_profile(part: str) -> str:
    return (
        f"Drift was not measured: an earlier release fitted the {part}, and kept no profile of its graph. "
        "Fit it again to have one."
    )


def verdict(measures: list[DriftMeasure], few_kept: float | None, part: str) -> str:
    """`few_kept` is the share of the fitted links that are left, if that is low."""
    fitted_graph = f"the one that the {part} was fitted on"
    too_far = [measure for measure in measures if measure.is_too_far]
    if not too_far:
        likeness = f"is close to {fitted_graph}"
        if few_kept is not None:
            likeness = f"has the shape of {fitted_graph}, though only {few_kept:.0%} of its links"
        largest = f" At most, {_change(measures[0])}." if measures[0].moved else ""
        return f"This graph {likeness}.{largest}"

    if few_kept is not None:
        remedy = (
            f"It has {few_kept:.0%} of that graph's links. If these are only the new edges, add them to that graph, "
            f"with it as their `parent`. Otherwise fit the {part} again, unless you mean to compare two networks."
        )
    elif any(measure.name == REVERSED_LINKS for measure in too_far):
        remedy = f"Check whether source and target are swapped. If not, fit the {part} again."
    else:
        remedy = f"Check the data, and if it is right, fit the {part} again."
    return f"This graph is far from {fitted_graph}: {'; '.join(map(_change, too_far[:NAMED_MEASURES]))}. {remedy}"


def describe_drift(drift: Drift | None) -> Iterator[Line]:
    """For a command's report. A verdict that warns is printed with the warnings."""
    if drift and drift.refit:
        rows = [[measure.name, *_values(measure)] for measure in drift.measures if measure.is_too_far]
        yield Grid(["Moved too far", "In the model's graph", "Now"], rows)
    elif drift:
        yield Paragraph(drift.verdict)


def _change(measure: DriftMeasure) -> str:
    return "{} went from {} to {}".format(measure.name, *_values(measure))


def _values(measure: DriftMeasure) -> list[str]:
    return [f"{value:.0%}" if measure.is_share else f"{value:,.12g}" for value in (measure.fitted, measure.now)]
