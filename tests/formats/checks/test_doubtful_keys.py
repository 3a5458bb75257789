"""Sheets whose answer column could be taken the wrong way."""

import re

import pytest

from tests.formats.sheet_files import as_csv, keys, notes, read
from tests.support.question_files import SUMS_WITH_A_TYPO
from trivia.formats.records import Undecided

QUESTIONS = [
    ["Capital of Peru?", "Quito", "Lima", "La Paz"],
    ["Largest planet?", "Mars", "Venus", "Jupiter"],
    ["Symbol for gold?", "Ag", "Au", "Gd"],
]
RIGHT = ["Lima", "Jupiter", "Au"]


def sheet(headings, *columns):
    header = [["Question", "A", "B", "C", *headings]] if headings else []
    rows = [[*row, *cells] for row, *cells in zip(QUESTIONS, *columns, strict=True)]
    return as_csv(header + rows)


@pytest.mark.parametrize(
    "heading", ["Answer (0-2)", "Correct (0, 1 or 2)", "Answer (zero-based)", "Answer (0=A)"]
)
def test_a_heading_that_counts_from_0_is_believed(heading):
    assert keys(read(sheet([heading], "121"))) == RIGHT


def test_a_heading_that_counts_from_0_is_not_believed_against_the_rows():
    assert keys(read(sheet(["Answer (0-2)"], "232"))) == RIGHT


@pytest.mark.parametrize(
    ("headings", "other"),
    [(["Answer", "Correct?"], "111"), (["Correct answer", "Correct option"], "AAC")],
)
def test_two_answer_columns_that_disagree_are_asked_about(headings, other):
    with pytest.raises(Undecided, match="which column holds the right answer"):
        read(sheet(headings, "BCB", other))


def test_two_answer_columns_that_agree_are_read():
    assert keys(read(sheet(["Correct answer", "Correct option"], RIGHT, "232"))) == RIGHT


def test_a_choice_with_a_remark_is_no_further_choice():
    answers = ["Lima, Peru", "Jupiter (a gas giant)", "Au - from aurum"]
    reading = read(sheet(["Answer"], answers))
    assert (keys(reading), len(reading.skipped)) == ([], 3)


@pytest.mark.parametrize(
    "rows",
    [
        "1+1?,2,3,1,2\n2+1?,3,1,2,3\n3-2?,7,6,5,1",
        "1+1?,1,3,4,2\n2+1?,2,4,5,3\n5+5?,9,11,12,10",
    ],
)
def test_positions_among_numbers_come_with_a_warning(rows):
    assert "--answer-is text" in notes(read(f"Question,A,B,C,Answer\n{rows}"))[-1]


def test_positions_among_words_come_with_no_warning():
    assert "--answer-is" not in notes(read(sheet(["Answer"], "232")))[-1]


@pytest.mark.parametrize(
    ("text", "keyed", "doubt"),
    [
        (
            SUMS_WITH_A_TYPO,
            ["3", "2", "2", "5"],
            (
                r"row 2, “2” is taken to mean the choice “3”, but it may mean “2”.* "
                r"3 of 4 rows, though not row 5, .*--answer-is text"
            ),
        ),
        (
            "Question,A,B,C,Answer\n1+1?,1,3,2,3\n2+1?,2,3,4,2\n2+2?,3,5,4,4",
            ["3", "2", "4"],
            r"row 2, “3” is taken to mean the choice “3”, .* not row 4, .*--answer-is number",
        ),
        (
            "Question,A,B,C,Answer\nAfter B?,C,A,D,C\nBefore C?,B,D,A,B\nAfter F?,E,G,D,A",
            ["D", "D", "E"],
            r"row 2, “C” is taken to mean the choice “D”, .* not row 4, .*--answer-is text",
        ),
    ],
)
def test_a_reading_that_wins_by_one_row_is_used_with_a_warning(text, keyed, doubt):
    reading = read(text)
    assert keys(reading) == keyed
    [warning] = reading.warnings
    assert re.search(doubt, str(warning))


@pytest.mark.parametrize(
    ("rows", "answer_is"),
    [
        ("7x8?,54,56,63,2\n6x7?,42,48,36,1\n1x2?,2,1,3,1\n9x9?,72,18,81,3", ""),
        ("1+1?,2,3,1,2\n7x8?,54,56,63,56\n6x7?,42,48,36,42\n9x9?,72,18,81,81", ""),
        ("1+1?,1,2,3,2\n2+1?,1,2,3,3\n2+2?,4,5,6,1", ""),
        (SUMS_WITH_A_TYPO.partition("\n")[2], "number"),
    ],
)
def test_a_clear_winner_or_the_users_word_needs_no_warning(rows, answer_is):
    assert read(f"Question,A,B,C,Answer\n{rows}", answer_is=answer_is).warnings == []


def test_levels_after_the_answer_letters_need_no_header():
    assert keys(read(sheet([], "BCB", "112"))) == RIGHT
