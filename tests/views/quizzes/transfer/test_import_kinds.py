"""Importing and exporting every kind of question through a quiz's pages."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.question_files import EVERY_KIND
from tests.views.quizzes.making import csv_table, excel_table, new_quiz
from tests.views.quizzes.transfer.test_import_updates import marks
from trivia.models import Quiz, QuizQuestion
from trivia.rules.kinds import KINDS, Number, Several


def preview(editor, text):
    return editor.follow("Import").press("Preview", text=text)


def upload(editor, data):
    return editor.follow("Import").press("Preview", file=SimpleUploadedFile("quiz", data))


def contents(quiz):
    return [(each.text, each.as_kind(), each.is_formatted) for each in quiz.questions.all()]


@pytest.fixture
def editor(owner):
    editor = new_quiz(owner)
    preview(editor, EVERY_KIND).press("Import")
    return editor.reload()


def test_the_preview_shows_each_kinds_answers(owner):
    page = preview(new_quiz(owner), EVERY_KIND)
    for shown in (
        "Capital of Peru? The right answer at row 2 Lima Quito",
        "Several right The right answer at row 3 2 3 4",
        "Typed answer · forgives typos Accepted answers, one a line (row 4) Orwell Eric Blair",
        "Number · closest wins Right answer (m/s²)",
        "Put in order 1. ant 2. cat 3. cow",
        "Match pairs Right: cow -> calf Right: cat -> kitten foal",
        "Poll Yes No",
        "Stop! · Letter M Animal Pop star",
        "Hangman Right: Guinea pig",
        "Slide Row 9 · formatted text",
    ):
        assert shown in page
    keys = [value for name, value in page.fields.items() if name.startswith("key_")]
    assert keys == ["0", "", "on", "on", "Orwell\nEric Blair", "9.81 ± 0.05", "3.49"]


@pytest.mark.parametrize(("label", "table"), [("CSV", csv_table), ("Excel", excel_table)])
def test_an_export_imports_back_unchanged(owner, editor, label, table):
    data = owner.get(editor.link(label)).getvalue()
    header, *rows = table(data)
    assert [row[header.index("kind")] for row in rows] == list(KINDS)
    assert [row[1] for row in rows] == [
        *("Lima", "2\n3", "Orwell\nEric Blair", "9.81 ± 0.05", "ant\ncat\ncow"),
        *("cow -> calf\ncat -> kitten", "Yes\nNo", "", "3.49", "Animal\nPop star", "Guinea pig"),
    ]
    assert marks(upload(editor, data)) == ["same"] * 11
    upload(new_quiz(owner), data).press("Import")
    first, second = map(contents, Quiz.objects.all())
    assert first == second


@pytest.mark.parametrize(
    ("old", "new", "change"),
    [
        ('"2\n3",4', '"2\n4",3', "Right answer 2 / 3 → 2 / 4"),
        ("Eric Blair", "Blair", "Right answer Orwell / Eric Blair → Orwell / Blair"),
        ("forgives typos", "", "Options forgives typos → none"),
        ("9.81 ± 0.05", "9.8", "Right answer 9.81 ± 0.05 → 9.8"),
        ("m/s²", "N/kg", "Unit m/s² → N/kg"),
        ("ant\ncat", "cat\nant", "Right answer ant / cat / cow → cat / ant / cow"),
        ("calf\ncat -> kitten", "kitten\ncat -> calf", "→ cow -> kitten / cat -> calf"),
        ("Yes\nNo", "Yes\nNo\nMaybe", "Choices Yes / No → Yes / No / Maybe"),
        (",yes", ",", "Formatted text Yes → No"),
    ],
)
def test_a_corrected_sheet_updates_any_kind_in_place(owner, editor, old, new, change):
    corrected = EVERY_KIND.replace(old, new)
    page = preview(editor, corrected)
    assert marks(page) == ["changed", *["same"] * 10]
    assert change in page
    page.press("Import")
    preview(new_quiz(owner), corrected).press("Import")
    updated, fresh = map(contents, Quiz.objects.all())
    assert updated == fresh


def test_a_change_of_kind_waits_for_the_owners_choice(editor):
    page = preview(editor, "question,correct,kind\nCapital of Peru?,Lima,typed")
    assert marks(page) == ["unsure"]
    assert "Kind One right → Typed answer" in page


def test_an_update_keeps_what_the_sheet_has_no_column_for(editor):
    preview(editor, "question,correct,kind\nWhat is g?,9.8,number").press("Import")
    assert QuizQuestion.objects.get(kind="number").as_kind() == Number("9.8", "0", "m/s²", True)


def test_an_update_keeps_the_authors_order_of_choices(editor):
    question, kind = QuizQuestion.objects.get(kind="several"), Several(("4", "2", "3"), (1, 2))
    question.set_kind(kind)
    question.save()
    sheet = 'question,correct,wrong1,kind,points\nWhich are prime?,"2\n3",4,several,9'
    preview(editor, sheet).press("Import")
    assert QuizQuestion.objects.get(value=9).as_kind() == kind


def test_a_slide_may_stand_in_a_quiz_twice(owner):
    editor, sheet = new_quiz(owner), "question,correct,kind\nBreak,,slide\nBreak,,slide"
    preview(editor, sheet).press("Import")
    assert marks(preview(editor, sheet)) == ["same", "same"]
    assert QuizQuestion.objects.count() == 2


def test_gift_names_what_it_leaves_out_and_reads_back_as_no_other_kind(owner, editor):
    data = owner.get(editor.link("GIFT")).getvalue()
    assert "Question 5 (order, “Smallest first”) is left out" in editor.reload()
    upload(new_quiz(owner), data).press("Import")
    kinds = list(Quiz.objects.last().questions.values_list("kind", flat=True))
    assert kinds == ["choice", "several", "typed", "number", "match", "slide", "number"]
