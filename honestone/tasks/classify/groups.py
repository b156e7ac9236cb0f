"""How much each group of inputs adds: quick fits without it, beside quick fits with everything."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Self, get_args

import numpy as np

from honestone.numerics.arrays import Floats, Ints
from honestone.runtime.threads import blas_pool
from honestone.tasks.classify.blend import Blend
from honestone.tasks.classify.ensemble import Plan
from honestone.tasks.classify.report import DECIMALS, ranking_scores
from honestone.tasks.classify.splits import sample
from honestone.tasks.classify.summary import GroupGain
from honestone.tasks.classify.trials import Trial
from honestone.tasks.node_inputs.columns import Group

ENOUGH_SCORES = 2_000  # further folds are left out once there are this many, over all examples and outputs
MAX_ROWS = 15_000  # that train, and that are scored in a fold


@dataclass(frozen=True)
class GroupStudy:
    gains: list[GroupGain]
    blend_without: dict[Group, Blend]

    @classmethod
    def of(cls, folds: list[Trial], plan: Plan, seed: int) -> Self:
        columns = [column for block in folds[0].blocks for column in block.columns]
        groups = [group for group in get_args(Group) if any(column.group == group for column in columns)]
        if len(groups) == 1:
            return cls([], {})
        scored = [sample(np.flatnonzero(fold.is_hidden), MAX_ROWS, seed) for fold in folds]
        score_counts = np.cumsum([len(rows) for rows in scored]) * len(folds[0].examples.classes.output_names)
        fold_count = min(int(np.searchsorted(score_counts, ENOUGH_SCORES)) + 1, len(folds))
        examples = folds[0].examples[np.concatenate(scored[:fold_count])]

        left_out: list[Group | None] = [None, *groups]
        with blas_pool() as pool:
            jobs = {
                (group, fold): pool.submit(_scores_without, group, folds[fold], scored[fold], plan.hurried(), seed)
                for group, fold in product(left_out, range(fold_count))
            }
            scores = {
                group: np.concatenate([jobs[group, fold].result() for fold in range(fold_count)]) for group in left_out
            }
            blends = {group: Blend.fit(scores[group], examples) for group in left_out}
        found = {
            group: ranking_scores(examples, examples.classes.probabilities(blends[group].apply(scores[group])))
            for group in left_out
        }
        gains = [
            GroupGain(
                group=group,
                columns=sum(column.group == group for column in columns),
                auc_added=_difference(found[None].auc, found[group].auc),
                average_precision_added=_difference(found[None].average_precision, found[group].average_precision),
            )
            for group in groups
        ]
        return cls(gains, {group: blends[group] for group in groups})


def _scores_without(group: Group | None, trial: Trial, scored: Ints, plan: Plan, seed: int) -> Floats:
    trial = replace(trial, left_out=group)
    return trial.fit(plan, seed, MAX_ROWS).scores(trial.inputs(scored).values)


def _difference(with_group: float | None, without: float | None) -> float | None:
    return None if with_group is None or without is None else round(with_group - without, DECIMALS)
