"""Reads the cells of an Excel 97–2003 workbook.

A damaged file can make xlrd loop forever, so xlrd runs in a subprocess with a time limit.
"""

import io
import json
import os
import subprocess
import sys
from contextlib import suppress
from typing import Any

from trivia.formats import budget
from trivia.formats.budget import MEGABYTE
from trivia.formats.tables import number_formats
from trivia.formats.tables.table import (
    MAX_COLUMNS,
    DateCell,
    ErrorCell,
    NumberCell,
    Row,
    Table,
    TableBuilder,
    damaged,
)
from trivia.rules.errors import BadInput, gettext_noop

_CELL_TYPES = (str, ErrorCell, DateCell, NumberCell)


def read(data: bytes) -> list[Table]:
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise BadInput(gettext_noop("The workbook has a password. Save a copy without one."))
    budget.check(budget.TEXT, len(data))
    try:
        done = subprocess.run(  # noqa: S603
            [sys.executable, "-P", "-m", __name__, *(["quiz"] if budget.is_applied() else [])],
            input=data,
            capture_output=True,
            check=True,
            timeout=15 + 3 * len(data) / MEGABYTE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
    except subprocess.SubprocessError:
        raise damaged() from None
    reply = json.loads(done.stdout)
    if isinstance(reply, dict):
        raise budget.TooBig(reply["template"], **reply["params"])
    tables = []
    for name, is_hidden, rows in reply:
        shown = [
            Row(number, [_CELL_TYPES[at](text) for at, text in cells]) for number, cells in rows
        ]
        tables.append(Table(name, shown, is_hidden))
    return tables


def _tables(data: bytes) -> list[Table]:
    import xlrd  # noqa: PLC0415

    book = xlrd.open_workbook(
        file_contents=data,
        logfile=io.StringIO(),
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
    )

    def cell_text(cell: Any) -> str:
        if cell.ctype in {xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE}:
            key = book.xf_list[cell.xf_index].format_key
            code = number_formats.BUILT_IN.get(key) or book.format_map[key].format_str or ""
            return number_formats.show(cell.value, code, is_1904=bool(book.datemode))
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return ErrorCell("#")
        return str(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value).strip()

    builder = TableBuilder()
    tables = []
    for index in range(book.nsheets):
        sheet = book.sheet_by_index(index)
        tables.append(builder.new_table(sheet.name, is_hidden=bool(sheet.visibility)))
        for at in range(sheet.nrows):
            cells = map(cell_text, sheet.row_slice(at, 0, min(sheet.row_len(at), MAX_COLUMNS)))
            builder.add_row(tables[-1], at + 1, {n: cell for n, cell in enumerate(cells) if cell})
        book.unload_sheet(index)
    return tables


def _main() -> None:
    data = sys.stdin.buffer.read()
    # Not every system can cap a process's memory.
    with suppress(ImportError, ValueError, OSError):
        import resource  # noqa: PLC0415

        cap = 200 * MEGABYTE + 30 * len(data)
        resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
    try:
        with budget.applied(for_quiz="quiz" in sys.argv):
            found = _tables(data)
    except BadInput as refusal:
        sys.stdout.write(json.dumps({"template": refusal.template, "params": refusal.params}))
        return
    tables = []
    for table in found:
        rows = [
            (number, [(_CELL_TYPES.index(type(cell)), cell) for cell in cells])
            for number, cells, _ in table.rows
        ]
        tables.append((table.name, table.is_hidden, rows))
    sys.stdout.write(json.dumps(tables))


if __name__ == "__main__":
    _main()
