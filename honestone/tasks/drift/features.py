"""Shares of the nodes that show whether features were lost, or now mean something else."""

import numpy as np

from honestone.data.features import Features
from honestone.numerics.arrays import Floats
from honestone.tasks.drift.samples import sample

MAX_COLUMNS = 256  # that are followed one by one
ANY_FEATURE = "nodes with any feature that is not empty or 0"


def medians_of(features: Features | None) -> dict[str, float | None]:
    if features is None:
        return {}
    columns = zip(features.names[:MAX_COLUMNS], _sampled_rows(features).T, strict=False)
    return {name: None if name in features.categories else _median(column) for name, column in columns}


def shares_of(features: Features | None, medians: dict[str, float | None]) -> dict[str, float]:
    """The medians are those of the fitted graph. A column that this graph lacks counts as empty."""
    if not medians:
        return {}
    if features is None:
        return {ANY_FEATURE: 0}
    rows = _sampled_rows(features)
    is_category = [name in features.categories for name in features.names]  # whose code 0 is a value like any other
    shares = {ANY_FEATURE: np.mean((~np.isnan(rows) & ((rows != 0) | is_category)).any(axis=1))}
    for name, median in medians.items():
        if name in features.left_out_cells:
            continue
        cells = rows[:, features.position_of[name]] if name in features.position_of else np.full(1, np.nan)
        filled = cells[~np.isnan(cells)]
        shares[f"nodes with a value of {name!r}"] = len(filled) / len(cells)
        if median is not None and len(filled):
            # A tie counts as half, so that a fall from the median shows as well as a rise.
            shares[f"values of {name!r} above the fitted median"] = np.mean((filled > median) + (filled == median) / 2)
    return shares


def _sampled_rows(features: Features) -> Floats:
    return features.values[sample(len(features.values))]


def _median(cells: Floats) -> float | None:
    filled = np.sort(cells[~np.isnan(cells)])
    return float(filled[len(filled) // 2]) if len(filled) else None
