"""Reads Anki's text export: a note a line, perhaps under lines such as `#separator:tab`."""

import re

from trivia.formats.adapters import keyed
from trivia.formats.checks import skipping
from trivia.formats.tables import delimited
from trivia.formats.tables.table import MAX_COLUMNS, Row, Table
from trivia.rules.errors import BadInput

NAME = "Anki"

_SETTING = re.compile(
    r"#(separator|html|tags|columns|notetype|deck|if matches|(?:tags|guid|notetype|deck) column)"
    r":([^\n]*+)\n++",
    re.IGNORECASE,
)
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_CLOZE = re.compile(r"\{\{c\d+::")
# A link such as "Read more" under the answer is no part of it, unlike an address.
_LAST_LINK = re.compile(r"(?:<br ?/?>|<div>)\s*+<a\s[^<>]*+>[^<>./]*+</a>(?:</div>)?\s*+$")
# Anki's editor leaves these in a field.
_EDITOR_MARKUP = re.compile(r"\{\{c\d+::|\[sound:|&nbsp;|\S<br ?/?>\S|</div><div>|<img src=")


def has_settings(text: str) -> bool:
    return bool(_SETTING.match(text))


def has_editor_markup(table: Table) -> bool:
    """Whether the table is an older Anki export, which has no settings to know it by."""
    cells = (cell for row in table.rows[:200] for cell in row.cells)
    return table.delimiter == "\t" and any(map(_EDITOR_MARKUP.search, cells))


def read(text: str) -> Table:
    settings: dict[str, str] = {}
    at = 0
    while setting := _SETTING.match(text, at):
        settings[setting[1].lower()], at = setting[2], setting.end()
    named = settings.get("separator", "")
    delimiter = _SEPARATORS.get(
        named.strip().lower(), named if named in _SEPARATORS.values() else ""
    )
    table = delimited.read("\n" * text.count("\n", 0, at) + text[at:], delimiter=delimiter)
    columns = (value.strip() for name, value in settings.items() if name.endswith(" column"))
    others = {int(number) - 1 for number in columns if number.isdecimal() and len(number) < 4}
    is_html = not settings or settings.get("html", "").strip().lower() == "true"
    rows = [_note(row, others, is_html=is_html) for row in table.rows]
    if names := settings.get("columns"):
        cells = ["" if n in others else name for n, name in enumerate(names.split(table.delimiter))]
        rows.insert(0, Row(0, [cell.strip() for cell in cells[:MAX_COLUMNS]]))
    return Table(rows=rows, is_cards=True)


def _note(row: Row, others: set[int], *, is_html: bool) -> Row:
    """Turn a note's fields into plain text, and blank the `others`: its deck, tags and id."""
    front = next((at for at in range(len(row.cells)) if at not in others), 0)
    fields = (
        cell if at == front else _LAST_LINK.sub("", cell) for at, cell in enumerate(row.cells)
    )
    cells = [
        "" if at in others else keyed.from_html(field, is_html=is_html)
        for at, field in enumerate(fields)
    ]
    is_cloze = any(map(_CLOZE.search, cells))
    return Row(row.number, cells, BadInput(skipping.CLOZE) if is_cloze else None)
