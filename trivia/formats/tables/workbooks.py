"""Recognises an xlsx, xls or ods workbook, and reads its worksheets."""

import re

from trivia.formats.archive import OLD_OFFICE_START, ZIP_START, opened
from trivia.formats.tables import ods, xls
from trivia.formats.tables.table import Table, damaged

# These names are stored uncompressed, so even a truncated workbook is recognised.
_ZIPPED_NAMES = re.compile(rb"xl[/\\]work(?:book|sheets)|opendocument\.spreadsheet|content\.xml")
_OLD_NAMES = [name.encode("utf-16-le") for name in ("Workbook", "Book\0", "EncryptedPackage")]


def is_workbook(data: bytes) -> bool:
    if data.startswith(ZIP_START):
        return bool(_ZIPPED_NAMES.search(data)) and b"opendocument.text" not in data[:100]
    return data.startswith(OLD_OFFICE_START) and any(name in data for name in _OLD_NAMES)


def read(data: bytes) -> tuple[str, list[Table]]:
    """Return the name of the format and the worksheets."""
    if data.startswith(OLD_OFFICE_START):
        return "xls", xls.read(data)
    with opened(data, damaged()) as archive:
        if "xl/workbook.xml" not in archive:
            return "ods", ods.read(archive)
        # Importing openpyxl on first use keeps an idle site small.
        from trivia.formats.tables import xlsx  # noqa: PLC0415

        return "xlsx", xlsx.read(data)
