"""Reads a Word document, which may be a typed quiz or a table with a question in each row."""

from trivia.formats.prose.lines.paragraphs import Paragraph
from trivia.formats.prose.word import reader, tables
from trivia.formats.prose.word.document import Block, Document
from trivia.formats.records import Options, Reading, Undecided
from trivia.formats.sheets import sheet_reader
from trivia.formats.sheets.layout.headed import header_strength
from trivia.formats.tables.table import MAX_COLUMNS, PictureCell, Row, Table
from trivia.formats.text import markup

# With fewer columns and no header, a table only lays out typed text.
FEWEST_COLUMNS = 5


def read(document: Document, options: Options) -> Reading:
    try:
        reading = _as_sheet(document.blocks, options) or reader.read(document, options)
    except Undecided:
        # The right choices may be in bold, which only the reader of typed text sees.
        if not (reading := reader.read(document, options)).records:
            raise
    reading.cautions += document.cautions.values()
    return reading


def _as_sheet(blocks: list[Block], options: Options) -> Reading | None:
    """Read the document's tables as one sheet, or return None if it is mostly typed text."""
    grids = [block for block in blocks if not isinstance(block, Paragraph)]
    rows = [
        Row(number, [_text(cell) for cell in row[:MAX_COLUMNS]])
        for number, row in enumerate((row for grid in grids for row in grid if any(row)), start=1)
    ]
    rows = [row for row in rows if any(row.cells)]
    typed = sum(len(block.styled.text) for block in blocks if isinstance(block, Paragraph))
    if len(rows) < 2 or sum(len(cell) for row in rows for cell in row.cells) < 2 * typed:
        return None
    is_wide = 2 * sum(sum(map(bool, row.cells)) >= FEWEST_COLUMNS for row in rows) > len(rows)
    if not (is_wide or any(header_strength(row.cells) for row in rows[:5])):
        return None
    reading = sheet_reader.read([Table(rows=rows)], Reading(reader.NAME), options, is_fixed=False)
    return reading if reading.records else None


def _text(cell: tables.Cell) -> str:
    content = tables.content(cell, "\n")
    text = markup.plain(content)
    return PictureCell(text) if content.pictures or content.losses else text
