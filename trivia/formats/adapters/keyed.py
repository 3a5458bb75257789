"""Lays out a list of questions as a table, with a column for each key and each option."""

import re
from dataclasses import dataclass, field

from trivia.formats.checks import skipping
from trivia.formats.tables.table import MAX_COLUMNS, PictureCell, Row, Table, TableBuilder
from trivia.formats.text import html_text
from trivia.rules.errors import BadInput

# No kind of question has more, and the sheet reader's letters end at H.
MAX_OPTIONS = 8
ANSWER = "correct"

_SOUND = re.compile(r"\[sound:[^\[\]]*+\]")


@dataclass(slots=True)
class Question:
    """One question of a list, with its cells by heading and its options apart from them."""

    number: int
    cells: dict[str, str] = field(default_factory=dict)
    options: list[str] = field(default_factory=list)
    # Whether each option is right, if the file says so beside the options.
    ticks: list[bool] = field(default_factory=list)
    problem: BadInput | None = None


def table(questions: list[Question], place: str) -> Table:
    """Lay the questions out under a header.

    If any options are ticked, a question without options gives its answer under `ANSWER`.
    """
    is_ticked = any(question.ticks for question in questions)
    keys = dict.fromkeys(key for question in questions for key in question.cells)
    keys = dict.fromkeys([key for key in keys if not (is_ticked and key == ANSWER)])
    headings = list(keys)[: MAX_COLUMNS - 2 * MAX_OPTIONS]
    most = max((len(each.options) for each in questions), default=0)
    numbers = range(1, min(max(most, 2), MAX_OPTIONS) + 1) if most else range(0)
    header = [*headings, *(f"option {n}" for n in numbers)]
    header += [f"{ANSWER} {n}" for n in numbers if is_ticked]
    found, builder = Table(rows=[Row(0, header)], place=place), TableBuilder()
    for question in questions:
        cells = [question.cells.get(heading, "") for heading in headings]
        cells += (question.options + [""] * len(numbers))[: len(numbers)]
        if is_ticked and question.options:
            cells += ["x" * tick for tick in question.ticks[: len(numbers)]]
        elif is_ticked:
            cells.append(question.cells.get(ANSWER, ""))
        builder.count(cells)
        too_many = BadInput(skipping.TOO_MANY) if len(question.options) > MAX_OPTIONS else None
        found.rows.append(Row(question.number, cells, question.problem or too_many))
    return found


def from_html(source: str, *, is_html: bool = False) -> str:
    """Return the text of a cell that may hold HTML, marked if it had a picture or a clip."""
    silent = _SOUND.sub("", source)
    content = html_text.convert(silent, "html" if is_html else "")
    is_lost = content.pictures or content.has_media or (silent != source and not content.text)
    return PictureCell(content.text) if is_lost else content.text
