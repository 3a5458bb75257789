"""Reads the questions of a Word document."""

import re

from trivia.formats.archive import ZIP_START, opened
from trivia.formats.checks import skipping
from trivia.formats.prose import prose_reader
from trivia.formats.prose.word import tables
from trivia.formats.prose.word.document import Document
from trivia.formats.prose.word.parts import Parts
from trivia.formats.records import Options, Reading
from trivia.formats.text.styled import OBJECT
from trivia.rules.errors import BadInput, gettext_noop

NAME = "Word"


def is_document(data: bytes) -> bool:
    """Whether this is a .docx. A zip does not compress its names, so a cut-off one is known too."""
    return data.startswith(ZIP_START) and bool(re.search(rb"word[/\\]document\d?\.xml", data))


def read(found: Document, options: Options) -> Reading:
    return prose_reader.read(tables.flattened(found.blocks), NAME, options)


def plain_text(found: Document) -> str:
    """Return the text with a line for each paragraph, and `OBJECT` for whatever is not text."""
    lines = (
        "\n" * each.follows_blank + each.styled.text for each in tables.flattened(found.blocks)
    )
    return "\n".join(lines)


def skip_incomplete(reading: Reading) -> None:
    """Skip the questions that lost something in `plain_text`."""
    records, reading.records = reading.records, []
    for record in records:
        if OBJECT in "".join((record.text, record.correct, *record.wrong)):
            reading.skip(record.where, record.text, BadInput(skipping.MEDIA_LOST))
        else:
            reading.records.append(record)


def document(data: bytes) -> Document:
    damaged = BadInput(gettext_noop("The Word document is damaged. Save it again as .docx."))
    with opened(data, damaged) as archive:
        return Document(Parts(archive))
