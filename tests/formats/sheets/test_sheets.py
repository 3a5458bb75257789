import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.sheet_files import as_csv, keys, notes, read, reasons
from trivia.formats.records import Undecided
from trivia.formats.sheets import export
from trivia.rules.errors import BadInput

HEADER = ["question", "option1", "option2", "option3", "answer"]
QUESTIONS = [
    ["What is the capital of Peru?", "Lima", "Quito", "La Paz"],
    ["Which is red, most of the time?", "Venus", "Mars", "Earth"],
    ['Who sang "Help!"?', "Queen", "ABBA", "The Beatles"],
]
RIGHT = ["Lima", "Mars", "The Beatles"]
SUMS = [["1 + 1?", 2, 3, 4], ["2 + 1?", 5, 3, 1], ["3 - 2?", 2, 0, 1]]


def marked(marks, questions=QUESTIONS):
    return [[*row, mark] for row, mark in zip(questions, marks, strict=False)]


@pytest.mark.parametrize(
    "header",
    [
        "QUESTION,Option A,Option B,Option C,Correct Answer",
        "question_text,option_1,option_2,option_3,correct_option",
        "questionText,answerA,answerB,answerC,rightAnswer",
        "Question,A,B,C,Answer",
        "Q,1,2,3,Key",
        "Text,a1,a2,a3,solution",
        'Question:,"Answer\n1","Answer\n2","Answer 3\n(optional)","Correct\nanswer (A-C)"',
        "Question,Answer,Answer,Answer,Correct",
        "Question,Options,,,Answer",
        "Énoncé,Réponse A,Réponse B,Réponse C,Bonne réponse",
        "Fragetext,Antwortmöglichkeit 1,Antwort 2,Antwort 3,Lösung",
        "Pregunta,Opción 1,Opción 2,Opción 3,Respuesta correcta",
        "Questão,Alternativa A,Alternativa B,Alternativa C,Gabarito",
        "What we ask,Choice 1,Choice 2,Choice 3,Correct?",
        "Question,Red,Blue,Green,Correct",
        "Vraag,Eerste,Tweede,Derde,Juist",
    ],
)
def test_headers_in_any_spelling(header):
    reading = read(f"{header}\n{as_csv(marked('ABC'))}")
    assert (keys(reading), reading.skipped) == (RIGHT, [])
    assert [column.role for column in reading.columns] == ["question", *["choice"] * 3, "answer"]


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_titles_blank_rows_and_separators(delimiter, line_end):
    rows = [["Quiz, round one; all welcome"], [], HEADER, [""] * 5, *marked("ABE"), HEADER]
    reading = read(as_csv(rows, delimiter).replace("\r\n", line_end))
    assert keys(reading) == RIGHT[:2]
    assert reasons(reading) == {"row 7": "The answer “E” is not the letter of a choice."}


@pytest.mark.parametrize("header", [[HEADER], []])
@pytest.mark.parametrize(
    ("marks", "note"),
    [
        (RIGHT, "its text"),
        (["lima", " MARS ", "The  Beatles."], "its text"),
        (["a", "(B)", "C."], "its letter"),
        (["option1", "Option B", "C) The Beatles"], "its letter"),
        (["1", "2.0", "3"], "from 1"),
        ("012", "from 0"),
    ],
)
def test_each_way_to_mark_the_answer_is_found_and_reported(header, marks, note):
    reading = read(header + marked(marks))
    assert keys(reading) == RIGHT
    assert reading.records[1].wrong == ("Venus", "Earth")
    assert note in notes(reading)[-1]


def test_a_further_choice_is_the_last_resort():
    reading = read([HEADER, *marked(["Cusco", "Jupiter", "B"])])
    assert (keys(reading), list(reasons(reading))) == (["Cusco", "Jupiter"], ["row 4"])
    assert keys(read([HEADER, *marked(["Lima", "Mars", "The Beetles"])])) == RIGHT[:2]
    assert keys(read([HEADER, *marked("AEF")])) == ["Lima"]
    assert keys(read([HEADER, *marked("178")])) == ["Lima"]


def test_a_number_in_a_column_of_texts_is_a_text():
    assert keys(read([HEADER, *marked(RIGHT), [*SUMS[0], 2]])) == [*RIGHT, "2"]


