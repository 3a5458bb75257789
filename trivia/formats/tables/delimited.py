"""Reads the rows of a CSV or TSV file. It detects the delimiter and tolerates stray quotes."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from trivia.formats import budget
from trivia.formats.tables.csv_writer import unescape
from trivia.formats.tables.table import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Row, Table, too_big
from trivia.rules.errors import BadInput, gettext_noop

DELIMITERS = "\t;,|"
SAMPLE_LINES = 200
# This is far longer than any question, and under the csv module's limit for a cell.
MAX_LINE = 100_000

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
# Excel takes a first line such as `sep=;` as the delimiter, and does not show it as a row.
_HINT = re.compile(r'"?sep=([^"\r\n])"?[\t;,]*(?:\r\n?|\n)', re.IGNORECASE)
# Programs write `="007"` to stop Excel from dropping the leading zeros.
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')


def read(
    text: str, is_header: Callable[[list[str]], bool] = lambda cells: False, delimiter: str = ""
) -> Table:
    text = text.removeprefix("\ufeff")
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS:
        raise too_big()
    hint = _HINT.match(text)
    lines = [line[:MAX_LINE] for line in _LINE.findall(text, hint.end() if hint else 0)]
    sample = [line[:5000] for line in islice(filter(str.strip, lines), SAMPLE_LINES)]
    given = delimiter or (hint[1] if hint and hint[1] in DELIMITERS else "")
    samples = {
        each: list(_rows(sample, each, 0, max_rereads=SAMPLE_LINES**2))
        for each in given or DELIMITERS
    }
    delimiter = max(samples, key=lambda each: _delimiter_score(each, samples[each], is_header))
    if not given and not usual_width(samples[delimiter]):
        delimiter = ","
    budget.check(budget.CELLS, cells := text.count(delimiter))
    if cells > MAX_CELLS:
        raise too_big()
    rows = _rows(
        lines, delimiter, usual_width(samples[delimiter]), max_rereads=len(lines) + 100_000
    )
    return Table(rows=list(rows), delimiter=delimiter)


def usual_width(rows: list[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return max(widths, key=lambda width: (widths[width], -width), default=0)


def _delimiter_score(
    delimiter: str, rows: list[Row], is_header: Callable[[list[str]], bool]
) -> tuple[bool, bool, int, int]:
    width = usual_width(rows)
    split = sum(len(row.cells) > 2 for row in rows) + sum(len(row.cells) == width for row in rows)
    # Text has commas and semicolons of its own, but hardly tabs on every line.
    is_tabbed = delimiter == "\t" and all(len(row.cells) > 2 for row in rows)
    return any(is_header(row.cells) for row in rows), is_tabbed, split, width


def _rows(lines: list[str], delimiter: str, width: int, max_rereads: int) -> Iterator[Row]:
    """Split the lines into rows, and fall back to a loose split where the quotes are broken.

    `max_rereads` limits how many lines are read again after quotes that never close.
    """
    at = number = 0
    while at < len(lines):
        start = at
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                end = start + reader.line_num
                # Two stray quotes can pair up across lines, and swallow the rows between them.
                if end > at + 1 and len(cells) != width == lines[at].count(delimiter) + 1:
                    break
                at, number = end, number + 1
                if row := _clean_row(cells):
                    yield Row(number, row)
            else:
                return
        except csv.Error:
            pass
        number += 1
        max_rereads -= start + reader.line_num - at - 1
        if max_rereads < 0:
            raise BadInput(
                gettext_noop("Too many quotation marks are never closed, as in row %(row)d."),
                row=number,
            )
        if row := _clean_row(_split_loosely(lines[at].rstrip("\r\n"), delimiter, width)):
            yield Row(number, row)
        at += 1


def _clean_row(cells: list[str]) -> list[str]:
    row = [
        (_unescape_cell(cell) if cell and cell[0] in "'=" else cell).strip()
        for cell in cells[:MAX_COLUMNS]
    ]
    return row if any(row) else []


def _unescape_cell(cell: str) -> str:
    kept = _KEPT_AS_TEXT.fullmatch(cell)
    return kept[1] if kept else unescape(cell)


def _split_loosely(line: str, delimiter: str, width: int) -> list[str]:
    """Split a line with unescaped quotes, keeping `"Who sang "Help!"?"` as one cell."""
    pieces = line.split(delimiter, MAX_COLUMNS)
    cells = []
    at = 0
    while at < len(pieces):
        end = _closing_piece(pieces, at)
        if end is None:
            cells.append(pieces[at])
            at += 1
        else:
            quoted = delimiter.join(pieces[at : end + 1]).strip()
            cells.append(quoted[1:-1].replace('""', '"'))
            at = end + 1
    return pieces if len(cells) < width == len(pieces) else cells


def _closing_piece(pieces: list[str], at: int) -> int | None:
    if not pieces[at].lstrip().startswith('"'):
        return None
    quotes = 0
    for end in range(at, len(pieces)):
        quotes += pieces[end].count('"')
        if quotes % 2 == 0:
            return end if pieces[end].rstrip().endswith('"') else None
    # A quoted cell may contain one unpaired quote, as in "A 12" record".
    return at if quotes > 1 and pieces[at].rstrip().endswith('"') else None
