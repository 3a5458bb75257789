"""Recognises a sheet's header, and works out each column's role from it."""

import re
from operator import eq

from trivia.formats.checks.truth_words import parse_truth
from trivia.formats.sheets import details
from trivia.formats.sheets.answers.matching import READERS, Item, Positions, marked
from trivia.formats.sheets.layout.columns import Layout, question_likeness
from trivia.formats.sheets.layout.headings import Heading, parse_heading
from trivia.formats.tables.table import Row
from trivia.rules.text import fold

# These headings of a quiz's export get their roles last, and never hold the questions.
_FOUND_LATER = {"section", "kind", "unit", "formatted"}
_SECTION = re.compile(r"section(?:[ _](?:heading|title|name))?|abschnitt|seccion|secc?ao")


def header_strength(cells: list[str]) -> int:
    """Count the recognised headings in a row, or return 0 if the row is not a header."""
    if sum(map(bool, cells)) < 2:
        return 0
    found = [heading for heading in map(parse_heading, filter(None, cells)) if heading.role]
    roles = {heading.role for heading in found}
    if any(cell.endswith("?") and len(cell.split()) > 2 for cell in cells):
        return 0
    if "question" in roles:
        is_sure = any(heading.role == "question" and heading.confidence for heading in found)
        others = [heading for heading in found if heading.role in {"answer", "choice", "wrong"}]
        is_header = len(others) > 1 or (is_sure and bool(others))
    else:
        is_header = "answer" in roles and sum(each.ordinal is not None for each in found) > 1
        is_header = is_header and len(found) > 2 and any(len(cell) > 5 for cell in cells)
    return len(found) if is_header else 0


def from_header(header: Row, body: list[Row], switches: int | None = None) -> Layout:
    """Give the columns their roles by their headings.

    `switches` is the position of an "options" column that does not hold choices.
    """
    layout = Layout(header, body)
    headings = {at: parse_heading(cell) for at, cell in enumerate(header.cells) if cell}
    if switches is not None:
        headings[switches] = Heading("options")
    # When both "True" and "False" are headings, they name two choices and not the right answer.
    truths = {at: said for at in headings if (said := parse_truth(header.cells[at]))}
    if {"True", "False"} <= {said.word for said in truths.values()}:
        headings.update(dict.fromkeys(truths, Heading("choice")))
    by_role: dict[str, dict[int, Heading]] = {}
    for at, heading in headings.items():
        by_role.setdefault(heading.role, {})[at] = heading
    _drop_bare_letters(layout, by_role)
    _assign_choices(layout, *(by_role.pop(role, {}) for role in ("answer", "choice", "wrong")))
    layout.roles.update(zip(by_role.pop("clue", {}), ("clue1", "clue2"), strict=False))
    unknown = [at for at in by_role.pop("", {}) if fold(layout.heading(at)) not in _FOUND_LATER]
    questions = by_role.pop("question", {})
    for role, found in by_role.items():
        layout.roles[max(found, key=lambda at: headings[at].confidence)] = role
    # A column headed "Question" may hold only numbers, with the real questions under "Text".
    worded = [at for at in questions if not all(map(str.isdecimal, layout.values(at)))]
    if worded or questions:
        best = max(worded or questions, key=lambda at: questions[at].confidence)
        layout.roles[best] = "question"
    elif free := [at for at in range(layout.width) if at in unknown or at not in headings]:
        best = max(free, key=lambda at: question_likeness(layout.values(at)))
        if best not in layout.roles and not all(map(str.isdecimal, layout.values(best))):
            layout.roles[best] = "question"
    return layout


def find_section(layout: Layout) -> None:
    """Find the section column among those with no role, so the rest read as for the bank."""
    for at in range(layout.width):
        if at not in layout.roles and _SECTION.fullmatch(fold(layout.heading(at))):
            layout.roles[at] = "section"
            return


def _drop_bare_letters(layout: Layout, by_role: dict[str, dict[int, Heading]]) -> None:
    """Headings such as "A" or "1" count as choices only if there are no clearer choice headings."""
    choices = by_role.get("choice", {})
    bare = [at for at, heading in choices.items() if not heading.confidence]
    if "wrong" in by_role or len(bare) < len(choices):
        by_role["choice"] = {at: each for at, each in choices.items() if each.confidence}
        # In "Q, Option 1, Option 2, A", the A stands for "Answer".
        if [fold(layout.heading(at)) for at in bare] == ["a"]:
            by_role.setdefault("answer", {bare[0]: Heading("answer")})


