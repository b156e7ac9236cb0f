"""A condition on a node's attribute, such as `country=DE` or `age>=70`.

Its text is only ever split in three, and the parts looked up. As in SQL, no condition holds for a node with no value.
"""

import math
import operator
import re
from dataclasses import dataclass
from typing import Self

import numpy as np

from honestone.data.attributes import FLAG_WORDS, Attribute, Attributes
from honestone.data.names import Names
from honestone.data.tables import Coded
from honestone.errors import OptionError
from honestone.numerics.arrays import Flags, Floats, Ints

MAX_NAMES_SHOWN = 50

_COMPARISONS = {
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}
_SIGN = re.compile("|".join(_COMPARISONS))  # the longer signs come first
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_LAST_CHARACTER = "\U0010ffff"


@dataclass(frozen=True)
class Condition:
    name: str
    column: Attribute
    sign: str
    value: str

    @classmethod
    def parse(cls, text: str, attributes: Attributes) -> Self:
        """An attribute's name may itself hold a sign, as `age>18` does, and so may a value. The longest name wins."""
        if not attributes:
            raise OptionError(
                "`where` needs attributes, and this graph has none. They are the further columns of its `nodes` table."
            )
        first_sign = _SIGN.search(text := text.strip())
        if not first_sign:
            raise OptionError(
                f"`where`: {text!r} is not a condition. Write an attribute, one of = != < <= > >=, and a value."
            )
        for name in sorted(filter(text.startswith, attributes), key=len, reverse=True):
            rest = text.removeprefix(name).lstrip()
            if not (sign := _SIGN.match(rest)):
                continue
            if not (value := rest[sign.end() :].lstrip()):
                raise OptionError(f"`where`: {text!r} has no value after its {sign[0]}.")
            return cls(name, attributes[name], sign[0], value)
        names = ", ".join(map(repr, list(attributes)[:MAX_NAMES_SHOWN]))
        raise OptionError(f"`where`: there is no attribute {text[: first_sign.start()].strip()!r}. There are: {names}.")

    def holds(self) -> Flags:
        """A new array, with a flag for each node."""
        return self._holds_of_text(self.column) if isinstance(self.column, Coded) else self._holds_of(self.column)

    @property
    def names_an_absent_value(self) -> bool:
        """Whether this tests for text that no node has, which is often a slip such as `de` for `DE`."""
        return isinstance(self.column, Coded) and self._tests_equality and not self._equal_codes(self.column.names)

    @property
    def _tests_equality(self) -> bool:
        return _COMPARISONS[self.sign] in (operator.eq, operator.ne)

    def _holds_of(self, numbers: Floats) -> Flags:
        try:
            number = float(self.value)
        except ValueError:
            number = math.nan
        if math.isnan(number):
            raise OptionError(f"`where`: {self.name!r} holds numbers, and {self.value!r} is not one.")
        holds: Flags = _COMPARISONS[self.sign](numbers, number)
        return holds & ~np.isnan(numbers) if self.sign == "!=" else holds

    def _holds_of_text(self, column: Coded) -> Flags:
        """The values are sorted, so codes compare as their text does. A gap is -1."""
        codes, equal = column.codes, self._equal_codes(column.names)
        if len(column.names) and not self._tests_equality and not self._compares_dates(column.names):
            raise OptionError(
                f"`where`: {self.name!r} holds text, such as {column.names[0]!r}, so it takes only = and !=. "
                f"{self.sign} compares numbers, or two dates that are written like 2021-03-04."
            )
        match self.sign:
            case ">":
                return codes >= equal.stop
            case ">=":
                return codes >= equal.start
            case "<":
                return _within(codes, range(equal.start))
            case "<=":
                return _within(codes, range(equal.stop))
            case "!=":
                return ~_within(codes, equal) & (codes >= 0)
        return _within(codes, equal)

    def _equal_codes(self, values: Names) -> range:
        """A date is equal to every time on that day."""
        if self._compares_dates(values):
            return range(values.insertion_point(self.value), values.insertion_point(self.value + _LAST_CHARACTER))
        code = values.find(self.value)
        if code is None and self.value.lower() in FLAG_WORDS:
            code = values.find(self.value.lower())
        return range(0) if code is None else range(code, code + 1)

    def _compares_dates(self, values: Names) -> bool:
        if not (len(values) and _ISO_DATE.fullmatch(self.value)):
            return False
        return all(_ISO_DATE.match(values[end]) for end in (0, len(values) - 1))


def _within(codes: Ints, wanted: range) -> Flags:
    if len(wanted) == 1:
        return codes == wanted.start  # type: ignore[no-any-return]
    return (codes >= wanted.start) & (codes < wanted.stop)
