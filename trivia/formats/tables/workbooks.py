"""The worksheets of any kind of workbook."""

import re
import struct
import zlib
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile

from trivia.formats.tables import ods, xls, xlsx
from trivia.formats.tables.archive import Archive
from trivia.formats.tables.table import Table, damaged

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
# Names that stand unpacked in the file, so that one cut short is still known for what it is.
_ZIPPED_NAMES = re.compile(rb"xl[/\\]work(?:book|sheets)|opendocument\.spreadsheet|content\.xml")
_OLD_NAMES = [name.encode("utf-16-le") for name in ("Workbook", "Book\0", "EncryptedPackage")]
_DAMAGE = (
    *(BadZipFile, zlib.error, ExpatError, struct.error, EOFError, OSError),
    *(LookupError, ValueError, ArithmeticError, RuntimeError),
)


def is_workbook(data: bytes) -> bool:
    if data.startswith(_ZIP):
        return bool(_ZIPPED_NAMES.search(data)) and b"opendocument.text" not in data[:100]
    return data.startswith(_OLD_OFFICE) and any(name in data for name in _OLD_NAMES)


def read(data: bytes) -> tuple[str, list[Table]]:
    """The kind of workbook, and its worksheets."""
    if data.startswith(_OLD_OFFICE):
        return "xls", xls.read(data)
    try:
        archive = Archive(data)
        if xlsx.WORKBOOK in archive:
            return "xlsx", xlsx.read(archive)
        return "ods", ods.read(archive)
    except _DAMAGE:
        raise damaged() from None