def test_a_sums_quiz_asks():
    rows = [HEADER, *marked("231", SUMS)]
    with pytest.raises(Undecided, match="--answer-is text or --answer-is number") as asked:
        read(rows)
    assert [column.heading for column in asked.value.columns] == HEADER
    assert keys(read(rows, answer_is="text")) == ["2", "3", "1"]
    assert keys(read(rows, answer_is="number")) == ["3", "1", "2"]


def test_counting_both_from_0_and_to_the_last_asks():
    rows = [HEADER, *marked("013")]
    with pytest.raises(Undecided, match="--answer-is index"):
        read(rows)
    assert keys(read(rows, answer_is="index")) == RIGHT[:2]


@pytest.mark.parametrize(
    "marks",
    [["A", "B", "A, C"], ["A", "B", "AC"], [1, 2, "1,3"], [*RIGHT[:2], "Queen; The Beatles"]],
)
def test_several_right_answers_go_into_a_quiz_but_not_the_bank(marks):
    rows = [HEADER, *marked(marks)]
    assert "a quiz would take it" in reasons(read(rows))["row 4"]
    assert read(rows, for_quiz=True).records[2].kind.solution() == "Queen; The Beatles"


def test_letters_follow_the_headings_and_empty_cells_keep_their_place():
    reading = read("Question,B,A,C,D,Answer\nOne?,b,a,,d,A\nTwo?,b,a,,d,D\nThree?,b,a,,d,C")
    assert (keys(reading), list(reasons(reading))) == (["a", "d"], ["row 4"])


@pytest.mark.parametrize(
    "text",
    [
        "Question,A,B,Solution,Answer\nPeru?,Quito,Lima,It is on the coast,B",
        "Key,Question,Answer,Wrong\nq17,Peru?,Lima,Quito",
        "Question,A,B,Answer,Correct\nPeru?,Quito,Lima,B,57%",
        "Question,True,False,Answer\nPeru?,Quito,Lima,B",
    ],
)
def test_a_heading_that_only_sounds_like_the_answer_is_passed_over(text):
    assert keys(read(text)) == ["Lima"]


def test_a_second_header_may_order_the_columns_differently():
    text = "question,correct,wrong\nOne?,good,poor\n\nquestion,wrong,correct\nTwo?,poor,good"
    assert keys(read(text)) == ["good", "good"]


@pytest.mark.parametrize(
    "header",
    [
        "question,correct,wrong1,wrong2",
        "Question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2",
        "question,correct_answer,incorrect_answers/0,incorrect_answers/1",
        "Question,Answer,Distractor,Distractor",
        "Question,Answer 1 (correct),Answer 2,Answer 3",
        "Frage,Richtige Antwort,Falsche Antwort 1,Falsche Antwort 2",
        "question,correct,incorrect",
    ],
)
def test_beside_wrong_choices_the_answer_is_its_own_text(header):
    reading = read(f"{header}\n1 + 1?,2,1,3\n0 + 1?,1,2,3\nFirst letter?,A,B,C")
    assert keys(reading) == ["2", "1", "A"]
    assert reading.records[0].wrong == ("1", "3")


@pytest.mark.parametrize(
    "row",
    [
        {"options": "Lima|Quito|La Paz", "answer": "A"},
        {"answers": "A) Lima\nB) Quito\nC) La Paz", "correct": "A"},
        {"correct_answer": "Lima", "incorrect_answers": "['Quito', \"La Paz\"]"},
        {"A": "*Lima", "B": "Quito", "C": "La Paz"},
        {"A": "Lima", "correct A": 1, "B": "Quito", "correct B": 0, "C": "La Paz", "correct C": 0},
    ],
)
def test_packed_starred_and_ticked_choices(row):
    [record] = read([["question", *row], ["Capital of Peru?", *row.values()]]).records
    assert (record.correct, record.wrong) == ("Lima", ("Quito", "La Paz"))


def test_true_or_false_needs_no_choices():
    rows = [["Ice floats", "", "", "", "TRUE"], ["Lead floats", "True", "False", "", "f"]]
    assert keys(read([HEADER, *marked("ABC"), *rows]))[3:] == ["True", "False"]
    assert read("Énoncé;Vrai/Faux\nLe plomb flotte;faux").records[0].wrong == ("True",)
    assert keys(read("Ice floats on water,true\nLead floats on water,false")) == ["True", "False"]


