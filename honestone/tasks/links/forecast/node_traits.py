"""What a node's past says about how much it will link: its size, its age, its recent activity and its partners'."""

import numpy as np

from honestone.data.events import DAY
from honestone.kernels import lanes
from honestone.numerics.arrays import Array, Flags, Floats, Ints
from honestone.numerics.sparse import SparseMatrix
from honestone.tasks.links.forecast.past import Past, fading
from honestone.tasks.links.forecast.setup import Setup

# In windows. A name says how long ago an event must be to count for half.
HALF_LIVES = {"just_now": 1 / 16, "very_recently": 1 / 4, "recently": 1, "lately": 4}
DIRECTED_SPANS = ("very_recently", "recently")
PARTNER_MEANS = ("partners_degree", "partners_activity", "partners_age")
FORGOTTEN = 16  # half-lives, past which events are not even read
NEVER = 1e6  # the age and the idle time of a node that has no events


def trait_names(setup: Setup) -> list[str]:
    names = ["degree", "events", "age", "age_days", "idle", "idle_days", "since_new_partner"]
    names += [f"{counted}_{span}" for span in HALF_LIVES for counted in ("events", "new_partners")]
    names += ["acceleration", "recent_share", *PARTNER_MEANS]
    if setup.directed:
        names += [f"{way}_{span}" for span in ("ever", *DIRECTED_SPANS) for way in ("approaches", "approached")]
    if setup.weighted:
        names += ["mean_weight", "recent_mean_weight"]
    return names


def node_traits(past: Past) -> Floats:
    """A row of `trait_names` for each node."""
    traits = counted_traits(past)
    traits |= trends(traits)
    traits |= dict(zip(PARTNER_MEANS, _mean_over_partners(past, *told_to_partners(traits)), strict=True))
    return np.stack([traits[name] for name in trait_names(past.setup)], dtype=np.float32).T.copy()


def counted_traits(past: Past) -> dict[str, Array]:
    """Those that a node's own events give."""
    traits: dict[str, Array] = {"degree": past.degrees, "events": _totals(past, None), **_ages(past)}
    for span, half_life in HALF_LIVES.items():
        traits[f"events_{span}"] = _totals(past, half_life)
        traits[f"new_partners_{span}"] = _totals(past, half_life, only=past.is_first)
    if past.setup.directed:
        for span, life in {"ever": None, **{span: HALF_LIVES[span] for span in DIRECTED_SPANS}}.items():
            traits[f"approaches_{span}"] = _totals(past, life, only=past.is_first, ends=[past.events.sources])
            traits[f"approached_{span}"] = _totals(past, life, only=past.is_first, ends=[past.events.targets])
    if past.setup.weighted:
        traits["mean_weight"] = _mean_weight(past, None)
        traits["recent_mean_weight"] = _mean_weight(past, HALF_LIVES["recently"])
    return traits


def trends(traits: dict[str, Array]) -> dict[str, Array]:
    new_partners = traits["new_partners_recently"]
    return {
        "acceleration": traits["new_partners_very_recently"] / (new_partners + 0.1),
        "recent_share": new_partners / (traits["degree"] + 0.1),
    }


def told_to_partners(traits: dict[str, Array]) -> list[Floats]:
    """What each of `PARTNER_MEANS` is a mean of."""
    return [np.log1p(traits["degree"]), np.log1p(traits["new_partners_recently"]), np.minimum(traits["age"], 99)]


def _totals(
    past: Past,
    half_life: float | None,
    only: Flags | None = None,
    ends: list[Ints] | None = None,
    amounts: Floats | None = None,
) -> Floats:
    """Each node's events, or their `amounts`, fading with age unless `half_life` is None."""
    oldest = 0 if half_life is None else len(past.ages) - np.searchsorted(past.ages[::-1], FORGOTTEN * half_life)
    weights = np.ones(len(past.ages)) if half_life is None else fading(past.ages[oldest:], half_life).astype(np.float64)
    for factor in (only, amounts):
        if factor is not None:
            weights *= factor[oldest:]
    ends = ends or [past.events.sources, past.events.targets]
    return np.sum([np.bincount(nodes[oldest:], weights, past.node_count) for nodes in ends], axis=0, dtype=np.float32)  # type: ignore[no-any-return]


def _mean_weight(past: Past, half_life: float | None) -> Floats:
    """Of the events that a node receives, in a directed graph. Few events are drawn towards a weight of zero."""
    ends = [past.events.targets] if past.setup.directed else None
    return _totals(past, half_life, ends=ends, amounts=past.events.weights) / (
        _totals(past, half_life, ends=ends) + 0.5
    )


def _ages(past: Past) -> dict[str, Floats]:
    events, has_events = past.events, past.degrees > 0
    positions = np.arange(len(events), dtype=np.int32)
    first, last, last_new = np.full((3, past.node_count), [[len(events) - 1], [0], [0]], np.int32)
    last[has_events] = past.last_event[past.indptr[:-1][has_events]]
    for ends in (events.sources, events.targets):
        np.minimum.at(first, ends, positions)
        np.maximum.at(last_new, ends, positions * past.is_first)
    ages = {
        "age": past.ages[first],
        "age_days": (events.times[-1] - events.times[first]) / DAY,
        "idle": past.ages[last],
        "idle_days": (events.times[-1] - events.times[last]) / DAY,
        "since_new_partner": past.ages[last_new],
    }
    return {name: np.where(has_events, values, NEVER) for name, values in ages.items()}


def _mean_over_partners(past: Past, *columns: Floats) -> Floats:
    """A row for each column. A node's latest partners weigh most."""
    panel = lanes.panel_of(np.column_stack(columns))
    averaging = SparseMatrix(past.indptr, past.partner_nodes, past.latest_weights).averaging()
    return averaging.multiply(panel, lanes.panel(*panel.shape))[:, : len(columns)].T
