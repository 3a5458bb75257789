"""Reads the answers in a row that is not a single choice. `correct` holds one entry a line."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from trivia.formats import messages
from trivia.formats.checks import skipping
from trivia.formats.checks.truth_words import parse_truth
from trivia.formats.messages import Message, Place
from trivia.formats.records import lines_of
from trivia.formats.sheets import conversions, doubts
from trivia.formats.sheets.answers.marking import Marked
from trivia.formats.sheets.answers.matching import Item
from trivia.formats.sheets.layout.columns import Layout
from trivia.formats.sheets.layout.kind_columns import (
    has_kinds,
    is_open,
    is_own_name,
    kind_named,
    switches_in,
)
from trivia.formats.tables import csv_writer
from trivia.formats.tables.table import DateCell, ListCell, NumberCell, Table
from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.kinds import KINDS
from trivia.rules.kinds.base import Kind, Written
from trivia.rules.kinds.choice import Choice
from trivia.rules.kinds.hangman import Hangman
from trivia.rules.kinds.typed import Typed
from trivia.rules.text import squeeze

_IS_DATE = gettext_noop(
    "The spreadsheet has made a date or time of “%(cell)s”. Format the cell as text, and type "
    "it again."
)
_MAY_BE_DATE = gettext_noop(
    "Check %(where)s: a spreadsheet may have made the date or time “%(cell)s” of what was typed."
)
_IS_NUMBER = gettext_noop(
    "Check %(where)s: the spreadsheet holds “%(cell)s” as a number, which drops zeros and signs, "
    "as in 007. To keep them, format the cell as text."
)
_MAY_BE_THOUSANDS = gettext_noop(
    "Check %(where)s: the point in “%(cell)s” is read as a decimal point."
)
_MAY_BE_LIST = gettext_noop(
    "Check %(where)s: “%(cell)s” is read as one answer. To give several, put each on its own line."
)
_MAY_BE_KIND = gettext_noop(
    "Check %(where)s: “%(cell)s” is read as one right choice, on several lines."
)
_IS_NUMBERED = gettext_noop(
    "Check %(where)s: the numbers in “%(cell)s” are read as part of its entries."
)
_LIST_SIGN = re.compile(r"[;|]|, | / ")
_MAX_ENTRY_WORDS = 5
_NUMBERED = re.compile(r"\d[.)] ")


class KindRows:
    """The kinds of the rows under one header, and what is doubtful about their answers."""

    def __init__(self, table: Table, layout: Layout, *, are_all_wrong: bool) -> None:
        self._has_kinds = has_kinds(layout)
        self._are_wrong = are_all_wrong
        self._is_text = bool(table.delimiter)
        # Where decimals have a comma, a CSV file has semicolons, and 1.234 is over a thousand.
        self._may_group_by_points = table.delimiter == ";"
        self._kind, self._unit, self._switches = (
            (layout.having(role) or [-1])[0] for role in ("type", "unit", "options")
        )
        self._doubts: list[Message] = []

    def kind_of(self, cells: list[str], item: Item) -> type[Kind]:
        """Return the kind that the row names, or `Choice` if it names none."""
        kind = (self._has_kinds and kind_named(cells[self._kind])) or Choice
        # Elsewhere, a question to fill in may have choices.
        has_choices = kind.is_typed and self._are_wrong and any(item.choices)
        return Choice if has_choices and not is_own_name(cells[self._kind], kind) else kind

    def cautions(self) -> list[Message]:
        return messages.first_few(self._doubts, doubts.MORE)

    def check_choice(self, cells: list[str], item: Item, where: Place) -> None:
        """Refuse or doubt a row that would be a single choice only for want of its kind."""
        if self._kind < 0:
            return
        name = cells[self._kind]
        is_list = self._are_wrong and len(item.answer.splitlines()) > 1
        if is_list and kind_named(name) is not Choice and not isinstance(item.answer, ListCell):
            if self._has_kinds:
                raise unknown_kind(name)
            self._doubt(_MAY_BE_KIND, where, item.answer)
        if not self._has_kinds:
            return
        if not (any(item.choices) or parse_truth(item.answer)):
            raise BadInput(skipping.TOO_FEW) if kind_named(name) else unknown_kind(name)
        self._doubt_dates([item.answer, *item.choices], where)

    def read(self, marked: Marked, cells: list[str], where: Place) -> Written:
        """Return the row's answers as its kind writes them, or raise `BadInput`."""
        kind = marked.kind
        right, wrong = list(filter(None, marked.right)), list(filter(None, marked.wrong))
        if kind is Typed and not right and not is_open(cells[self._kind]):
            raise BadInput(skipping.NO_ANSWER)
        written = Written(
            self._entries(right),
            self._entries(wrong),
            cells[self._unit],
            switches_in(cells[self._switches]),
        )
        for cell in (*right, *wrong):
            if isinstance(cell, DateCell) or (
                conversions.is_date(cell) and not _keeps_as_text(kind, written, cell)
            ):
                raise BadInput(_IS_DATE, cell=cell[:80])
        # The text of a workbook's number is written here, so its 1,000 is a thousand.
        is_english = any(type(cell) is NumberCell for cell in right)
        made = kind.from_written(written, "." if is_english else "")
        made.check()
        self._doubt_dates([*right, *wrong], where)
        if right:
            self._doubt_entries(made, written, right[0], where)
        return made.written()._replace(switches=written.switches)

    def _entries(self, cells: list[str]) -> tuple[str, ...]:
        # A CSV export that is saved as a workbook keeps the apostrophe before +5 or -5 ± 1.
        return lines_of("\n".join(cells if self._is_text else map(csv_writer.unescape, cells)))

    def _doubt_dates(self, cells: Sequence[str], where: Place) -> None:
        for cell in cells:
            if conversions.is_date(cell) if self._is_text else isinstance(cell, DateCell):
                self._doubt(_MAY_BE_DATE, where, cell)
                return

    def _doubt_entries(self, made: Kind, written: Written, cell: str, where: Place) -> None:
        for template in self._entry_doubts(made, written, cell):
            self._doubt(template, where, cell)

    def _entry_doubts(self, made: Kind, written: Written, cell: str) -> Iterator[str]:
        entries = written.correct
        if isinstance(cell, NumberCell) and isinstance(made, Typed | Hangman):
            yield _IS_NUMBER
        if self._may_group_by_points or (isinstance(cell, NumberCell) and cell.is_localized):
            with suppress(BadInput):
                if made.from_written(written, ",") != made:
                    yield _MAY_BE_THOUSANDS
        is_one = len(entries) == 1 and not isinstance(cell, ListCell)
        if is_one and made.is_scored and _may_be_list(cell):
            yield _MAY_BE_LIST
        if len(entries) > 1 and all(map(_NUMBERED.match, entries)):
            yield _IS_NUMBERED

    def _doubt(self, template: str, where: Place, cell: str) -> None:
        self._doubts.append(Message(template, where=where, cell=squeeze(cell[:80])))


def _may_be_list(cell: str) -> bool:
    """Whether the cell may list several answers. A definition has commas too, but longer parts."""
    parts = _LIST_SIGN.split(cell)
    return len(parts) > 1 and (
        "|" in cell or all(len(part.split()) <= _MAX_ENTRY_WORDS for part in parts)
    )


def unknown_kind(name: str) -> BadInput:
    template = (
        gettext_noop("“%(kind)s” is no kind of question. Use one of: %(kinds)s.")
        if name
        else gettext_noop("Its kind is missing. Use one of: %(kinds)s.")
    )
    return BadInput(template, kind=squeeze(name[:40]), kinds=", ".join(KINDS))


def _keeps_as_text(kind: type[Kind], written: Written, cell: str) -> bool:
    """Whether the kind takes the cell as text. A number would read "Jan-50" as -50 Jan."""
    try:
        kept = kind.from_written(written).written()
    except BadInput:
        return False
    return cell in (*kept.correct, *kept.wrong)