def test_one_row_for_each_choice_is_not_taken_for_true_or_false():
    assert not read("question,answer,is_correct\nPeru?,Lima,true\nPeru?,Quito,false").records


def test_details_are_read_and_unclear_ones_reported():
    reading = read(
        "question,correct,wrong,Hint,Topic,Level,Points,Time limit,Answer explanation\n"
        "One?,a,b,Think,Maps,Medium,10,30 s,Because\nTwo?,a,b,,,Très difficile,2.0,1:30\n"
        "Three?,a,b,,,spicy,lots,soon"
    )
    first = reading.records[0]
    assert (first.clue1, first.category, first.explanation) == ("Think", "Maps", "Because")
    details = [(each.difficulty, each.value, each.seconds) for each in reading.records]
    assert details == [("normal", 10, 30), ("hard", 2, 90), ("normal", 5, None)]
    assert "“spicy” in row 4" in " ".join(notes(reading))


def test_bare_quotes_stay_and_swallow_nothing():
    texts = ['"Help!" is by?', 'A 12" disc?', '"Never closed?', "Plain?", '"Who sang "Yes"?"']
    reading = read("question,correct,wrong\n" + "".join(f'{text},"a, b",c\n' for text in texts))
    assert [record.text for record in reading.records] == [*texts[:4], 'Who sang "Yes"?']
    assert keys(reading) == ["a, b"] * 5


@pytest.mark.parametrize("row", ["In Peru, which city?,Lima,a,b", "In Peru, which city?,Lima,a,"])
def test_an_unquoted_comma_never_moves_the_answer(row):
    reading = read(f"question,correct,wrong1,wrong2\nOne?,a,b,c\n{row}")
    assert keys(reading) == ["a"]
    assert "more cells" in reasons(reading)["row 3"]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    assert list(reasons(read('sep=;\nquestion;correct;wrong\n"A\nB?";a;b\nC?;;b'))) == ["row 3"]


def test_a_headerless_file_may_have_numbers_and_time_limits():
    reading = read([[n, *row, 20, n] for n, row in enumerate(QUESTIONS, 1)])
    assert (keys(reading), reading.records[0].seconds) == (RIGHT, 20)


@pytest.mark.parametrize("rows", [QUESTIONS, SUMS, marked("111")])
def test_with_no_header_and_no_mark_the_user_must_say(rows):
    with pytest.raises(Undecided, match="which column holds the right answer"):
        read(rows)
    roles = {0: "question", 1: "wrong", 2: "answer"}
    assert keys(read(rows, roles=roles)) == [str(row[2]) for row in rows]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (" \n,,\n", {}, "empty"),
        ("question,correct,wrong", {}, "no questions"),
        ("question,answer\nPeru?,B\nMali?,A", {}, "no columns of choices"),
        ("question,correct,wrong\nA?,b,c", {"roles": {0: "question", 1: "question"}}, "Only one"),
        ("question,correct,wrong\nA?,b,c", {"roles": {0: "colour"}}, "no role"),
        ("question,correct,wrong\nA?,b,c", {"answer_is": "guess"}, "must be"),
        pytest.param('a","b\n' * 3000, {}, "never closed", id="open quotes"),
        pytest.param("\n" * 3_000_000, {}, "too many rows", id="blank rows"),
    ],
)
def test_refusals_name_the_cause(text, options, message):
    with pytest.raises(BadInput, match=message):
        read(text, **options)


CELLS = st.sampled_from(
    [
        *HEADER,
        *export.COLUMNS,
        "options",
        "time",
        "A",
        "B",
        "0",
        "1",
        "3",
        "true",
        "*x",
        "A) x",
    ]
) | st.text("\"' ,;\t\n[]²٣?a1\0", max_size=4)


@given(st.lists(st.lists(CELLS, max_size=6).map(",".join), max_size=6).map("\n".join))
def test_any_text_gives_a_reading_or_a_refusal(text):
    try:
        reading = read(text)
    except BadInput:
        return
    assert reading.records or reading.skipped
