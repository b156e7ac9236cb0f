"""The parts of the report that a command prints. Each kind's `describe` yields these, and the command lays them out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from honestone.data.summary import Summary


@dataclass(frozen=True)
class Paragraph:
    text: str
    indented: bool = False


@dataclass(frozen=True)
class Grid:
    header: Sequence[str]
    rows: Sequence[Sequence[object]]


Line: TypeAlias = Paragraph | Grid


def beside_baselines(
    title: str, measures: Mapping[str, str], figures: Summary, baselines: Mapping[str, Summary], beaten_by: list[str]
) -> Iterator[Line]:
    """`measures` maps each column's heading to the field that holds it."""
    rows = [
        [name.replace("_", " "), *(getattr(record, field) for field in measures.values())]
        for name, record in {"honestone": figures, **baselines}.items()
    ]
    yield Grid([title, *measures], rows)
    if beaten_by:
        yield Paragraph(f"These did better here: {', '.join(beaten_by).replace('_', ' ')}.")
