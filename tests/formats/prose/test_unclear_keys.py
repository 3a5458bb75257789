"""A typed quiz whose key is missing or unclear gets a warning or a skip, and no made-up key."""

import pytest

from tests.formats.prose.layouts import typed
from tests.formats.readings import for_quiz


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Which?\na) C\nb) C++\nc) Go", "No choice is marked"),
        ("Which?\n*a) x\nb) y\nAnswer: b", "different choices"),
        ("Who?\na) Washington\nb) Abraham Lincoln\nAnswer: A. Lincoln", "not the letter"),
        ("1. Why? Explain.\n2. How? (2 marks)\n3. When? (1 mark)", "no answer"),
        ("1. A?\n1. B?\n1. C?\nAnswers\n1. x\n2. y", "starts counting"),
        ("## Whose flag? ![](flag.png)\n- [x] Peru\n- [ ] Chad", "“flag.png”, is not in the file"),
    ],
)
def test_no_key_is_made_up(text, reason):
    reading = for_quiz(text)
    assert reading.records == []
    assert reason in str(reading.skipped[0].reason)


def test_one_bold_choice_in_a_test_with_no_answers_is_no_key():
    assert for_quiz(typed("{n}. ", "{a}) ").replace("Argon", "**Argon**")).records == []


def test_a_line_of_the_question_cannot_shift_bare_choices():
    text = typed("", "", answer="Ans: {A}").replace("Emma?\n", "Emma?\nIt is a novel\n")
    assert "Letter its choices" in str(for_quiz(text).skipped[0].reason)


@pytest.mark.parametrize(
    ("others", "options", "right", "is_doubted"),
    [
        ("Answer: {a}", {}, "D", False),
        ("Answer: {text}", {}, "C", True),
        ("Answer: {text}", {"answer_is": "letter"}, "D", False),
    ],
)
def test_a_letter_that_is_also_a_choice_follows_the_files_habit(others, options, right, is_doubted):
    text = typed("", "{a}) ", answer=others) + "\nWhich vitamin?\na) B\nb) C\nc) D\nAnswer: C"
    reading = for_quiz(text, **options)
    assert reading.records[-1].correct == right
    assert ("Which vitamin?" in " ".join(map(str, reading.warnings))) == is_doubted


def test_a_key_with_other_numbers_is_doubted():
    reading = for_quiz("0. A?\n1. B?\n2. C?\nAnswers\n1. x\n2. y\n3. z")
    assert [each.correct for each in reading.records] == ["x", "y", "z"]
    assert "does not have the same numbers" in str(reading.warnings[0])


@pytest.mark.parametrize("end", ["(T/F)", "True / False", "True?", "Right"])
def test_the_same_word_after_every_statement_is_no_verdict(end):
    assert for_quiz(f"1. Ice floats. {end}\n2. Io is a star. {end}").records == []


@pytest.mark.parametrize(
    "after",
    [
        ("\nHint: starts with L", "\nHint: starts with S"),
        ("\nPoints: 2", "\nPoints: 3"),
        ("\nAnswer: ……………", "\nAnswer: ----------"),
        ("\nAnswer: (write here)", "\nAnswer: [    ]"),
    ],
)
def test_a_worksheet_has_no_answers(after):
    assert for_quiz("1. Capital of Peru?{}\n2. Capital of Chile?{}".format(*after)).records == []


@pytest.mark.parametrize(
    "after",
    [
        ("Lima / Quito", "Santiago / Lima"),
        ("Lima, Quito or Cusco", "Arica or Santiago"),
        ("Use the map.", "Look at page 4."),
        ("\nIndice: L", "\nIndice: S"),
    ],
)
def test_what_looks_like_choices_or_an_instruction_is_doubted_as_an_answer(after):
    [doubt] = for_quiz("1. Capital of Peru? {}\n2. Capital of Chile? {}".format(*after)).warnings
    assert after[0].strip() in str(doubt)


def test_a_letter_among_choices_with_no_letters_is_a_text():
    assert for_quiz("Which is a vowel?\nB\nA\nC\nAnswer: A").records[0].correct == "A"
