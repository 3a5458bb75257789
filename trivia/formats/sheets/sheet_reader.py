"""Reads questions from tables: a CSV file's, a workbook's, or those that an adapter has made."""

from trivia.formats.checks import numbering
from trivia.formats.messages import Message
from trivia.formats.records import SIDES, Options, Reading, Undecided
from trivia.formats.sheets import html_cells, layout_groups, notes
from trivia.formats.sheets.answers import answer_column
from trivia.formats.sheets.layout import layouts, pairs
from trivia.formats.sheets.layout.columns import Layout
from trivia.formats.tables.table import Table
from trivia.rules.errors import BadInput, gettext_noop


def read(tables: list[Table], reading: Reading, options: Options, *, is_fixed: bool) -> Reading:
    """Read the tables. With `is_fixed`, an adapter made the columns and the user corrects none."""
    if options.answer_is not in {"", *answer_column.WAYS}:
        raise BadInput(gettext_noop("--answer-is must be text, letter, number or index."))
    if options.ask not in {"", *SIDES}:
        raise BadInput(gettext_noop("--ask must be first or second."))
    reading.for_quiz = options.for_quiz
    tables = [table for table in tables if table.rows]
    reading.notes += [
        Message(notes.HIDDEN, worksheet=table.name) for table in tables if table.is_hidden
    ]
    found = [
        (table, layout)
        for table in tables
        if not table.is_hidden
        for layout in layouts.find(table, with_sections=options.for_quiz)
    ]
    if not found:
        raise BadInput(gettext_noop("The sheet is empty."))
    shown = max((layout for _, layout in found), key=layout_groups.preview_priority)
    _apply_corrections([layout for _, layout in found], shown, options)
    if sum(html_cells.convert(layout) for _, layout in found):
        reading.notes.append(Message(html_cells.CONVERTED))
    reading.columns = [] if is_fixed else shown.columns()
    try:
        if problem := layouts.find_problem(shown):
            raise problem
        for group in layout_groups.grouped(found, shown, reading, are_named=len(tables) > 1):
            layout_groups.add(group, reading, options)
    except Undecided as problem:
        problem.columns = tuple(reading.columns)
        raise
    _finish(reading, shown)
    return reading


def _apply_corrections(found: list[Layout], shown: Layout, options: Options) -> None:
    """Apply the user's corrections to the layout shown and to all with the same headings."""
    for layout in found:
        is_alike = layout_groups.headings(layout) == layout_groups.headings(shown) and (
            layout is shown or layout.header
        )
        if options.roles and is_alike:
            layouts.override_roles(layout, options.roles)
        if options.ask and not layouts.find_problem(layout) and pairs.holds_pairs(layout):
            pairs.ask_side(layout, options.ask)


def _finish(reading: Reading, layout: Layout) -> None:
    if not reading.records and not reading.skipped:
        raise BadInput(gettext_noop("The sheet has a header but no questions."))
    # Our own export must read back unchanged, including any numbers before its questions.
    if not layouts.is_export(layout):
        numbering.drop(reading)
