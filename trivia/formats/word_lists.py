"""Reads a list of words that has one word on each line, or in one column of a CSV file."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

from trivia.formats.tables.csv_writer import unescape
from trivia.formats.tables.table import Row
from trivia.rules import stop
from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.text import squeeze

SAMPLE_ROWS = 200
# Titles may come before the header, so it is looked for in this many rows.
HEADER_ROWS = 10

# These column headings are spelled as `stop.key` normalises them.
_WORD_HEADINGS = {"word", "answer", "term", "mot", "wort", "worter", "palabra", "palavra"}
_NAME_HEADINGS = {"name", "text", "nom", "nombre", "nome"}
_OTHER_HEADINGS = {"id", "#", "no", "number", "category", "difficulty", "note", "hint"}
_LINE_END = re.compile(r"\r\n|[\r\n\x0b\x0c\x85\u2028\u2029]")
# Comments, Markdown code fences and Excel's `sep=` line contain no words.
_NO_CONTENT = re.compile(r'# |```|"?sep=."?$')
_BULLET = re.compile(r"^(?:[-*•–]|\d{1,5}[.)])\s+")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
# Text copied from a web page often contains these invisible characters.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad]")


class Entry(NamedTuple):
    line: int
    text: str


@dataclass(frozen=True)
class WordList:
    entries: list[Entry]
    # Columns are counted from 1. A plain list has no column.
    column: int | None = None
    # The words start after this line.
    header_line: int | None = None


def read(text: str, *, column: str = "", subject: str = "") -> WordList:
    """`column` is a heading or a number from 1. `subject` is a category that may be a heading."""
    lines = _LINE_END.split(_INVISIBLE.sub("", text))
    lines = ["" if _NO_CONTENT.match(line) else line for line in lines]
    column = squeeze(column)
    is_number = column.isdecimal() and len(column) < 10
    if column and not is_number:
        headings = [{stop.key(column)}]
    else:
        headings = [_WORD_HEADINGS, set(stop.forms(subject)) - {""}, _NAME_HEADINGS]

    delimiter = _delimiter(lines, headings)
    rows = list(_table_rows(lines, delimiter) if delimiter else _plain_rows(lines))
    if not rows:
        raise _no_words()
    header, at = _header(rows, headings)
    body = [row for row in rows if not header or row.number > header.number]
    if is_number:
        at = int(column) - 1
    elif at is None and not column:
        at = _only_column_of_words(body, rows[0])
    if at is None or not 0 <= at < max(len(row.cells) for row in rows):
        raise BadInput(
            gettext_noop("There is no column “%(column)s”. Line %(line)d has: %(cells)s."),
            column=column[:40],
            **_row_params(header or rows[0]),
        )

    entries = [Entry(row.number, row.cell(at)) for row in body if row.cell(at)]
    if not entries:
        raise _no_words()
    return WordList(entries, at + 1 if delimiter else None, header.number if header else None)


def _no_words() -> BadInput:
    return BadInput(gettext_noop("The list is empty: it has no words."))


def _row_params(row: Row) -> dict[str, object]:
    cells = (f"{number} “{cell[:30]}”" for number, cell in enumerate(row.cells[:10], 1))
    return {"line": row.number, "cells": ", ".join(cells)}


def _plain_rows(lines: list[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        word = _BULLET.sub("", line.strip())
        if quoted := _QUOTED.fullmatch(word):
            word = quoted[1].replace('""', '"').strip()
        if word:
            yield Row(number, [word])


def _table_rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    # Without strict mode, a quote that is never closed would swallow the rest of the file.
    ended = (line.strip(" ") + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield Row(number, [squeeze(unescape(cell)) for cell in cells])
            number = reader.line_num + 1
    except csv.Error:
        raise BadInput(
            gettext_noop("Line %(line)d has a stray quotation mark or a far too long cell."),
            line=number,
        ) from None


def _delimiter(lines: list[str], headings: list[set[str]]) -> str:
    """Return "" for a plain list, where a comma is part of a word such as "Washington, D.C."."""
    filled = (line for line in lines if line.strip())
    sample = [
        _QUOTED.sub(lambda quoted: re.sub("[\t;,]", "", quoted[1]), line[:2000])
        for line in islice(filled, SAMPLE_ROWS)
    ]
    known = _OTHER_HEADINGS.union(*headings)
    for delimiter in "\t;,":
        split = [line.split(delimiter) for line in sample if delimiter in line]
        is_usual = split and (delimiter in sample[0] or len(split) > len(sample) / 2)
        if is_usual and any(_is_heading(cell, known) for cell in split[0]):
            return delimiter
    for delimiter, sign in (("\t", r"\S\s*\t"), (";", ";"), (",", r",(?! )|^\d+, |, \d+$")):
        if sum(bool(re.search(sign, line)) for line in sample) > len(sample) / 2:
            return delimiter
    return ""


def _is_heading(cell: str, headings: set[str]) -> bool:
    return not headings.isdisjoint(stop.forms(cell[:100]))


def _header(rows: list[Row], headings: list[set[str]]) -> tuple[Row | None, int | None]:
    """Return the header and the column of the words. A row with one cell may be a title."""
    top = rows[:HEADER_ROWS]
    wide = next((row for row in top if sum(map(bool, row.cells)) > 1), None)
    for row in (wide, rows[0]) if wide else (_plain_header(top, headings),):
        for names in headings:
            for at, cell in enumerate(row.cells):
                if _is_heading(cell, names):
                    return row, at
    if wide:
        below = [row for row in rows[:SAMPLE_ROWS] if row.number > wide.number]
        heads_numbers = any(
            _has_letters(cell) and below and all(row.cell(at).isdecimal() for row in below)
            for at, cell in enumerate(wide.cells)
        )
        if heads_numbers or any(_is_heading(cell, _OTHER_HEADINGS) for cell in wide.cells):
            return wide, None
    return None, None


def _plain_header(top: list[Row], headings: list[set[str]]) -> Row:
    """Return the first row, unless titles and a blank line precede a header such as "Word"."""
    for above, row in pairwise(top[:4]):
        if row.number > above.number + 1:
            is_header = any(_is_heading(cell, headings[0]) for cell in row.cells)
            return row if is_header else top[0]
    return top[0]


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _only_column_of_words(body: list[Row], first: Row) -> int:
    """Return the one column that has letters, and refuse a table with several."""
    sample = body[:SAMPLE_ROWS]
    with_letters = {at for row in sample for at, cell in enumerate(row.cells) if _has_letters(cell)}
    if len(with_letters) > 1:
        raise BadInput(
            gettext_noop("Say which column has the words. Line %(line)d has: %(cells)s."),
            **_row_params(first),
        )
    return min(with_letters, default=0)
