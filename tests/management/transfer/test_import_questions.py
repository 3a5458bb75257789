import io
import re

import pytest
from django.core.management import CommandError, call_command

from tests.factories import CategoryFactory, QuestionFactory, UserFactory
from tests.management.transfer.importing import names, run
from tests.support.question_files import (
    EXCEL_CSV,
    HEADER,
    SUMS,
    SUMS_WITH_A_TYPO,
    moodle_xml,
    numbered,
    png,
)
from trivia.formats import reading
from trivia.formats.records import Options
from trivia.models import Question, Quiz
from trivia.rules.questions import MAX_CATEGORY
from trivia.services import bank
from trivia.services.transfer import importing

pytestmark = pytest.mark.django_db


def test_good_rows_go_in_and_the_report_explains_the_rest(write):
    report = run(write(EXCEL_CSV))
    assert "1252" in report
    assert re.search(r"Skipped (row|line) 3 \(“Quelle rivière \?”\): \w", report)
    assert report.endswith("Imported 2, duplicates 0, skipped 1.\n")
    stored = Question.objects.playable().values_list("correct", "category__name", "difficulty")
    assert set(stored) == {
        (right, "Pub quiz", "normal") for right in ("Right Paris", "Right crème")
    }
    assert bank.index().count() == 2
    assert run(write(EXCEL_CSV)).endswith("Imported 0, duplicates 2, skipped 1.\n")


def test_the_category_is_the_options_then_the_files_own_then_its_name(write):
    CategoryFactory(name="Économie")
    path = write(HEADER + "A?,x,y,,,,ÉCONOMIE\nB?,x,y,,,,\n", "Week 1.2.csv")
    run(path)
    assert names() == {"Économie", "Week 1.2"}
    run(path, "--category", " All  in ")
    assert Question.objects.filter(category__name="All in").count() == 2


def test_a_category_from_a_long_file_name_is_shortened_and_reported(write):
    path = write(numbered(1), f"{'n' * (MAX_CATEGORY + 1)}.csv")
    assert f"too long for a category, so “{'n' * MAX_CATEGORY}” is used." in run(path)
    assert names() == {"n" * MAX_CATEGORY}
    assert "too long" not in run(path, "--category", "Maps")
    assert "too long" not in run(write(numbered(1), f"{'n' * MAX_CATEGORY}.csv"))


@pytest.mark.parametrize("length", [300, 301])
def test_a_long_picture_description_is_shortened_and_reported(write, length):
    xml = moodle_xml(png()).replace("<img", f'<img alt="{"d" * length}"')
    report = run(write(xml, "Flags.xml"))
    assert ("description is shortened to 300 characters" in report) == (length > 300)
    assert Question.objects.get().picture_alt == "d" * 300


def test_duplicates_ignore_case_spacing_and_order_but_not_choices_or_category(write):
    rows = "Big  CAT?,Lion,Cow,Pig,,,Zoo\nbig cat?,lion,Pig,Cow,,,zoo\n"
    rows += "Big cat?,Lion,Cow,Hen,,,Zoo\nBig cat?,Lion,Cow,Pig,,,Farm\n"
    assert run(write(HEADER + rows)).endswith("Imported 3, duplicates 1, skipped 0.\n")


def test_a_retired_question_stays_retired_and_a_staged_one_is_no_duplicate(write):
    path = write(numbered(2))
    run(path)
    Question.objects.filter(text="Fact 0?").update(status="retired")
    Question.objects.filter(text="Fact 1?").update(status="staged")
    assert run(path).endswith("retired, and stays so.\nImported 1, duplicates 1, skipped 0.\n")


def test_another_right_answer_is_reported_and_only_update_applies_it(write):
    run(write(HEADER + "Capital?,Sydney,Perth,Canberra,Old clue,Old reason,\n"))
    mended = write(HEADER + "Capital?,Canberra,Sydney,Perth,,New reason,\n")
    assert "marks “Canberra” as right, and the bank “Sydney”" in run(mended)
    run(mended, "--update", "--dry-run")
    assert Question.objects.get().correct == "Sydney"

    assert "Updated 1 question." in run(mended, "--update")
    question = Question.objects.get()
    assert (question.correct, set(question.wrong_answers)) == ("Canberra", {"Sydney", "Perth"})
    assert (question.clue1, question.explanation) == ("Old clue", "New reason")
    assert "Updated" not in run(mended, "--update")


def test_choices_that_differ_by_case_alone_keep_their_key(write):
    run(write(HEADER + "Cobalt?,CO,Co,,,,\n"))
    run(write(HEADER + "Cobalt?,Co,CO,,,,\n"), "--update")
    assert Question.objects.values_list("correct", "wrong1").get() == ("Co", "CO")


def test_of_two_answers_in_one_file_the_first_counts(write):
    path = write(HEADER + "Which?,This,That,,,,\nWhich?,That,This,,,,\n")
    for _ in range(2):
        assert re.search(r"3 .* marks “That” as right, but \w+ 2 marks", run(path, "--update"))
        assert Question.objects.get().correct == "This"


def test_a_dry_run_and_a_strict_refusal_change_nothing(write):
    path = write(EXCEL_CSV)
    assert run(path, "--dry-run").endswith("changed.\nImported 2, duplicates 0, skipped 1.\n")
    with pytest.raises(CommandError, match="--strict refuses") as refusal:
        run(path, "--strict")
    assert refusal.value.returncode == 1
    assert not names()
    assert "Imported 2," in run(write(numbered(2)), "--strict")


def test_an_unclear_answer_column_is_asked_about(write):
    with pytest.raises(CommandError, match="--answer-is"):
        run(write(SUMS))
    run(write(SUMS), "--answer-is", "text")
    assert Question.objects.get(text="1+1?").correct == "2"


