"""Tell the user what each column of a log became, and what was left out."""

from collections.abc import Collection

from honestone.readers.logs.attributes import Attribute
from honestone.readers.logs.columns import ColumnPlan
from honestone.readers.report import ColumnUse, LogColumn

MAX_VALUE_SHOWN = 80  # characters


def describe_columns(
    labels: list[str], plan: ColumnPlan, candidates: dict[str, Attribute], kept: Collection[str]
) -> dict[str, LogColumn]:
    """A record for each column of the table, by its label."""
    columns = [LogColumn(became=_use_of(position, plan)) for position in range(len(labels))]
    meaning_of_type = {name: meaning for meaning, name in plan.meanings.items()}
    for name, attribute in candidates.items():
        columns[plan.attributes[name]] = LogColumn(
            became="attribute" if name in kept else "left out",
            reason=attribute.flaw,
            values=len(attribute.values_in_use),
            placeholders=attribute.placeholders,
            too_common=attribute.too_common,
            type=name,
            meaning=meaning_of_type.get(name),
        )
    for position in plan.keys:
        columns[position] = columns[position].model_copy(update={"session_key": True})
    return dict(zip(labels, columns, strict=True))


def _use_of(position: int, plan: ColumnPlan) -> ColumnUse:
    if position == plan.session:
        return "session"
    if position == plan.user:
        return "user"
    return "time" if position in plan.time else "left out"


def omission_warnings(candidates: dict[str, Attribute], kept: Collection[str]) -> list[str]:
    warnings = []
    for name, attribute in candidates.items():
        if attribute.flaw:
            verdict = "was kept as you asked, although" if name in kept else "was left out, since"
            warnings.append(f"Column {name!r} {verdict} {attribute.flaw}.")
        common = [f"{item.value[:MAX_VALUE_SHOWN]!r} ({item.sessions} sessions)" for item in attribute.too_common]
        if common:
            warnings.append(
                f"In column {name!r}, these are too common to tell anything, and were left out: {', '.join(common)}."
            )
        placeholders = [repr(value) for value in attribute.placeholders if value]
        if placeholders:
            warnings.append(f"In column {name!r}, these placeholders were left out: {', '.join(placeholders)}.")
    return warnings
