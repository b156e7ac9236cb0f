"""Tell the user what was joined, how far to trust it, and what would join more."""

from collections.abc import Iterator

from honestone.data.weblog import Log
from honestone.tasks.stitching.policy import Policy
from honestone.tasks.stitching.summary import AttributionReport, Reason

HELPFUL_COLUMNS = {"identifier": "a cookie", "address": "an address", "browser": "a user agent"}


def verdict(log: Log, joins: dict[Reason, int], policy: Policy, report: AttributionReport | None) -> str:
    """It opens with the joins that were really made, whatever the policy would have allowed."""
    causes: dict[Reason, str] = {
        "identifier": f"by {' and '.join(map(repr, policy.rule))}",
        "person": "to a known person's profile",
        "model": "by the model of pairs",
    }
    made = [f"{joins[reason]:,} {cause}" for reason, cause in causes.items() if joins[reason]]
    sentences = [
        f"Joins beyond the logins: {', '.join(made)}." if made else "Nothing was joined beyond the known people."
    ]
    if joins["robot"]:
        sentences.append(f"Robots were kept apart from people, and {joins['robot']:,} joins gave each its sessions.")
    sentences += [*(_about_people(report) if report else ()), policy.verdict]
    if not made and policy.taught_by == "logins":
        sentences.append(_advice(log))
    return " ".join(sentences)


def _about_people(report: AttributionReport) -> Iterator[str]:
    where = "With logins hidden" if report.measured_here else "On the log that trained the model"
    if report.threshold and report.precision_interval:
        yield (
            f"{where}, giving a session to a person from a probability of {report.threshold} has a precision of "
            f"{report.precision} (at least {report.precision_interval[0]})."
        )
    elif report.anonymous_because and report.anonymous_because["person"] > 0.95:
        yield f"{where}, hardly any anonymous session looks like a known person's."
    elif report.by_threshold:
        most = max(row.precision_interval[0] for row in report.by_threshold)
        yield f"{where}, giving sessions to people can be shown to keep a precision of only {most}."
    yield "`likely_people` has the likeliest logins for each anonymous session."


def _advice(log: Log) -> str:
    lacking = [words for meaning, words in HELPFUL_COLUMNS.items() if meaning not in log.meanings]
    columns = f", or a column such as {' or '.join(lacking)}" if lacking else ""
    return f"To join more, lower `min_precision`, or add more logged-in people{columns}."
