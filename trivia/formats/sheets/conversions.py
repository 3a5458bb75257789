"""The texts that a spreadsheet turns into numbers or dates, and the dates that it then saves."""

import re

# Months as spreadsheets abbreviate them, in the languages that headings may be in.
_MONTH = (
    r"(?:janv?|ene|feb|f[eé]vr?|mars?|mär|mrz|a[pbv]r|ma[iy]|jui?n|jul|juil|aug|ago|août|sept?|set"
    r"|o[cku]t|nov|d[eéi]c|dez)"
)
_DATE = re.compile(
    rf"\d\d?(?:[-/]|\. ){_MONTH}\.?(?:[-/ ]\d{{2,4}})?|{_MONTH}\.?[-/ ]\d\d"
    r"|\d\d?([-/.])\d\d?\1(?:\d\d){1,2}|\d{4}([-/])\d\d?\2\d\d?|\d\d?:\d\d:\d\d(?: [ap]m)?",
    re.IGNORECASE,
)
_CONVERTED = re.compile(
    rf"true|false|(?=.*\d)(?>[\d\s.,/:%$€£()+-]|(?<=\d)e|[ap]m|{_MONTH}[a-z]*+)++", re.IGNORECASE
)
# A spreadsheet saves a short, plain number as it was written, but in German 1.234 is 1234.
_PLAIN_NUMBER = re.compile(r"(?=.{1,11}\Z)-?(?:0|[1-9]\d*)(?:\.(?!0000|\d{3}\Z)\d*[1-9])?")


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def kept_as_text(cell: str) -> str:
    """End a CSV cell such as 007 or 7/2 with a line break, which stops it from being converted."""
    is_at_risk = "\n" not in cell and _CONVERTED.fullmatch(cell)
    return f"{cell}\n" if is_at_risk and not _PLAIN_NUMBER.fullmatch(cell) else cell
