"""Reads the cells of an xlsx workbook with openpyxl."""

import re
import warnings
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.datetime import MAC_EPOCH, to_excel
from openpyxl.xml.constants import ARC_STYLE
from openpyxl.xml.functions import fromstring, tostring

from trivia.formats import budget
from trivia.formats.tables import number_formats
from trivia.formats.tables.table import (
    MAX_CELLS,
    MAX_COLUMNS,
    ErrorCell,
    Table,
    TableBuilder,
    damaged,
    too_big,
)
from trivia.formats.tables.xlsx_limits import CheckedZipFile

_ESCAPED_CHARACTER = re.compile(r"_x([0-9A-Fa-f]{4})_")

# openpyxl warns about features that it would lose on saving, but nothing is saved here.
warnings.filterwarnings("ignore", category=UserWarning, module=r"openpyxl\.")


def read(data: bytes) -> list[Table]:
    return _Workbook(data).tables()


class _UnstyledZipFile(CheckedZipFile):
    """Hides every style but the number formats: openpyxl rejects some that Excel takes."""

    def read(self, name: Any, pwd: bytes | None = None) -> bytes:
        part = super().read(name, pwd)
        if name != ARC_STYLE:
            return part
        styles = fromstring(part)
        styles[:] = [*styles.findall("{*}numFmts"), *styles.findall("{*}cellXfs")]
        for style in styles.findall("{*}cellXfs/*"):
            number_format = style.get("numFmtId", "0")
            style.clear()
            style.set("numFmtId", number_format)
        return bytes(tostring(styles))


class _Loader(ExcelReader):
    """Does what `load_workbook` does, but checks the size of each part before it is parsed."""

    def __init__(self, data: bytes, *, data_only: bool) -> None:
        archive = _UnstyledZipFile(data)
        super().__init__(archive.fp, read_only=True, data_only=data_only, keep_links=False)
        self.archive = archive
        self.read()
        archive.stop_checking()

    def read_worksheets(self) -> None:
        # openpyxl would silently skip a missing worksheet.
        if any(link.target not in self.valid_files for _, link in self.parser.find_sheets()):
            raise damaged()
        # Print areas are not needed, and openpyxl rejects some that Excel accepts.
        self.parser.defined_names.definedName = ()
        super().read_worksheets()

    def _skip(self, *args: object) -> None:
        """Skip a part that holds no cells, so that a fault in it cannot stop an import."""

    read_properties = read_custom = read_theme = read_chartsheet = _skip


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._loader = _Loader(data, data_only=True)
        self._book = self._loader.wb

    def tables(self) -> list[Table]:
        builder = TableBuilder()
        tables = {
            sheet: builder.new_table(sheet.title, is_hidden=sheet.sheet_state != "visible")
            for sheet in self._book.worksheets
        }
        for sheet, number, cells in _rows(self._loader):
            texts = {cell.column - 1: text for cell in cells if (text := self._text(cell))}
            builder.add_row(tables[sheet], number, texts)
        return list(tables.values())

    def _text(self, cell: Any) -> str:
        value = cell.value
        if value is None:
            # The type "str" marks a formula whose saved result is an empty text.
            lacks_result = cell.data_type != "str" and _address(cell) in self._formula_addresses
            return ErrorCell("=") if lacks_result else ""
        if cell.data_type == "e":
            return ErrorCell(value)
        if isinstance(value, str | bool):
            return _unescape(str(value)).strip()
        code = _number_format(cell)
        if cell.data_type == "d":
            value, code = to_excel(value, self._book.epoch), code or number_formats.ISO_DATE
        return number_formats.show(float(value), code, is_1904=self._book.epoch == MAC_EPOCH)

    @cached_property
    def _formula_addresses(self) -> set[tuple[str, int, int]]:
        """The cells with formulas. One with no saved result would look empty."""
        if not self._loader.archive.has_formulas:
            return set()
        rows = _rows(_Loader(self._data, data_only=False))
        return {_address(cell) for _, _, cells in rows for cell in cells if cell.data_type == "f"}


def _rows(loader: _Loader) -> Iterator[tuple[Any, int, list[Any]]]:
    """Yield the worksheet, the number and the stored cells of each row."""
    rows_seen = 0
    for sheet in loader.wb.worksheets:
        # Some programs state a wrong size, which would cut the worksheet short.
        sheet.reset_dimensions()
        previous = None
        # A worksheet may be formatted to its very end, and openpyxl is slow even on empty rows.
        last = loader.archive.last_filled_rows.get(sheet._worksheet_path, 1)
        budget.check(budget.LINES, rows_seen := rows_seen + last)
        if rows_seen > MAX_CELLS:
            raise too_big()
        for number, row in enumerate(sheet.iter_rows(max_row=last, max_col=MAX_COLUMNS), 1):
            # openpyxl fills a gap between rows by repeating one blank row.
            if row is not previous:
                yield sheet, number, [cell for cell in row if cell is not EMPTY_CELL]
            previous = row


def _address(cell: Any) -> tuple[str, int, int]:
    return cell.parent.title, cell.row, cell.column


def _number_format(cell: Any) -> str:
    """Return the cell's format code, which is empty for the General format."""
    code = number_formats.BUILT_IN.get(cell.style_array.numFmtId) or cell.number_format
    return "" if code == "General" else code


def _unescape(text: str) -> str:
    """Decode escapes such as `_x000D_`, which openpyxl leaves in the text."""
    if "_x" not in text:
        return text
    text = _ESCAPED_CHARACTER.sub(lambda match: chr(int(match[1], 16)), text)
    # An emoji is escaped as a surrogate pair, which this joins into one character.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
