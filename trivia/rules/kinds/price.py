"""A price to guess. In a room the closest guess wins."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.kinds import entries
from trivia.rules.kinds.base import Posted, Written
from trivia.rules.kinds.number import Number
from trivia.rules.text import numbers

PARTY_TITLE = gettext_noop("Closest price")
_MAX_PRICE = 10**12
# Outside a room, a guess is right if it is out by no more than this share of the price.
_USUAL_TOLERANCE = Fraction(1, 10)

_NOT_A_PRICE = gettext_noop("A price is a plain amount with up to two decimals, as in 3.49.")


@dataclass(frozen=True)
class Price(Number):
    """Its `unit` is the currency."""

    name = "price"
    title = gettext_noop("Closest price")
    instruction = gettext_noop("Guess the price.")
    switches = ()
    earns_speed_points = False
    has_own_reveal = True

    # Only one of the site's products has these. `drawing` names its file in static/products/.
    description: str = ""
    drawing: str = ""

    @classmethod
    def from_written(cls, written: Written, decimal_mark: str = "") -> Self:
        if len(written.correct) != 1 or written.wrong:
            raise BadInput(gettext_noop("A price round needs one price, such as 3.49."))
        price = super().from_written(written._replace(switches=()), decimal_mark)
        _check_amount(Fraction(price.target))
        return price if price.tolerance != "0" else replace(price, tolerance=price._usual_tolerance)

    def written(self) -> Written:
        is_usual = self.tolerance == self._usual_tolerance
        return Written((self.target,), unit=self.unit) if is_usual else super().written()

    def parse(self, posted: Posted) -> str:
        entries.typed_text(posted, numbers.MAX_LENGTH)
        try:
            guess = super().parse(posted)
        except BadInput:  # A number's message would suggest -3.5 or 7/2.
            raise BadInput(_NOT_A_PRICE) from None
        _check_amount(Fraction(guess))
        return guess

    @property
    def is_contest(self) -> bool:
        return True

    def response_lines(self, response: str) -> list[str]:
        whole, cents = divmod(int(Fraction(response) * 100), 100)
        amount = f"{whole}.{cents:02d}"
        # A sign such as $ stands before the amount, and a word such as kr after it.
        return [f"{amount} {self.unit}" if self.unit[-1:].isalpha() else f"{self.unit}{amount}"]

    @property
    def site_words(self) -> tuple[str, ...]:
        return (PARTY_TITLE,)

    def solution_lines(self) -> list[str]:
        return self.response_lines(self.target)

    @property
    def _usual_tolerance(self) -> str:
        return numbers.write(Fraction(self.target) * _USUAL_TOLERANCE)


def _check_amount(amount: Fraction) -> None:
    if not 0 <= amount < _MAX_PRICE or (amount * 100).denominator != 1:
        raise BadInput(_NOT_A_PRICE)