def test_a_close_call_is_warned_of_last_and_can_be_put_right(write):
    path = write(SUMS_WITH_A_TYPO + "No answer?,1,2,3,\n")
    skip, warning, remedy, summary = run(path).splitlines()[-4:]
    assert skip.startswith("Skipped row 6")
    assert re.match(r"WARNING: The wrong answers may be .*row 5.* --answer-is text\.", warning)
    assert "--update" in remedy
    assert summary == "Imported 4, duplicates 0, skipped 1."
    assert "WARNING: Check the right answers" in run(path, write(numbered(1), "b")).splitlines()[-3]

    mended = write(SUMS + "2+2?,5,4,3,4\n")
    assert "WARNING" not in run(mended, "--answer-is", "text", "--update")
    sums = Question.objects.filter(category__name="Pub quiz").order_by("text")
    assert [question.correct for question in sums] == ["1", "2", "3", "4"]


@pytest.mark.parametrize("target", [[], ["--quiz", "Sums", "--owner", "ada"]])
def test_strict_refuses_a_doubt_and_names_it(write, target):
    UserFactory(username="ada")
    with pytest.raises(CommandError, match=r"--strict refuses a file with a doubt: .*not row 5"):
        run(write(SUMS_WITH_A_TYPO), "--strict", *target)
    assert (Question.objects.count(), Quiz.objects.count()) == (0, 0)


def test_a_bad_file_fails_the_command_but_not_the_other_files(write, tmp_path):
    files = (tmp_path / "gone.csv", write(HEADER + "Alone?,x,,,,,\n", "b.csv"), write(numbered(2)))
    with pytest.raises(CommandError, match=r"gone.csv: Cannot read it: No such.*\n.*b.csv: "):
        run(*files)
    assert (Question.objects.count(), names()) == (2, {"Pub quiz"})


@pytest.mark.parametrize("name", ["x" * 101, "\u200b"])
def test_a_bad_category_is_refused(write, name):
    with pytest.raises(CommandError, match="The category"):
        run(write(numbered(1)), "--category", name)


def test_a_picture_is_re_encoded_and_renamed(write, settings):
    path = write(moodle_xml(png()))
    run(path, "--dry-run")
    assert not settings.MEDIA_ROOT.exists()
    run(path)
    run(path)
    question = Question.objects.get()
    assert re.fullmatch(r"[0-9a-f]{32}\.webp", question.picture.name)
    assert [file.name for file in settings.MEDIA_ROOT.iterdir()] == [question.picture.name]
    question.full_clean()


def test_question_from_gives_an_unsaved_question_with_its_picture():
    [record] = reading.read(moodle_xml(png()).encode(), Options()).records
    question = importing.question_from(record)
    assert (question.pk, question.correct, question.wrong_answers) == (None, "Peru", ["Chile"])
    question.category = CategoryFactory()
    question.save()
    assert question.picture.storage.exists(question.picture.name)


@pytest.mark.parametrize("ending", [".csv", ".xlsx", ".gift"])
def test_an_export_reads_back(tmp_path, ending):
    QuestionFactory(text="=1+1 {or} what?", correct="-2", category=CategoryFactory(name="Sums"))
    stored = Question.objects.values_list("text", "correct", "wrong3", "category__name")
    before, path = stored.get(), tmp_path / f"bank{ending}"
    call_command("export_questions", str(path), stdout=io.StringIO())
    Question.objects.all().delete()
    run(path)
    assert stored.get() == before


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_progress_bar_shows_on_a_terminal_only(write, monkeypatch, is_terminal):
    screen = io.StringIO()
    screen.isatty = lambda: is_terminal
    monkeypatch.setattr("sys.stderr", screen)
    monkeypatch.setattr("trivia.management.commands.import_questions.BAR_DELAY", 0)
    run(write(numbered(2)))
    assert (" questions" in screen.getvalue()) == is_terminal


MAMMALS = """1. Which are mammals?
A. Whale
B. Bat
C. Both A and B
ANSWER: C

2. Which is a fish?
A. Cod
B. Bat
ANSWER: A
"""


def test_a_reworded_question_is_reported_and_goes_in_once(write):
    assert "WARNING: In line 1, “Both A and B” is now “Both Whale and Bat”" in run(write(MAMMALS))
    assert "Imported 0, duplicates 2" in run(write(MAMMALS))
    assert Question.objects.get(text="Which are mammals?").correct == "Both Whale and Bat"


def test_a_question_stored_before_it_was_reworded_is_a_duplicate(write):
    old = {"category": CategoryFactory(name="Pub quiz"), "wrong3": ""}
    mammals = QuestionFactory(
        text="1. Which are mammals?", correct="Both A and B", wrong1="Whale", wrong2="Bat", **old
    )
    QuestionFactory(text="2. Which is a fish?", correct="Cod", wrong1="Bat", wrong2="", **old)
    report = run(write(MAMMALS))
    assert "Imported 0, duplicates 2" in report
    assert "Another answer" not in report
    assert "Updated 1 question." in run(write(MAMMALS), "--update")
    mammals.refresh_from_db()
    assert [mammals.correct, *mammals.wrong_answers] == ["Both Whale and Bat", "Whale", "Bat"]
    assert "Updated" not in run(write(MAMMALS), "--update")


def test_ignored_columns_are_named_last_and_the_bank_ignores_sections(write):
    report = run(write("No.,Question,A,B,Answer,Topic,Section\n1,Peru?,Quito,Lima,B,Maps,One\n"))
    assert "The columns are question: B “Question”; " in report
    assert "category: F “Topic”. Ignored: A “No.”, G “Section”.\n" in report
    assert names() == {"Maps"}
