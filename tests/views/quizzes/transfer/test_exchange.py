"""Questions that come from a file or the bank, and go to them."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.factories import CategoryFactory, QuestionFactory
from tests.support.playing import get, start
from tests.views.quizzes.making import assign, csv_table, excel_table, kahoot, new_quiz, sit, texts
from trivia.formats.sheets.export import COLUMNS
from trivia.models import Question, Quiz, QuizQuestion


def preview(editor, name, data):
    return editor.follow("Import").press("Preview", file=SimpleUploadedFile(name, data))


def test_a_workbook_brings_its_order_and_seconds_once(owner):
    editor = new_quiz(owner, 1)
    page = preview(editor, "kahoot.xlsx", kahoot(2))
    assert "2 questions read" in page
    assert len(texts()) == 1
    assert "Imported 2, duplicates 0, skipped 0." in page.press("Import")
    assert page.press("Import").url == editor.url
    assert "Imported 0, duplicates 2" in preview(editor, "again.xlsx", kahoot(2)).press("Import")
    assert list(QuizQuestion.objects.values_list("text", "correct", "seconds"))[1:] == [
        ("Kahoot 0?", "Right c", 30),
        ("Kahoot 1?", "Right c", 30),
    ]
    assert not Question.objects.exists()


def test_an_unreadable_file_offers_no_import(owner):
    page = preview(new_quiz(owner), "a.xlsx", b"PK\x03\x04 broken")
    assert "import-problem" in page.html
    assert "Import" not in [button.label for button in page.buttons]


@pytest.mark.parametrize("label", ["CSV", "Excel", "GIFT"])
def test_an_export_imports_again(owner, label):
    link = new_quiz(owner, 3).link(label)
    preview(new_quiz(owner), link.rpartition("/")[2], owner.get(link).getvalue()).press("Import")
    first, second = (
        list(quiz.questions.values_list("text", "correct", "wrong1", "explanation"))
        for quiz in Quiz.objects.all()
    )
    assert first == second


def test_the_download_for_moodle_is_gift_as_plain_text(owner):
    editor = new_quiz(owner, 3)
    reply = owner.get(editor.link("Moodle (.gift.txt)"))
    assert reply["Content-Type"] == "text/plain; charset=utf-8"
    assert re.fullmatch(r'attachment; filename=".+\.gift\.txt"', reply["Content-Disposition"])
    data = reply.getvalue()
    assert data == owner.get(editor.link("GIFT")).getvalue()
    assert "Imported 3," in preview(new_quiz(owner), "Quiz.gift.txt", data).press("Import")


def test_random_questions_come_from_the_category_and_never_repeat(owner, questions):
    history = CategoryFactory(name="History")
    wanted = QuestionFactory.create_batch(11, category=history)
    QuestionFactory(category=history, status="pending")
    bank = new_quiz(owner).follow("From the bank")
    for said in ("Added 10 questions.", "Added 1 question.", "no more questions"):
        assert said in bank.reload().press("Add random questions", category="History")
    assert sorted(texts()) == sorted(question.text for question in wanted)


def test_a_question_found_by_search_is_copied_once(owner, questions):
    wanted = QuestionFactory(text="Who painted Guernica?")
    waiting = QuestionFactory(text="Where is Guernica?", status="pending")
    found = get(owner, new_quiz(owner).link("From the bank") + "?words=guernica")
    assert found.html.count('name="question"') == 1
    assert "Tick the questions" in found.press("Add selected")
    for _ in range(2):
        found.press("Add selected", question=[wanted.pk, waiting.pk, "x"])
    wanted.delete()
    assert texts() == ["Who painted Guernica?"]


def test_the_bank_does_not_show_the_answer_to_a_question_in_play(owner):
    question = QuestionFactory()
    start(owner, 1)
    assert question.correct not in new_quiz(owner).follow("From the bank")


def test_an_offered_question_waits_for_approval_once(owner):
    form = new_quiz(owner, 1).follow("Edit").follow("Offer it to the bank")
    QuizQuestion.objects.update(value=1000)
    for _ in range(2):
        assert "waiting for approval" in form.press("Offer")
    offered = Question.objects.get()
    assert (offered.text, offered.status, offered.author) == ("Secret 1?", "pending", owner.user)
    assert offered.value == 5
    assert texts() == ["Secret 1?"]


@pytest.mark.parametrize(("label", "table"), [("CSV", csv_table), ("Excel", excel_table)])
def test_a_sheet_keeps_values_seconds_and_sections(owner, label, table):
    link = new_quiz(owner, 3).link(label)
    QuizQuestion.objects.filter(position=2).update(value=2, seconds=45, section="=Round 2")
    data = owner.get(link).getvalue()
    assert table(data)[0] == [
        *COLUMNS,
        "seconds",
        "section",
        "kind",
        "unit",
        "options",
        "formatted",
    ]
    preview(new_quiz(owner), "export", data).press("Import")
    assert list(Quiz.objects.latest("pk").questions.values_list("value", "seconds", "section")) == [
        (5, None, ""),
        (2, 45, "=Round 2"),
        (5, None, ""),
    ]


def test_a_repeated_heading_starts_one_section_even_if_its_first_row_is_skipped(owner):
    rows = ["Maps,1?,x,y,A", "MAPS,2?,x,y,A", "Art,3?,x,x,A", ",4?,x,y,A", "z" * 121 + ",5?,x,y,A"]
    sheet = "\n".join(["Section,Question,A,B,Answer", *rows])
    page = preview(new_quiz(owner), "a.csv", sheet.encode())
    assert "Section heading: the default is used" in page
    page.press("Import")
    assert list(QuizQuestion.objects.values_list("section", flat=True)) == ["Maps", "", "Art", ""]


def test_a_time_that_is_changed_is_named(owner):
    sheet = b"Question,A,B,Answer,Time\nOne?,x,y,A,3\nTwo?,x,y,A,300\nThree?,x,y,A,240\n"
    page = preview(new_quiz(owner), "a.csv", sheet)
    assert "row 2, the time of 3 s becomes 5 s" in page
    assert "row 3, the time of 300 s becomes 240 s" in page
    assert "row 4, the time" not in page
    page.press("Import")
    assert list(QuizQuestion.objects.values_list("seconds", flat=True)) == [5, 240, 240]


def test_a_question_stored_before_it_was_reworded_is_a_duplicate(owner):
    editor = new_quiz(owner, 1)
    QuizQuestion.objects.update(text="1. Which?", correct="A only", wrong1="Whale", wrong2="Bat")
    sheet = b"Question,A,B,C,Answer\n1. Which?,Whale,Bat,A only,C\n2. Who?,Al,Bo,B only,C\n"
    for counts in ("Imported 1, duplicates 1", "Imported 0, duplicates 2"):
        assert counts in preview(editor, "a.csv", sheet).press("Import")
    assert "Who? Bo only (right answer)" in editor.reload()


def test_a_choice_that_cannot_be_written_out_heads_the_preview(owner):
    sheet = b"question,correct,wrong1,wrong2\nWhich?,Both A and B,Whale,Bat\n"
    assert "Check before you import Check row 2: " in preview(new_quiz(owner), "a.csv", sheet)


@pytest.mark.parametrize(("label", "table"), [("CSV", csv_table), ("Excel", excel_table)])
def test_a_negative_number_is_plain_in_a_report_and_an_export(owner, label, table):
    editor = new_quiz(owner, 1)
    QuizQuestion.objects.update(correct="-5", wrong1="-2+3", wrong2="'-5")
    manage = assign(editor)
    pupil = sit(manage, "Ann")
    pupil.press(next(each.label for each in pupil.choices if re.search("(?<!')-5", each.label)))
    report = owner.get(manage.follow("Report").link(f"Download {label}")).getvalue()
    assert table(report)[1][4] == "-5"
    export = owner.get(editor.link(label)).getvalue()
    assert table(export)[1][1:3] == ["-5", "'-2+3" if label == "CSV" else "-2+3"]
    preview(new_quiz(owner), "export", export).press("Import")
    assert QuizQuestion.objects.latest("pk").choices == ["-5", "-2+3", "'-5"]


def test_ticks_last_through_pages_and_searches(owner):
    first, *_, last = QuestionFactory.create_batch(26)
    other = QuestionFactory(text="Who painted Guernica?")
    page = new_quiz(owner).follow("From the bank").press("Next", question=last.pk)
    assert "Page 2" in page
    assert f"Ticked earlier {last.text}" in page
    page = page.press("Search", words="guernica", question=[last.pk, first.pk])
    ticked = re.findall(r'name="question" value="(\d+)" checked', page.html)
    assert "2 ticked earlier" in page
    assert "Added 3 questions." in page.press("Add selected", question=[*ticked, other.pk])
    assert "2 ticked questions are in the quiz" in page.press("Add selected", question=ticked)
    assert sorted(texts()) == sorted([first.text, last.text, other.text])
