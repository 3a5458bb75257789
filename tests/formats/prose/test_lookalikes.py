"""Lines that look like a question, a choice or an answer, but are something else."""

import pytest

from tests.formats.prose.layouts import EXPECTED, typed
from tests.formats.readings import for_quiz, found

PLANETS = "Sort these by size.\na) Earth\nb) Mars\nc) Jupiter\nAnswer: "


@pytest.mark.parametrize("prompt", [">>> ", ">>>", "> "])
def test_a_command_at_a_prompt_is_no_answer(prompt):
    reading = for_quiz(f"1. What is printed?\n{prompt}x = 2\n{prompt}print(x)\n2. Why?\nAnswer: So")
    assert [each.correct for each in reading.records] == ["So"]
    assert len(reading.skipped) == 1


@pytest.mark.parametrize("intro", ["Before you start:", "## What you will practise"])
@pytest.mark.parametrize("bullet", ["✅ ", "- ✅ ", "✔️ "])
@pytest.mark.parametrize("layout", ["{list}\n\n{quiz}", "{quiz}\n\n{list}"])
def test_a_checklist_is_no_question(intro, bullet, layout):
    checklist = f"{intro}\n{bullet}Reading closely\n{bullet}Keeping time"
    quiz = typed("{n}. ", "{a}) ", answer="Answer: {A}")
    assert found(layout.format(list=checklist, quiz=quiz)) == EXPECTED


def test_ticks_under_a_question_are_its_choices():
    [record] = for_quiz("1. Pick the primes.\n✅ Two\n✅ Three").records
    assert record.correct == "Two\nThree"


def test_a_list_under_an_explanation_belongs_to_it():
    answer = "**Answer:** {A}\n\n**Explanation:**\nThere are two reasons.\n- **One** is this\n- So"
    text = typed("{n}. ", "{a}) ", answer=answer)
    assert found(text) == EXPECTED
    assert for_quiz(text).records[0].explanation.endswith("So")


@pytest.mark.parametrize(
    "number", ["## Question {n}\n\n**Question:**\n", "Question {n}\nQuestion: ", "{n} . "]
)
def test_a_label_is_no_question_and_no_part_of_one(number):
    assert found(typed(number, "{a}) ", answer="Answer: {A}")) == EXPECTED


def test_a_letter_said_again_is_the_answer():
    text = typed("{n}. ", "{a}. ", answer="({a}) - The book says so on its first page.")
    assert found(text) == EXPECTED
    assert for_quiz(text).records[0].explanation == "The book says so on its first page."


def test_a_remark_on_each_choice_is_no_answer():
    remarks = "(a) This one is worth a second look.\n(b) This one is worth a look too."
    assert not for_quiz(typed("{n}. ", "{a}. ", answer=remarks)).records


@pytest.mark.parametrize(
    "answer", ["B, A, C", "Mars, Earth, Jupiter", "B (Mars), A (Earth), C (Jupiter)"]
)
def test_every_choice_out_of_turn_is_an_order(answer):
    reading = for_quiz(PLANETS + answer)
    [record], [warning] = reading.records, reading.warnings
    assert (record.kind_name, record.correct) == ("order", "Mars\nEarth\nJupiter")
    assert "in that order" in str(warning)


def test_every_choice_in_turn_is_doubted():
    reading = for_quiz(PLANETS + "A, B, C")
    assert reading.records[0].kind_name == "several"
    assert "all are taken as right" in str(reading.warnings[0])


def test_further_letters_are_no_explanation_of_the_first():
    assert for_quiz(PLANETS + "C (Jupiter), A (Earth)").records[0].correct == "Earth\nJupiter"
    assert not for_quiz(PLANETS + "A (Earth), B (Jupiter), C (Mars)").records


def test_letters_with_no_choices_are_no_answer_to_type():
    reading = for_quiz(f"{PLANETS}B\n\nMatch the rows of the table.\nAnswer: B, C, E")
    assert ([each.correct for each in reading.records], len(reading.skipped)) == (["Mars"], 1)


GASES = "1. Which are gases?\nA) Neon\nB) Iron\nC) Argon\nD) Xenon\nAnswer:\n"


@pytest.mark.parametrize("line", ["- {A}", "{A}", "{A}) {text}", "- {text}", "{text}\n"])
def test_every_line_of_a_listed_answer_counts(line):
    right = {"A": "Neon", "C": "Argon", "D": "Xenon"}
    listed = "\n".join(line.format(A=letter, text=text) for letter, text in right.items())
    reading = for_quiz(GASES + listed)
    assert ([each.correct for each in reading.records], reading.skipped) == (
        ["Neon\nArgon\nXenon"],
        [],
    )


def test_a_reason_listed_under_an_answer_is_no_further_answer():
    assert for_quiz(GASES + "- A\n- It does not react with anything").records[0].correct == "Neon"


def test_a_listed_answer_to_type_is_kept_whole():
    [record] = for_quiz("1. Name both moons of Mars.\nAnswer:\n- Phobos\n- Deimos").records
    assert record.correct == "Phobos, Deimos"


@pytest.mark.parametrize(
    "choices", ["A) Iron\nB) Neon\nC) Tin\nCorrect: B", "- Iron\n- Neon (correct)\n- Tin"]
)
def test_the_word_answers_may_introduce_the_choices(choices):
    text = f"Which is a gas?\nAnswers:\n{choices}"
    assert found(text) == [("Which is a gas?", "Neon", {"Iron", "Neon", "Tin"})]


def answered_above(answer, gap=""):
    return gap.join(
        "\n".join([text, answer.format("ABCD"[right]), *choices, ""])
        for text, choices, right in RIVERS
    )


RIVERS = [
    ("Which runs through Cairo?", ["Tiber", "Nile", "Seine"], 1),
    ("Rome stands on the", ["Tiber", "Volga", "Rhine"], 0),
    ("Which runs through Paris?", ["Elbe", "Loire", "Seine"], 2),
    ("Which runs through Vienna?", ["Oder", "Danube", "Ebro"], 1),
]


@pytest.mark.parametrize("answer", ["{}", "Answer: {}"])
@pytest.mark.parametrize("gap", ["", "\n"])
def test_bare_choices_under_an_answer_are_not_the_next_question(answer, gap):
    expected = [(text, choices[right], set(choices)) for text, choices, right in RIVERS]
    assert found(answered_above(answer, gap)) == expected


def test_a_line_that_may_belong_to_either_question_skips_both():
    reading = for_quiz(answered_above("{}").replace("Rome", "Think of Italy.\nRome"))
    assert [each.correct for each in reading.records] == ["Seine", "Danube"]
    assert len(reading.skipped) == 2


def test_an_answer_within_an_explanation_is_doubted():
    answer = "Answer: {A}"
    aside = "Was it ever otherwise? Answer: no idea.\n\n2. "
    reading = for_quiz(typed("{n}. ", "{a}) ", answer=answer).replace("2. ", aside))
    [warning] = reading.warnings
    assert "It has no number" in str(warning)


def test_a_stop_after_a_bracket_is_part_of_the_label():
    assert found(typed("{n}. ", "{A}). ", answer="Answer: {A}")) == EXPECTED
