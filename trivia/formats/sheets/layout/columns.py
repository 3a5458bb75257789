"""The roles that a column can have, and a `Layout`, which gives each column of a sheet one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from trivia.formats.records import Column
from trivia.formats.sheets.layout.headings import parse_heading
from trivia.formats.tables.table import PictureCell, Row
from trivia.rules.errors import gettext_noop
from trivia.rules.text import squeeze

ROLES: Mapping[str, str] = {
    "question": gettext_noop("Question"),
    "answer": gettext_noop("Right answer"),
    "choice": gettext_noop("A choice, right or wrong"),
    "wrong": gettext_noop("A wrong choice"),
    "choice_list": gettext_noop("All the choices in one cell"),
    "wrong_list": gettext_noop("The wrong choices in one cell"),
    "clue1": gettext_noop("First clue"),
    "clue2": gettext_noop("Second clue"),
    "category": gettext_noop("Category"),
    "difficulty": gettext_noop("Difficulty"),
    "value": gettext_noop("Value"),
    "explanation": gettext_noop("Explanation"),
    "source": gettext_noop("Source"),
    "seconds": gettext_noop("Time limit in seconds"),
    "section": gettext_noop("Section heading"),
    "type": gettext_noop("Kind of question"),
    "unit": gettext_noop("A number’s unit"),
    "options": gettext_noop("The kind’s options"),
    "formatted": gettext_noop("Whether the text is formatted"),
}
CHOICE_ROLES = ("choice", "wrong", "choice_list", "wrong_list")
SAMPLE_ROWS = 200

_KAHOOT = re.compile(r"question - max|correct answer\(s\) - choose")
_FROM_0 = re.compile(
    r"(?i)\b0 ?(?:[-–,/=]|to|\.\.+) ?[1-5a]\b|\b(?:0|zero)[ _-]?(?:based|index)|from 0"
)


@dataclass
class Layout:
    """The rows under one header, and the role of each column."""

    header: Row | None
    body: list[Row]
    roles: dict[int, str] = field(default_factory=dict)
    # The rows before the header or the first question, which are usually titles.
    above: list[Row] = field(default_factory=list)
    # Whether the columns' content gave their roles, for want of known headings.
    is_guessed: bool = False
    is_header_doubtful: bool = False

    def having(self, *roles: str) -> list[int]:
        """Return the positions of the columns that have any of these roles."""
        return sorted(at for at, role in self.roles.items() if role in roles)

    def heading(self, at: int) -> str:
        return squeeze(self.header.cell(at)[:200]) if self.header else ""

    def name(self, at: int) -> str:
        """The column as a report names it. The keys of a JSON list have no letters."""
        heading = f"“{self.heading(at)[:30].strip()}”" if self.heading(at) else ""
        return heading if self.is_from_keys else f"{letter(at)} {heading}".strip()

    @property
    def is_from_keys(self) -> bool:
        """Whether the header is the keys of a list, as in JSON, and not a row of the file."""
        return self.header is not None and not self.header.number

    @cached_property
    def sample(self) -> list[Row]:
        """An evenly spread sample of the rows, without titles and rows that hold only numbers."""
        step = max(1, len(self.body) // (5 * SAMPLE_ROWS))
        rows = [row for row in self.body[::step] if is_filled(row)]
        return rows[:: max(1, len(rows) // SAMPLE_ROWS)]

    @cached_property
    def width(self) -> int:
        rows = [self.header, *self.sample] if self.header else self.sample
        return max((len(row.cells) for row in rows), default=0)

    def values(self, at: int) -> list[str]:
        """Return a column's filled cells, from the sample of rows."""
        return [cell for row in self.sample if (cell := row.cell(at))]

    def columns(self) -> list[Column]:
        return [
            Column(at, self.heading(at), squeeze("".join(values[:1])[:80]), self.roles.get(at, ""))
            for at in range(self.width)
            if (values := self.values(at)) or self.heading(at)
        ]

    def choice_slots(self) -> dict[int, int]:
        """Map each choice's number to its column. "Option C" is choice 3 in any column."""
        columns = self.having("choice", "wrong")
        ordinals = [parse_heading(self.heading(at)).ordinal for at in columns]
        slots = {n: at for n, at in zip(ordinals, columns, strict=True) if n is not None}
        return slots if len(slots) == len(columns) else dict(enumerate(columns, 1))

    def says_from_0(self) -> bool:
        """Whether an answer heading says to count from 0, as "Answer (0-3)" does."""
        headings = " ".join(map(self.heading, self.having("answer"))).lower()
        return bool(
            _FROM_0.search(headings) or (self.is_from_keys and re.search("index|idx", headings))
        )

    def template(self) -> str:
        """Name the quiz tool whose template this is, if any. These tools count answers from 1."""
        names = [self.heading(at).lower() for at in range(self.width)]

        def has(*starts: str) -> bool:
            return all(any(name.startswith(start) for name in names) for start in starts)

        if any(map(_KAHOOT.match, names)):
            return "Kahoot"
        if has("question text", "answer 1", "correct answer(s)"):
            return "Blooket"
        is_quizizz = has("question text", "question type", "option 1", "correct answer")
        return "Quizizz" if is_quizizz else ""


def is_filled(row: Row) -> bool:
    """Whether the row has enough in it to be a question, unlike a title or a row of numbers."""
    filled = [cell for cell in row.cells if cell or isinstance(cell, PictureCell)]
    return len(filled) > 2 or (len(filled) == 2 and not all(map(str.isdecimal, filled)))


def letter(position: int) -> str:
    """Return a column's spreadsheet name: A for position 0, AA for position 26."""
    before, last = divmod(position, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)


def question_likeness(values: list[str]) -> tuple[int, int]:
    return sum(value.endswith("?") for value in values), sum(map(len, values))
