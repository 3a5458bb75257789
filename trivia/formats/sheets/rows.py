"""Turns a sheet's rows into questions, once its columns are known."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple, TypeVar

from trivia.formats.checks import skipping
from trivia.formats.messages import Message, Place
from trivia.formats.records import QuestionRecord, Reading
from trivia.formats.sheets import details
from trivia.formats.sheets.answers import marking, matching
from trivia.formats.sheets.answers.choices import Choices, in_question
from trivia.formats.sheets.answers.kind_rows import KindRows
from trivia.formats.sheets.answers.marking import Marked
from trivia.formats.sheets.answers.matching import Item
from trivia.formats.sheets.layout import pairs
from trivia.formats.sheets.layout.columns import CHOICE_ROLES, ROLES, Layout
from trivia.formats.sheets.layout.kind_columns import is_not_asked, not_asked
from trivia.formats.tables.delimited import usual_width
from trivia.formats.tables.table import ErrorCell, PictureCell, Row, Table
from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.kinds.base import Kind
from trivia.rules.kinds.choice import Choice
from trivia.rules.questions import DEFAULT_VALUE
from trivia.rules.text import fold, squeeze

T = TypeVar("T")

_UNCLEAR = gettext_noop("%(role)s: the default is used for cells such as “%(cell)s” in %(where)s.")
_ABOVE = gettext_noop("It is above the header, or above the first whole row.")
_TEXTS = ("question", "clue1", "clue2", "category", "explanation", "source")
# The field of a record that each of these roles fills.
_STATED = {"unit": "unit", "options": "switches", "formatted": "is_formatted"}
# Quizizz's template has a row of instructions under its header, which starts with this text.
_ADVICE = "Text of the question"


class Entry(NamedTuple):
    """A row that may be a question, before it is known how the sheet marks its answers."""

    row: Row
    # The cells are padded with empty ones, so that a missing column can be read at index -1.
    cells: list[str]
    item: Item
    kind: type[Kind]
    error: BadInput | None


class Rows:
    """The questions under one header."""

    def __init__(self, table: Table, layout: Layout, worksheet: str = "") -> None:
        self.layout = layout
        self.choices = Choices(layout)
        self._kinds = KindRows(table, layout, are_all_wrong=self.choices.are_all_wrong)
        self._stated = frozenset(name for role, name in _STATED.items() if layout.having(role))
        self._delimiter = table.delimiter
        self._template = layout.template()
        self.are_pairs = pairs.holds_pairs(layout)
        self.where = partial(table.where, worksheet=worksheet)
        self._at = {role: (layout.having(role) or [-1])[0] for role in ROLES}
        self._essential = layout.having("question", "answer", *CHOICE_ROLES)
        self._width = max(
            len(layout.header.cells) if layout.header else 0,
            usual_width(layout.sample),
            max(layout.roles) + 1,
        )
        self._entries = list(self._read())
        levels = {entry.cells[self._at["difficulty"]] for entry in self._entries}
        self._levels = details.numbered_difficulties(levels)
        # Only the first unreadable cell of each role gets a note.
        self._unclear: dict[str, Message] = {}

    def items(self) -> list[Item]:
        """Return the rows that are evidence of how the right answer is marked."""
        return [item for _, item in self._marked()]

    def places(self) -> list[Place]:
        """Return the place in the file of each row of `items()`."""
        return [self.where(row.number) for row, _ in self._marked()]

    def _marked(self) -> Iterator[tuple[Row, Item]]:
        for row, _, item, kind, error in self._entries:
            is_marked = item.answer and any(item.choices) and kind.is_scored
            if is_marked and not (error or matching.by_truth(item)):
                yield row, item

    def add_to(self, reading: Reading, way: str) -> None:
        text, clue1, clue2, category, explanation, source = (self._at[role] for role in _TEXTS)
        above = section = ""
        for entry in self._entries:
            row, cells = entry.row, entry.cells
            where = self.where(row.number)
            # A section heading may repeat on every row, so only a change starts a new section. If
            # the section's first row is skipped, the heading moves to the next question.
            if (heading := fold(cells[self._at["section"]])) != above:
                section = self._detail("section", details.section, cells, where) or section
                above = heading
            try:
                answers = self._answers(entry, way, where)
            except BadInput as reason:
                reading.skip(where, cells[text], reason)
                continue
            level = self._levels.get(cells[self._at["difficulty"]]) or self._detail(
                "difficulty", details.difficulty, cells, where
            )
            value = self._detail("value", details.value, cells, where)
            kept = len(reading.records)
            reading.add(
                QuestionRecord(
                    cells[text],
                    **answers,
                    clue1=cells[clue1],
                    clue2=cells[clue2],
                    category=cells[category],
                    difficulty=level or "normal",
                    value=value or DEFAULT_VALUE,
                    explanation=cells[explanation],
                    source=cells[source],
                    seconds=self._detail("seconds", details.seconds, cells, where),
                    section=section,
                    where=where,
                    has_value=value is not None,
                    is_formatted=bool(self._detail("formatted", details.flag, cells, where)),
                    stated=self._stated,
                )
            )
            if len(reading.records) > kept:
                section = ""
        reading.notes += self._unclear.values()
        reading.cautions += self._kinds.cautions()

    def _answers(self, entry: Entry, way: str, where: Place) -> dict[str, Any]:
        """Return the fields of the row's record that hold its answers."""
        if entry.error:
            raise entry.error
        marked, choices = self._marking(entry, way, where), entry.item.choices
        if marked.kind is not Choice:
            written = self._kinds.read(marked, entry.cells, where)
            lines = "\n".join(written.correct)
            return written._asdict() | {"correct": lines, "kind_name": marked.kind.name}
        # When the right choice has its own column, the choices' original letters are unknown.
        is_lettered = len(marked.wrong) < len(choices) and not self.choices.counts_from_0
        listed = tuple(choices) if is_lettered else ()
        return {"correct": marked.right[0], "wrong": tuple(marked.wrong), "listed": listed}

    def _marking(self, entry: Entry, way: str, where: Place) -> Marked:
        _, cells, item, kind, _ = entry
        has_choices = any(item.choices)
        if kind is Choice:
            self._kinds.check_choice(cells, item, where)
        elif self.choices.are_all_wrong or not has_choices:
            return Marked(kind, self.choices.answers(cells), item.choices)
        if not has_choices:
            question = cells[self._at["question"]]
            return marking.without_choices(question, item.answer, way, is_pair=self.are_pairs)
        if self.choices.are_all_wrong:
            return marking.beside_wrong_choices(item)
        return marking.among_choices(kind, item, way)

    def _detail(
        self, role: str, read: Callable[[str], T | None], cells: list[str], where: Place
    ) -> T | None:
        cell = cells[self._at[role]]
        found = read(cell) if cell else None
        if cell and found is None and role not in self._unclear:
            self._unclear[role] = Message(
                _UNCLEAR, role=Message(ROLES[role]), cell=squeeze(cell[:40]), where=where
            )
        return found

    def _read(self) -> Iterator[Entry]:
        question = self._at["question"]
        for row in filter(self._is_question, self.layout.above):
            cells = self._padded(row)
            yield Entry(row, cells, Item((), ""), Choice, BadInput(_ABOVE))
        for row in self.layout.body:
            cells = self._padded(row)
            item = self.choices.read(cells)
            if not (any(item.choices) or self.choices.are_all_wrong) and (
                found := in_question(cells[question], item.answer)
            ):
                cells[question], item = found
            text, kind = cells[question], self._kinds.kind_of(cells, item)
            # Quizizz lists the accepted answers as options, and ignores the answer column.
            if self._template == "Quizizz" and kind.is_typed and any(item.choices):
                item = Item(item.choices, "")
            # A slide has no answers, and its text may be only a year.
            is_blank = not text or (text.removesuffix(".").isdecimal() and kind is Choice)
            if is_blank and not self._has_content(row, cells):
                continue
            if not (self._template == "Quizizz" and text.startswith(_ADVICE)):
                yield Entry(row, cells, item, kind, self._row_error(row, cells, kind))

    def _padded(self, row: Row) -> list[str]:
        return row.cells + [""] * max(1, self._width + 1 - len(row.cells))

    def _is_question(self, row: Row) -> bool:
        """Tell a question from the titles and instructions above a header."""
        filled = sum(bool(row.cell(at)) for at in self._essential)
        is_asked = row.cell(self._at["question"]).endswith("?")
        is_whole = filled == len(self._essential) > 2 and not self._template
        return bool(row.problem) or is_whole or (filled > 1 and is_asked)

    def _has_content(self, row: Row, cells: list[str]) -> bool:
        """Whether a row without a question holds more than a template's number, kind or time."""
        if row.problem or any(cells[at] for at in self._essential if at != self._at["question"]):
            return True
        ignored = (cell for at, cell in enumerate(cells) if at not in self.layout.roles)
        return self.layout.is_from_keys or (
            not self._template and any(" " in cell for cell in ignored)
        )

    def _row_error(self, row: Row, cells: list[str], kind: type[Kind]) -> BadInput | None:
        text = cells[self._at["question"]]
        if row.problem:
            return row.problem
        if self._delimiter:
            # An unquoted separator shifts every later cell, including the answer.
            extra = row.cells[self._width :]
            if extra and (any(extra) or not text.endswith(("?", ".", ":", "!"))):
                return BadInput(
                    gettext_noop(
                        "It has more cells than the other rows. Put quotation marks around any "
                        "text that contains “%(separator)s”."
                    ),
                    separator=self._delimiter,
                )
        elif not {ErrorCell, PictureCell}.isdisjoint(map(type, cells)) and (
            reason := self._cell_error(cells)
        ):
            return BadInput(reason)
        if is_not_asked(name := cells[self._at["type"]]):
            return not_asked(name)
        return None if text or kind is not Choice else BadInput(skipping.NO_TEXT)

    def _cell_error(self, cells: list[str]) -> str:
        if any(isinstance(cells[at], ErrorCell) for at in self.layout.roles):
            return gettext_noop("A formula in it has an error or no saved result.")
        # A picture beside a card's answer is not needed to answer it.
        needed = (at for at in self._essential if at != self._at["answer"] or not cells[at])
        is_lost = any(isinstance(cells[at], PictureCell) for at in needed)
        return skipping.MEDIA_LOST if is_lost else ""
