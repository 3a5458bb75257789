"""Reads the cells of a sheet that a web editor has filled, as `<p>…</p>`."""

from trivia.formats.sheets.layout import layouts
from trivia.formats.sheets.layout.columns import Layout
from trivia.formats.text import html_text
from trivia.rules.errors import gettext_noop

CONVERTED = gettext_noop("The cells hold HTML, which is read as plain text.")


def convert(layout: Layout) -> bool:
    """Act only if most questions are HTML, since one alone may be asking about a tag."""
    asked = [cell for at in layout.having("question") for cell in layout.values(at)]
    is_habit = 2 * sum(map(_is_paragraph, asked)) > max(len(asked), 2)
    if not is_habit or layout.is_from_keys or layouts.is_export(layout):
        return False
    for row in layout.body:
        for at in layout.roles:
            if _is_paragraph(row.cell(at)):
                content = html_text.convert(row.cells[at])
                # A picture's tag stays, so that the preview shows what is missing.
                if not (content.pictures or content.has_media):
                    row.cells[at] = content.text
    return True


def _is_paragraph(cell: str) -> bool:
    return cell.startswith(("<p>", "<p ")) and cell.endswith("</p>")
