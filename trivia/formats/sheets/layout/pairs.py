"""Finds lists of pairs, such as terms and their definitions, which become typed questions."""

import re
from itertools import pairwise

from trivia.formats.checks.truth_words import parse_truth
from trivia.formats.sheets.answers import matching
from trivia.formats.sheets.answers.choices import in_question
from trivia.formats.sheets.layout import kind_columns
from trivia.formats.sheets.layout.columns import CHOICE_ROLES, Layout, is_filled
from trivia.formats.sheets.layout.headings import parse_heading
from trivia.formats.tables.table import Row
from trivia.rules.text import fold

# Headings of either side, spelled as `fold` returns them.
_SIDES = re.compile(
    r"(?:term|definition|front|back|word|meaning|translation|phrase|sentence|vocab(?:ulary)?|side"
    r"|clue|riddle|concept|country|capital|state|city|symbol|element|abbreviation|acronym|synonym"
    r"|terme|mot|recto|verso|traduction|pays|capitale|begriff|wort|vorderseite|ruckseite|bedeutung"
    r"|ubersetzung|land|hauptstadt|termino|definicion|palabra|significado|traduccion|anverso"
    r"|reverso|pais|termo|definicao|palavra|traducao|frente"
    r"|english|french|german|spanish|portuguese|italian|dutch|latin|greek|russian|polish|turkish"
    r"|swedish|arabic|hebrew|hindi|chinese|japanese|korean|kanji|hanzi|anglais|francais|allemand"
    r"|espagnol|deutsch|englisch|franzosisch|spanisch|latein|espanol|ingles|frances|aleman"
    r"|portugues|italiano|nederlands|francese|inglese|tedesco|spagnolo|engels|frans|duits"
    r"|(?:pol|angiel|francu|hiszpan)sk[iau]e?|niemieck[iau]e?|turkce|ingilizce|русскии|англиискии"
    r"|en|fr|de|es|pt)s?"
)
_FRONTS = re.compile(r"front|recto|vorderseite|anverso|frente")
_BACKS = re.compile(r"back|verso|ruckseite|reverso")
_ROLES = ("question", "answer")
_MAX_COLUMNS = 4


def holds_pairs(layout: Layout) -> bool:
    """Whether the rows have only a question and an answer, and are mostly not true or false."""
    questions, answers = layout.having("question"), layout.having("answer")
    if not questions or len(answers) != 1 or layout.having(*CHOICE_ROLES):
        return False
    plain = [
        not (parse_truth(answer) or in_question(row.cell(questions[0]), answer))
        for row in layout.sample
        if (answer := row.cell(answers[0]))
    ]
    return 2 * sum(plain) > len(plain) and not kind_columns.has_kinds(layout)


def ask_side(layout: Layout, side: str) -> None:
    """Make the "first" or the "second" column the question, and the other the answer."""
    first, second = layout.having("question", "answer")
    asked, typed = (first, second) if side == "first" else (second, first)
    layout.roles.update({asked: "question", typed: "answer"})


def under_header(rows: list[Row]) -> Layout | None:
    """Find a header such as "Term, Definition" or "No., English, French"."""
    first = _first_filled(rows)
    cells = rows[first].cells if first < len(rows) else []
    if any(cell.count(" ") > 3 or cell.endswith("?") for cell in cells):
        return None
    sides = [at for at, cell in enumerate(cells) if _is_side(cell)]
    if len(sides) < 2:
        return None
    is_turned = bool(_BACKS.match(fold(cells[sides[0]])) and _FRONTS.match(fold(cells[sides[1]])))
    roles = dict(zip(sides[:2], _ROLES[:: -1 if is_turned else 1], strict=True))
    return Layout(rows[first], rows[first + 1 :], roles, above=rows[:first])


