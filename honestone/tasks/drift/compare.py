"""Profile the graph of a fit, and compare a later graph with that profile. `docs/daily.md` has the limits' evidence."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from honestone.data.drift import Drift, DriftMeasure
from honestone.data.graph import Graph
from honestone.data.profile import Figures, Profile
from honestone.tasks.drift import features, words
from honestone.tasks.drift.links import fate_of, sample_links

MIN_LINKS_KEPT = 0.5  # with fewer, a graph is no longer the fitted network
MAX_MOVED = 99.0  # stands for a change from or to nothing, since JSON has no infinity


@dataclass(frozen=True)
class Limits:
    factor: float  # by which an amount may rise or fall
    share_change: float

    def amount(self, name: str, fitted: float, now: float) -> DriftMeasure:
        moved = abs(math.log(now / fitted, self.factor)) if fitted and now else MAX_MOVED * (fitted != now)
        return DriftMeasure(name=name, is_share=False, fitted=_round(fitted), now=_round(now), moved=round(moved, 2))

    def share(self, name: str, fitted: float, now: float, size: int) -> DriftMeasure:
        """Among few nodes a share moves by chance, so twice its largest standard error is allowed on top."""
        moved = abs(now - fitted) / (self.share_change + size**-0.5)
        return DriftMeasure(name=name, is_share=True, fitted=round(fitted, 3), now=round(now, 3), moved=round(moved, 2))


SAME_NETWORK = Limits(factor=2, share_change=0.25)
OTHER_NETWORK = Limits(factor=1.25, share_change=0.1)  # which has only its shape to show that the model suits it


def profile_of(graph: Graph, figures: Figures) -> Profile:
    medians = features.medians_of(graph.features)
    links = None if graph.log else sample_links(graph)
    return Profile(figures, links, medians, features.shares_of(graph.features, medians))


def drift_from(fitted: Profile | None, graph: Graph, figures: Figures, part: str = "model") -> Drift:
    """`part` names what was fitted, for the verdict."""
    if fitted is None:
        return Drift(refit=None, verdict=words.no_profile(part), measures=[])
    kept, reversed_share = fate_of(fitted.links, graph) if fitted.links else (None, None)
    few_kept = kept if kept is not None and kept < MIN_LINKS_KEPT else None
    limits = SAME_NETWORK if few_kept is None else OTHER_NETWORK
    measures = sorted(_measures(fitted, graph, figures, reversed_share, limits), key=lambda measure: -measure.moved)
    return Drift(
        refit=any(measure.is_too_far for measure in measures),
        verdict=words.verdict(measures, few_kept, part),
        links_kept=None if kept is None else round(kept, 3),
        measures=measures,
    )


def _measures(
    fitted: Profile, graph: Graph, now: Figures, reversed_share: float | None, limits: Limits
) -> Iterator[DriftMeasure]:
    before, size = fitted.figures, min(fitted.figures.size, now.size)

    def shares(earlier: dict[str, float], later: dict[str, float]) -> list[DriftMeasure]:
        return [limits.share(name, share, later[name], size) for name, share in earlier.items() if name in later]

    for name, amount in before.amounts.items():
        if name in now.amounts:
            yield limits.amount(name, amount, now.amounts[name])
    yield from shares(before.shares, now.shares)
    if reversed_share is not None:
        yield limits.share(words.REVERSED_LINKS, 0, reversed_share, size)
    if of_features := shares(fitted.feature_shares, features.shares_of(graph.features, fitted.feature_medians)):
        yield max(of_features, key=lambda measure: measure.moved)


def _round(amount: float) -> float:
    return round(amount) if amount >= 100 else float(f"{amount:.3g}")
