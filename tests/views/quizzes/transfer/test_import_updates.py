"""Importing a file into a quiz that already has some of its questions."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.question_files import moodle_xml
from tests.views.quizzes.making import new_quiz, picture, typed
from trivia.models import QuizQuestion

HEADER = "question,correct,wrong1,wrong2,wrong3"
CAPITAL = "Capital of Australia?,Sydney,Canberra,Perth,Hobart"
CORRECTED = "Capital of Australia?,Canberra,Sydney,Perth,Hobart"
ANIMALS = "Odd one out?,Car,Cat,Dog,Cow"
COLOURS = "Odd one out?,Two,Red,Blue,Green"


def preview(editor, *rows, more=""):
    return editor.follow("Import").press("Preview", text="\n".join([HEADER + more, *rows]))


def quiz_of(owner, *rows, more=""):
    editor = new_quiz(owner)
    preview(editor, *rows, more=more).press("Import")
    return editor.reload()


def marks(page):
    return re.findall(r'import-mark is-(\w+)">[\w ]+<', page.html)


def stored(*fields):
    return list(QuizQuestion.objects.values_list(*fields, flat=len(fields) == 1))


def test_a_corrected_sheet_updates_in_place_and_once(owner):
    editor = quiz_of(owner, f"{CAPITAL},5", f"{ANIMALS},10", f"{COLOURS},2", more=",points")
    rows = ["New?,a,b,c,d,1", f"{COLOURS},2", f"{ANIMALS},5", f"{CORRECTED},5"]
    page = preview(editor, *rows, more=",points")
    assert marks(page) == ["changed", "changed", "new", "same"]
    assert "your question 1: Right answer Sydney → Canberra" in page
    assert "your question 2: Value 10 → 5" in page
    assert "Updated 2 questions. Imported 1, duplicates 1, skipped 0." in page.press("Import")
    page.press("Import")
    assert stored("correct", "value") == [("Canberra", 5), ("Car", 5), ("Two", 2), ("a", 1)]
    assert QuizQuestion.objects.first().choices == ["Sydney", "Canberra", "Perth", "Hobart"]
    assert set(marks(preview(editor, *rows, more=",points"))) == {"same"}


def test_the_way_a_program_writes_accents_and_quotes_makes_no_new_question(owner):
    editor = quiz_of(owner, "Who's in the café?,Zoë,Al")
    assert marks(preview(editor, "Who's in the cafe\u0301?,Zoe\u0308,Al")) == ["same"]
    preview(editor, "Who’s in the café?,Al,Zoë").press("Import")
    assert stored("correct") == ["Al"]


def test_what_the_file_leaves_empty_is_kept(owner):
    editor = quiz_of(owner, CAPITAL)
    QuizQuestion.objects.update(value=9, seconds=30, section="Maps", clue1="Opera")
    assert marks(preview(editor, f"{CAPITAL},", more=",points")) == ["same"]
    page = preview(editor, CORRECTED)
    assert "written for the old answer" in page
    page.press("Import")
    assert stored("correct", "value", "seconds", "section", "clue1") == [
        ("Canberra", 9, 30, "Maps", "Opera")
    ]


@pytest.mark.parametrize(
    ("row", "mark", "answers"),
    [
        ("odd  one out?,CAR,Cow,Dog,Cat", "changed", ["CAR", "Two"]),
        ("Odd one out?,Bus,Cat,Dog,Cow", "changed", ["Bus", "Two"]),
        ("Odd one out?,Ten,Red,Blue,Green", "changed", ["Car", "Ten"]),
        ("Odd one out?,Cat,Oak,Elm,Ash", "new", ["Car", "Two", "Cat"]),
        ("Odd one out?,Oak,Cat,Dog,Hen", "unsure", ["Car", "Two"]),
        ("Which one barks?,Dog,Car,Cat,Cow", "new", ["Car", "Two", "Dog"]),
    ],
)
def test_equal_wording_alone_does_not_make_the_same_question(owner, row, mark, answers):
    page = preview(quiz_of(owner, ANIMALS, COLOURS), row)
    assert marks(page) == [mark]
    assert ("Choose what to do with row 2" in page.press("Import")) == (mark == "unsure")
    assert stored("correct") == answers


def test_a_question_that_the_file_still_has_is_not_replaced_by_a_similar_one(owner):
    preview(quiz_of(owner, ANIMALS), "Odd one out?,Bus,Cat,Dog,Cow", ANIMALS).press("Import")
    assert stored("correct") == ["Car", "Bus"]


@pytest.mark.parametrize(
    ("action", "answers"),
    [("update", ["Canberra"]), ("add", ["Sydney", "Canberra"]), ("leave_out", ["Sydney"])],
)
def test_the_owner_decides_about_a_reworded_question(owner, action, answers):
    page = preview(quiz_of(owner, CAPITAL.replace("Capital", "Captial")), CORRECTED)
    assert "It resembles your question 1" in page
    page.press("Import", action_1=action)
    assert stored("correct") == answers


def test_a_file_that_contradicts_itself_needs_a_choice(owner):
    page = preview(new_quiz(owner), CAPITAL, CORRECTED, CORRECTED)
    assert marks(page) == ["unsure", "unsure", "same"]
    page = page.press("Import", action_1="leave_out")
    assert "Choose what to do with row 3" in page
    assert "Imported 1, duplicates 1, skipped 1." in page.press("Import", action_2="add")
    assert stored("correct") == ["Canberra"]


def test_a_wrong_twin_that_the_quiz_already_has_is_pointed_out(owner):
    editor = new_quiz(owner)
    preview(editor, CAPITAL, CORRECTED).press("Import", action_1="add", action_2="add")
    page = preview(editor, CORRECTED)
    assert marks(page) == ["same"]
    assert "but a different right answer" in page


def test_answers_to_unseen_pictures_change_only_by_choice(owner):
    editor = new_quiz(owner)
    for number, right in enumerate((1, 2, 1)):
        flag = {"choice1": "Mali", "choice2": "Chad", "picture_alt": f"Flag {number}"}
        editor.press("Add question", **typed("Whose?", right=right, picture=picture(), **flag))
    mali, chad = "Whose?,Mali,Chad", "Whose?,Chad,Mali"
    assert marks(preview(editor, mali, chad, mali)) == ["same"] * 3
    page = preview(editor, chad, chad, mali)
    assert marks(page) == ["unsure", "same", "same"]
    page.press("Import", action_1="update")
    assert stored("correct") == ["Chad", "Chad", "Mali"]
    assert all(stored("picture"))


def test_a_picture_tells_two_questions_apart(owner):
    editor = new_quiz(owner)
    for colour, mark in (("teal", "new"), ("teal", "same"), ("red", "new"), ("red", "same")):
        file = SimpleUploadedFile("q.xml", moodle_xml(picture(colour).read()).encode())
        page = editor.follow("Import").press("Preview", file=file)
        assert f"{mark.title()}: 1" in page
        page.press("Import")
    before = stored("picture")
    file = SimpleUploadedFile("q.xml", moodle_xml(picture("blue").read()).encode())
    editor.follow("Import").press("Preview", file=file).press("Import", action_1="update")
    first, second = QuizQuestion.objects.all()
    assert (first.picture != before[0], second.picture) == (True, before[1])
    assert owner.get(first.picture.url).status_code == 200


def test_an_edit_made_since_the_preview_is_shown_before_it_is_replaced(owner):
    editor = quiz_of(owner, CAPITAL)
    page = preview(editor, CORRECTED)
    editor.follow("Edit").press("Save", right=3)
    page = page.press("Import")
    assert "the quiz has changed since the preview" in page
    assert "Perth → Canberra" in page
    assert stored("correct") == ["Perth"]
    page.press("Import")
    assert stored("correct") == ["Canberra"]


def test_a_full_quiz_takes_corrections_but_no_half_import(owner):
    editor = new_quiz(owner, 500)
    fixed = "Secret 1?,Wrong 1,Right 1"
    assert "room for 0 more" in preview(editor, fixed, CAPITAL).press("Import")
    assert stored("correct")[0] == "Right 1"
    assert "Updated 1 question." in preview(editor, fixed).press("Import")
    assert "this file has more" in preview(editor, *(f"Q {n}?,a,b" for n in range(501)))


@pytest.mark.parametrize("label", ["CSV", "Excel", "GIFT"])
def test_a_quizs_own_export_changes_nothing(owner, label):
    editor = new_quiz(owner, 2).press("True", text="Two\nlines?", value=7, section="End")
    file = SimpleUploadedFile("export", owner.get(editor.link(label)).getvalue())
    assert marks(editor.follow("Import").press("Preview", file=file)) == ["same"] * 3


def test_new_questions_are_marked_only_where_there_is_something_to_tell_them_from(owner):
    row = "Fastest bird?,Falcon,Emu"
    assert marks(preview(new_quiz(owner), row)) == []
    assert marks(preview(new_quiz(owner, 1, title="Other"), row)) == ["new"]
