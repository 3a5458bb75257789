"""Formats that Django gets wrong for Arabic, or lacks."""

# Its decimal comma would read an answer of 3.141 as 3141.
DECIMAL_SEPARATOR = "."
THOUSAND_SEPARATOR = ","
DATETIME_FORMAT = "j F Y، H:i"
