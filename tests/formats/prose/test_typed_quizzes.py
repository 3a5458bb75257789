"""Quizzes as people type them. Each layout must give the same questions as the cleanest."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.prose.layouts import EXPECTED, QUIZ, names, typed
from tests.formats.readings import for_quiz, found
from trivia.formats.prose import cells
from trivia.rules.errors import BadInput

NUMBERS = ["{n}. ", "{n}) ", "({n}) ", "Q{n}: ", "Question {n}\n", "Frage {n}: ", "### {n}. ", ""]
LABELS = ["{a}) ", "{A}. ", "({a}) ", "  {A}: ", "{A} - ", "- {a}) ", "\t{a}.\t", "- ", "  • "]
MARKS = [
    *("{label}{text} *", "{label}{text} (correct)", "{label}{text} ✅", "{label}**{text}**"),
    *("{label}<u>**{text}**</u>", "{label}{text} <-- correct"),
]
ANSWERS = [
    *("Answer: {A}", "Ans. {a}", "Correct answer: {a}) {text}", "Réponse : {A}", "答案：{A}"),
    *("Respuesta correcta: {text}", "Antwort:\n{A}", "The answer is {A}", "Ответ: {A}", "→ {A}"),
]
KEYS = [
    ("Answer key\n", "{n}. {a}", "\n"),
    ("ANSWERS: ", "{n}-{A}", ", "),
    ("Lösungen\n", "{n}) {A} - {text}", "\n"),
    ("Gabarito:\n", "{n} → {text}", "\n"),
    ("", "{n}. {A}", "\n"),
]


LAYOUTS = (st.sampled_from(NUMBERS), st.sampled_from(LABELS))
GAPS = st.sampled_from(["", "\n"])


@given(*LAYOUTS, st.sampled_from(MARKS), GAPS)
def test_a_marked_choice_is_right_and_loses_its_mark(number, label, mark, gap):
    assert found(typed(number, label, mark=mark, gap=gap)) == EXPECTED


@given(*LAYOUTS, st.sampled_from(ANSWERS), GAPS)
def test_an_answer_line_names_the_right_choice(number, label, answer, gap):
    assert found(typed(number, label, answer=answer, gap=gap)) == EXPECTED


@given(*LAYOUTS, st.sampled_from(KEYS), GAPS)
def test_a_key_at_the_end_names_them_all(number, label, key, gap):
    heading, entry, separator = key
    entries = [entry.format(**names(n, at, each[at])) for n, (_, each, at) in enumerate(QUIZ, 1)]
    assert found(f"{typed(number, label, gap=gap)}\n{heading}{separator.join(entries)}") == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        typed("{n}. ", "{a}) ", mark="*{label}{text}"),
        typed("{n}. ", "{a}) ", mark="*{label}{text}", between="   "),
        typed("{n}. ", "{A}. ", answer="Answer: {A}", between="\t"),
        typed("{n}. ", "({a}) ", answer="Answer: {a}", between=" ").replace("?\n", "? "),
        typed("## ", "- [ ] ", mark="- [x] {text}"),
        typed("{n}. ", "☐ ", mark="☑ {text}"),
        typed("", "", answer="Ans: {A}", gap=""),
        typed("", "", mark="*{text}"),
        typed("", "", answer="{A}", gap=""),
        typed("{n}. ", "- {A}. ", answer="<details x=1><summary x=1>Answer</summary>\n{A}"),
        typed("{n}. ", "", answer="Answer: {text}"),
        typed("**{n}.** ", "{a}) ", answer="**Answer:** {A}"),
        typed("## ", "- {A}: ", answer="<details><summary>Show</summary>\n\n{A}\n</details>"),
        typed("{n}. ", "{a}) ")
        + "\nKey\n| No. | 1 | 2 | 3 | 4 |\n|-|-|\n| Answer | B | A | D | C |",
        "Year 8 quiz\nName: ______\n\n" + typed("{n}. ", "{a}) ", answer="Answer: {a}"),
    ],
)
def test_other_layouts(text):
    assert found(text) == EXPECTED


def test_numbered_choices_are_not_questions():
    text = "1. First?\n1) a\n2) b\nAnswer: 2\n2. Second?\n1) c\n2) d\n3) e\nAnswer: 3\n"
    assert found(text) == [("First?", "b", {"a", "b"}), ("Second?", "e", {"c", "d", "e"})]


def test_a_list_within_a_question_stays_in_it():
    statements = "Consider:\n1. Owls hoot.\n2. Cats bark.\nWhich hold?"
    text = f"1. {statements}\nA. The first\nB. None\nANSWER: A\n2. Sure?\nA. y\nB. n\nANSWER: B"
    assert [question for question, *_ in found(text)] == [statements, "Sure?"]


def test_choices_in_two_columns_go_by_their_letters():
    assert found("Which?\na) w\tc) y\nb) x\td) z\nAnswer: b")[0][1] == "x"


def test_several_right_choices():
    for text in ("Which?\na) x\nb) y\nc) z\nAnswer: a and c", "Which?\n[x] x\n[ ] y\n[x] z"):
        [record] = for_quiz(text).records
        assert (record.kind_name, record.correct) == ("several", "x\nz")


def test_markdown_keeps_code_and_maths_and_plain_text_stays_plain():
    code = "```\n1. if x:\n    a) y\n```"
    text = f"## 1. What is $x^2$ in 2*3*4?\n{code}\n- [x] `a_b`\n- [ ] c\n"
    text += "## 2. 2*3*4?\n- [x] 24\n- [ ] 9"
    first, second = for_quiz(text).records
    assert (first.text, first.correct) == (f"What is \\(x^2\\) in 2\\*3\\*4?\n{code}", "`a_b`")
    assert (first.is_formatted, second.is_formatted, second.text) == (True, False, "2*3*4?")


@pytest.mark.parametrize("choices", [["a: 1, b: 2", "a: 2, b: 1", "a: 0"], ["a: 1", "None", "0"]])
def test_a_letter_that_does_not_count_on_belongs_to_its_choice(choices):
    text = "## 1. What is printed?\n- [ ] {}\n- [x] {}\n- [ ] {}".format(*choices)
    assert found(text) == [("What is printed?", choices[1], set(choices))]


@pytest.mark.parametrize("letters", ["AC", "ac", "C, A"])
def test_lone_letters_may_name_several_choices(letters):
    text = f"Which are even?\na) 2\nb) 3\nc) 4\n{letters}\n\n" + typed("", "{a}) ", answer="{A}")
    first, *others = found(text)
    assert (first[1], others) == ("2\n4", EXPECTED)


@pytest.mark.parametrize(
    "text",
    [
        typed("## ", "- [ ] ", mark="- [x] {text}"),
        typed("Question {n}\n", "{a}) ", answer="Correct answer: {A}"),
    ],
)
def test_no_break_spaces_are_spaces(text):
    text = text.replace("2 - 7", "2-7")
    assert found(text.replace(" ", "\xa0")) == found(text)


def test_no_break_spaces_that_are_meant_stay():
    question = "Combien font 5\xa0kg\xa0?"
    assert found(f"{question}\n*a) x\nb) y")[0][0] == question


def test_text_between_questions_is_named():
    text = typed("{n}. ", "{a}) ", answer="Answer: {a}").replace("3. ", "Now turn over.\n3. ")
    assert "“Now turn over.”" in str(for_quiz(text).cautions[0])


def test_a_cell_that_holds_its_own_choices():
    assert cells.split("1. Which?\nA. x\n*B. y") == ("1. Which?", ["x", "✓ y"])
    assert cells.split("Which? a) x  b) y") == ("Which?", ["x", "y"])
    assert cells.split("A. A. Milne wrote?") is None


PIECES = [
    *("1. ", "2. ", "a) ", "b) ", "A: ", "- ", "[x] ", "*", "**", "Answer: ", "Answers", "b", "2"),
    *("Why?", "Round 1", "## ", "```", "| ", "Feedback: ", "> ", "  ", "\t", "\n", "\n", "\n\n"),
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        reading = for_quiz(text)
    except BadInput:
        return
    assert all(record.text for record in reading.records)


@pytest.mark.parametrize(
    "key", ["Answers will vary.", "(answer may vary)", "Pupil's own answer", "Resposta pessoal"]
)
def test_a_key_that_gives_no_answer_leaves_the_marking_to_the_host(key):
    text = f"1. Which gas do plants take in?\n2. Why are leaves green?\n\nAnswers\n1. CO2\n2. {key}"
    assert [each.kind.accepted for each in for_quiz(text).records] == [("CO2",), ()]


@pytest.mark.parametrize(("marks", "is_named"), [("(2 marks)", 1), ("[1\xa0pt]", 1), ("(1990)", 0)])
def test_marks_in_the_text_are_said_not_to_count(marks, is_named):
    reading = for_quiz(f"1. Which gas do plants take in? {marks}\nAnswer: CO2")
    assert [each.params["marks"] for each in reading.cautions] == [marks] * is_named
