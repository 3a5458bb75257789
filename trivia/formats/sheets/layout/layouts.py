"""Finds a table's headers, and the rows of questions under each."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from trivia.formats.messages import Message
from trivia.formats.records import Undecided
from trivia.formats.sheets import details
from trivia.formats.sheets.answers import matching
from trivia.formats.sheets.answers.choices import in_question
from trivia.formats.sheets.layout import headed, headerless, kind_columns, pairs
from trivia.formats.sheets.layout.columns import CHOICE_ROLES, ROLES, Layout
from trivia.formats.sheets.layout.headings import parse_heading
from trivia.formats.tables.table import MAX_COLUMNS, Row, Table
from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.questions import MAX_WRONG

# The header is looked for in this many rows, because titles and instructions may come first.
HEADER_ROWS = 50
MAX_HEADERS = 1000
MAX_BESIDE = 10

_EXPORTED = (
    *("question", "answer", *["wrong"] * MAX_WRONG, "clue1", "clue2"),
    *("category", "difficulty", "value", "explanation", "source"),
)
_QUIZ_EXPORTED = (*_EXPORTED, "seconds", "section", "type", "unit", "options", "formatted")
_REPEATABLE = {"answer", *CHOICE_ROLES}


def find(table: Table, *, with_sections: bool = False) -> list[Layout]:
    """Return a layout for each distinct header, since a joined file may have several."""
    layouts = list(_found(table))
    for layout in layouts:
        if not layout.is_guessed:
            headerless.find_missing(layout)
            kind_columns.assign(layout)
        if with_sections:
            headed.find_section(layout)
    return layouts


def _found(table: Table) -> Iterator[Layout]:
    rows = table.rows
    strengths = [headed.header_strength(row.cells) for row in rows[:HEADER_ROWS]]
    first = next((at for at, strength in enumerate(strengths) if strength), None)
    if not rows[0].number:
        yield _under_keys(rows[0], rows[1:])
    elif table.is_cards:
        yield pairs.under_header(rows) or pairs.guess(rows, is_sure=True) or Layout(None, rows)
    elif first is None:
        yield _without_header(rows)
    else:
        yield from _under_headers(rows, strengths, first)


def _under_keys(keys: Row, body: list[Row]) -> Layout:
    """Find the layout of a list whose keys are its header, by their names or else by content."""
    layout = _from_header(keys, body)
    if layout.having("answer", *CHOICE_ROLES) and layout.having("question"):
        return layout
    guessed = headerless.under(keys, body)
    if found := pairs.under_header([keys, *body]):
        return found
    if guessed.having("answer") or not (found := pairs.guess(body)):
        return guessed
    return Layout(keys, body, found.roles, is_guessed=True)


def _from_header(header: Row, body: list[Row]) -> Layout:
    return headed.from_header(header, body, kind_columns.find_switches(Layout(header, body)))


def _under_headers(rows: list[Row], strengths: list[int], first: int) -> Iterator[Layout]:
    # A title may look like a header, as "Questions, answers" does.
    best = max(range(first, min(first + 10, len(strengths))), key=strengths.__getitem__)
    if best == first + 1 or strengths[first] < 3:
        first = best
    names = _names(rows[first])
    starts = [first] + [
        at
        for at in range(first + 1, len(rows))
        if next(filter(None, rows[at].cells)).lower() in names
        and _is_repeated_header(rows[at], names)
    ]
    if len(starts) > MAX_HEADERS:
        raise BadInput(gettext_noop("The header repeats over %(limit)d times."), limit=MAX_HEADERS)
    sections: dict[tuple[str, ...], tuple[Row, list[Row]]] = {}
    for start, end in pairwise([*starts, len(rows)]):
        header = rows[start]
        sections.setdefault(tuple(header.cells), (header, []))[1].extend(rows[start + 1 : end])
    for header, body in sections.values():
        for part in _side_by_side(header, body):
            layout = _from_header(*part)
            layout.above = rows[:first] if part[0].number == rows[first].number else []
            yield layout


def _side_by_side(header: Row, body: list[Row]) -> Iterator[tuple[Row, list[Row]]]:
    """Split tables that stand beside each other. Their cells keep their columns."""
    asked = [at for at, cell in enumerate(header.cells) if _is_question_heading(cell)]
    starts = [at for at in asked if header.cells[at] == header.cells[asked[0]]]
    cuts = [
        0,
        *(at - _count_leading_columns(header, starts[0], at) for at in starts[1:]),
        MAX_COLUMNS,
    ]
    parts = list(pairwise(cuts))
    if not 1 < len(parts) <= MAX_BESIDE or not all(
        headed.header_strength(header.cells[start:end]) for start, end in parts
    ):
        yield header, body
        return
    for start, end in parts:
        rows = [Row(row.number, [""] * start + row.cells[start:end]) for row in (header, *body)]
        yield rows[0], [row for row in rows[1:] if any(row.cells)]


def _is_question_heading(cell: str) -> bool:
    return parse_heading(cell)[:3] == ("question", None, 1)


def _count_leading_columns(header: Row, first: int, at: int) -> int:
    """Count the headings, such as "No.", that come before the question in both tables."""
    return first if header.cells[at - first : at] == header.cells[:first] else 0


def _names(row: Row) -> set[str]:
    return {cell.lower() for cell in row.cells if cell}


def _is_repeated_header(row: Row, names: set[str]) -> bool:
    own = _names(row)
    is_alike = 3 * len(own & names) > 2 * len(own) and not any(map(str.isdecimal, own - names))
    return is_alike and bool(headed.header_strength(row.cells))


def _without_header(rows: list[Row]) -> Layout:
    """Find the layout of our own export without its header, or else guess one."""
    layout = Layout(None, rows, dict(enumerate(_EXPORTED)))
    difficulty, value = _EXPORTED.index("difficulty"), _EXPORTED.index("value")
    looks_exported = layout.sample and all(
        details.difficulty_word(row.cell(difficulty)) and row.cell(value).isdecimal()
        for row in layout.sample
    )
    guessed = headerless.guess(rows)
    if not looks_exported or layout.width > len(_QUIZ_EXPORTED):
        return _or_pairs(guessed, rows)
    layout.roles.update(enumerate(_QUIZ_EXPORTED[: layout.width]))
    return guessed if guessed.having("answer") and not kind_columns.has_kinds(layout) else layout


def _or_pairs(guessed: Layout, rows: list[Row]) -> Layout:
    """Keep the guessed layout if it has an answer, and otherwise try a list of pairs."""
    named_pairs = pairs.under_header(rows)
    if guessed.having("answer") or headerless.is_starred(guessed):
        # Words in related languages are often the same, as an answer and its choice are.
        return named_pairs if named_pairs and 0 in named_pairs.roles else guessed
    return named_pairs or pairs.guess(rows) or guessed


def is_export(layout: Layout) -> bool:
    return all(layout.roles.get(at) == role for at, role in enumerate(_EXPORTED))


def override_roles(layout: Layout, roles: Mapping[int, str]) -> None:
    """Replace the detected roles with the ones that the user chose."""
    for role in roles.values():
        if role and role not in ROLES:
            raise BadInput(gettext_noop("“%(role)s” is no role of a column."), role=role[:40])
    layout.roles = {at: role for at, role in roles.items() if role and 0 <= at < layout.width}


def find_problem(layout: Layout) -> Undecided | None:
    """Return the problem with the columns that the user must settle, if there is one."""
    for role, label in ROLES.items():
        if role not in _REPEATABLE and len(layout.having(role)) > 1:
            return Undecided(
                gettext_noop("Only one column can be “%(role)s”."), role=Message(label)
            )
    if layout.is_from_keys and not (
        layout.having("question") and (layout.having("answer") or _is_marked(layout))
    ):
        return Undecided(
            gettext_noop(
                "This list has the keys %(keys)s, and it is not clear which hold the question and "
                "its right answer. Name those “question” and “correct”."
            ),
            keys=", ".join(map(layout.name, range(min(layout.width, 8)))),
        )
    if not layout.having("question"):
        return Undecided(
            gettext_noop(
                "No column of questions was found. Give the sheet a header such as "
                "“question, correct, wrong1, wrong2”."
            )
        )
    if not layout.having("answer") and not _is_marked(layout):
        return Undecided(
            gettext_noop(
                "It is not clear which column holds the right answer. Give the sheet a header such "
                "as “question, correct, wrong1, wrong2” or “question, A, B, C, correct”."
            )
        )
    if pairs.holds_pairs(layout) and _answers_are_marks(layout):
        return Undecided(
            gettext_noop(
                "The answers look like the letters or numbers of choices, but no columns of "
                "choices were found. Head the choices “option1”, “option2” and so on."
            )
        )
    return None


def _is_marked(layout: Layout) -> bool:
    """Whether the rows show their right answers without a column for them."""
    [question] = layout.having("question")
    inside = sum(bool(in_question(row.cell(question), "")) for row in layout.sample)
    is_inside = 2 * inside > len(layout.sample)
    return is_inside or headerless.is_starred(layout) or kind_columns.has_kinds(layout)


def _answers_are_marks(layout: Layout) -> bool:
    """Whether the answers seem to be letters or numbers of choices that were not found.

    Small numbers can be real answers, so they count only if other columns may hold the choices.
    """
    answers = layout.values(layout.having("answer")[0])
    marks = list(filter(matching.is_mark, answers))
    others = sum(at not in layout.roles and bool(layout.values(at)) for at in range(layout.width))
    are_letters = len(marks) > 1 and not any(mark[0].isdecimal() for mark in marks)
    return len(marks) > 0.8 * len(answers) and (are_letters or others > 1)
