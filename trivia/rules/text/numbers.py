"""Reading numbers as people type them, exactly, and writing them in one plain way."""

import re
import unicodedata
from decimal import Decimal, localcontext
from fractions import Fraction

from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.text import with_plain_powers

MAX_LENGTH = 80
_MAX_DIGITS = 30
_MAX_EXPONENT = 99
# Case matters in a unit of up to this many letters, because mW is not MW.
_SYMBOL_LENGTH = 3

_SIGNS = str.maketrans(dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014", "-") | {"’": "'"})
_DIRECTION_MARKS = "\u200e\u200f\u061c"
_NUMBER = re.compile(
    r"""
    (?P<sign>[-+]?) \ * (?P<before>[^\d.,+-]*?) \ * (?P<inner_sign>[-+]?)
    (?: (?:(?P<whole>\d+)\ )? (?P<top>\d+) \ ?/\ ? (?P<bottom>\d+) (?![\d.,])
      | 10\^(?P<power>[-+]?\d+)
      | (?P<digits>[.,]?\d+(?:[.,'\ ]\d+)*) \.?
        (?: (?:[eE]|\ ?[x×*·]\ ?10\^) (?P<exponent>[-+]?\d+) )? )
    \ * (?P<after>.*)
    """,
    re.VERBOSE | re.DOTALL,
)
# In these, the mark may separate either the thousands or the decimals.
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
# The second pattern is how India groups digits.
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}")


def read(text: str, decimal_mark: str, unit: str = "") -> Fraction:
    """Read a number that may be written with that unit, and with no other."""
    value, typed_unit = read_with_unit(text, decimal_mark)
    if typed_unit and not is_same_unit(typed_unit, unit):
        if not unit:
            raise _not_a_number(text)
        message = gettext_noop("“%(text)s” is not a number of %(unit)s. Type just the number.")
        raise BadInput(message, text=text[:MAX_LENGTH], unit=unit)
    return value


def read_with_unit(text: str, decimal_mark: str) -> tuple[Fraction, str]:
    """Return the number, and the text that stands beside it.

    `decimal_mark` settles 1,000 and 1.000. Where it is empty, they are refused.
    """
    plain = unicodedata.normalize("NFKC", with_plain_powers(text[: MAX_LENGTH + 1]))
    # Arabic has its own decimal mark, thousands mark, comma and percent sign.
    plain = plain.translate(str.maketrans("٫٬،٪", f"{decimal_mark or '.'}',%", _DIRECTION_MARKS))  # noqa: RUF001
    found = _NUMBER.fullmatch(" ".join(plain.translate(_SIGNS).split()))
    if len(text) > MAX_LENGTH or not found or (found["sign"] and found["inner_sign"]):
        raise _not_a_number(text)
    try:
        size = _size(found, decimal_mark)
    except (ValueError, ZeroDivisionError):
        raise _not_a_number(text) from None
    sign = -1 if "-" in (found["sign"], found["inner_sign"]) else 1
    return sign * size, found["before"] + found["after"]


def is_same_unit(typed: str, unit: str) -> bool:
    ours, theirs = (
        re.sub(r"[\s^]", "", unicodedata.normalize("NFKC", each)).translate(_SIGNS)
        for each in (typed, unit)
    )
    return ours == theirs or (len(theirs) > _SYMBOL_LENGTH and ours.casefold() == theirs.casefold())


def write(value: Fraction) -> str:
    """Write it exactly and without grouping, as `Fraction()` and `read()` both understand."""
    with localcontext(prec=_MAX_DIGITS):
        decimal = (Decimal(value.numerator) / value.denominator).normalize()
    if Fraction(decimal) != value:
        return str(value)
    return f"{decimal:f}" if -7 < decimal.adjusted() < 16 else f"{decimal:e}".replace("+", "")


def _size(found: re.Match[str], decimal_mark: str) -> Fraction:
    if found["top"]:
        return int(found["whole"] or 0) + Fraction(int(found["top"]), int(found["bottom"]))
    exponent = int(found["power"] or found["exponent"] or 0)
    digits = _plain_digits(found["digits"] or "1", decimal_mark)
    if abs(exponent) > _MAX_EXPONENT or len(digits) > _MAX_DIGITS:
        raise BadInput(gettext_noop("That number has too many digits."))
    return Fraction(digits) * Fraction(10) ** exponent


def _plain_digits(digits: str, decimal_mark: str) -> str:
    """Take the grouping out, and make the decimal mark a point."""
    digits = "".join(str(int(each)) if each.isdigit() else each for each in digits)
    if either_way := _EITHER_WAY.fullmatch(digits):
        mark = either_way[1]
        # Exports write decimals with a point, and never with a zero at the end.
        if not decimal_mark and (mark == "," or digits.endswith("0")):
            raise BadInput(
                gettext_noop("“%(text)s” may mean %(small)s or %(large)s. Write one of those."),
                text=digits,
                small=write(Fraction(digits.replace(",", "."))),
                large=digits.replace(mark, ""),
            )
        return digits.replace(mark, "." if mark == (decimal_mark or ".") else "")
    if digits.isdigit() or _GROUPED.fullmatch(digits):
        return re.sub(r"\D", "", digits)
    parts = re.fullmatch(r"(.*)([.,])(\d+(?: \d+)*)", digits)
    if not parts or parts[2] in parts[1]:
        raise ValueError(digits)
    whole = parts[1] or "0"
    if not (whole.isdigit() or _GROUPED.fullmatch(whole)):
        raise ValueError(digits)
    if " " in parts[3] and not re.fullmatch(r"(\d{3} )+\d{1,3}", parts[3]):
        raise ValueError(digits)
    return re.sub(r"\D", "", whole) + "." + parts[3].replace(" ", "")


def _not_a_number(text: str) -> BadInput:
    message = gettext_noop("“%(text)s” is not a number. Type one like 12, -3.5 or 7/2.")
    return BadInput(message, text=text[:MAX_LENGTH])
