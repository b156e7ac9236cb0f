"""The warnings of a summary: what was ignored, and which figures rest on too little."""

from collections.abc import Iterator

from honestone.data.graph import Labels
from honestone.tasks.classify.examples import Examples
from honestone.tasks.classify.summary import ClassifySummary

FEW_NODES = 30
FEW_EXAMPLES = 10  # of a class
MAX_NAMES_SHOWN = 5


def about_labels(labels: Labels) -> Iterator[str]:
    if labels.unknown_nodes:
        yield (
            f"`labels` names nodes that are not in the graph: {labels.unknown_nodes:,}, such as "
            f"{labels.first_unknown!r}. They were ignored."
        )


def about_features(copies: list[str], unique_text: list[str]) -> Iterator[str]:
    if copies:
        yield f"These features equal the label, so they were left out: {_listed(copies)}."
    if unique_text:
        yield f"These features are text that is unique to each node, so they were left out: {_listed(unique_text)}."


def about_figures(summary: ClassifySummary) -> Iterator[str]:
    held_out, reports = summary.held_out or 0, summary.by_class or []
    if held_out < FEW_NODES:
        yield f"The F1 scores rest on few nodes ({held_out}), so they say little. Mind the intervals in `by_class`."
    if rare := [report.label for report in reports if report.labelled < FEW_EXAMPLES]:
        yield f"These classes have under {FEW_EXAMPLES} labelled nodes, so their figures are rough: {_listed(rare)}."
    if reports and all(report.auc_interval[0] <= 0.5 for report in reports):
        yield "No class is ranked clearly better than by chance. Do not act on these predictions."


def about_lone_examples(examples: Examples) -> Iterator[str]:
    if lone := [name for name, count in zip(examples.classes.names, examples.counts, strict=True) if count == 1]:
        yield f"These classes have one labelled node, which cannot both train and test a model: {_listed(lone)}."


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - MAX_NAMES_SHOWN:,} more" if len(names) > MAX_NAMES_SHOWN else ""
    return ", ".join(map(repr, names[:MAX_NAMES_SHOWN])) + more
