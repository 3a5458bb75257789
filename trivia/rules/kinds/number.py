"""A question with a number to type."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Self

from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.kinds import entries
from trivia.rules.kinds.base import (
    DECIMAL_MARK,
    FULL_CREDIT,
    NO_CREDIT,
    Kind,
    Posted,
    Written,
)
from trivia.rules.text import numbers

MAX_UNIT = 30
CLOSEST_WINS = "closest wins"
# A wrong number is a near miss if it is out by less than this share of the right one.
NEAR_MISS = Fraction(1, 10)

_PLUS_OR_MINUS = re.compile(r"±|\+/?-")
# A unit starts with a letter or a sign such as ° or %. Anything else is the rest of a sum.
_UNIT = re.compile(r"[^\d.,:=<>~+*^-]")


@dataclass(frozen=True)
class Number(Kind):
    """The form posts a `text`. A response is that number, as `numbers.write()` gives it."""

    name = "number"
    title = gettext_noop("Number")
    instruction = gettext_noop("Type a number.")
    switches: ClassVar[tuple[str, ...]] = (CLOSEST_WINS,)
    is_typed = True

    # Numbers are kept as text, because 0.1 has no exact floating-point form.
    target: str
    tolerance: str = "0"
    unit: str = ""
    closest_wins: bool = False

    @classmethod
    def from_written(cls, written: Written, decimal_mark: str = "") -> Self:
        """The one entry reads `9.81`, `9.81 ± 0.05` or `9.81 ± 1%`, perhaps with its unit."""
        if len(written.correct) != 1 or written.wrong:
            raise BadInput(gettext_noop("A number question needs one answer, such as 9.81 ± 0.05."))
        number, *margin = (part.strip() for part in _PLUS_OR_MINUS.split(written.correct[0], 1))
        unit = written.unit or _unit_in([number, *margin], decimal_mark)
        target, tolerance = numbers.read(number, decimal_mark, unit), Fraction(0)
        if margin and margin[0].endswith("%") and unit != "%":
            tolerance = abs(target) * numbers.read(margin[0], decimal_mark, "%") / 100
        elif margin:
            tolerance = numbers.read(margin[0], decimal_mark, unit)
        is_contest = CLOSEST_WINS in written.switches
        return cls(numbers.write(target), numbers.write(tolerance), unit, is_contest)

    def written(self) -> Written:
        entry = self.target if self.tolerance == "0" else f"{self.target} ± {self.tolerance}"
        return Written((entry,), unit=self.unit, switches=(CLOSEST_WINS,) * self.closest_wins)

    def check(self) -> None:
        if Fraction(self.tolerance) < 0:
            raise BadInput(gettext_noop("The tolerance cannot be negative."))
        if len(self.unit) > MAX_UNIT:
            raise BadInput(gettext_noop("The unit is over %(limit)d characters."), limit=MAX_UNIT)
        entries.check_lines([self.unit] if self.unit else [])
        # A player must be able to type the answer, and an export of it must import again.
        for number in (self.target, self.tolerance):
            numbers.read(number, ".")

    def parse(self, posted: Posted) -> str:
        text = entries.typed_text(posted, numbers.MAX_LENGTH)
        return numbers.write(numbers.read(text, posted.get(DECIMAL_MARK, ["."])[0], self.unit))

    def grade(self, response: str) -> Fraction:
        return FULL_CREDIT if self._error(response) <= Fraction(self.tolerance) else NO_CREDIT

    def marking_key(self, response: str) -> str:
        return response

    def closeness(self, response: str) -> float:
        size: Fraction = abs(Fraction(self.target)) or Fraction(1)
        reach = size * NEAR_MISS + Fraction(self.tolerance)
        return max(0.0, float(1 - self._error(response) / reach))

    @property
    def is_contest(self) -> bool:
        return self.closest_wins

    def winners(self, responses: Sequence[str]) -> list[str]:
        errors = {response: self._error(response) for response in responses}
        least = min(errors.values(), default=None)
        return [response for response, error in errors.items() if error == least]

    def response_lines(self, response: str) -> list[str]:
        return [f"{response} {self.unit}".strip()]

    def solution_lines(self) -> list[str]:
        return self.response_lines(self.written().correct[0])

    def localized(self, line: str, decimal_mark: str) -> str:
        return re.sub(r"(?<=\d)\.(?=\d)", decimal_mark, line)

    def _error(self, response: str) -> Fraction:
        return abs(Fraction(response) - Fraction(self.target))


def _unit_in(parts: list[str], decimal_mark: str) -> str:
    """The unit that is written beside the number or its tolerance. A tolerance's % is no unit."""
    units = [numbers.read_with_unit(part, decimal_mark)[1] for part in parts]
    unit = units[0] or ("" if units[-1] == "%" else units[-1])
    # "5 or 6" and "10 to 20" must not be read as numbers with a unit.
    return unit if _UNIT.match(unit) and not re.search(r"(?<![\w^-])-?\d", unit) else ""
