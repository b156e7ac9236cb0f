"""What queries can filter nodes by. Unlike features, attributes are kept exactly, and no model reads them."""

from typing import Literal, TypeAlias

from honestone.data.tables import Coded
from honestone.numerics.arrays import Floats

Attribute: TypeAlias = Floats | Coded  # an item for each node: float64 with NaN for a gap, or text
Attributes: TypeAlias = dict[str, Attribute]
AttributeKind: TypeAlias = Literal["number", "text"]

FLAG_WORDS = ("false", "true")  # a column with no other text is kept in lower case


def kinds_of(attributes: Attributes) -> dict[str, AttributeKind]:
    return {name: "text" if isinstance(column, Coded) else "number" for name, column in attributes.items()}
