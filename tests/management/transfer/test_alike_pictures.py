"""Questions that differ only in their pictures keep their own answers."""

import base64

import pytest
from django.core.management import call_command

from tests.factories import QuestionFactory
from tests.management.transfer.importing import run
from tests.support.question_files import png
from trivia.models import Question
from trivia.services.bank.starter import BANK_NAME

pytestmark = pytest.mark.django_db

COUNTRIES = ["Chad", "Mali", "Peru"]


def add_flag(country, **fields):
    wrong1, wrong2 = (other for other in COUNTRIES if other != country)
    choices = {"correct": country, "wrong1": wrong1, "wrong2": wrong2, "wrong3": ""}
    return QuestionFactory(text="Which flag?", picture=f"{country}.webp", **choices, **fields)


def answers():
    return list(Question.objects.order_by("pk").values_list("correct", flat=True))


def test_updating_from_their_export_changes_no_answer(tmp_path):
    for country in COUNTRIES:
        add_flag(country)
    call_command("export_questions", tmp_path / "bank.csv")
    run(tmp_path / "bank.csv", "--update")
    assert answers() == COUNTRIES


def test_a_sheet_still_corrects_a_picture_question_that_has_no_twin(write):
    add_flag("Chad")
    run(
        write("question,correct,wrong1,wrong2,category\nWhich flag?,Mali,Chad,Peru,General"),
        "--update",
    )
    assert answers() == ["Mali"]


def test_a_file_with_their_pictures_imports_each_once(write):
    def question(at, country):
        choices = "".join(
            f'<answer fraction="{100 * (each == country)}"><text>{each}</text></answer>'
            for each in COUNTRIES
        )
        picture = base64.b64encode(png((8 + at, 8))).decode()
        return f"""<question type="multichoice"><questiontext format="html">
            <text><![CDATA[Which flag?<img src="@@PLUGINFILE@@/a.png">]]></text>
            <file name="a.png" path="/" encoding="base64">{picture}</file>
            </questiontext>{choices}</question>"""

    path = write(f"<quiz>{''.join(map(question, range(3), COUNTRIES))}</quiz>")
    assert "Imported 3, duplicates 0" in run(path)
    assert "Imported 0, duplicates 3" in run(path, "--update")
    assert answers() == COUNTRIES


def test_the_starter_banks_are_not_exported_without_their_pictures(tmp_path, capsys):
    add_flag("Chad", source=f"{BANK_NAME}; flag")
    QuestionFactory(source=BANK_NAME)
    call_command("export_questions", tmp_path / "bank.csv")
    assert "Which flag?" not in (tmp_path / "bank.csv").read_text("utf-8")
    said = capsys.readouterr().out
    assert "Exported 1 question" in said
    assert "So are the starter bank's picture questions" in said
