"""Finds the tables in a file, whichever tool wrote it, and hands them to the sheet reader."""

from trivia.formats import opentdb
from trivia.formats.adapters import anki, blackboard, json_lists, kahoot, quizlet
from trivia.formats.records import Options, Reading
from trivia.formats.sheets import notes, sheet_reader
from trivia.formats.sheets.export import COLUMNS
from trivia.formats.sheets.layout import layouts
from trivia.formats.sheets.layout.columns import SAMPLE_ROWS
from trivia.formats.sheets.layout.headed import header_strength
from trivia.formats.tables import delimited, workbooks
from trivia.formats.tables.table import Table
from trivia.formats.text import json_values


def read_text(text: str, options: Options) -> Reading:
    """Read a CSV or TSV file, or Blackboard's, Anki's or Quizlet's text."""
    text = text.removeprefix("\ufeff")
    # Line ends are left alone in our own export, so that its cells read back unchanged.
    if not text.startswith(",".join(COLUMNS)):
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if anki.has_settings(text):
        return _read([anki.read(text)], Reading(anki.NAME), options)
    table = delimited.read(text, lambda cells: bool(header_strength(cells)))
    if not (options.format or blackboard.fits(table) or _has_columns(table)):
        if anki.has_editor_markup(table):
            return _read([anki.read(text)], Reading(anki.NAME), options)
        if (cards := quizlet.read(text)) and not _is_same_split(cards[1], table, text):
            reading = Reading(quizlet.NAME, notes=[notes.separator(cards[1])])
            return _read([cards[0]], reading, options)
    reading = Reading("tsv" if table.delimiter == "\t" else "csv")
    reading.notes.append(notes.separator(table.delimiter))
    return _read([table], reading, options)


def _has_columns(table: Table) -> bool:
    """Whether the first rows have a header or choices, which a bare list of cards has not."""
    found = layouts.find(Table(rows=table.rows[:SAMPLE_ROWS])) if table.rows else []
    return any(
        (layout.header and not layout.is_guessed)
        or (layout.having("choice") and layout.having("answer"))
        for layout in found
    )


def _is_same_split(sign: str, table: Table, text: str) -> bool:
    """Whether the sign is only the CSV's own delimiter, so that the CSV reading stands.

    A spreadsheet quotes a cell that has a comma, and Quizlet does not.
    """
    is_csv = table.delimiter != "," or ',"' in text or '",' in text
    return (
        sign == table.delimiter and "\n" in text.strip() and is_csv and "\n\n" not in text.strip()
    )


def read_workbook(data: bytes, options: Options) -> Reading:
    """Read an xlsx, xls or ods file, taking every visible worksheet that holds questions."""
    kind, tables = workbooks.read(data)
    return _read(tables, Reading(kind), options)


def read_json(text: str, options: Options) -> Reading:
    values = json_values.parse(text)
    if (results := opentdb.results_in(values)) is not None:
        return opentdb.read_results(results)
    table, name = json_lists.read(values)
    return sheet_reader.read([table], Reading(name), options, is_fixed=name == kahoot.NAME)


def _read(tables: list[Table], reading: Reading, options: Options) -> Reading:
    are_blackboard = [
        not (options.roles or each.is_hidden) and blackboard.fits(each) for each in tables
    ]
    if any(are_blackboard):
        reading.format = blackboard.NAME
    plain = [
        blackboard.convert(table) if is_blackboard else table
        for table, is_blackboard in zip(tables, are_blackboard, strict=True)
    ]
    return sheet_reader.read(plain, reading, options, is_fixed=any(are_blackboard))