def _assign_choices(
    layout: Layout,
    answers: dict[int, Heading],
    choices: dict[int, Heading],
    wrong: dict[int, Heading],
) -> None:
    """Decide which columns hold the answer, the choices and the wrong choices."""
    sure = {at: heading for at, heading in answers.items() if heading.confidence > 1}
    plain = {at: heading for at, heading in answers.items() if at not in sure}
    if not choices and not wrong and (sure or len(plain) > 1):
        # An "Answers" column next to "Correct" holds the choices, as repeated "Answer" columns do.
        single = [at for at, heading in plain.items() if not heading.is_plural]
        if not sure and len(single) == 1:
            sure = {single[0]: plain.pop(single[0])}
        choices, plain = plain, {}
    answers = {**sure, **plain}
    if len(choices) > 1:
        wrong = {}
    if not answers and len(choices) == 1:
        # A lone choice column holds the right answer, as in "Q, A" or "Answer 1, Wrong 1".
        answers, choices = choices, {}
    numbered = [at for at, heading in answers.items() if heading.ordinal is not None]
    if not numbered and len(answers) == len(choices) > 1 and are_ticks(layout, list(answers)):
        numbered = list(answers)
    if answers and not numbered:
        numbered = _one_answer(layout, answers, list(choices))
    layout.roles.update(dict.fromkeys(numbered, "answer"))
    # In "Correct answer, Answer 2, Answer 3", the numbered columns hold only wrong choices.
    if answers and min((heading.ordinal or 0 for heading in choices.values()), default=0) == 2:
        first = min(choices) - 1
        if first in answers or not layout.values(first):
            wrong, choices = {**wrong, **choices}, {}
    _assign_role(layout, "choice", choices)
    _assign_role(layout, "wrong", wrong)


def are_ticks(layout: Layout, columns: list[int]) -> bool:
    """Whether the columns hold only marks, such as "correct" or 0, with a tick in most rows."""
    rows = [
        [details.flag(cell) for at in columns if (cell := row.cell(at))] for row in layout.sample
    ]
    return 2 * sum(any(flags) and None not in flags for flags in rows) > len(rows)


def _one_answer(layout: Layout, answers: dict[int, Heading], choices: list[int]) -> list[int]:
    """Pick the answer column, or none if an equally likely column contradicts it."""
    keys = {at: _answer_keys(layout, at, choices) for at in answers}
    # "Answer" outranks "Solution", which may hold the working, and "Key", which may hold an id.
    rank = {at: 0 if each.confidence == 2 else each.confidence for at, each in answers.items()}
    best = max(answers, key=lambda at: (bool(layout.values(at)), bool(keys[at]), rank[at]))
    # A "Correct?" column of ones and zeros may only record that each row was checked.
    is_flag = set(layout.values(best)) <= {"0", "1"}
    for at in answers.keys() - {best}:
        if keys[at] and (is_flag or rank[at] == rank[best]):
            agreed = max(sum(map(eq, own, other)) for own in keys[best] for other in keys[at])
            if 2 * agreed <= len(layout.sample):
                return []
    return [best]


def _answer_keys(layout: Layout, at: int, choices: list[int]) -> list[list[Positions]]:
    """Return the choices that a column marks, for each way of reading it that fits most rows."""
    items = [Item([row.cell(n) for n in choices], row.cell(at)) for row in layout.sample]
    values = layout.values(at)
    readings = (marked(items, way) for way in READERS if way != "index" or set(values) != {"1"})
    return [found for found in readings if 2 * sum(map(bool, found)) > len(values)]


def _assign_role(layout: Layout, role: str, found: dict[int, Heading]) -> None:
    """Assign a role, allowing for one heading over several columns or over a list in each cell."""
    layout.roles.update(dict.fromkeys(found, role))
    if len(found) != 1:
        return
    [(at, heading)] = found.items()
    end = at + 1
    while not layout.heading(end) and len(layout.values(end)) > len(layout.sample) / 2:
        layout.roles[end] = role
        end += 1
    if end == at + 1 and heading.ordinal is None and (heading.is_plural or role == "choice"):
        layout.roles[at] = f"{role}_list"
