"""Typed quizzes whose questions have an answer but no choices."""

import pytest

from tests.formats.readings import for_quiz, found


@pytest.mark.parametrize(
    "text",
    [
        "1. Capital of Peru?\nAnswer: Lima\n2. Name the largest moon.\nAnswer: Ganymede",
        "Q: Capital of Peru?\nA: Lima\n\nQ: Name the largest moon.\nA: Ganymede",
        "Q1. Capital of Peru?\nA1. Lima\nQ2. Name the largest moon.\nA2. Ganymede",
        "1. Capital of Peru? Answer: Lima\n2. Name the largest moon. (Answer: Ganymede)",
        "1. Capital of Peru?\n2. Name the largest moon.\n\nAnswers\n1. Lima\n2. Ganymede",
        "1. Capital of Peru? **Lima**\n2. Name the largest moon. **Ganymede**",
        "Capital of Peru?\nLima\n\nName the largest moon.\nGanymede\n",
        "1. Capital of Peru? → Lima\n2. Name the largest moon. → Ganymede",
        "1. Capital of Peru?\n> Lima\n2. Name the largest moon.\n> Ganymede",
    ],
)
def test_a_question_and_an_answer_are_typed(text):
    assert [(each.text, each.correct, each.kind_name) for each in for_quiz(text).records] == [
        ("Capital of Peru?", "Lima", "typed"),
        ("Name the largest moon.", "Ganymede", "typed"),
    ]


def test_what_else_an_answer_with_no_choices_can_be():
    text = "1. A?\nAnswer: False (it is a star)\n2. B?\nAnswer: Nile (accept White Nile)\n"
    truth, name, number = for_quiz(text + "3. C?\n= 9.8 +- 0.1").records
    assert (truth.correct, truth.wrong) == ("False", ("True",))
    assert name.kind.accepted == ("Nile (accept White Nile)", "Nile", "White Nile")
    assert (number.kind_name, number.correct) == ("number", "9.8 ± 0.1")


@pytest.mark.parametrize("after_each", [True, False])
def test_rounds_are_sections_with_keys_of_their_own(after_each):
    rounds = {"Round 1: Rivers": ["Cairo?", "Paris?"], "Round 2: Moons": ["Name Io's.", "Titan's?"]}
    keys = [["Nile", "Seine"], ["Jupiter", "Saturn"]]

    def listed(heading, lines):
        return "\n".join([heading, *(f"{n}. {line}" for n, line in enumerate(lines, 1)), "\n"])

    asked = [listed(*each) for each in rounds.items()]
    if after_each:
        text = "".join(each + listed("Answers", key) for each, key in zip(asked, keys, strict=True))
    else:
        text = "".join([*asked, "ANSWERS\n", *map(listed, rounds, keys)])
    assert [(each.section, each.correct) for each in for_quiz(text).records] == [
        *(("Round 1: Rivers", "Nile"), ("", "Seine"), ("Round 2: Moons", "Jupiter"), ("", "Saturn"))
    ]


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (" True", " False"),
        (" (T)", " (F)"),
        (" - TRUE", " - FALSE (it is a moon)"),
        (" → True", " → False\n(Correct answer: it is a moon)"),
    ],
)
def test_a_verdict_after_a_statement_is_its_answer(true, false):
    text = f"1. Ice floats.{true}\n2. Io is a star.{false}\n3. Owls hoot.{true}"
    assert [(question, right) for question, right, _ in found(text)] == [
        *(("Ice floats.", "True"), ("Io is a star.", "False"), ("Owls hoot.", "True"))
    ]
    assert for_quiz(text).records[1].explanation == ("it is a moon" if "moon" in false else "")


@pytest.mark.parametrize("label", ["Blank {}: ", "Blank {}:\n", "第{}空:", "第{}空:\n"])
def test_an_answer_that_numbers_its_blanks(label):
    first, second = label.format(1), label.format(2)
    text = f"1. The ___ floods.\nAnswer: {first}Nile\n2. ___ and ___.\nAnswer: {first}x\n{second}y"
    sheet = f'question,answer\nThe ___ floods.,"{first}Nile"\n___ and ___.,"{first}x\n{second}y"'
    for reading in map(for_quiz, (text, sheet)):
        assert [each.correct for each in reading.records] == ["Nile"]
        assert ["cloze" in str(each.reason) for each in reading.skipped] == [True]
