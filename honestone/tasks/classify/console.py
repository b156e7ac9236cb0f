"""The report that `honestone classify` prints."""

from collections.abc import Iterator

from honestone.tasks.classify.summary import ClassifySummary, ClassReport
from honestone.tasks.console import Grid, Line, Paragraph, beside_baselines

MEASURES = {"AUC": "auc", "Average precision": "average_precision", "Macro-F1": "macro_f1", "Micro-F1": "micro_f1"}
MODELS = {"linear": "a linear model", "trees": "boosted trees", "blend": "a blend of a linear model and boosted trees"}
MAX_CLASSES_SHOWN, DOUBTFUL_SHOWN = 20, 5


def describe(summary: ClassifySummary) -> Iterator[Line]:
    by_model = f", with {MODELS[summary.model]}" if summary.model else ""
    yield Paragraph(f"Predicted {summary.predicted_nodes:,} nodes, among {len(summary.classes):,} classes{by_model}.")
    if summary.predicted_nodes == 0:
        yield Paragraph("Every node is labelled, so `predictions` is empty. `--table probabilities` covers them all.")
    yield from (Paragraph(f"Warning: {warning}") for warning in summary.warnings)
    if summary.held_out:
        title = "On held-out labels"
        yield from beside_baselines(title, MEASURES, summary, summary.baselines or {}, summary.beaten_by or [])
    if summary.by_class:
        yield from _classes(summary.by_class)
    if summary.input_groups:
        rows = [
            [gain.group.replace("_", " "), gain.columns, gain.auc_added, gain.average_precision_added]
            for gain in summary.input_groups
        ]
        yield Grid(["Inputs", "Columns", "AUC added", "Average precision added"], rows)
    if summary.doubtful:
        rows = [[one.node, one.label, one.probability, one.likeliest] for one in summary.doubtful[:DOUBTFUL_SHOWN]]
        yield Grid(["Doubtful node", "Labelled", "Probability", "Likeliest"], rows)


def _classes(reports: list[ClassReport]) -> Iterator[Line]:
    rows = [
        [
            report.label,
            report.labelled,
            _with_interval(report.auc, report.auc_interval),
            _with_interval(report.average_precision, report.average_precision_interval),
        ]
        for report in sorted(reports, key=lambda report: -report.labelled)[:MAX_CLASSES_SHOWN]
    ]
    yield Grid(["Class", "Labelled", "AUC", "Average precision"], rows)
    rarer = min(reversed(reports), key=lambda report: report.labelled)
    if len(reports) == 2 and rarer.by_threshold:
        rows = [
            [
                cut.threshold,
                cut.flagged,
                _with_interval(cut.precision, cut.precision_interval),
                _with_interval(cut.recall, cut.recall_interval),
            ]
            for cut in rarer.by_threshold
        ]
        yield Grid([f"{rarer.label} from", "Flagged", "Precision", "Recall"], rows)


def _with_interval(value: float, interval: tuple[float, float]) -> str:
    return f"{value:.3f} ({interval[0]:.2f} to {interval[1]:.2f})"
