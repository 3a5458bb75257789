"""`import_questions` and `export_questions` with `--quiz` and `--owner`."""

import pytest
from django.core.management import CommandError

from tests.factories import QuestionFactory, UserFactory
from tests.management.transfer.importing import run
from tests.management.transfer.test_export_questions import export
from tests.support.question_files import EVERY_KIND
from trivia.models import Question, Quiz, QuizQuestion
from trivia.rules.kinds import KINDS

pytestmark = pytest.mark.django_db

QUIZ = ("--quiz", "Friday", "--owner", "ada")


@pytest.fixture(autouse=True)
def ada():
    return UserFactory(username="Ada")


def kinds_in(title):
    return [each.as_kind() for each in Quiz.objects.get(title=title).questions.all()]


def test_importing_makes_the_quiz_once(write, ada):
    path = write(EVERY_KIND)
    assert run(path, *QUIZ).endswith("Imported 11, duplicates 0, skipped 0.\n")
    assert run(path, *QUIZ).endswith("Imported 0, duplicates 11, skipped 0.\n")
    assert Quiz.objects.get().owner == ada
    assert [kind.name for kind in kinds_in("Friday")] == list(KINDS)
    assert not Question.objects.exists()


@pytest.mark.parametrize("name", ["quiz.csv", "quiz.xlsx"])
def test_an_export_imports_back_unchanged(write, tmp_path, name):
    run(write(EVERY_KIND), *QUIZ)
    assert "Exported 11 questions" in export(tmp_path / name, *QUIZ)
    run(tmp_path / name, "--quiz", "Copy", "--owner", "Ada")
    assert kinds_in("Copy") == kinds_in("Friday")


def test_only_update_changes_a_question(write):
    run(write(EVERY_KIND), *QUIZ)
    corrected = write(EVERY_KIND.replace("9.81", "9.8"))
    said = run(corrected, *QUIZ)
    assert "Right answer: “9.81 ± 0.05” → “9.8 ± 0.05”" in said
    assert "--update would change 1 question in the quiz." in said
    assert kinds_in("Friday")[3].target == "9.81"
    run(corrected, *QUIZ, "--update")
    assert (kinds_in("Friday")[3].target, QuizQuestion.objects.count()) == ("9.8", 11)


def test_a_doubtful_match_imports_nothing(write):
    run(write(EVERY_KIND), *QUIZ)
    with pytest.raises(CommandError, match="may or may not be question 1"):
        run(write("question,correct,kind\nCapital of Peru?,Lima,typed\nNew,,slide"), *QUIZ)
    assert QuizQuestion.objects.count() == 11


def test_a_dry_run_or_a_refusal_makes_no_quiz(write):
    assert "Imported 11" in run(write(EVERY_KIND), *QUIZ, "--dry-run")
    with pytest.raises(CommandError):
        run(write(EVERY_KIND.replace("9.81", "about")), *QUIZ, "--strict")
    assert not Quiz.objects.exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (QUIZ[:2], "together"),
        (QUIZ[2:], "together"),
        ((*QUIZ[:3], "Bob"), "no player named “Bob”"),
        ((*QUIZ, "--category", "Art"), "no categories"),
        (("--quiz", " ", *QUIZ[2:]), "title"),
    ],
)
@pytest.mark.parametrize("command", [run, export])
def test_bad_arguments_are_named(write, command, arguments, message):
    with pytest.raises(CommandError, match=message):
        command(write(EVERY_KIND), *arguments)
    assert not Quiz.objects.exists()


def test_another_players_quiz_is_not_touched(write, tmp_path):
    UserFactory(username="Bob")
    run(write(EVERY_KIND), *QUIZ[:3], "Bob")
    with pytest.raises(CommandError, match="Ada has no quiz titled “Friday”"):
        export(tmp_path / "quiz.csv", *QUIZ)


def test_the_bank_skips_other_kinds_and_says_that_a_quiz_would_take_them(write):
    said = run(write(EVERY_KIND))
    assert said.count("a quiz would take it") == 10
    assert Question.objects.get().correct == "Lima"


@pytest.mark.parametrize("name", ["bank.csv", "bank.xlsx", "bank.gift"])
def test_the_banks_export_keeps_which_questions_are_formatted(tmp_path, name):
    QuestionFactory(text="**Bold**?", is_formatted=True)
    QuestionFactory(text="2*3*4?")
    export(tmp_path / name)
    Question.objects.all().delete()
    run(tmp_path / name)
    assert dict(Question.objects.values_list("text", "is_formatted")) == {
        "**Bold**?": True,
        "2*3*4?": False,
    }


def test_gift_holds_what_moodle_can_and_names_the_rest(write, tmp_path):
    run(write(EVERY_KIND), *QUIZ)
    said = export(tmp_path / "quiz.gift", *QUIZ)
    assert "Question 5 (order, “Smallest first”) is left out" in said
    assert "Question 7 (poll, “Having fun?”) is left out" in said
    assert "Question 3 loses its option “forgives typos”" in said
    assert "Exported 7 questions" in said
    gift = " ".join((tmp_path / "quiz.gift").read_text().split())
    for question in (
        "prime? { ~%50%2 ~%50%3 ~%-100%4 }",
        "1984? { =Orwell =Eric Blair }",
        "g? (m/s²) { #9.81:0.05 }",
        "loaf (€) { #3.49:0.349 }",
        "young { =cow -> calf =cat -> kitten = -> foal }",
    ):
        assert question in gift