def guess(rows: list[Row], *, is_sure: bool = False) -> Layout | None:
    """Find two columns of texts, beside which there may be row numbers and tags."""
    first = _first_filled(rows)
    layout = Layout(None, rows[first:], above=rows[:first], is_guessed=True)
    sides = _fields(layout)[:2] if is_sure else _sides(layout, _filled(layout))
    if len(sides) != 2:
        return None
    if not is_sure and _starts_with_labels(layout, sides):
        layout = Layout(rows[first], rows[first + 1 :], above=rows[:first], is_guessed=True)
        layout.is_header_doubtful = True
    asked = [sum(cell.endswith("?") for cell in layout.values(at)) for at in sides]
    is_second_asked = not asked[0] and 2 * asked[1] > len(layout.sample)
    layout.roles.update(zip(sides[:: -1 if is_second_asked else 1], _ROLES, strict=True))
    return layout


def other_side(layout: Layout) -> int | None:
    """Find an ignored column that may as well hold the answers of guessed pairs."""
    if layout.header or not layout.is_guessed or not holds_pairs(layout):
        return None
    others = (at for at in _fields(layout) if at not in layout.roles)
    return next((at for at in others if not _are_tags(layout.values(at), len(layout.sample))), None)


def _filled(layout: Layout) -> list[int]:
    return [at for at in range(layout.width) if layout.values(at)]


def _fields(layout: Layout) -> list[int]:
    """Return a card's columns, without its number and without a copy of its front."""
    filled = _filled(layout)
    if len(filled) > 2 and _are_row_numbers(layout.values(filled[0])):
        filled = filled[1:]
    return filled[:1] + [at for at in filled[1:] if not _is_copy(layout, at, filled[0])]


def _is_copy(layout: Layout, at: int, front: int) -> bool:
    same = sum(row.cell(at) == row.cell(front) for row in layout.sample)
    return same > 0.75 * len(layout.sample)


def _first_filled(rows: list[Row]) -> int:
    return next((at for at, row in enumerate(rows) if is_filled(row)), len(rows))


def _is_side(heading: str) -> bool:
    words = re.findall(r"[^\W\d_]+", fold(heading[:60]).partition("(")[0])
    if parse_heading(heading).role in _ROLES:
        return not re.search(r"\d", heading)
    return 0 < len(words) < 3 and all(map(_SIDES.fullmatch, words))


def _sides(layout: Layout, filled: list[int]) -> list[int]:
    if not 2 <= len(filled) <= _MAX_COLUMNS:
        return []
    if _are_row_numbers(layout.values(filled[0])):
        filled = filled[1:]
    if len(filled) > 2:
        tags = [at for at in filled if _are_tags(layout.values(at), len(layout.sample))]
        filled = [at for at in filled if at not in tags]
    if len(filled) != 2 or any(map(layout.values, range(filled[0] + 2, filled[1]))):
        return []
    # Prose splits at its commas too, but not on nearly every line, and not just once.
    rows = layout.body[: len(layout.sample) * 2]
    whole = sum(all(map(row.cell, filled)) for row in rows)
    return filled if whole > 1 and whole >= 0.75 * len(rows) else []


def _are_row_numbers(values: list[str]) -> bool:
    numbers = [int(cell) for cell in values if cell.isdecimal() and len(cell) < 7]
    is_rising = all(a < b for a, b in pairwise(numbers))
    return len(numbers) >= max(1, len(values) - 1) and numbers[0] <= 1 and is_rising


def _are_tags(values: list[str], rows: int) -> bool:
    if 2 * sum(bool(parse_truth(cell) or matching.is_mark(cell)) for cell in values) > rows:
        return False
    return 2 * len(set(values)) <= rows or all("::" in cell for cell in values)


def _starts_with_labels(layout: Layout, sides: list[int]) -> bool:
    """Whether the first row is two short labels, and unlike the rows under it."""
    labels = [layout.body[0].cell(at) for at in sides]
    if not all(label.count(" ") < 2 and label.replace(" ", "").isalpha() for label in labels):
        return False
    below = [layout.values(at)[1:] for at in sides]
    return any(map(_is_side, labels)) or any(
        all(cell.endswith("?") or not any(map(str.isalpha, cell)) for cell in column)
        for column in below
    )
