"""Tell the user what each column of a log became, and what was left out."""

from honestone.readers.logs.event_table import EventTable
from honestone.readers.logs.survey import Survey
from honestone.readers.report import ColumnUse, LogColumn

MAX_VALUE_SHOWN = 80  # characters


def describe_columns(events: EventTable, survey: Survey) -> dict[str, LogColumn]:
    """A record for each column of the table, by its label."""
    labels = events.table.labels
    columns = [LogColumn(became=_use_of(position, events)) for position in range(len(labels))]

    def note(position: int, **details: object) -> None:
        columns[position] = columns[position].model_copy(update=details)

    for name, position in events.plan.attributes.items():
        attribute = survey.candidates[name]
        columns[position] = LogColumn(
            became="attribute" if name in survey.kept else "left out",
            reason=attribute.flaw or survey.passed_over.get(name),
            values=len(attribute.values_in_use),
            placeholders=attribute.placeholders,
            too_common=attribute.too_common,
            type=name,
            meaning=survey.meanings.get(name),
        )
        if survey.meanings.get(name) == "browser" and survey.family in survey.kept:
            note(position, derived=survey.family)
    for position in events.key_columns:
        note(position, session_key=True)
    for position in survey.robots.columns if survey.robots else ():
        note(position, marks_robots=True)
    return dict(zip(labels, columns, strict=True))


def _use_of(position: int, events: EventTable) -> ColumnUse:
    plan = events.plan
    if position in plan.session:
        return "session"
    if position == plan.user:
        return "user"
    if position in plan.time + plan.end_time:
        return "time"
    return "unnested" if position in events.table.nested else "left out"


def omission_warnings(survey: Survey) -> list[str]:
    """Of a log with too many columns, only the chosen ones are told of one by one."""
    warnings = []
    told_of = [name for name in (survey.kept if survey.passed_over else survey.candidates) if name != survey.family]
    if survey.passed_over:
        warnings.append(
            f"The log has too many columns to compare sessions by, so these were chosen: {', '.join(told_of)}. "
            "`read_as` says why each other was left out. To choose them yourself, give `attribute_columns`."
        )
    for name in told_of:
        attribute = survey.candidates[name]
        if attribute.flaw:
            verdict = "was kept as you asked, although" if name in survey.kept else "was left out, since"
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


def robot_warnings(survey: Survey) -> list[str]:
    if not survey.robots or not (count := survey.robots.is_robot.sum()):
        return []
    return [
        f"{count} sessions are crawlers' or scripts'. Stitching learns nothing from them, gives none of them to a "
        "person, and marks them as `robot`."
    ]
