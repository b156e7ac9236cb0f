"""Simple rules that the model must beat. Each ranks a source's targets by one of the model's features."""

import numpy as np

from honestone.numerics.arrays import Floats
from honestone.tasks.links.forecast.features import layout_of
from honestone.tasks.links.forecast.setup import Setup

BASELINES = {
    "popularity": "target_degree",
    "recent_popularity": "target_new_partners_recently",
    "very_recent_popularity": "target_new_partners_very_recently",
    "three_step_paths": "paths_of_3",
    "recent_three_step_paths": "paths_of_3_recent_at_target",
    "item_to_item": "shared_audience_at_target",
    "past_partners": "pair_recent_events",
    "past_targets": "pair_recent_events_sent",
}


def baseline_scores(setup: Setup, features: Floats) -> dict[str, Floats]:
    layout = layout_of(setup)
    applies = {
        "item_to_item": setup.two_sided,
        "past_partners": setup.repeats and not setup.directed,
        "past_targets": setup.repeats and setup.directed,
    }
    scores = {name: features[layout.row(feature)] for name, feature in BASELINES.items() if applies.get(name, True)}
    if setup.two_sided:  # the sum of the cosines between the target's users and those of each of the source's items
        scores["item_to_item"] = scores["item_to_item"] / np.sqrt(np.maximum(scores["popularity"], 1))
    return scores
