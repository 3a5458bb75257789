"""Reads Blackboard's upload format: a row for each question, which starts with its type."""

from trivia.formats.adapters import keyed
from trivia.formats.adapters.keyed import ANSWER, Question
from trivia.formats.checks import skipping
from trivia.formats.sheets import details
from trivia.formats.sheets.layout.headed import header_strength
from trivia.formats.sheets.layout.kind_columns import not_asked
from trivia.formats.tables.table import ListCell, Row, Table
from trivia.rules.errors import BadInput, gettext_noop

NAME = "Blackboard"

_KINDS = {
    "MC": "choice",
    "TF": "choice",
    "MA": "several",
    "FIB": "typed",
    "SR": "typed",
    "NUM": "number",
    "ORD": "order",
    "MAT": "match",
}
_NOT_ASKED = {"ESS", "FIB_PLUS", "FIL", "OP", "JUMBLED_SENTENCE", "QUIZ_BOWL"}
_UNMARKED = gettext_noop("Its choice “%(choice)s” is not followed by “correct” or “incorrect”.")


def fits(table: Table) -> bool:
    """Whether the table is Blackboard's. Others start with "MC" too, but mark no choices."""
    rows = [row for row in table.rows[:200] if row.cell(1)]
    typed = [row for row in rows if _type(row) in _KINDS or _type(row) in _NOT_ASKED]
    if 2 * len(typed) <= len(rows):
        return False
    if listed := [row for row in typed if _type(row) in {"MC", "MA"}]:
        return 2 * sum(_is_marked(row) for row in listed) >= len(listed)
    return not any(header_strength(row.cells) for row in rows)


def _is_marked(row: Row) -> bool:
    return details.is_verdict(row.cell(3)) and details.is_verdict(row.cell(5))


def convert(table: Table) -> Table:
    questions = [_question(row) for row in table.rows if not header_strength(row.cells[:4])]
    found = keyed.table(questions, table.place)
    found.name, found.is_hidden = table.name, table.is_hidden
    return found


def _type(row: Row) -> str:
    return row.cell(0).upper()


def _question(row: Row) -> Question:
    name, (text, *rest) = _type(row), [keyed.from_html(cell) for cell in row.cells[1:]] or [""]
    while rest and not rest[-1]:
        rest.pop()
    kind = _KINDS.get(name, "")
    question = Question(row.number, {"question": text or row.cell(0), "kind": kind, ANSWER: ""})
    if not kind:
        unknown = BadInput(gettext_noop("It does not start with a type such as MC."))
        question.problem = not_asked(name) if name in _NOT_ASKED else unknown
    elif name in {"MC", "MA"}:
        _add_choices(question, rest)
    else:
        question.cells[ANSWER] = _answer(name, rest)
        if name in {"FIB", "MAT"} and not (rest and (name == "FIB" or len(rest) % 2 == 0)):
            question.problem = BadInput(gettext_noop("One of its answers is missing."))
    if not text:
        question.problem = question.problem or BadInput(skipping.NO_TEXT)
    return question


def _add_choices(question: Question, cells: list[str]) -> None:
    for choice, mark in zip(cells[::2], [*cells[1::2], ""], strict=False):
        tick = details.flag(mark)
        if choice and tick is None:
            question.problem = question.problem or BadInput(_UNMARKED, choice=choice[:80])
        question.options.append(choice)
        question.ticks.append(bool(tick))


def _answer(name: str, cells: list[str]) -> str:
    if name == "NUM":
        return " ± ".join(cells[:2])
    if name == "MAT":
        cells = [f"{item} -> {to}" for item, to in zip(cells[::2], cells[1::2], strict=False)]
    # The text after a short response is only an example for whoever marks it.
    lines = [] if name == "SR" else [" ".join(cell.split()) for cell in cells if cell]
    return ListCell("\n".join(lines))
