"""Say in plain words what a summary's figures measure, and which baselines did better."""

from collections.abc import Mapping

from honestone.tasks.links.missing.summary import LinksQuality

COMPARED_MEASURES = {"auc": "AUC", "mrr": "MRR", "hits_at_10": "Hits@10"}
FORECAST_HINT = " (`time_column` gives one)"


def better_baselines(quality: LinksQuality, baselines: Mapping[str, LinksQuality]) -> dict[str, list[str]]:
    """The baselines that beat the model on any measure, each with the names of those measures."""
    wins = {name: _measures_won(baseline, quality) for name, baseline in baselines.items()}
    return {name: measures for name, measures in wins.items() if measures}


def write_verdict(wins: Mapping[str, list[str]], *, from_model: bool = False) -> str:
    """`wins` is from `better_baselines`."""
    origin = " are from the earlier graph that the model was fitted on," if from_model else ""
    winners = [f"`{name}` did better on {' and '.join(measures)}" for name, measures in wins.items()]
    return (
        f"These figures{origin} measure how well missing links are found, and are no forecast"
        f"{FORECAST_HINT}; {'; '.join(winners) or 'no baseline did better'}."
    )


def _measures_won(baseline: LinksQuality, model: LinksQuality) -> list[str]:
    # A ranking measure is None for both or for neither.
    return [
        title
        for measure, title in COMPARED_MEASURES.items()
        if getattr(model, measure) is not None and getattr(baseline, measure) > getattr(model, measure)
    ]
