"""How many roles a graph has.

Where roles are clear-cut, minimum description length counts them. In most real networks they shade into each other,
and it favours one or two, which tell the user nothing. There, roles are added for as long as each explains enough,
and then until the hubs are apart from the periphery.
"""

import numpy as np
from scipy.spatial.distance import cdist

from honestone.errors import InputError
from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.roles.clustering import Stretched, axes_holding, mean_squared_error, means, principal_axes
from honestone.tasks.roles.coreset import Coreset

MAX_CLEAR_CUT = 16  # roles, when the user does not say how many
MIN_SHADED, MAX_SHADED = 3, 12  # the same, where they shade into each other

EXPLAINED = 0.9  # the share of the variance whose axes count as the data's dimensions
RESOLUTION = 0.15  # differences below this share of the variance are not worth describing

# The least silhouette of a clear-cut role. Less will do if most nodes have exact twins, as in a built graph.
MIN_SILHOUETTE, MIN_SILHOUETTE_OF_TWINS = 0.9, 0.65
MIN_GAIN = 0.04  # a further role must explain this share of the variance that two roles leave

TOP_HUBS = 10
MIN_HUB_RATIO = 2  # of a hub's degree to the median
PERIPHERY_SHARE = 0.2  # the least linked of the nodes
MAX_STRAY_SHARE = 0.005  # of the periphery, or of the hubs' roles if they are smaller


def cluster_roles(stretched: Stretched, roles: int | None) -> Ints:
    """The cluster of each point of the coreset. With no `roles`, their number is chosen."""
    coreset, distinct = stretched.coreset, len(stretched.points)
    if roles is not None and roles > distinct:
        raise InputError(
            f"The graph's nodes have only {distinct} distinct vectors, so it cannot have {roles} roles. "
            f"Ask for at most {distinct}, or leave `roles` out."
        )
    if roles is not None or distinct == 1:
        return stretched.cluster(roles or 1)

    trials = {count: stretched.trial(count) for count in range(2, min(MAX_CLEAR_CUT, distinct) + 1)}
    briefest = _briefest_count(stretched, trials)
    if _is_clear_cut(stretched, trials[briefest]):
        labels = stretched.cluster(briefest)
        if not _mixes_hubs_with_periphery(coreset, labels):
            return labels

    most = min(MAX_SHADED, distinct)
    least = min(max(briefest, _useful_count(stretched, trials), MIN_SHADED), most)
    for count in range(least, most + 1):
        if count == least or not _mixes_hubs_with_periphery(coreset, trials[count]):
            labels = stretched.cluster(count)
            if not _mixes_hubs_with_periphery(coreset, labels):
                return labels
    return stretched.cluster(least)  # this embedding does not tell hubs from the periphery


def _briefest_count(stretched: Stretched, trials: dict[int, Ints]) -> int:
    points, nodes = stretched.points, stretched.coreset.nodes
    variances, _ = principal_axes(points, nodes)
    dimensions, total = axes_holding(EXPLAINED, variances), nodes.sum()

    def description_length(count: int) -> float:
        """In nats."""
        unexplained = mean_squared_error(points, nodes, trials[count]) / variances.sum()
        sizes = np.bincount(trials[count], nodes)
        offsets_from_centres = total * dimensions / 2 * np.log(unexplained + RESOLUTION)
        role_of_each_node = -sizes @ np.log(sizes / total)
        centres = len(sizes) * dimensions / 2 * np.log(total)
        return float(offsets_from_centres + role_of_each_node + centres)

    return min(trials, key=description_length)


def _is_clear_cut(stretched: Stretched, labels: Ints) -> bool:
    """Whether every role's members are far nearer to its centre than to the next."""
    points, nodes = stretched.points, stretched.coreset.nodes
    nearest, second = np.sort(cdist(points, means(points, nodes, labels)), axis=1).T[:2]
    silhouettes: Floats = np.bincount(labels, nodes * (1 - nearest / second)) / np.bincount(labels, nodes)
    has_twins = stretched.coreset.distinct <= nodes.sum() / 2
    return bool(silhouettes.min() >= (MIN_SILHOUETTE_OF_TWINS if has_twins else MIN_SILHOUETTE))


def _useful_count(stretched: Stretched, trials: dict[int, Ints]) -> int:
    """The elbow of the error curve. A small graph gets fewer, or its roles would have two or three members each."""
    coreset = stretched.coreset
    errors = {count: mean_squared_error(stretched.points, coreset.emphasis, trials[count]) for count in trials}
    elbow = min(errors, key=lambda count: errors[count] + MIN_GAIN * errors[2] * count)
    return min(elbow, round(np.sqrt(coreset.nodes.sum() / 2)))


def _mixes_hubs_with_periphery(coreset: Coreset, labels: Ints) -> bool:
    degrees, nodes = coreset.degrees, coreset.nodes
    low, median = np.quantile(degrees, [PERIPHERY_SHARE, 0.5], weights=nodes, method="inverted_cdf")
    is_hub = degrees >= max(np.sort(degrees)[-TOP_HUBS:][0], MIN_HUB_RATIO * max(median, 1))
    is_with_hubs, is_peripheral = np.isin(labels, labels[is_hub]), degrees <= low
    strays = nodes[is_with_hubs & is_peripheral].sum()
    return bool(strays > MAX_STRAY_SHARE * min(nodes[is_peripheral].sum(), nodes[is_with_hubs].sum()))
