"""How far to join, and the verdict that tells the user why."""

from dataclasses import dataclass, field, replace
from typing import Any

from honestone.tasks.stitching.examples import FEWEST_PEOPLE, Answers, Teacher
from honestone.tasks.stitching.precision import for_known, loosest
from honestone.tasks.stitching.rules import HOUSEHOLD
from honestone.tasks.stitching.training import Trained


@dataclass(frozen=True)
class Policy:
    """What is joined beyond the known people. With the scorer, this is the model that a result hands on."""

    verdict: str
    taught_by: Teacher | None = None
    threshold: float | None = None
    rule: list[str] = field(default_factory=list)  # for `rules.joined_by`
    report: dict[str, Any] = field(default_factory=dict)
    caution: float = 1  # see `caution_for`

    @property
    def threshold_for_known(self) -> float | None:
        return self.threshold and for_known(self.threshold, self.caution)


def measured(rows: list[dict[str, Any]], min_precision: float, trained: Trained) -> Policy:
    report = {"pair_model": trained.quality, "login_rate": round(trained.login_rate, 3), "by_threshold": rows}
    if chosen := loosest(rows, min_precision):
        verdict = (
            f"On known people whom training never saw, joining down to a score of {chosen['threshold']} has a "
            f"precision of {chosen['precision']} (at least {chosen['precision_interval'][0]}), "
            f"and a recall of {chosen['recall']}."
        )
        figures = {name: value for name, value in chosen.items() if name.startswith(("precision", "recall"))}
        return Policy(verdict, "logins", chosen["threshold"], report=figures | report)
    verdict = (
        f"Nothing was joined beyond the known people, since no threshold can be shown to keep a precision of "
        f"{min_precision}. The most that can is {max(row['precision_interval'][0] for row in rows)}. Lower "
        "`min_precision`, or add more logged-in people, or columns such as a cookie or an address."
    )
    return Policy(verdict, "logins", report=report)


def unmeasured(teacher: Teacher | None, rule: list[str], answers: Answers, min_precision: float) -> Policy:
    if teacher == "logins":
        return Policy("Nothing was joined beyond the known people, since their own sessions have nothing in common.")
    cause = f"only {answers.returning} known people have two sessions or more, and it takes {FEWEST_PEOPLE}"
    rules = [f"they share a value of {' and of '.join(map(repr, rule))}"] if rule else []
    if len(rule) > 1:
        rules[0] += f", at an address with at most {HOUSEHOLD} browsers"
    if teacher:
        rules.append(f"a model taught by {'that column' if rule else teacher} gives them {min_precision} or more")
    done = (
        f"Sessions were joined where {', or '.join(rules)}." if rules else "Nothing was joined beyond the known people."
    )
    verdict = f"The precision is not measured: {cause if len(answers.sizes) else 'nobody is logged in'}. {done}"
    return Policy(verdict, teacher, min_precision if teacher else None, rule)


def contradicted(policy: Policy, precision: float) -> Policy:
    verdict = (
        "Nothing was joined beyond the known people. They are too few to measure the precision by, but what would "
        f"have been joined has a precision of only {precision} among them."
    )
    return replace(policy, verdict=verdict, threshold=None, rule=[])


def carried_over(policy: Policy) -> Policy:
    return replace(policy, verdict=f"The model was trained on another log. There: {policy.verdict}")


def rechecked(policy: Policy, rows: list[dict[str, Any]], min_precision: float) -> Policy:
    """An earlier log's threshold, raised until this log's known people no longer show it to fall short.

    It is never lowered, since some of these people may have trained the model.
    """
    allowed = [row for row in rows if row["threshold"] >= (policy.threshold or float("inf"))]
    kept = [row for row in allowed if row["precision"] is None or row["precision"] >= min_precision]
    if kept[-1:] == allowed[-1:]:
        return policy
    here = f"{policy.verdict} On this log's known people its precision is only {allowed[-1]['precision']}, so "
    if not kept:
        return replace(policy, verdict=here + "nothing was joined beyond them.", threshold=None, rule=[])
    threshold = kept[-1]["threshold"]
    return replace(policy, verdict=here + f"the threshold was raised to {threshold}.", threshold=threshold)
